import { plural, t } from "@lingui/core/macro";
import { useMemo } from "preact/hooks";
import { chosenKind } from "../../sensors/kinds";
import type { Params } from "../../shell/router";
import { Slot } from "../../shell/Slot";
import { Card, Icon, type IconName, LinkButton, Notice, Page } from "../../ui";
import type { CourseView, Progress } from "../../wire";
import { courseUrl, titleOf } from "../course";
import { spellable } from "../modes/words";
import { link, useScene } from "../useScene";
import { grammarNotice, modelWrittenNotice, modeNames } from "../wording";
import { learnedCount, WithProgress } from "./InCourse";
import { Streak, streakText } from "./Streak";

const wayDescriptions = () => ({
  study: t`Watch each sign in 3D, three times.`,
  practice: t`Sign it, and see what to change.`,
  test: t`Random words against a countdown.`,
  review: t`Refresh signs before you forget them.`,
  quiz: t`See a sign, and pick its meaning.`,
  spelling: t`Whole words against the clock.`,
  free: t`Your signs appear as captions.`,
  find: t`Type its meaning, or sign it.`,
  progress: t`Each sign, and your usual faults.`,
});

type Way = keyof ReturnType<typeof modeNames>;

const ICONS: Record<Way, IconName> = {
  study: "eye",
  practice: "hand",
  test: "timer",
  review: "calendar",
  quiz: "help",
  spelling: "letters",
  free: "captions",
  find: "search",
  progress: "chart",
};

function suggestion(progress: Progress): { way: Way; label: string } {
  if (!chosenKind()) return { way: "study", label: t`Watch the signs` };
  if (progress.due.length > 0)
    return {
      way: "review",
      label: t`Review ${plural({ count: progress.due.length }, { one: "# sign", other: "# signs" })}`,
    };
  return { way: "practice", label: learnedCount(progress) === 0 ? t`Learn your first sign` : t`Continue learning` };
}

function Lessons({ course, progress }: { course: CourseView; progress: Progress }) {
  return (
    <Card title={t`Lessons`}>
      <ul class="plain lessons">
        {course.lessons.map((lesson) => (
          <li key={lesson.id} class="row spread">
            <div>
              <h3>{titleOf(lesson)}</h3>
              <p class="muted small">{t`${{ learned: learnedCount(progress, lesson.signs) }} of ${plural({ count: lesson.signs.length }, { one: "# sign", other: "# signs" })} learned`}</p>
            </div>
            <div class="row">
              {(["study", "practice", "test"] as const).map((way) => (
                <LinkButton key={way} small href={courseUrl(course.name, way, { lesson: lesson.id })}>
                  <span class="visually-hidden">{titleOf(lesson)}: </span>
                  {modeNames()[way]}
                </LinkButton>
              ))}
            </div>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Overview({ course, progress }: { course: CourseView; progress: Progress }) {
  const spells = useMemo(() => spellable(course).length > 0, [course]);
  const ways = (Object.keys(ICONS) as Way[]).filter((way) => way !== "spelling" || spells);
  const next = suggestion(progress);
  const learned = t`${{ learned: learnedCount(progress) }} of ${plural({ count: course.size }, { one: "# sign", other: "# signs" })} learned`;
  useScene({
    title: titleOf(course),
    lines: [learned, streakText(progress)],
    caveat: course.model_written ? modelWrittenNotice() : undefined,
    actions: [
      ...ways.map((way) => ({
        ...link(way, modeNames()[way], courseUrl(course.name, way)),
        primary: way === next.way,
      })),
      link("courses", t`Courses`, "/courses"),
      link("help", t`Help`, "/help"),
      link("settings", t`Settings`, "/settings"),
    ],
  });
  return (
    <Page title={titleOf(course)}>
      <section class="hero">
        <div class="stack">
          <h2>{learned}</h2>
          <progress value={learnedCount(progress)} max={course.size} aria-label={t`Progress`} />
          <LinkButton kind="primary" icon="play" href={courseUrl(course.name, next.way)}>
            {next.label}
          </LinkButton>
        </div>
        <Streak progress={progress} />
      </section>
      <Slot name="home" />
      <nav aria-label={t`Ways to learn`} class="ways" data-count={ways.length}>
        {ways.map((way) => (
          <a key={way} class="card tile way" href={courseUrl(course.name, way)}>
            <Icon name={ICONS[way]} />
            <strong>{modeNames()[way]}</strong>
            <span class="muted small">{wayDescriptions()[way]}</span>
          </a>
        ))}
      </nav>
      <Notice tone={course.model_written ? "warn" : "plain"}>
        {course.model_written && `${modelWrittenNotice()} `}
        {grammarNotice()}
      </Notice>
      {course.lessons.length > 1 && <Lessons course={course} progress={progress} />}
    </Page>
  );
}

export default function Home({ params }: { params: Params }) {
  return (
    <WithProgress name={params.course}>
      {(course, progress) => <Overview course={course} progress={progress} />}
    </WithProgress>
  );
}
