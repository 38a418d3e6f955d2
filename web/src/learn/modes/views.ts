// The parts of views that several modes share.

import { t } from "@lingui/core/macro";
import { language } from "../../shell/language";
import type { Answer, CourseView, SignView } from "../../wire";
import { glossOf, howTo, signsOf } from "../course";
import { type Flow, type Outcome, type ResultRow, signChoice, type View } from "../flow";
import { hintText } from "../hints";
import { outcomeNames } from "../wording";

const SHOWN_HINTS = 2;

/** The one definition of a pass, in every mode. "almost" is the sign with a fault, and does not pass. */
export const passes = (outcome?: Outcome) => outcome === "right" || outcome === "learned";

/** The attempt was seen, and did not pass. */
export const isRefusal = (answer?: Answer) => answer?.verdict === "almost" || answer?.verdict === "wrong";

export const word = (sign: SignView) => ({ title: sign.name, gloss: glossOf(sign) });

function markOf({ approved_by, model_written, unchecked }: SignView): string | undefined {
  if (approved_by.length > 0)
    return t`Approved by ${{ names: new Intl.ListFormat(language.value).format(approved_by) }}`;
  if (model_written) return unchecked ? t`AI-written, unconfirmed` : t`AI-written`;
}

export function demonstration(course: CourseView, sign: SignView) {
  return { ...word(sign), lines: howTo(sign), sign: { course: course.name, id: sign.id }, mark: markOf(sign) };
}

/** Asks for the sign without showing it. `unseen` says that the last attempt could not be seen. */
export function fromMemory(sign: SignView, unseen: boolean) {
  const status = unseen ? t`I could not see that. Sign it again.` : t`Sign it from memory.`;
  return { ...word(sign), status, liveHands: true };
}

/** Two signs side by side, each with how it is made. */
export function comparison(course: CourseView, sign: SignView, other: SignView) {
  const shown = demonstration(course, sign);
  return {
    ...shown,
    sign: { ...shown.sign, beside: other.id },
    legends: [other.name, sign.name] as [string, string],
    lines: [other, sign].flatMap((each) =>
      howTo(each)
        .slice(0, 1)
        .map((how) => `${each.name}: ${how}`),
    ),
  };
}

/** The verdict and hints. A refused attempt, or the sign that it plainly was, plays beside the model. */
export function feedback(course: CourseView, sign: SignView, answer: Answer): Omit<View, "choices" | "primary"> {
  const shown = demonstration(course, sign);
  const verdict = { kind: answer.verdict, text: outcomeNames()[answer.verdict] };
  if (passes(answer.verdict)) return { ...shown, verdict, lines: [] };
  if (answer.verdict === "unseen")
    return { ...shown, verdict, lines: [t`That does not count against you. Keep your hands in view as you sign.`] };
  const hints = answer.hints.slice(0, SHOWN_HINTS);
  const advice = hints.length > 0 ? { lines: hints.map(hintText) } : {};
  const [other] = signsOf(course, answer.instead ? [answer.instead] : []);
  if (!other) return { ...shown, ...advice, verdict, sign: { ...shown.sign, attempt: answer.id, hints } };
  const text = t`That was ${{ sign: other.name.toLocaleUpperCase(language.value) }}`;
  return { ...comparison(course, sign, other), ...advice, verdict: { ...verdict, text } };
}

export interface Result {
  sign: SignView;
  outcome?: Outcome;
}

export const passedCount = (results: { outcome?: Outcome }[]) =>
  results.filter(({ outcome }) => passes(outcome)).length;

export const rowsOf = (course: CourseView, results: Result[]): ResultRow[] =>
  results.map(({ sign, outcome }) => ({
    label: sign.name,
    gloss: glossOf(sign),
    outcome,
    sign: { course: course.name, id: sign.id },
  }));

type Summary = Pick<View, "title" | "lines" | "rows" | "celebrate"> & { again?: string | false };

/** The end of a round, where a sign of the `course` can be pressed to see it. Says whether the learner wants more. */
export async function summary(flow: Flow, view: () => Summary, course?: CourseView): Promise<boolean> {
  for (let first = true; ; first = false) {
    const choice: string = await flow.choose<string>(() => {
      const { again = t`Once more`, celebrate, ...shown } = view();
      return { ...shown, celebrate: celebrate && first, choices: { done: t`Done`, again }, primary: "done" };
    });
    const sign = course?.signs.find(({ id }) => choice === signChoice(id));
    if (!course || !sign) return choice === "again";
    await flow.choose(() => ({
      ...demonstration(course, sign),
      copying: true,
      choices: { back: t`Back` },
      primary: "back",
    }));
  }
}
