import { t } from "@lingui/core/macro";
import { signal } from "@preact/signals";
import { titleOf } from "../learn/course";
import type { Action, Scene } from "../live/scene";
import { session } from "../live/session";
import { createCourse, keepRecording, loadCourse, loadShelf, previewUrl } from "../studio/api";
import { record } from "../studio/recorder";

/** Time to lower the hand that pointed, so that it is no part of the sign. */
const LEAD_IN_SECONDS = 3;
const LONGEST_SECONDS = 15;

export interface Step extends Scene {
  /** The address of a performance for the signer to show. */
  preview?: string;
}

type Choice = Omit<Action, "run"> & { run: () => unknown };

/** A teacher's way from choosing a course to a kept take, by buttons alone, since a headset has no keyboard to hand. */
export class RecordingSteps {
  readonly step = signal<Step | null>(null);
  private timer?: ReturnType<typeof setInterval>;
  private closed = false;

  open(): void {
    void this.attempt(() => this.chooseCourse());
  }

  close(): void {
    this.closed = true;
    clearInterval(this.timer);
    session.cancel();
  }

  private async chooseCourse(): Promise<void> {
    const { courses } = await loadShelf();
    const create = async () => this.chooseSign(await createCourse(t`Headset recordings`));
    this.show({ title: t`Record into which course?`, lines: [] }, [
      { id: "new", label: t`A new course`, primary: true, run: create },
      ...courses
        .filter(({ builtin, problem }) => !builtin && !problem)
        .map((course) => ({
          id: `course ${course.name}`,
          label: titleOf(course),
          run: () => this.chooseSign(course.name),
        })),
    ]);
  }

  private async chooseSign(course: string, kept?: string): Promise<void> {
    const { title, signs } = await loadCourse(course);
    const taken = new Set(signs.map(({ name }) => name.toLowerCase()));
    let number = signs.length + 1;
    while (taken.has(t`Sign ${number}`.toLowerCase())) number++;
    const verdict = kept === undefined ? undefined : ({ kind: "right", text: t`Kept: ${{ name: kept }}` } as const);
    this.show(
      {
        step: title,
        title: t`Record which sign?`,
        verdict,
        lines: [t`Pick a sign to add a take to it. New signs are numbered: name them later in the studio.`],
      },
      [
        { id: "new", label: t`A new sign`, primary: true, run: () => this.record(course, t`Sign ${number}`) },
        { id: "back", label: t`Back`, run: () => this.chooseCourse() },
        ...signs
          .filter(({ deleted }) => !deleted)
          .map(({ id, name }) => ({ id: `sign ${id}`, label: name, run: () => this.record(course, name) })),
      ],
    );
  }

  private async record(course: string, name: string): Promise<void> {
    await new Promise<void>((ready) =>
      this.countDown({ title: name, lines: [t`Lower your hands, and get ready.`] }, LEAD_IN_SECONDS, ready),
    );
    this.countDown(
      { title: name, lines: [t`Sign it now, then lower your hands.`], liveHands: true },
      LONGEST_SECONDS,
      () => session.finish(),
    );
    const recording = await record();
    clearInterval(this.timer);
    const others = [
      { id: "again", label: t`Record again`, run: () => this.record(course, name) },
      { id: "discard", label: t`Discard`, run: () => this.chooseSign(course) },
    ];
    if (!recording) return this.show({ title: name, lines: [t`No sign was seen.`] }, others);
    const keep = async () => {
      await keepRecording(course, name, recording);
      await this.chooseSign(course, name);
    };
    const preview = previewUrl(recording);
    this.show({ title: name, lines: [t`This is what was recorded.`], preview }, [
      { id: "keep", label: t`Keep it`, primary: true, run: keep },
      ...others,
    ]);
  }

  private countDown(step: Omit<Step, "actions">, seconds: number, then: () => void): void {
    let countdown = seconds;
    this.show({ ...step, countdown }, []);
    this.timer = setInterval(() => {
      if (!session.ready.peek()) return;
      this.show({ ...step, countdown: --countdown }, []);
      if (countdown > 0) return;
      clearInterval(this.timer);
      then();
    }, 1000);
  }

  private show(step: Omit<Step, "actions">, choices: Choice[]): void {
    if (this.closed) return;
    const press = (choice: Choice) => {
      this.show(step, []); // a second press must not make a second course or take
      void this.attempt(choice.run);
    };
    this.step.value = { ...step, actions: choices.map((choice) => ({ ...choice, run: () => press(choice) })) };
  }

  /** A failure keeps what was recorded: the same thing can be tried again. */
  private async attempt(run: () => unknown): Promise<void> {
    try {
      await run();
    } catch (error) {
      clearInterval(this.timer);
      this.show({ title: t`Something went wrong`, lines: [(error as Error).message] }, [
        { id: "retry", label: t`Try again`, primary: true, run },
      ]);
    }
  }
}
