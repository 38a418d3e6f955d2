import { t } from "@lingui/core/macro";
import type { CourseView, SignView } from "../../wire";
import { askedSigns, meaningOf, recordUnsigned, shuffled } from "../course";
import type { Flow } from "../flow";
import { outcomeNames } from "../wording";
import { demonstration, passes, type Result, rowsOf, summary } from "./views";

const QUESTIONS = 10;
const OPTIONS = 4;
const SECONDS_ON_RIGHT = 1.5;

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
      title: t`What does this sign mean?`,
      position,
      sign: { course: course.name, id: sign.id },
      answers: true,
      choices: Object.fromEntries(options.map((option, number) => [number, meaningOf(option)])),
    }));
    const picked = options[Number(place)];
    const kind = picked === sign ? "right" : "wrong";
    recordUnsigned({
      course: course.name,
      sign: sign.id,
      outcome: picked === sign ? "read" : "misread",
    });
    results.push({ sign, outcome: kind });
    const read = flow.choose(() => ({
      ...demonstration(course, sign),
      position,
      verdict: { kind, text: outcomeNames()[kind] },
      lines: picked === sign ? [] : [t`You picked “${{ meaning: meaningOf(picked) }}”.`],
      choices: { next: t`Next` },
      primary: "next",
    }));
    if (picked === sign) flow.pickAfter(SECONDS_ON_RIGHT, "next");
    await read;
  }
  const right = results.filter(({ outcome }) => passes(outcome)).length;
  if (
    await summary(flow, () => ({
      title: t`Quiz finished`,
      lines: [t`You read ${right} of ${{ count: signs.length }} correctly.`],
      rows: rowsOf(results),
    }))
  ) {
    await quiz(flow, course);
  }
}
