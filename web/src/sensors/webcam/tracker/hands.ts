// One hand in one picture, and the regions in which to look for it.
import { type Anchors, detect } from "./detection";
import { networks } from "./networks";
import { INDEX_FINGERS, LITTLE_FINGERS, type Pose, WRISTS } from "./pose";
import { facing, type Picture, type Region, toPicture } from "./regions";
import { distance, dot, mean, minus, plus, pointsOf, scaled, type Vector } from "./vectors";

export interface Hand {
  /** 21 joints, in pixels, the wrist first. */
  points: Vector[];
  presence: number;
  rightness: number;
  palmSize: number;
  nextRegion: Region;
}

const ANCHORS: Anchors = [
  [8, 2],
  [16, 6],
];
const JOINTS = 21;
const KNUCKLES = [5, 9, 13, 17];
// The regions' proportions are those that the networks were trained on.
const PALM_AND_BASE_JOINTS = [0, 1, 2, 3, 5, 6, 9, 10, 13, 14, 17, 18];
const DEPTH_SCALE = 0.4;
const [PRESENT, RETRY_PRESENCE, PALM_THRESHOLD] = [0.5, 0.15, 0.4];
/** Two results whose joints lie closer than this many palms are one hand, found twice. */
const SAME_HAND = 0.4;

export function isAmong(hand: Hand, others: Hand[]): boolean {
  return others.some((other) => {
    const total = hand.points.reduce((sum, point, joint) => sum + distance(point, other.points[joint]), 0);
    return total / JOINTS < SAME_HAND * Math.max(hand.palmSize, other.palmSize);
  });
}

/** The hand in a region. If it is badly framed, the network runs again on a better crop. */
export async function handIn(picture: Picture, region: Region): Promise<Hand | undefined> {
  let best = await landmarked(picture, region);
  if (best.presence >= RETRY_PRESENCE && !(best.presence >= PRESENT && isWellFramed(region, best))) {
    const again = await landmarked(picture, best.nextRegion);
    if (again.presence > best.presence - 0.1) best = again;
  }
  return best.presence >= PRESENT ? best : undefined;
}

async function landmarked(picture: Picture, region: Region): Promise<Hand> {
  const landmarker = networks.hand_landmark;
  const [values, [presence], [rightness]] = await landmarker.infer(picture, region);
  const points = pointsOf(values, JOINTS).map(([x, y, z]) =>
    toPicture([x, y, z / DEPTH_SCALE], region, landmarker.side),
  );
  const palmSize = KNUCKLES.reduce((sum, at) => sum + Math.hypot(...minus(points[at], points[0])) / KNUCKLES.length, 0);
  return { points, presence, rightness, palmSize, nextRegion: regionAround(points) };
}

function regionAround(points: Vector[]): Region {
  const { up } = facing(points[0], 1, minus(mean([points[5], points[9], points[9], points[13]]), points[0]));
  const across: Vector = [-up[1], up[0], 0];
  const [[left, right], [bottom, top]] = [across, up].map((axis) => {
    const values = PALM_AND_BASE_JOINTS.map((joint) => dot(points[joint], axis));
    return [Math.min(...values), Math.max(...values)];
  });
  const centre = plus(scaled(across, (left + right) / 2), scaled(up, (bottom + top) / 2));
  return facing(centre, 2 * Math.max(right - left, top - bottom), up, 0.1 * (top - bottom));
}

function isWellFramed({ centre, size, up }: Region, { nextRegion: ideal }: Hand): boolean {
  const ratio = size / ideal.size;
  const isUpright = dot(up, ideal.up) > Math.cos((35 * Math.PI) / 180);
  return distance(centre, ideal.centre) < 0.15 * ideal.size && ratio > 0.75 && ratio < 1.4 && isUpright;
}

/** The wrist and the region of each hand that the palm detector sees, surest first. */
export async function palmRegions(picture: Picture, within: Region): Promise<[wrist: Vector, region: Region][]> {
  const palms = await detect(networks.palm_detection, ANCHORS, picture, within, PALM_THRESHOLD);
  return palms.slice(0, 4).map(({ points: [centre, wrist, , middleKnuckle], size }) => {
    return [wrist, facing(centre, 2.6 * size, minus(middleKnuckle, wrist), 0.5 * size)];
  });
}

/** The crop at the pose's wrist, refined by MediaPipe's hand re-crop network. */
export async function regionAtWrist(picture: Picture, pose: Pose, side: number): Promise<Region> {
  const [wrist, index, little] = [WRISTS, INDEX_FINGERS, LITTLE_FINGERS].map((pair) => pose.points[pair[side]]);
  const knuckles = mean([index, index, little]);
  const reach = Math.max(distance(wrist, knuckles), 0.2 * pose.shoulderWidth);
  const rough = facing(knuckles, 5.4 * reach, minus(knuckles, wrist), 0.2 * reach);
  const framer = networks.hand_recrop;
  const [values] = await framer.infer(picture, rough);
  const [centre, foot] = [0, 2].map((at) => toPicture([values[at], values[at + 1], 0], rough, framer.side));
  const size = 2 * distance(centre, foot);
  return facing(centre, size, minus(centre, foot), 0.1 * size);
}
