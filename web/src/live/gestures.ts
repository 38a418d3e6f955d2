import { distance, type Hand, type Hands, joint, type Point } from "../sensors/sensor";
import type { Side } from "../shell/preferences";

const WRIST = 0;
const INDEX_TIP = 8;

// The box before the signer, in metres, that a fingertip crosses to cross the screen.
export const REACH = { width: 0.44, height: 0.32, centreY: 0.08, towardsHand: 0.1 };
const APART = 0.55;
const LOWEST_RAISED = -0.22;

/** The tip's distance from the wrist over the knuckle's: about 1.9 for a straight finger, under 1.2 for a curled one. */
function extension(hand: Hand, tip: number): number {
  return distance(joint(hand, tip), joint(hand, WRIST)) / distance(joint(hand, tip - 3), joint(hand, WRIST));
}

const points = (hand: Hand) =>
  extension(hand, INDEX_TIP) > 1.5 && [12, 16, 20].every((tip) => extension(hand, tip) < 1.35);

const clamp = (value: number) => Math.min(0.999, Math.max(0, value));

/**
 * Where a hand with only its index finger out points, as in a mirror. Of two hands in view only the dominant one
 * points, and two pointing hands are making a sign.
 */
export function pointerOf([left, right]: Hands, dominant: Side): Point | null {
  const [hand, other] = (dominant === "left" ? [left, right] : [right, left]).filter((each) => each !== null);
  if (!hand || !points(hand) || (other && points(other))) return null;
  const [x, y] = joint(hand, INDEX_TIP);
  const centreX = hand === left ? REACH.towardsHand : -REACH.towardsHand;
  return { x: clamp(0.5 - (x - centreX) / REACH.width), y: clamp(0.5 - (y - REACH.centreY) / REACH.height) };
}

/** Both hands raised and wide apart: held, it pauses an attempt. It needs no fingers, so controllers can make it. */
export function handsWideApart([left, right]: Hands): boolean {
  if (!left || !right) return false;
  const [[leftX, leftY], [rightX, rightY]] = [joint(left, 9), joint(right, 9)];
  return Math.abs(leftX - rightX) > APART && Math.min(leftY, rightY) > LOWEST_RAISED;
}
