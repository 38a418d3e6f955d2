import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { api, apiUrl } from "../shell/api";
import { serverLanguage } from "../shell/language";
import { Empty } from "../studio/parts";
import { Badge, Card, Icon, LinkButton, Loaded } from "../ui";
import type { MemberView, ReportRow } from "../wire";
import { CourseSelect } from "./CourseSelect";
import { shortDate } from "./dates";
import { ofClass, type PartProps } from "./parts";
import { useRefreshed } from "./useRefreshed";
import { faultText } from "./wording";

const usualFault = ({ fault, struggling }: ReportRow) =>
  fault ? faultText(fault) : struggling ? t`Not recognised as this sign.` : "";

export function Results({ view, courses }: PartProps) {
  const [course, setCourse] = useState((courses.find(({ name }) => name === view.active_course) ?? courses[0]).name);
  const asked = { path: { course }, query: { ...ofClass(view).query, language: serverLanguage.value } };
  const report = useRefreshed(() => api("GET /api/classroom/reports/{course}", asked), course, view);
  const byLearner = Map.groupBy(report.value ?? [], (row) => row.learner);
  return (
    <>
      <div class="row spread report-tools">
        <CourseSelect courses={courses} value={course} onChange={setCourse} />
        <LinkButton icon="download" download href={apiUrl("GET /api/classroom/reports/{course}/csv", asked)}>
          {t`Export CSV`}
        </LinkButton>
      </div>
      <Loaded from={report}>
        {(rows) =>
          rows.length ? (
            <div class="two-columns report">
              <Trouble rows={rows} members={view.members} />
              <Card title={t`Each learner`}>
                <ul class="plain item-rows">
                  {view.members.map((member) => (
                    <li key={member.id}>
                      <Learner name={member.name} rows={byLearner.get(member.id) ?? []} />
                    </li>
                  ))}
                </ul>
              </Card>
            </div>
          ) : (
            <Empty icon="chart" title={t`No results for this course yet`}>
              <p class="muted">{t`They appear here as soon as a learner practises it.`}</p>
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
    <Card title={t`Signs to go over`}>
      <p class="muted">
        {signs.length
          ? t`Who missed at least half of their last attempts, and their usual fault.`
          : t`Nobody is struggling with a sign just now.`}
      </p>
      <ul class="plain item-rows">
        {signs.map((own) => (
          <li key={own[0].sign}>
            <div class="item-text stack tight">
              <h3>{own[0].sign_name}</h3>
              {[...Map.groupBy(own, usualFault)].map(([fault, sharing]) => (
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
        <span class="muted small">{t`Not started`}</span>
      </div>
    );
  }
  const struggles = rows.filter((row) => row.struggling).length;
  const claimed = rows.filter((row) => row.right && !row.confirmed).length;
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
            {struggles > 0 && <Badge tone="warn">{t`Struggles with ${{ count: struggles }}`}</Badge>}
          </strong>
          <span class="muted small">
            {t`Got ${{ right: rows.filter((row) => row.confirmed).length }} of ${{ tried: rows.length }} signs right · last practised ${{ last: shortDate(last) }}`}
            {claimed > 0 && ` · ${t`${{ count: claimed }} more on their own word`}`}
          </span>
        </span>
        <Icon name={open ? "up" : "down"} />
      </summary>
      {open && (
        <table class="small">
          <thead>
            <tr>
              <th>{t`Sign`}</th>
              <th>{t({ message: "Right", context: "correct attempts" })}</th>
              <th>{t`Usual fault`}</th>
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row.sign}>
                <th scope="row">{row.sign_name}</th>
                <td>
                  {t`${{ right: row.right }} of ${{ all: row.attempts }}`}
                  {row.overruled > 0 && <div class="muted">{t`${{ count: row.overruled }} on their own word`}</div>}
                </td>
                <td>
                  {row.struggling && <Badge tone="warn">{t`Struggling`}</Badge>} {usualFault(row)}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </details>
  );
}
