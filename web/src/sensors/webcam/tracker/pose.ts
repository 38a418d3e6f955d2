// The nearest person's pose in one picture.
import { type Anchors, detect } from "./detection";
import { networks, sigmoid } from "./networks";
import { facing, type Picture, type Region, toPicture, whole } from "./regions";
import { distance, mean, minus, pointsOf, type Vector } from "./vectors";

const ANCHORS: Anchors = [
  [8, 2],
  [16, 2],
  [32, 6],
];
/** A hand in close-up scores up to about 0.65 as a face, and a real face 0.9 or more. */
const FACE_THRESHOLD = 0.72;
const PRESENT = 0.5;

// MediaPipe's pose landmarks, left then right. It gives two more after its 33, to say where to look next.
export const [NOSE, EARS, MOUTH] = [0, [7, 8], [9, 10]] as const;
export const [WRISTS, LITTLE_FINGERS, INDEX_FINGERS] = [
  [15, 16],
  [17, 18],
  [19, 20],
];
const [LEFT_SHOULDER, RIGHT_SHOULDER, CENTRE, TOP] = [11, 12, 33, 34];
/** xyz, visibility and presence. */
const VALUES_A_POINT = 5;

export interface Pose {
  /** In pixels. */
  points: Vector[];
  wristVisibility: number[];
  neck: Vector;
  shoulderWidth: number;
  nextRegion: Region;
}

/** Follows the `last` pose, or else looks for the largest face. */
export async function findPose(picture: Picture, last?: Pose): Promise<Pose | undefined> {
  const followed = last && (await poseIn(picture, last.nextRegion));
  if (followed) return followed;
  const faces = await detect(networks.pose_detection, ANCHORS, picture, whole(picture), FACE_THRESHOLD);
  const [nearest] = faces.sort((a, b) => b.size * b.score - a.size * a.score);
  return nearest && poseIn(picture, bodyRegion(nearest.points[1], nearest.points[2]));
}

async function poseIn(picture: Picture, region: Region): Promise<Pose | undefined> {
  const landmarker = networks.pose_landmark;
  const [values, [presence]] = await landmarker.infer(picture, region);
  if (presence < PRESENT) return undefined;
  const points = pointsOf(values, TOP + 1, VALUES_A_POINT).map((point) => toPicture(point, region, landmarker.side));
  return {
    points,
    wristVisibility: WRISTS.map((wrist) => sigmoid(values[VALUES_A_POINT * wrist + 3])),
    neck: mean([points[LEFT_SHOULDER], points[RIGHT_SHOULDER]]),
    shoulderWidth: Math.max(distance(points[LEFT_SHOULDER], points[RIGHT_SHOULDER]), 1),
    nextRegion: bodyRegion(points[CENTRE], points[TOP]),
  };
}

const bodyRegion = (hips: Vector, top: Vector) => facing(hips, 2.5 * distance(hips, top), minus(top, hips));
