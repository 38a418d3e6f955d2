import { t } from "@lingui/core/macro";
import type { Answer, CourseView } from "../../wire";
import { courseUrl, meaningOf, signsOf } from "../course";
import type { Flow } from "../flow";
import { demonstration } from "./views";

export async function lookup(flow: Flow, course: CourseView): Promise<void> {
  for (;;) {
    const answer: Answer = await flow.attempt<never>(
      () => ({
        title: t`Show me the sign`,
        status: t`Make it as well as you remember, and I will list the closest ones.`,
        liveHands: true,
        choices: {},
      }),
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
        status:
          answer.verdict === "right"
            ? sign === matches[0] && t`This looks like it`
            : t`No sure match. These come closest.`,
        choices: {
          another: t`Sign another`,
          practise: t`Practise it`,
          ...Object.fromEntries(others.map((other) => [`sign-${other.id}`, meaningOf(other)])),
        },
        primary: "another",
      }));
      if (choice === "practise") return flow.leaveFor(courseUrl(course.name, "practice", { sign: sign.id }));
      [shown] = others.filter((other) => choice === `sign-${other.id}`);
    }
  }
}
