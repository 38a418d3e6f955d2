import { t } from "@lingui/core/macro";
import type { CourseView, SignView } from "../../wire";
import { askedSigns, loadProgress, signsOf } from "../course";
import type { Flow } from "../flow";
import { copy, type Exercise } from "./exercises";
import { passedCount, type Result, rowsOf, summary } from "./views";

/** One exercise for each sign in turn. */
export async function round(flow: Flow, course: CourseView, signs: SignView[], exercise: Exercise): Promise<Result[]> {
  const results: Result[] = [];
  for (const [index, sign] of signs.entries()) {
    results.push({ sign, outcome: await exercise(flow, course, sign, { index, count: signs.length }) });
  }
  return results;
}

export async function practice(flow: Flow, course: CourseView): Promise<void> {
  const signs = askedSigns(course) ?? signsOf(course, (await loadProgress(course.name)).to_practise);
  const results = await round(flow, course, signs, copy);
  const view = () => ({
    title: t`Practice finished`,
    lines: [t`${{ right: passedCount(results) }} of ${{ count: results.length }} accepted.`],
    rows: rowsOf(course, results),
    again: t`Keep practising`,
  });
  if (await summary(flow, view, course)) await practice(flow, course);
}
