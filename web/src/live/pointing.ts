import { computed, signal } from "@preact/signals";
import type { Point } from "../sensors/sensor";
import { dominantHand } from "../shell/preferences";
import { handsWideApart, pointerOf } from "./gestures";
import { scene } from "./scene";
import { PAUSE_SECONDS, session } from "./session";

export const HOLD_SECONDS = 1.2;
const SMOOTHING_SECONDS = 0.12;
/** How far a pointer must have moved, as a share of the screen, before it can press. */
const MOVED = 0.04;

export interface Target {
  /** Anything that stays the same while the same thing is pointed at. */
  id: unknown;
  run: () => void;
}

export type Aim = (point: Point) => Target | null;

/** Pointing at one thing for `HOLD_SECONDS` presses it, once. */
export class Dwell {
  readonly pointer = signal<Point | null>(null);
  /** The id of what is pointed at. */
  readonly target = signal<unknown>(null);
  /** From 0 to 1. */
  readonly progress = signal(0);
  private time = 0;
  private since = 0;
  /** A hand that still holds its last sign, or has just pressed something, must move first. */
  private restingAt: Point | null = null;

  update(time: number, seen: Point | null, aim: Aim): void {
    const before = this.pointer.peek();
    const share = 1 - Math.exp((this.time - time) / SMOOTHING_SECONDS);
    const point =
      seen && before ? { x: before.x + (seen.x - before.x) * share, y: before.y + (seen.y - before.y) * share } : seen;
    this.time = time;
    this.pointer.value = point;
    if (!point || (this.restingAt && Math.hypot(point.x - this.restingAt.x, point.y - this.restingAt.y) > MOVED)) {
      this.restingAt = null;
    }

    const target = point && !this.restingAt ? aim(point) : null;
    if (!target || target.id !== this.target.peek()) this.since = time;
    this.target.value = target?.id ?? null;
    this.progress.value = Math.min(1, (time - this.since) / HOLD_SECONDS);
    if (target && this.progress.peek() === 1) {
      this.rest(point);
      target.run();
    }
  }

  /** Shows no pointer, and lets one at `point` press nothing until it has moved. */
  rest(point: Point | null): void {
    this.restingAt = point;
    this.pointer.value = this.target.value = null;
    this.progress.value = 0;
  }
}

export const dwell = new Dwell();
const aims = signal<Aim[]>([]);
export const currentAim = computed(() => aims.value.at(-1));

/** Says what lies under the pointer, in place of the last caller, until the function that it returns is called. */
export function aimWith(aim: Aim): () => void {
  aims.value = [...aims.peek(), aim];
  return () => {
    aims.value = aims.peek().filter((other) => other !== aim);
  };
}

/** Whether the learner's last press was made by pointing, and not with a mouse, a touch or a key. */
export const pressesByPointing = signal(false);
for (const press of ["pointerdown", "keydown"])
  globalThis.addEventListener?.(press, () => (pressesByPointing.value = false));

function aimAndNote(point: Point): Target | null {
  const target = currentAim.value?.(point);
  if (!target) return null;
  const run = () => {
    pressesByPointing.value = true;
    target.run();
  };
  return { id: target.id, run };
}

let apartSince = Infinity;
/** The title of the scene in which the learner last asked for the pointer. */
let askedIn: string | undefined;

session.frame.subscribe((frame) => {
  const shown = scene.peek();
  if (!frame || !handsWideApart(frame.hands)) apartSince = frame?.time ?? Infinity;
  else if (frame.time - apartSince >= PAUSE_SECONDS) askedIn = shown?.title;
  if (askedIn !== shown?.title) askedIn = undefined;

  const given = frame?.pointer;
  const point = frame && given === undefined ? pointerOf(frame.hands, dominantHand.value) : (given ?? null);
  const signing = session.awaiting.value || (shown?.copying && askedIn === undefined);
  if (!frame || !shown || signing) dwell.rest(point);
  else dwell.update(frame.time, point, aimAndNote);
});
