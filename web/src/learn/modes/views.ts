// The parts of views that several modes share.

import { t } from "@lingui/core/macro";
import type { Answer, CourseView, SignView } from "../../wire";
import { glossOf, howTo } from "../course";
import type { Flow, ResultRow } from "../flow";
import { hintText } from "../hints";
import { modelWrittenNotice, outcomeNames } from "../wording";

const SHOWN_HINTS = 2;

/** The one definition of a pass, in every mode. "almost" is the sign with a fault, and does not pass. */
export const passes = (outcome: ResultRow["outcome"]) => outcome === "right";

export const word = (sign: SignView) => ({ title: sign.name, gloss: glossOf(sign) });

export function demonstration(course: CourseView, sign: SignView) {
  return {
    ...word(sign),
    lines: howTo(sign),
    sign: { course: course.name, id: sign.id },
    caveat: sign.model_written
      ? sign.unchecked
        ? t`Written by an AI model, not reviewed by Deaf signers, and not compared with any recording.`
        : modelWrittenNotice()
      : undefined,
  };
}

/** The verdict and hints, with the attempt as a ghost over the model. */
export function feedback(course: CourseView, sign: SignView, answer: Answer) {
  const shown = demonstration(course, sign);
  const verdict = { kind: answer.verdict, text: outcomeNames()[answer.verdict] };
  if (answer.verdict === "unseen")
    return { ...shown, verdict, lines: [t`That does not count against you. Keep your hands in view as you sign.`] };
  const hints = answer.hints.slice(0, SHOWN_HINTS);
  const lines = hints.length > 0 || passes(answer.verdict) ? hints.map(hintText) : shown.lines;
  return { ...shown, verdict, lines, sign: { ...shown.sign, attempt: answer.id, hints } };
}

export interface Result {
  sign: SignView;
  outcome: ResultRow["outcome"];
}

export const rowsOf = (results: Result[]): ResultRow[] =>
  results.map(({ sign, outcome }) => ({ label: sign.name, gloss: glossOf(sign), outcome }));

/** The end of a round. Says whether the learner wants another. */
export async function summary(
  flow: Flow,
  view: () => { title: string; lines: string[]; rows?: ResultRow[]; again?: string | false },
): Promise<boolean> {
  const choice = await flow.choose(() => {
    const { again = t`Once more`, ...shown } = view();
    return { ...shown, choices: { done: t`Done`, again }, primary: "done" };
  });
  return choice === "again";
}
