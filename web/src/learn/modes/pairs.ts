import { t } from "@lingui/core/macro";
import { canSign } from "../../sensors/kinds";
import type { ConfusedPair, CourseView } from "../../wire";
import { loadProgress, shuffled, signsOf } from "../course";
import type { Flow, View } from "../flow";
import { read, recall, SHOWINGS } from "./exercises";
import { comparison, passedCount, type Result, rowsOf, summary } from "./views";

const PAIRS_A_ROUND = 4;

/** Shows two signs that the learner confuses side by side, and then asks for each. */
export async function drillPair(flow: Flow, course: CourseView, pair: ConfusedPair, position: View["position"]) {
  const [sign, other] = signsOf(course, [pair.sign, pair.other]);
  await flow.choose(() => ({
    ...comparison(course, sign, other),
    title: t`${{ first: other.name }} or ${{ second: sign.name }}?`,
    gloss: undefined,
    position,
    copying: true,
    onRound: (rounds) => rounds === 2 * SHOWINGS && flow.pickAfter(0, "next"),
    status: t`You have mixed these two up. See what differs.`,
    choices: { next: t`Try them both` },
    primary: "next",
  }));
  const results: Result[] = [];
  for (const each of shuffled([sign, other])) {
    results.push({ sign: each, outcome: await (canSign.peek() ? recall : read)(flow, course, each, position) });
  }
  return results;
}

export async function pairs(flow: Flow, course: CourseView): Promise<void> {
  const confused = (await loadProgress(course.name)).confusions.slice(0, PAIRS_A_ROUND);
  const bySign = new Map<string, Result>();
  for (const [index, pair] of confused.entries()) {
    const drilled = await drillPair(flow, course, pair, { index, count: confused.length });
    for (const result of drilled) bySign.set(result.sign.id, result);
  }
  const results = [...bySign.values()];
  const left = (await loadProgress(course.name)).confusions.length;
  const view = () => ({
    title: confused.length > 0 ? t`Mix-ups finished` : t`No mix-ups`,
    lines: [
      confused.length > 0
        ? t`You knew ${{ right: passedCount(results) }} of ${{ count: results.length }}.`
        : t`When you take one sign for another, the two come here to be told apart.`,
    ],
    rows: rowsOf(course, results),
    again: left > 0 && t`Once more`,
  });
  if (await summary(flow, view, course)) await pairs(flow, course);
}
