import { t } from "@lingui/core/macro";
import { api } from "../../shell/api";
import type { Answer, CourseView, SignView } from "../../wire";
import { askedSigns, loadProgress, signsOf } from "../course";
import type { Flow, ResultRow, View } from "../flow";
import { deliver } from "../outbox";
import { demonstration, feedback, passes, type Result, rowsOf, summary } from "./views";

const SECONDS_ON_RIGHT = 2.5;

export const tally = (results: Result[]) =>
  t`${{ right: results.filter(({ outcome }) => passes(outcome)).length }} of ${{ count: results.length }} accepted.`;

interface Coaching {
  mode: "practice" | "review";
  position: View["position"];
  /** An attempt that was made before the sign was shown. */
  answer?: Answer;
}

/** Stays with one sign until it passes, or is overruled or skipped. */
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
    if (last && passes(last.verdict)) {
      const chosen = flow.choose(() => ({
        ...feedback(course, sign, last),
        position,
        sensing: true,
        choices: { next: t`Next`, again: t`Once more` },
        primary: "next",
      }));
      flow.pickAfter(SECONDS_ON_RIGHT, "next");
      next = await chosen;
    } else {
      const refused = last !== undefined && last.verdict !== "unseen";
      const made = tries;
      next = await flow.attempt(
        () => ({
          ...(last ? feedback(course, sign, last) : demonstration(course, sign)),
          position,
          status: last ? t`That was try ${{ tries: made }}. Sign it again.` : t`Your turn: just sign it.`,
          choices: { overrule: refused && t`I was right`, again: refused && t`Watch again`, skip: t`Skip` },
        }),
        { task: "check", course: course.name, sign: sign.id, mode, follows: Boolean(last) },
      );
    }
    if (next === "overrule" && last) {
      deliver(() => api("PUT /api/attempts/{attempt}/overruled", { path: { attempt: last.id } }));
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
    await summary(flow, () => ({
      title: t`Practice finished`,
      lines: [tally(results)],
      rows: rowsOf(results),
      again: t`Keep practising`,
    }))
  );
}
