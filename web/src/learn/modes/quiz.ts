import { newId } from "../../live/session";
import { path } from "../../shell/api";
import { strings } from "../../shell/strings";
import type { CourseView, SignView, UnsignedAttempt } from "../../wire";
import { askedSigns, meaningOf, shuffled } from "../course";
import type { Flow } from "../flow";
import { deliver } from "../outbox";
import { common } from "../strings";
import { demonstration, type Result, rowsOf, summary } from "./views";

const QUESTIONS = 10;
const OPTIONS = 4;
const SECONDS_ON_RIGHT = 1.5;

const t = strings({
  en: {
    question: "What does this sign mean?",
    picked: (meaning: string) => `You picked “${meaning}”.`,
    finished: "Quiz finished",
    score: (right: number, count: number) => `You read ${right} of ${count} correctly.`,
  },
  ko: {
    question: "이 수어는 무슨 뜻일까요?",
    picked: (meaning: string) => `고른 답: “${meaning}”`,
    finished: "퀴즈를 마쳤어요",
    score: (right: number, count: number) => `${count}개 중 ${right}개를 맞혔어요.`,
  },
});

/** The sign among others, no two of which mean the same. */
export function optionsFor(sign: SignView, signs: SignView[]): SignView[] {
  const others = new Map(shuffled(signs).map((other) => [meaningOf(other), other]));
  others.delete(meaningOf(sign));
  return shuffled([sign, ...shuffled([...others.values()]).slice(0, OPTIONS - 1)]);
}

export async function quiz(flow: Flow, course: CourseView): Promise<void> {
  const signs = shuffled(askedSigns(course) ?? course.signs).slice(0, QUESTIONS);
  const results: Result[] = [];
  for (const [index, sign] of signs.entries()) {
    const position = { index, count: signs.length };
    const options = optionsFor(sign, course.signs);
    const place = await flow.choose(() => ({
      title: t.question,
      position,
      sign: { course: course.name, id: sign.id },
      answers: true,
      choices: Object.fromEntries(options.map((option, number) => [number, meaningOf(option)])),
    }));
    const picked = options[Number(place)];
    const kind = picked === sign ? "right" : "wrong";
    const record: UnsignedAttempt = {
      course: course.name,
      sign: sign.id,
      outcome: picked === sign ? "read" : "misread",
    };
    deliver(path`/api/attempts/${newId()}`, record);
    results.push({ sign, outcome: kind });
    const read = flow.choose(() => ({
      ...demonstration(course, sign),
      position,
      verdict: { kind, text: common[kind] },
      lines: picked === sign ? [] : [t.picked(meaningOf(picked))],
      choices: { next: common.next },
      primary: "next",
    }));
    if (picked === sign) flow.pickAfter(SECONDS_ON_RIGHT, "next");
    await read;
  }
  const right = results.filter(({ outcome }) => outcome === "right").length;
  if (
    await summary(flow, () => ({ title: t.finished, lines: [t.score(right, signs.length)], rows: rowsOf(results) }))
  ) {
    await quiz(flow, course);
  }
}
