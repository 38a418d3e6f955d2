import { useState } from "preact/hooks";
import { api, path } from "../shell/api";
import { language } from "../shell/preferences";
import { strings } from "../shell/strings";
import { Empty } from "../studio/parts";
import { Badge, Card, Icon, LinkButton, Loaded, useLoad } from "../ui";
import type { MemberView, ReportRow } from "../wire";
import type { PartProps } from "./Classroom";
import { CourseSelect } from "./CourseSelect";
import { shortDate } from "./dates";

const t = strings({
  en: {
    csv: "Export CSV",
    none: "No results for this course yet",
    noneHint: "They appear here as soon as a learner practises it.",
    trouble: "Signs to go over",
    troubleHint: "Who missed at least half of their last attempts, and their usual fault.",
    noTrouble: "Nobody is struggling with a sign just now.",
    noFault: "Not recognised as this sign.",
    learners: "Each learner",
    notStarted: "Not started",
    summary: (right: number, tried: number, last: string) =>
      `Got ${right} of ${tried} signs right · last practised ${last}`,
    struggles: (count: number) => `Struggles with ${count}`,
    sign: "Sign",
    right: "Right",
    fault: "Usual fault",
    of: (right: number, all: number) => `${right} of ${all}`,
    overruled: (count: number) => `${count} on their own word`,
    struggling: "Struggling",
    aspects: {
      handshape: "Handshape",
      orientation: "Palm direction",
      location: "Location",
      movement: "Movement",
      hands: "Hands",
    },
  },
  ko: {
    csv: "CSV 내보내기",
    none: "이 과정에는 아직 결과가 없어요",
    noneHint: "학습자가 연습하면 바로 여기에 나타나요.",
    trouble: "다시 짚어 줄 수어",
    troubleHint: "최근 시도의 절반 이상이 정확하지 않았던 학습자와 자주 하는 실수예요.",
    noTrouble: "지금 어려워하는 학습자가 없어요.",
    noFault: "이 수어로 인식되지 않았어요.",
    learners: "학습자별 결과",
    notStarted: "시작 전",
    summary: (right: number, tried: number, last: string) =>
      `시도한 수어 ${tried}개 중 ${right}개 성공 · 마지막 연습 ${last}`,
    struggles: (count: number) => `어려워하는 수어 ${count}개`,
    sign: "수어",
    right: "정답",
    fault: "자주 하는 실수",
    of: (right: number, all: number) => `${all}번 중 ${right}번`,
    overruled: (count: number) => `${count}번은 본인이 정답 처리`,
    struggling: "어려워함",
    aspects: {
      handshape: "손 모양",
      orientation: "손바닥 방향",
      location: "위치",
      movement: "움직임",
      hands: "사용하는 손",
    },
  },
});

const faultText = ({ fault, struggling }: ReportRow) =>
  fault ? `${t.aspects[fault.aspect]}: ${fault.text}` : struggling ? t.noFault : "";

export function Results({ view, courses }: PartProps) {
  const [course, setCourse] = useState((courses.find(({ name }) => name === view.active_course) ?? courses[0]).name);
  const url = path`/api/classroom/reports/${course}`;
  const query = `?language=${language.value}`;
  const report = useLoad(() => api<ReportRow[]>("GET", url + query), [url, query, view]);
  return (
    <>
      <div class="row spread report-tools">
        <CourseSelect courses={courses} value={course} onChange={setCourse} />
        <LinkButton icon="download" download href={`${url}/csv${query}`}>
          {t.csv}
        </LinkButton>
      </div>
      <Loaded from={report}>
        {(rows) =>
          rows.length ? (
            <div class="two-columns report">
              <Trouble rows={rows} members={view.members} />
              <Card title={t.learners}>
                <ul class="plain item-rows">
                  {view.members.map((member) => (
                    <li key={member.id}>
                      <Learner name={member.name} rows={rows.filter(({ learner }) => learner === member.id)} />
                    </li>
                  ))}
                </ul>
              </Card>
            </div>
          ) : (
            <Empty icon="chart" title={t.none}>
              <p class="muted">{t.noneHint}</p>
            </Empty>
          )
        }
      </Loaded>
    </>
  );
}

function Trouble({ rows, members }: { rows: ReportRow[]; members: MemberView[] }) {
  const names = new Map(members.map(({ id, name }) => [id, name]));
  const bySign = Map.groupBy(
    rows.filter((row) => row.struggling),
    (row) => row.sign,
  );
  const signs = [...bySign.values()].sort((a, b) => b.length - a.length);
  return (
    <Card title={t.trouble}>
      <p class="muted">{signs.length ? t.troubleHint : t.noTrouble}</p>
      <ul class="plain item-rows">
        {signs.map((own) => (
          <li key={own[0].sign}>
            <div class="item-text stack tight">
              <h3>{own[0].sign_name}</h3>
              {[...Map.groupBy(own, faultText)].map(([fault, sharing]) => (
                <p key={fault} class="row learner-badges">
                  {sharing.map(({ learner }) => (
                    <Badge key={learner} tone="warn">
                      {names.get(learner)}
                    </Badge>
                  ))}
                  <span class="small">{fault}</span>
                </p>
              ))}
            </div>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Learner({ name, rows }: { name: string; rows: ReportRow[] }) {
  const [open, setOpen] = useState(false);
  if (!rows.length) {
    return (
      <div class="item-text">
        <strong>{name}</strong>
        <span class="muted small">{t.notStarted}</span>
      </div>
    );
  }
  const struggles = rows.filter((row) => row.struggling).length;
  const last =
    rows
      .map((row) => row.last_attempt)
      .sort()
      .at(-1) ?? "";
  return (
    <details class="learner-report" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <span class="item-text">
          <strong class="row">
            {name}
            {struggles > 0 && <Badge tone="warn">{t.struggles(struggles)}</Badge>}
          </strong>
          <span class="muted small">
            {t.summary(rows.filter((row) => row.right).length, rows.length, shortDate(last))}
          </span>
        </span>
        <Icon name={open ? "up" : "down"} />
      </summary>
      {open && (
        <table class="small">
          <thead>
            <tr>
              <th>{t.sign}</th>
              <th>{t.right}</th>
              <th>{t.fault}</th>
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row.sign}>
                <th scope="row">{row.sign_name}</th>
                <td>
                  {t.of(row.right, row.attempts)}
                  {row.overruled > 0 && <div class="muted">{t.overruled(row.overruled)}</div>}
                </td>
                <td>
                  {row.struggling && <Badge tone="warn">{t.struggling}</Badge>} {faultText(row)}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </details>
  );
}
