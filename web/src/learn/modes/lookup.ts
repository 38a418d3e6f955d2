import { t } from "@lingui/core/macro";
import type { Answer, CourseView, SignView } from "../../wire";
import { signsOf } from "../course";
import { type Flow, signChoice } from "../flow";
import { copy } from "./exercises";
import { demonstration, rowsOf } from "./views";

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
    let shown: SignView | undefined = matches[0];
    while (shown) {
      const sign: SignView = shown;
      const sure = answer.verdict === "right" && sign === matches[0];
      const choice: string = await flow.choose<string>(() => ({
        ...demonstration(course, sign),
        status: sure ? t`This looks like it. The closest matches:` : t`No sure match. These come closest.`,
        rows: rowsOf(
          course,
          matches.map((match) => ({ sign: match })),
        ),
        copying: true,
        choices: { another: t`Sign another`, practise: t`Practise it` },
        primary: "another",
      }));
      if (choice === "practise") await copy(flow, course, sign);
      else shown = matches.find(({ id }) => choice === signChoice(id));
    }
  }
}
