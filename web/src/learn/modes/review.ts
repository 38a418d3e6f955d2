import { plural, t } from "@lingui/core/macro";
import type { CourseView, Progress } from "../../wire";
import { loadProgress, recordUnsigned, signsOf } from "../course";
import type { Flow } from "../flow";
import { coach, tally } from "./practice";
import { type Result, rowsOf, summary, word } from "./views";

const MOST_A_ROUND = 20;

function whenNext(progress: Progress): string[] {
  const days = Object.values(progress.signs).map((sign) => sign.due_in_days);
  if (days.length === 0) return [t`Signs come here after you have practised them, just before you would forget them.`];
  return progress.due.length > 0
    ? []
    : [
        plural(
          { days: Math.min(...days) },
          { 1: "Your next review is tomorrow.", other: "Your next review is in # days." },
        ),
      ];
}

export async function review(flow: Flow, course: CourseView): Promise<void> {
  const signs = signsOf(course, (await loadProgress(course.name)).due).slice(0, MOST_A_ROUND);
  const results: Result[] = [];
  for (const [index, sign] of signs.entries()) {
    const position = { index, count: signs.length };
    const recalled = await flow.attempt(
      () => ({
        ...word(sign),
        position,
        status: t`Sign it from memory.`,
        liveHands: true,
        choices: { forgot: t`Show me` },
      }),
      { task: "check", course: course.name, sign: sign.id, mode: "review" },
    );
    if (recalled === "forgot") {
      recordUnsigned({ course: course.name, sign: sign.id, outcome: "forgot" });
    }
    const answer = recalled === "forgot" ? undefined : recalled;
    results.push({ sign, outcome: await coach(flow, course, sign, { mode: "review", position, answer }) });
  }
  const progress = await loadProgress(course.name);
  const more = await summary(flow, () => ({
    title: signs.length > 0 ? t`Review finished` : t`Nothing to review today`,
    lines: [...(signs.length > 0 ? [tally(results)] : []), ...whenNext(progress)],
    rows: rowsOf(results),
    again: progress.due.length > 0 && t`Review ${{ count: progress.due.length }} more`,
  }));
  if (more) await review(flow, course);
}
