import { strings } from "../../shell/strings";
import type { Answer, CourseView } from "../../wire";
import { courseUrl, meaningOf, signsOf } from "../course";
import type { Flow } from "../flow";
import { demonstration } from "./views";

const t = strings({
  en: {
    ask: "Show me the sign",
    invite: "Make it as well as you remember, and I will list the closest ones.",
    found: "This looks like it",
    closest: "No sure match. These come closest.",
    another: "Sign another",
    practise: "Practise it",
  },
  ko: {
    ask: "찾을 수어를 보여 주세요",
    invite: "기억나는 대로 해 보세요. 가장 비슷한 수어를 찾아 드려요.",
    found: "이 수어 같아요",
    closest: "확실하지 않아요. 가장 비슷한 수어들이에요.",
    another: "다른 수어 찾기",
    practise: "연습하기",
  },
});

export async function lookup(flow: Flow, course: CourseView): Promise<void> {
  for (;;) {
    const answer: Answer = await flow.attempt<never>(
      () => ({ title: t.ask, status: t.invite, liveHands: true, choices: {} }),
      { task: "recognize", course: course.name },
    );
    const matches = signsOf(
      course,
      answer.matches.map((match) => match.sign),
    );
    let [shown] = matches;
    while (shown) {
      const sign = shown;
      const others = matches.filter((other) => other !== sign);
      const choice: string = await flow.choose<string>(() => ({
        ...demonstration(course, sign),
        status: answer.verdict === "right" ? sign === matches[0] && t.found : t.closest,
        choices: {
          another: t.another,
          practise: t.practise,
          ...Object.fromEntries(others.map((other) => [`sign-${other.id}`, meaningOf(other)])),
        },
        primary: "another",
      }));
      if (choice === "practise") return flow.leaveFor(courseUrl(course.name, "practice", { sign: sign.id }));
      [shown] = others.filter((other) => choice === `sign-${other.id}`);
    }
  }
}
