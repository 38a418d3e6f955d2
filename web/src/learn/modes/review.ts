import { newId } from "../../live/session";
import { path } from "../../shell/api";
import { strings } from "../../shell/strings";
import type { CourseView, Progress, UnsignedAttempt } from "../../wire";
import { loadProgress, signsOf } from "../course";
import type { Flow } from "../flow";
import { deliver } from "../outbox";
import { coach, tally } from "./practice";
import { type Result, rowsOf, summary, word } from "./views";

const MOST_A_ROUND = 20;

const t = strings({
  en: {
    recall: "Sign it from memory.",
    forgot: "Show me",
    finished: "Review finished",
    nothing: "Nothing to review today",
    practiseFirst: "Signs come here after you have practised them, just before you would forget them.",
    nextIn: (days: number) => (days === 1 ? "Your next review is tomorrow." : `Your next review is in ${days} days.`),
    stillDue: (count: number) => `Review ${count} more`,
  },
  ko: {
    recall: "기억을 떠올려 수어로 해 보세요.",
    forgot: "보여 주세요",
    finished: "복습을 마쳤어요",
    nothing: "오늘은 복습할 수어가 없어요",
    practiseFirst: "연습한 수어는 잊어버리기 직전에 여기에 나와요.",
    nextIn: (days: number) => (days === 1 ? "다음 복습은 내일이에요." : `다음 복습은 ${days}일 뒤예요.`),
    stillDue: (count: number) => `${count}개 더 복습하기`,
  },
});

function whenNext(progress: Progress): string[] {
  const days = Object.values(progress.signs).map((sign) => sign.due_in_days);
  if (days.length === 0) return [t.practiseFirst];
  return progress.due.length > 0 ? [] : [t.nextIn(Math.min(...days))];
}

export async function review(flow: Flow, course: CourseView): Promise<void> {
  const signs = signsOf(course, (await loadProgress(course.name)).due).slice(0, MOST_A_ROUND);
  const results: Result[] = [];
  for (const [index, sign] of signs.entries()) {
    const position = { index, count: signs.length };
    const recalled = await flow.attempt(
      () => ({ ...word(sign), position, status: t.recall, liveHands: true, choices: { forgot: t.forgot } }),
      { task: "check", course: course.name, sign: sign.id, mode: "review" },
    );
    if (recalled === "forgot") {
      const lapse: UnsignedAttempt = { course: course.name, sign: sign.id, outcome: "forgot" };
      deliver(path`/api/attempts/${newId()}`, lapse);
    }
    const answer = recalled === "forgot" ? undefined : recalled;
    results.push({ sign, outcome: await coach(flow, course, sign, { mode: "review", position, answer }) });
  }
  const progress = await loadProgress(course.name);
  const more = await summary(flow, () => ({
    title: signs.length > 0 ? t.finished : t.nothing,
    lines: [...(signs.length > 0 ? [tally(results)] : []), ...whenNext(progress)],
    rows: rowsOf(results),
    again: progress.due.length > 0 && t.stillDue(progress.due.length),
  }));
  if (more) await review(flow, course);
}
