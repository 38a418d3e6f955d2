import { strings } from "../../shell/strings";
import type { Answer, CourseView } from "../../wire";
import { askedSigns, shuffled } from "../course";
import { Clock, type Flow } from "../flow";
import { common } from "../strings";
import { accepted, feedback, type Result, rowsOf, summary, word } from "./views";

const WORDS = 10;
const SECONDS_A_WORD = 10;
const SECONDS_ON_RIGHT = 2;
const SECONDS_ON_FAULT = 6;

const t = strings({
  en: {
    ready: "Ready for the test?",
    rules: (count: number, seconds: number) =>
      `${common.signs(count)} in random order, from memory, with ${seconds} seconds for each.`,
    start: "Start the test",
    sign: "Sign it now.",
    finished: "Test finished",
    score: (right: number, count: number) => `Your score: ${right} of ${count}.`,
    unseen: (count: number) => `Not seen, and so not counted: ${count}.`,
  },
  ko: {
    ready: "시험을 시작할까요?",
    rules: (count: number, seconds: number) =>
      `${common.signs(count)}가 무작위로 나와요. 시범 없이, 하나에 ${seconds}초씩이에요.`,
    start: "시험 시작",
    sign: "지금 수어로 해 보세요.",
    finished: "시험을 마쳤어요",
    score: (right: number, count: number) => `점수: ${count}개 중 ${right}개`,
    unseen: (count: number) => `수어를 보지 못해 채점하지 않은 문제: ${count}개`,
  },
});

function score(results: Result[]): string[] {
  const unseen = results.filter(({ outcome }) => outcome === "unseen").length;
  const right = results.filter(({ outcome }) => accepted(outcome)).length;
  return [t.score(right, results.length - unseen), ...(unseen > 0 ? [t.unseen(unseen)] : [])];
}

export async function test(flow: Flow, course: CourseView): Promise<void> {
  const signs = shuffled(askedSigns(course) ?? course.signs).slice(0, WORDS);
  await flow.choose(() => ({
    title: t.ready,
    lines: [t.rules(signs.length, new Clock(SECONDS_A_WORD).seconds), common.pauseGesture],
    sensing: true,
    choices: { start: t.start },
    primary: "start",
  }));
  const results: Result[] = [];
  for (const [index, sign] of signs.entries()) {
    const position = { index, count: signs.length };
    const answer: Answer = await flow.attempt<never>(
      () => ({ ...word(sign), position, status: t.sign, liveHands: true, choices: {} }),
      { task: "check", course: course.name, sign: sign.id, mode: "test" },
      new Clock(SECONDS_A_WORD),
    );
    results.push({ sign, outcome: answer.verdict });
    const read = flow.choose(() => ({
      ...feedback(course, sign, answer),
      position,
      sensing: true,
      choices: { next: common.next },
      primary: "next",
    }));
    flow.pickAfter(answer.verdict === "right" ? SECONDS_ON_RIGHT : SECONDS_ON_FAULT, "next");
    await read;
  }
  if (await summary(flow, () => ({ title: t.finished, lines: score(results), rows: rowsOf(results) }))) {
    await test(flow, course);
  }
}
