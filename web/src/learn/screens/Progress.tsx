import { plural, t } from "@lingui/core/macro";
import { language } from "../../shell/language";
import type { Params } from "../../shell/router";
import { Badge, Card, LinkButton, Page, type Tone } from "../../ui";
import type { CourseView, Progress, SignStanding, SignView } from "../../wire";
import { courseUrl, glossOf, titleOf } from "../course";
import { hintText } from "../hints";
import { link, useScene } from "../useScene";
import { learnedCount, WithProgress } from "./InCourse";
import { Streak, streakText } from "./Streak";

const MOST_UNTRIED = 60;

const stageNames = () => ({ new: t`New`, trying: t`Trying`, learned: t`Learned`, mastered: t`Mastered` });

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
          <Badge tone={TONES[stage]}>{stageNames()[stage]}</Badge>
        </span>
        {standing && (
          <span class="muted small">
            {t`${{ accepted: standing.accepted }} of ${{ attempts: standing.attempts }} accepted`}
            {" · "}
            {t`review ${{ when: days.format(Math.max(0, standing.due_in_days), "day") }}`}
          </span>
        )}
        {standing?.faults[0] && <span class="small">{hintText(standing.faults[0])}</span>}
      </a>
    </li>
  );
}

function Report({ course, progress }: { course: CourseView; progress: Progress }) {
  const figures = [
    [t`Signs learned`, `${learnedCount(progress)} / ${course.size}`],
    [t`Due for review`, `${progress.due.length}`],
    [t`Read correctly`, `${progress.quiz_right} / ${progress.quiz_answers}`],
  ];
  const tried = course.signs.filter((sign) => sign.id in progress.signs);
  const untried = course.signs.filter((sign) => !(sign.id in progress.signs));
  useScene({
    title: t`Progress`,
    lines: [streakText(progress), figures[0].join(": "), ...progress.faults.slice(0, 2).map(hintText)],
    actions: [link("exit", t`Back`, courseUrl(course.name))],
  });
  const back = (
    <LinkButton kind="quiet" icon="back" href={courseUrl(course.name)}>
      {t`Back`}
    </LinkButton>
  );
  return (
    <Page title={t`Progress`} lead={titleOf(course)} actions={back}>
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
      <Card title={t`Your usual faults`}>
        {progress.faults.length === 0 && <p class="muted">{t`None so far.`}</p>}
        {progress.faults.map((fault) => (
          <p key={fault.text} class="row spread">
            {hintText(fault)} <Badge>{plural({ count: fault.times }, { 1: "once", other: "# times" })}</Badge>
          </p>
        ))}
      </Card>
      <section class="stack">
        <h2>{t`By sign`}</h2>
        <ul class="grid plain">
          {[...tried, ...untried.slice(0, MOST_UNTRIED)].map((sign) => (
            <SignRow key={sign.id} course={course.name} sign={sign} standing={progress.signs[sign.id]} />
          ))}
        </ul>
        {untried.length > MOST_UNTRIED && (
          <p class="muted">{t`And ${plural({ count: untried.length - MOST_UNTRIED }, { one: "# sign", other: "# signs" })} that you have not tried.`}</p>
        )}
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
