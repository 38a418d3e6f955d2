import { useMemo } from "preact/hooks";
import { chosenKind } from "../../sensors/kinds";
import type { Params } from "../../shell/router";
import { Slot } from "../../shell/Slot";
import { strings } from "../../shell/strings";
import { Card, Icon, type IconName, LinkButton, Notice, Page } from "../../ui";
import type { CourseView, Progress } from "../../wire";
import { courseUrl, titleOf } from "../course";
import { spellable } from "../modes/words";
import { sections } from "../routes";
import { common, modeNames } from "../strings";
import { link, useScene } from "../useScene";
import { learnedCount, WithProgress } from "./InCourse";
import { Streak, streakText } from "./Streak";

const t = strings({
  en: {
    first: "Learn your first sign",
    carryOn: "Continue learning",
    due: (count: number) => `Review ${common.signs(count)}`,
    watch: "Watch the signs",
    learned: (learned: number, count: number) => `${learned} of ${common.signs(count)} learned`,
    ways: "Ways to learn",
    lessons: "Lessons",
    study: "Watch each sign in 3D, three times.",
    practice: "Sign it, and see what to change.",
    test: "Random words against a countdown.",
    review: "Refresh signs before you forget them.",
    quiz: "See a sign, and pick its meaning.",
    spelling: "Whole words against the clock.",
    free: "Your signs appear as captions.",
    find: "Type its meaning, or sign it.",
    progress: "Each sign, and your usual faults.",
  },
  ko: {
    first: "첫 수어 배우기",
    carryOn: "이어서 배우기",
    due: (count: number) => `${common.signs(count)} 복습하기`,
    watch: "수어 보기",
    learned: (learned: number, count: number) => `${common.signs(count)} 중 ${learned}개를 익혔어요`,
    ways: "배우는 방법",
    lessons: "단원",
    study: "수어를 3D로 세 번씩 봐요.",
    practice: "직접 해 보고 고칠 점을 확인해요.",
    test: "무작위 단어를 제한 시간 안에 해요.",
    review: "잊기 전에 다시 떠올려요.",
    quiz: "수어를 보고 뜻을 골라요.",
    spelling: "시간 안에 단어를 써 봐요.",
    free: "내 수어가 자막으로 나와요.",
    find: "뜻을 입력하거나 수어로 찾아요.",
    progress: "수어별 진도와 자주 하는 실수예요.",
  },
});

type Way = keyof typeof modeNames;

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
  if (!chosenKind()) return { way: "study", label: t.watch };
  if (progress.due.length > 0) return { way: "review", label: t.due(progress.due.length) };
  return { way: "practice", label: learnedCount(progress) === 0 ? t.first : t.carryOn };
}

function Lessons({ course, progress }: { course: CourseView; progress: Progress }) {
  return (
    <Card title={t.lessons}>
      <ul class="plain lessons">
        {course.lessons.map((lesson) => (
          <li key={lesson.id} class="row spread">
            <div>
              <h3>{titleOf(lesson)}</h3>
              <p class="muted small">{t.learned(learnedCount(progress, lesson.signs), lesson.signs.length)}</p>
            </div>
            <div class="row">
              {(["study", "practice", "test"] as const).map((way) => (
                <LinkButton key={way} small href={courseUrl(course.name, way, { lesson: lesson.id })}>
                  <span class="visually-hidden">{titleOf(lesson)}: </span>
                  {modeNames[way]}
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
  const learned = t.learned(learnedCount(progress), course.size);
  useScene({
    title: titleOf(course),
    lines: [learned, streakText(progress)],
    caveat: course.model_written ? common.modelWritten : undefined,
    actions: [
      ...ways.map((way) => ({ ...link(way, modeNames[way], courseUrl(course.name, way)), primary: way === next.way })),
      link("courses", sections.courses, "/courses"),
      link("help", sections.help, "/help"),
      link("settings", sections.settings, "/settings"),
    ],
  });
  return (
    <Page title={titleOf(course)}>
      <section class="hero">
        <div class="stack">
          <h2>{learned}</h2>
          <progress value={learnedCount(progress)} max={course.size} aria-label={common.progress} />
          <LinkButton kind="primary" icon="play" href={courseUrl(course.name, next.way)}>
            {next.label}
          </LinkButton>
        </div>
        <Streak progress={progress} />
      </section>
      <Slot name="home" />
      <nav aria-label={t.ways} class="ways" data-count={ways.length}>
        {ways.map((way) => (
          <a key={way} class="card tile way" href={courseUrl(course.name, way)}>
            <Icon name={ICONS[way]} />
            <strong>{modeNames[way]}</strong>
            <span class="muted small">{t[way]}</span>
          </a>
        ))}
      </nav>
      <Notice tone={course.model_written ? "warn" : "plain"}>
        {course.model_written && `${common.modelWritten} `}
        {common.grammar}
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
