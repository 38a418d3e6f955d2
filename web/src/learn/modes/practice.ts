import { path } from "../../shell/api";
import { strings } from "../../shell/strings";
import type { Answer, CourseView, SignView } from "../../wire";
import { askedSigns, loadProgress, signsOf } from "../course";
import type { Flow, ResultRow, View } from "../flow";
import { deliver } from "../outbox";
import { common } from "../strings";
import { accepted, demonstration, feedback, type Result, rowsOf, summary } from "./views";

const SECONDS_ON_RIGHT = 2.5;

const t = strings({
  en: {
    yourTurn: "Your turn: just sign it.",
    tryAgain: (tries: number) => `That was try ${tries}. Sign it again.`,
    overrule: "I was right",
    watch: "Watch again",
    finished: "Practice finished",
    tally: (right: number, count: number) => `${right} of ${count} accepted.`,
    carryOn: "Keep practising",
  },
  ko: {
    yourTurn: "이제 따라 해 보세요.",
    tryAgain: (tries: number) => `${tries}번 해 봤어요. 다시 해 보세요.`,
    overrule: "맞게 했어요",
    watch: "다시 보기",
    finished: "연습을 마쳤어요",
    tally: (right: number, count: number) => `${count}개 중 ${right}개 통과했어요.`,
    carryOn: "계속 연습하기",
  },
});

export const tally = (results: Result[]) =>
  t.tally(results.filter(({ outcome }) => accepted(outcome)).length, results.length);

interface Coaching {
  mode: "practice" | "review";
  position: View["position"];
  /** An attempt that was made before the sign was shown. */
  answer?: Answer;
}

/** Stays with one sign until it is accepted, overruled or skipped. */
export async function coach(
  flow: Flow,
  course: CourseView,
  sign: SignView,
  { mode, position, answer }: Coaching,
): Promise<ResultRow["outcome"]> {
  let tries = answer ? 1 : 0;
  for (;;) {
    const last = answer;
    let next: Answer | "next" | "again" | "overrule" | "skip";
    if (last && accepted(last.verdict)) {
      const chosen = flow.choose(() => ({
        ...feedback(course, sign, last),
        position,
        sensing: true,
        choices: { next: common.next, again: common.again, overrule: last.verdict === "almost" && t.overrule },
        primary: "next",
      }));
      if (last.verdict === "right") flow.pickAfter(SECONDS_ON_RIGHT, "next");
      next = await chosen;
    } else {
      const refused = last?.verdict === "wrong";
      const made = tries;
      next = await flow.attempt(
        () => ({
          ...(last ? feedback(course, sign, last) : demonstration(course, sign)),
          position,
          status: last ? t.tryAgain(made) : t.yourTurn,
          choices: { overrule: refused && t.overrule, again: refused && t.watch, skip: common.skip },
        }),
        { task: "check", course: course.name, sign: sign.id, mode, follows: Boolean(last) },
      );
    }
    if (next === "overrule" && last) {
      deliver(path`/api/attempts/${last.id}/overruled`);
      return "right";
    }
    if (next === "skip" || next === "next") return last?.verdict ?? "skipped";
    answer = typeof next === "string" ? undefined : next;
    if (answer) tries++;
  }
}

export async function practice(flow: Flow, course: CourseView): Promise<void> {
  const results: Result[] = [];
  do {
    const signs = askedSigns(course) ?? signsOf(course, (await loadProgress(course.name)).to_practise);
    results.length = 0;
    for (const [index, sign] of signs.entries()) {
      const position = { index, count: signs.length };
      results.push({ sign, outcome: await coach(flow, course, sign, { mode: "practice", position }) });
    }
  } while (
    await summary(flow, () => ({ title: t.finished, lines: [tally(results)], rows: rowsOf(results), again: t.carryOn }))
  );
}
