import type { ReadonlySignal } from "@preact/signals";
import type { ComponentType } from "preact";

/**
 * 21 joints in MediaPipe's order, xyz each, in metres in the signer's space: origin between the shoulders,
 * +x to the signer's left, +y up, +z forward. A joint that the sensor cannot see is NaN.
 */
export type Hand = Float32Array;
export type Hands = [left: Hand | null, right: Hand | null];

/** On the screen, from 0 to 1: x to the right and y down. */
export interface Point {
  x: number;
  y: number;
}

export type Framing = "good" | "nobody" | "move-back" | "move-closer" | "move-to-centre" | "raise-hands";

export interface SensorFrame {
  /** Seconds, rising. */
  time: number;
  /** What the server's feed is given, as JSON. */
  raw: unknown;
  /** For drawing and pointing only. What is judged is worked out from `raw`. */
  hands: Hands;
  /** Where the learner points. Left out, it is worked out from an outstretched index finger. */
  pointer?: Point | null;
  /** Left out, it is "good" while a hand is seen and "raise-hands" otherwise. */
  framing?: Framing;
  /** A camera's hands in its own picture, xyz from 0 to 1, to draw over the self-view. */
  inPicture?: number[][];
}

export interface SensorStatus {
  state: "starting" | "ready" | "failed";
  /** What to do about it, in the learner's language. */
  message?: () => string;
}

export interface Sensor {
  /** Which of the server's feeds reads its frames. */
  readonly feed: string;
  readonly status: ReadonlySignal<SensorStatus>;
  /** A camera's picture, for the self-view. */
  readonly picture?: ReadonlySignal<MediaStream | null>;
  /** It presses buttons in a way of its own, and not through the page's pointer. */
  readonly ownPointer?: boolean;
  /** Gives up to 60 frames a second, with or without hands in them. A failure goes to `status`. */
  start(onFrame: (frame: SensorFrame) => void): void;
  stop(): void;
}

/** A sensor that learners can choose. kinds.ts lists them. */
export interface SensorKind {
  id: string;
  label: () => string;
  description: () => string;
  /** Whether to offer it in this browser. */
  available: () => Promise<boolean>;
  /** How to get it, where it is not. */
  howToGet?: () => string;
  create: () => Sensor;
  /** Its own buttons or settings, shown under the self-view. */
  Controls?: ComponentType;
}

export function joint(hand: Hand, index: number): [x: number, y: number, z: number] {
  return [hand[3 * index], hand[3 * index + 1], hand[3 * index + 2]];
}

export function distance(a: ArrayLike<number>, b: ArrayLike<number>): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

/** PARENTS[j - 1] is the joint that joint j hangs from. */
export const PARENTS = [0, 1, 2, 3, 0, 5, 6, 7, 0, 9, 10, 11, 0, 13, 14, 15, 0, 17, 18, 19];
