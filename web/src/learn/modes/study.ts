import { signal } from "@preact/signals";
import { strings } from "../../shell/strings";
import type { CourseView } from "../../wire";
import { askedSigns, courseUrl } from "../course";
import type { Flow } from "../flow";
import { common } from "../strings";
import { demonstration } from "./views";

const SHOWINGS = 3;

const t = strings({
  en: {
    showing: (round: number) => `Showing ${round} of ${SHOWINGS}`,
    stay: "Stay on this sign",
    tryIt: "Try it",
    finished: "Study finished",
    seen: (count: number) => `You have watched ${common.signs(count)}. Signing is what makes it stick.`,
    practise: "Practise now",
  },
  ko: {
    showing: (round: number) => `${SHOWINGS}번 중 ${round}번째`,
    stay: "이 수어 계속 보기",
    tryIt: "따라 해 보기",
    finished: "학습을 마쳤어요",
    seen: (count: number) => `${common.signs(count)}를 봤어요. 직접 해 보면 오래 기억에 남아요.`,
    practise: "지금 연습하기",
  },
});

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
        status: counting ? t.showing(rounds.value + 1) : undefined,
        position: single ? undefined : { index, count: signs.length },
        choices: {
          next: !single && common.next,
          try: t.tryIt,
          stay: counting && t.stay,
          back: index > 0 && common.back,
        },
        primary: single ? "try" : "next",
      };
    });
    if (choice === "try") return flow.leaveFor(courseUrl(course.name, "practice", { sign: sign.id }));
    staying = choice === "stay";
    if (!staying) index += choice === "next" ? 1 : -1;
  }
  const choice = await flow.choose(() => ({
    title: t.finished,
    lines: [t.seen(signs.length), common.grammar],
    choices: { practise: t.practise, done: common.done },
    primary: "practise",
  }));
  if (choice === "practise") flow.leaveFor(courseUrl(course.name, "practice") + location.search);
}
