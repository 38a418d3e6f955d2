// Looking for the signer's hands where none is being followed.
import { type Hand, handIn, isAmong, palmRegions, regionAtWrist } from "./hands";
import { type Pose, WRISTS } from "./pose";
import { type Picture, type Region, UP, whole } from "./regions";
import { distance, type Vector } from "./vectors";

// In shoulder widths: how far the signer's hand may be from the pose's wrist, and how large its palm can look.
const [ARM_ERROR, SMALLEST_PALM, LARGEST_PALM] = [0.9, 0.12, 0.75];
const WRIST_VISIBILITY = 0.1;
/** Without a body, a hand much smaller than the other is in the background, or is a part of it. */
const LEAST_RELATIVE_SIZE = 0.55;
/** The palm detector misses a hand that fills the picture, unless there is room around it. */
const PADDINGS = [1, 1.6];

/** The `known` hands, and any more of the signer's. */
export async function withMoreHands(picture: Picture, pose: Pose | undefined, known: Hand[]): Promise<Hand[]> {
  const hands = [...known];
  if (hands.length === 2) return hands;
  for await (const region of pose ? regionsOnBody(picture, pose, hands) : regionsAnywhere(picture, hands)) {
    const hand = await handIn(picture, region);
    if (hand && !isAmong(hand, hands) && isSigners(hand, pose, hands)) hands.push(hand);
    if (hands.length === 2) break;
  }
  return hands;
}

/** Whether the pose is too small for the hands. In a close-up, the pose network takes a hand for a face. */
export const isFalsePose = (pose: Pose, hands: Hand[]) =>
  hands.some(({ palmSize }) => palmSize > LARGEST_PALM * pose.shoulderWidth);

/** Regions to try, likeliest first. `hands` grows meanwhile, which rules some out. */
async function* regionsOnBody(picture: Picture, pose: Pose, hands: Hand[]): AsyncGenerator<Region> {
  for (const side of unmatchedWrists(picture, pose, hands)) {
    if (unmatchedWrists(picture, pose, hands).includes(side)) yield await regionAtWrist(picture, pose, side);
  }
  if (hands.length > 0 && unmatchedWrists(picture, pose, hands).length === 0) return;
  const signingSpace = { centre: pose.neck, size: 3.2 * pose.shoulderWidth, up: UP };
  const within = signingSpace.size < whole(picture).size ? signingSpace : whole(picture);
  for (const [wrist, region] of await palmRegions(picture, within)) {
    if (!isClaimed(wrist, hands) && isOnAnArm(wrist, pose)) yield region;
  }
}

async function* regionsAnywhere(picture: Picture, hands: Hand[]): AsyncGenerator<Region> {
  for (const padding of PADDINGS) {
    for (const [wrist, region] of await palmRegions(picture, whole(picture, padding))) {
      if (!isClaimed(wrist, hands)) yield region;
    }
    if (hands.length > 0) return;
  }
}

/** The sides on which the pose may see a wrist, but no hand has been found. */
function unmatchedWrists({ width, height }: Picture, pose: Pose, [hand]: Hand[]): number[] {
  const cost = (side: number) =>
    distance(hand.points[0], pose.points[WRISTS[side]]) / pose.shoulderWidth + 0.25 * Math.abs(hand.rightness - side);
  const margin = 0.2 * pose.shoulderWidth;
  return (hand ? [cost(0) <= cost(1) ? 1 : 0] : [0, 1]).filter((side) => {
    const [x, y] = pose.points[WRISTS[side]];
    const inView = Math.min(x, y, width - x, height - y) >= -margin;
    return inView && pose.wristVisibility[side] > WRIST_VISIBILITY;
  });
}

const isClaimed = (wrist: Vector, hands: Hand[]) =>
  hands.some(({ points, palmSize }) => distance(wrist, points[0]) < 0.4 * palmSize);

const isOnAnArm = (wrist: Vector, pose: Pose) =>
  WRISTS.some((own) => distance(wrist, pose.points[own]) < ARM_ERROR * pose.shoulderWidth);

/** Whether its size and place allow it to be the signer's. */
function isSigners(hand: Hand, pose: Pose | undefined, others: Hand[]): boolean {
  if (pose) return hand.palmSize > SMALLEST_PALM * pose.shoulderWidth && isOnAnArm(hand.points[0], pose);
  return others.every(({ nextRegion }) => hand.nextRegion.size > LEAST_RELATIVE_SIZE * nextRegion.size);
}
