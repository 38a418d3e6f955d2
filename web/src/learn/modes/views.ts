// The parts of views that several modes share.
import type { Answer, CourseView, SignView } from "../../wire";
import { glossOf, howTo } from "../course";
import type { Flow, ResultRow } from "../flow";
import { common } from "../strings";

const SHOWN_HINTS = 2;

export const accepted = (outcome: ResultRow["outcome"]) => outcome === "right" || outcome === "almost";

export const word = (sign: SignView) => ({ title: sign.name, gloss: glossOf(sign) });

export function demonstration(course: CourseView, sign: SignView) {
  return {
    ...word(sign),
    lines: howTo(sign),
    sign: { course: course.name, id: sign.id },
    caveat: sign.model_written ? (sign.unchecked ? common.unchecked : common.modelWritten) : undefined,
  };
}

/** The verdict and hints, with the attempt as a ghost over the model. */
export function feedback(course: CourseView, sign: SignView, answer: Answer) {
  const shown = demonstration(course, sign);
  const verdict = { kind: answer.verdict, text: common[answer.verdict] };
  if (answer.verdict === "unseen") return { ...shown, verdict, lines: [common.unseenAdvice] };
  const hints = answer.hints.slice(0, SHOWN_HINTS);
  const lines = hints.length > 0 || answer.verdict === "right" ? hints.map((hint) => hint.text) : shown.lines;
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
    const { again = common.again, ...shown } = view();
    return { ...shown, choices: { done: common.done, again }, primary: "done" };
  });
  return choice === "again";
}
