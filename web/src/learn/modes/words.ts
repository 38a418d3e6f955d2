import type { CourseView, SignView } from "../../wire";
import { shuffled } from "../course";

// No letter comes twice in a row: a doubled letter has a movement of its own, which the alphabets do not teach.
const WORDS = `
  cat dog sun hat bed cup map red sky owl fox jam van ice bus key zip web cab bad
  fish bird cake lamp rain snow star wind blue gold king frog milk hand face ship quiz jump wave city
  bread cloud dance house light music night plant river smile table tiger water world zebra quick`
  .trim()
  .split(/\s+/);
const NUMBERS_IN_A_ROUND = 40;
const DIGITS_IN_A_NUMBER = 3;

/** The words, or failing those the numbers, that the course's signs can spell. In random order. */
export function spellable(course: Pick<CourseView, "signs">): SignView[][] {
  const byName = new Map(course.signs.map((sign) => [sign.name.toLowerCase(), sign]));
  const words = WORDS.map((word) => [...word].map((letter) => byName.get(letter)));
  const possible = words.filter((signs): signs is SignView[] => signs.every(Boolean));
  if (possible.length > 0) return shuffled(possible);

  // Digits, or an alphabet for which there is no list of words. A Korean or Chinese syllable is a word, not a letter.
  const characters = course.signs.filter(({ name }) => /^[\p{Nd}\p{Lu}\p{Ll}\p{sc=Arabic}ㄱ-ㅣ]$/u.test(name));
  if (characters.length < DIGITS_IN_A_NUMBER) return [];
  return Array.from({ length: NUMBERS_IN_A_ROUND }, () => shuffled(characters).slice(0, DIGITS_IN_A_NUMBER));
}
