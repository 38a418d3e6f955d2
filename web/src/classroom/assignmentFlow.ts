import { plural, t } from "@lingui/core/macro";
import { signsOf, titleOf } from "../learn/course";
import type { Flow, View } from "../learn/flow";
import { demonstration, feedback, passes, word } from "../learn/modes/views";
import { api } from "../shell/api";
import type { Answer, CourseView, OwnAssignment, SignView } from "../wire";
import { loadAssignments } from "./Homework";
import { detailsOf, watchingNotice } from "./wording";

const SECONDS_ON_RIGHT = 2;

interface Step {
  flow: Flow;
  course: CourseView;
  assignment: OwnAssignment;
  sign: SignView;
  position: View["position"];
  /** How many tries were made before. */
  tries: number;
}

/** Asks for the signs that are still open, so that it goes on where the learner left off. */
export async function doAssignment(flow: Flow, course: CourseView, id: string): Promise<void> {
  const assignment = (await loadAssignments()).find((each) => each.id === id);
  if (!assignment || assignment.finished) return;
  const { signs, size, kind } = assignment;
  const open = signs.filter(({ state }) => state === "open");
  await flow.choose(() => ({
    title: titleOf(assignment),
    lines: [
      detailsOf(assignment) + (assignment.overdue ? ` · ${t`Overdue`}` : ""),
      plural({ count: open.length }, { one: "# sign is left.", other: "# signs are left." }),
      watchingNotice(),
    ],
    sensing: true,
    choices: { start: kind === "test" ? t`Start the test` : t`Start` },
    primary: "start",
  }));
  for (const [place, { sign: signId, tries }] of open.entries()) {
    const position = { index: size - open.length + place, count: size };
    for (const sign of signsOf(course, [signId])) {
      await (kind === "test" ? recall : practise)({ flow, course, assignment, sign, position, tries });
    }
  }
}

const question = ({ course, sign, assignment }: Step) =>
  ({ task: "check", course: course.name, sign: sign.id, assignment: assignment.id }) as const;

const isRefusal = (answer?: Answer) => answer?.verdict === "almost" || answer?.verdict === "wrong";

/** The sign is shown, and tried until it is right. */
async function practise(step: Step, last?: Answer): Promise<void> {
  const { flow, course, sign, position } = step;
  const next = await flow.attempt(
    () => ({
      ...(last ? feedback(course, sign, last) : demonstration(course, sign)),
      position,
      status: last ? t`Sign it again.` : t`Your turn: copy the sign.`,
      choices: { overrule: isRefusal(last) && t`I was right`, again: isRefusal(last) && t`Watch again`, skip: t`Skip` },
    }),
    { ...question(step), follows: Boolean(last) },
  );
  if (next === "again") return practise(step);
  if (next === "overrule" && last) return request(step, last);
  if (typeof next !== "string") return passes(next.verdict) ? conclude(step, next) : practise(step, next);
}

/** Only the word is shown. Between tries the learner is told no more than that it was not right. */
async function recall(step: Step): Promise<void> {
  const { flow, sign, position, assignment } = step;
  for (let left = (assignment.tries ?? 0) - step.tries, unseen = false; ; ) {
    const triesLeft = () => plural({ count: left }, { one: "# try is left.", other: "# tries are left." });
    const answer: Answer | "skip" = await flow.attempt(
      () => ({
        ...word(sign),
        position,
        lines: [triesLeft()],
        status: unseen ? t`I could not see that. Sign it again.` : t`Sign it from memory.`,
        liveHands: true,
        choices: { skip: t`Skip` },
      }),
      question(step),
    );
    if (answer === "skip") return;
    unseen = answer.verdict === "unseen";
    if (unseen) continue;
    if (passes(answer.verdict) || --left <= 0) return conclude(step, answer);
    // Nothing is awaited here, so that thinking with the hands up uses no try.
    const next = await flow.choose(() => ({
      ...word(sign),
      position,
      verdict: { kind: "wrong", text: t`Not quite` },
      lines: [triesLeft()],
      liveHands: true,
      sensing: true,
      choices: { again: t`Try again`, overrule: t`I was right`, skip: t`Skip` },
      primary: "again",
    }));
    if (next !== "again") return next === "overrule" ? request(step, answer) : undefined;
  }
}

async function conclude(step: Step, answer: Answer): Promise<void> {
  const { flow, course, sign, position } = step;
  const next = flow.choose(() => ({
    ...feedback(course, sign, answer),
    position,
    sensing: true,
    choices: { next: t`Next`, overrule: isRefusal(answer) && t`I was right` },
    primary: "next",
  }));
  if (passes(answer.verdict)) flow.pickAfter(SECONDS_ON_RIGHT, "next");
  if ((await next) === "overrule") await request(step, answer);
}

async function request({ flow, sign, position }: Step, answer: Answer): Promise<void> {
  await flow.insist(() => api("PUT /api/attempts/{attempt}/overruled", { path: { attempt: answer.id } }));
  await flow.choose(() => ({
    ...word(sign),
    position,
    lines: [t`Your teacher will watch that attempt and decide. Until then it does not count.`],
    sensing: true,
    choices: { next: t`Next` },
    primary: "next",
  }));
}
