// The balls that stand for the hands when they cast soft shadows.
import type { Vector3 } from "three";

/** It lies midway between two joints. */
interface Ball {
  from: number;
  to: number;
  radius: number;
}

const ball = (from: number, to: number, radius: number): Ball => ({ from, to, radius });

/** What shades the fingers: each of their bones, and the palm. */
export const FINGER_BALLS = [
  ...[1, 5, 9, 13, 17].flatMap((root) => [0, 1, 2].map((n) => ball(root + n, root + n + 1, 0.0085))),
  ball(0, 5, 0.017),
  ball(0, 17, 0.017),
];

/** What shades the face and the chest, and so shows how near them the hand is. */
export const HAND_BALLS = [ball(0, 9, 0.04), ball(10, 15, 0.025), ball(7, 8, 0.012), ball(3, 4, 0.012)];

/** x, y, z and the radius of each ball on each hand's joints. */
export function placed(balls: Ball[], hands: Vector3[][]): Float32Array {
  const values = new Float32Array(4 * balls.length * hands.length);
  let at = 0;
  for (const joints of hands) {
    for (const { from, to, radius } of balls) {
      for (let axis = 0; axis < 3; axis++)
        values[at++] = (joints[from].getComponent(axis) + joints[to].getComponent(axis)) / 2;
      values[at++] = radius;
    }
  }
  return values;
}
