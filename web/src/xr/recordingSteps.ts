import { signal } from "@preact/signals";
import { titleOf } from "../learn/course";
import { common } from "../learn/strings";
import type { Action, Scene } from "../live/scene";
import { session } from "../live/session";
import { path } from "../shell/api";
import { strings } from "../shell/strings";
import { createCourse, keepRecording, loadCourse, loadShelf } from "../studio/api";
import { record } from "../studio/recorder";

/** Time to lower the hand that pointed, so that it is no part of the sign. */
const LEAD_IN_SECONDS = 3;
const LONGEST_SECONDS = 15;

const t = strings({
  en: {
    whichCourse: "Record into which course?",
    newCourse: "A new course",
    newCourseTitle: "Headset recordings",
    whichSign: "Record which sign?",
    newSign: "A new sign",
    newSignName: (number: number) => `Sign ${number}`,
    naming: "Pick a sign to add a take to it. New signs are numbered: name them later in the studio.",
    ready: "Lower your hands, and get ready.",
    sign: "Sign it now, then lower your hands.",
    unseen: "No sign was seen.",
    review: "This is what was recorded.",
    keep: "Keep it",
    again: "Record again",
    discard: "Discard",
    kept: (name: string) => `Kept: ${name}`,
  },
  ko: {
    whichCourse: "어느 과정에 녹화할까요?",
    newCourse: "새 과정",
    newCourseTitle: "헤드셋 녹화",
    whichSign: "어떤 수어를 녹화할까요?",
    newSign: "새 수어",
    newSignName: (number) => `수어 ${number}`,
    naming: "수어를 고르면 예시가 하나 더해져요. 새 수어에는 번호가 붙으니 나중에 스튜디오에서 이름을 지어 주세요.",
    ready: "손을 내리고 준비하세요.",
    sign: "지금 수어를 하고 손을 내리세요.",
    unseen: "수어를 보지 못했어요.",
    review: "이렇게 녹화됐어요.",
    keep: "저장",
    again: "다시 녹화",
    discard: "버리기",
    kept: (name) => `저장했어요: ${name}`,
  },
});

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
    const create = async () => this.chooseSign(await createCourse(t.newCourseTitle));
    this.show({ title: t.whichCourse, lines: [] }, [
      { id: "new", label: t.newCourse, primary: true, run: create },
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
    while (taken.has(t.newSignName(number).toLowerCase())) number++;
    const verdict = kept === undefined ? undefined : ({ kind: "right", text: t.kept(kept) } as const);
    this.show({ step: title, title: t.whichSign, verdict, lines: [t.naming] }, [
      { id: "new", label: t.newSign, primary: true, run: () => this.record(course, t.newSignName(number)) },
      { id: "back", label: common.back, run: () => this.chooseCourse() },
      ...signs
        .filter(({ deleted }) => !deleted)
        .map(({ id, name }) => ({ id: `sign ${id}`, label: name, run: () => this.record(course, name) })),
    ]);
  }

  private async record(course: string, name: string): Promise<void> {
    await new Promise<void>((ready) => this.countDown({ title: name, lines: [t.ready] }, LEAD_IN_SECONDS, ready));
    this.countDown({ title: name, lines: [t.sign], liveHands: true }, LONGEST_SECONDS, () => session.finish());
    const recording = await record();
    clearInterval(this.timer);
    const others = [
      { id: "again", label: t.again, run: () => this.record(course, name) },
      { id: "discard", label: t.discard, run: () => this.chooseSign(course) },
    ];
    if (!recording) return this.show({ title: name, lines: [t.unseen] }, others);
    const keep = async () => {
      await keepRecording(course, name, recording);
      await this.chooseSign(course, name);
    };
    const preview = path`/api/studio/replays/${recording.replay}/performance`;
    this.show({ title: name, lines: [t.review], preview }, [
      { id: "keep", label: t.keep, primary: true, run: keep },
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
      this.show({ title: common.trouble, lines: [(error as Error).message] }, [
        { id: "retry", label: common.retry, primary: true, run },
      ]);
    }
  }
}
