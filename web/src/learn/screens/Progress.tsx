import { language } from "../../shell/preferences";
import type { Params } from "../../shell/router";
import { strings } from "../../shell/strings";
import { Badge, Card, LinkButton, Page, type Tone } from "../../ui";
import type { CourseView, Progress, SignStanding, SignView } from "../../wire";
import { courseUrl, glossOf, titleOf } from "../course";
import { common } from "../strings";
import { link, useScene } from "../useScene";
import { learnedCount, WithProgress } from "./InCourse";
import { Streak, streakText } from "./Streak";

const MOST_UNTRIED = 60;

const t = strings({
  en: {
    learned: "Signs learned",
    due: "Due for review",
    read: "Read correctly",
    faults: "Your usual faults",
    noFaults: "None so far.",
    times: (count: number) => (count === 1 ? "once" : `${count} times`),
    bySign: "By sign",
    accepted: (accepted: number, attempts: number) => `${accepted} of ${attempts} accepted`,
    review: (when: string) => `review ${when}`,
    others: (count: number) => `And ${common.signs(count)} that you have not tried.`,
    new: "New",
    trying: "Trying",
    learnedStage: "Learned",
    mastered: "Mastered",
  },
  ko: {
    learned: "익힌 수어",
    due: "복습할 수어",
    read: "읽기 퀴즈 정답",
    faults: "자주 하는 실수",
    noFaults: "아직 없어요.",
    times: (count: number) => `${count}번`,
    bySign: "수어별 진도",
    accepted: (accepted: number, attempts: number) => `${attempts}번 중 ${accepted}번 통과`,
    review: (when: string) => `${when} 복습`,
    others: (count: number) => `아직 해 보지 않은 ${common.signs(count)}가 더 있어요.`,
    new: "새 수어",
    trying: "연습 중",
    learnedStage: "익힘",
    mastered: "숙달",
  },
});

const TONES: Record<SignStanding["stage"], Tone> = { new: "plain", trying: "warn", learned: "info", mastered: "good" };

function SignRow({ course, sign, standing }: { course: string; sign: SignView; standing?: SignStanding }) {
  const stage = standing?.stage ?? "new";
  const days = new Intl.RelativeTimeFormat(language.value, { numeric: "auto" });
  return (
    <li>
      <a class="card tile standing" href={courseUrl(course, "practice", { sign: sign.id })}>
        <span class="named">
          <span>
            <strong>{sign.name}</strong> <span class="muted">{glossOf(sign)}</span>
          </span>
          <Badge tone={TONES[stage]}>{stage === "learned" ? t.learnedStage : t[stage]}</Badge>
        </span>
        {standing && (
          <span class="muted small">
            {t.accepted(standing.accepted, standing.attempts)}
            {" · "}
            {t.review(days.format(Math.max(0, standing.due_in_days), "day"))}
          </span>
        )}
        {standing?.faults[0] && <span class="small">{standing.faults[0].text}</span>}
      </a>
    </li>
  );
}

function Report({ course, progress }: { course: CourseView; progress: Progress }) {
  const figures = [
    [t.learned, `${learnedCount(progress)} / ${course.size}`],
    [t.due, `${progress.due.length}`],
    [t.read, `${progress.quiz_right} / ${progress.quiz_answers}`],
  ];
  const tried = course.signs.filter((sign) => sign.id in progress.signs);
  const untried = course.signs.filter((sign) => !(sign.id in progress.signs));
  useScene({
    title: common.progress,
    lines: [streakText(progress), figures[0].join(": "), ...progress.faults.slice(0, 2).map((fault) => fault.text)],
    actions: [link("exit", common.back, courseUrl(course.name))],
  });
  const back = (
    <LinkButton kind="quiet" icon="back" href={courseUrl(course.name)}>
      {common.back}
    </LinkButton>
  );
  return (
    <Page title={common.progress} lead={titleOf(course)} actions={back}>
      <section class="hero">
        <dl class="figures">
          {figures.map(([label, figure]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{figure}</dd>
            </div>
          ))}
        </dl>
        <Streak progress={progress} />
      </section>
      <Card title={t.faults}>
        {progress.faults.length === 0 && <p class="muted">{t.noFaults}</p>}
        {progress.faults.map((fault) => (
          <p key={fault.text} class="row spread">
            {fault.text} <Badge>{t.times(fault.times)}</Badge>
          </p>
        ))}
      </Card>
      <section class="stack">
        <h2>{t.bySign}</h2>
        <ul class="grid plain">
          {[...tried, ...untried.slice(0, MOST_UNTRIED)].map((sign) => (
            <SignRow key={sign.id} course={course.name} sign={sign} standing={progress.signs[sign.id]} />
          ))}
        </ul>
        {untried.length > MOST_UNTRIED && <p class="muted">{t.others(untried.length - MOST_UNTRIED)}</p>}
      </section>
    </Page>
  );
}

export default function ProgressScreen({ params }: { params: Params }) {
  return (
    <WithProgress name={params.course}>
      {(course, progress) => <Report course={course} progress={progress} />}
    </WithProgress>
  );
}
