import { t } from "@lingui/core/macro";
import { session } from "../../live/session";
import type { Answer, CourseView, HintView, SignView } from "../../wire";
import { Clock, type Flow, type ResultRow, type View } from "../flow";
import { hintText } from "../hints";
import { passes, summary } from "./views";
import { spellable } from "./words";

const SECONDS = 60;

/** Gives how many of the word's letters were spelled. */
async function spell(flow: Flow, course: CourseView, signs: SignView[], clock: Clock, follows: boolean) {
  const letters = signs.map((sign) => sign.name);
  let done = 0;
  let helping = false;
  let hints: HintView[] = [];
  let unbroken = follows;
  while (done < signs.length && clock.left > 0) {
    const { id, name } = signs[done];
    const state: Pick<View, "spelled" | "sign"> = {
      spelled: { letters, done },
      sign: helping ? { course: course.name, id } : undefined,
    };
    const outcome: Answer | "show" | "skip" = await flow.attempt(
      () => ({
        ...state,
        lines: hints.map(hintText),
        title: letters.join(""),
        gloss: t`Now: ${{ letter: name }}`,
        liveHands: !state.sign,
        choices: { show: !state.sign && t`Show the letter`, skip: t`Skip this word` },
      }),
      { task: "check", course: course.name, sign: id, mode: "spelling", follows: unbroken },
      clock,
    );
    if (outcome === "skip") break;
    unbroken = outcome !== "show";
    const right: boolean = outcome !== "show" && passes(outcome.verdict);
    helping = !right && (helping || outcome === "show");
    hints = right || outcome === "show" ? [] : outcome.hints.slice(0, 1);
    if (right) done++;
  }
  return done;
}

export async function spelling(flow: Flow, course: CourseView): Promise<void> {
  const words = spellable(course);
  const clock = new Clock(SECONDS);
  await flow.choose(() => ({
    title: t`Spell against the clock`,
    lines:
      words.length > 0
        ? [t`Spell as many words as you can in ${{ seconds: clock.seconds }} seconds. Hold each letter for a moment.`]
        : [t`This course has no letters or digits to spell with.`],
    sensing: words.length > 0,
    choices: { start: words.length > 0 && session.ready.value && t`Start` },
    primary: "start",
  }));
  const rows: ResultRow[] = [];
  let letters = 0;
  for (const signs of words) {
    const done = await spell(flow, course, signs, clock, rows.at(-1)?.outcome === "right");
    letters += done;
    const label = signs.map((sign) => sign.name).join("");
    if (done === signs.length || clock.left > 0)
      rows.push({ label, outcome: done === signs.length ? "right" : "skipped" });
    if (clock.left === 0) break;
  }
  const whole = rows.filter(({ outcome }) => passes(outcome)).length;
  const rate = Math.round((60 * letters) / Math.max(1, clock.seconds - clock.left));
  if (
    await summary(flow, () => ({
      title: t`Spelling finished`,
      lines: [t`Words: ${{ words: whole }}. Letters: ${letters}, at ${rate} a minute.`],
      rows,
    }))
  ) {
    await spelling(flow, course);
  }
}
