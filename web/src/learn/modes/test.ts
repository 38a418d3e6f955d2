import { plural, t } from "@lingui/core/macro";
import type { Answer, CourseView } from "../../wire";
import { askedSigns, shuffled } from "../course";
import { Clock, type Flow } from "../flow";
import { pauseAdvice } from "../wording";
import { feedback, passes, type Result, rowsOf, summary, word } from "./views";

const WORDS = 10;
const SECONDS_A_WORD = 10;
const SECONDS_ON_RIGHT = 2;
const SECONDS_ON_FAULT = 6;

function score(results: Result[]): string[] {
  const unseen = results.filter(({ outcome }) => outcome === "unseen").length;
  const right = results.filter(({ outcome }) => passes(outcome)).length;
  return [
    t`Your score: ${right} of ${{ count: results.length - unseen }}.`,
    ...(unseen > 0 ? [t`Not seen, and so not counted: ${{ count: unseen }}.`] : []),
  ];
}

export async function test(flow: Flow, course: CourseView): Promise<void> {
  const signs = shuffled(askedSigns(course) ?? course.signs).slice(0, WORDS);
  await flow.choose(() => ({
    title: t`Ready for the test?`,
    lines: [
      t`${plural({ count: signs.length }, { one: "# sign", other: "# signs" })} in random order, from memory, with ${{ seconds: new Clock(SECONDS_A_WORD).seconds }} seconds for each.`,
      pauseAdvice(),
    ],
    sensing: true,
    choices: { start: t`Start the test` },
    primary: "start",
  }));
  const results: Result[] = [];
  for (const [index, sign] of signs.entries()) {
    const position = { index, count: signs.length };
    const answer: Answer = await flow.attempt<never>(
      () => ({ ...word(sign), position, status: t`Sign it now.`, liveHands: true, choices: {} }),
      { task: "check", course: course.name, sign: sign.id, mode: "test" },
      new Clock(SECONDS_A_WORD),
    );
    results.push({ sign, outcome: answer.verdict });
    const read = flow.choose(() => ({
      ...feedback(course, sign, answer),
      position,
      sensing: true,
      choices: { next: t`Next` },
      primary: "next",
    }));
    flow.pickAfter(passes(answer.verdict) ? SECONDS_ON_RIGHT : SECONDS_ON_FAULT, "next");
    await read;
  }
  if (await summary(flow, () => ({ title: t`Test finished`, lines: score(results), rows: rowsOf(results) }))) {
    await test(flow, course);
  }
}
