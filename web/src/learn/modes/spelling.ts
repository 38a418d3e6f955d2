import { strings } from "../../shell/strings";
import type { Answer, CourseView, SignView } from "../../wire";
import { Clock, type Flow, type ResultRow, type View } from "../flow";
import { common } from "../strings";
import { accepted, summary } from "./views";
import { spellable } from "./words";

const SECONDS = 60;

const t = strings({
  en: {
    ready: "Spell against the clock",
    rules: (seconds: number) => `Spell as many words as you can in ${seconds} seconds. Hold each letter for a moment.`,
    noLetters: "This course has no letters or digits to spell with.",
    letter: (letter: string) => `Now: ${letter}`,
    show: "Show the letter",
    skip: "Skip this word",
    finished: "Spelling finished",
    score: (words: number, letters: number, rate: number) =>
      `Words: ${words}. Letters: ${letters}, at ${rate} a minute.`,
  },
  ko: {
    ready: "시간 안에 지문자 쓰기",
    rules: (seconds: number) => `${seconds}초 동안 되도록 많은 단어를 써 보세요. 글자마다 잠깐 멈춰 주세요.`,
    noLetters: "이 과정에는 지문자나 숫자가 없어요.",
    letter: (letter: string) => `지금 글자: ${letter}`,
    show: "글자 보기",
    skip: "이 단어 건너뛰기",
    finished: "지문자 쓰기를 마쳤어요",
    score: (words: number, letters: number, rate: number) => `단어 ${words}개, 글자 ${letters}개, 분당 ${rate}글자`,
  },
});

/** Gives how many of the word's letters were spelled. */
async function spell(flow: Flow, course: CourseView, signs: SignView[], clock: Clock, follows: boolean) {
  const letters = signs.map((sign) => sign.name);
  let done = 0;
  let helping = false;
  let hints: string[] = [];
  let unbroken = follows;
  while (done < signs.length && clock.left > 0) {
    const { id, name } = signs[done];
    const state: Pick<View, "spelled" | "sign" | "lines"> = {
      spelled: { letters, done },
      sign: helping ? { course: course.name, id } : undefined,
      lines: hints,
    };
    const outcome: Answer | "show" | "skip" = await flow.attempt(
      () => ({
        ...state,
        title: letters.join(""),
        gloss: t.letter(name),
        liveHands: !state.sign,
        choices: { show: !state.sign && t.show, skip: t.skip },
      }),
      { task: "check", course: course.name, sign: id, mode: "spelling", follows: unbroken },
      clock,
    );
    if (outcome === "skip") break;
    unbroken = outcome !== "show";
    const right: boolean = outcome !== "show" && accepted(outcome.verdict);
    helping = !right && (helping || outcome === "show");
    hints = right || outcome === "show" ? [] : outcome.hints.slice(0, 1).map((hint) => hint.text);
    if (right) done++;
  }
  return done;
}

export async function spelling(flow: Flow, course: CourseView): Promise<void> {
  const words = spellable(course);
  const clock = new Clock(SECONDS);
  await flow.choose(() => ({
    title: t.ready,
    lines: words.length > 0 ? [t.rules(clock.seconds), common.pauseGesture] : [t.noLetters],
    sensing: words.length > 0,
    choices: { start: words.length > 0 && common.start },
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
  const whole = rows.filter(({ outcome }) => outcome === "right").length;
  const rate = Math.round((60 * letters) / Math.max(1, clock.seconds - clock.left));
  if (await summary(flow, () => ({ title: t.finished, lines: [t.score(whole, letters, rate)], rows }))) {
    await spelling(flow, course);
  }
}
