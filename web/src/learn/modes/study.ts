import { plural, t } from "@lingui/core/macro";
import { signal } from "@preact/signals";
import type { CourseView } from "../../wire";
import { askedSigns, courseUrl } from "../course";
import type { Flow } from "../flow";
import { grammarNotice } from "../wording";
import { demonstration } from "./views";

const SHOWINGS = 3;

export async function study(flow: Flow, course: CourseView): Promise<void> {
  const signs = askedSigns(course) ?? course.signs;
  const single = signs.length === 1;
  let staying = single;
  for (let index = 0; index < signs.length; ) {
    const sign = signs[index];
    const rounds = signal(0);
    const onRound = (count: number) => {
      rounds.value = count;
      if (count === SHOWINGS && !staying) flow.pickAfter(0, "next");
    };
    const choice = await flow.choose(() => {
      const shown = demonstration(course, sign);
      const counting = !staying && rounds.value < SHOWINGS;
      return {
        ...shown,
        onRound,
        status: counting ? t`Showing ${{ round: rounds.value + 1 }} of ${SHOWINGS}` : undefined,
        position: single ? undefined : { index, count: signs.length },
        choices: {
          next: !single && t`Next`,
          try: t`Try it`,
          stay: counting && t`Stay on this sign`,
          back: index > 0 && t`Back`,
        },
        primary: single ? "try" : "next",
      };
    });
    if (choice === "try") return flow.leaveFor(courseUrl(course.name, "practice", { sign: sign.id }));
    staying = choice === "stay";
    if (!staying) index += choice === "next" ? 1 : -1;
  }
  const choice = await flow.choose(() => ({
    title: t`Study finished`,
    lines: [
      t`You have watched ${plural({ count: signs.length }, { one: "# sign", other: "# signs" })}. Signing is what makes it stick.`,
      grammarNotice(),
    ],
    choices: { practise: t`Practise now`, done: t`Done` },
    primary: "practise",
  }));
  if (choice === "practise") flow.leaveFor(courseUrl(course.name, "practice") + location.search);
}
