// The nearest person's pose in one picture.
import { type Anchors, detect } from "./detection";
import { networks, sigmoid } from "./networks";
import { facing, type Picture, type Region, toPicture, whole } from "./regions";
import { aboveLine, distance, mean, minus, pointsOf, type Vector } from "./vectors";

const ANCHORS: Anchors = [[4, 1]];
const FACE_THRESHOLD = 0.6;
/** In faces: the usual side of the square around a body, and how far below the face its centre is. */
const [BODY_SIZE, BODY_DROP] = [11.5, 3.5];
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

/** Follows the `last` pose, or else starts from the largest face. The pose detector would take 25 MB more memory. */
export async function findPose(picture: Picture, last?: Pose): Promise<Pose | undefined> {
  const followed = last && (await poseIn(picture, last.nextRegion));
  if (followed) return followed;
  const faces = await detect(networks.face_detection, ANCHORS, picture, whole(picture), FACE_THRESHOLD);
  const [nearest] = faces.sort((a, b) => b.size * b.score - a.size * a.score);
  if (!nearest) return undefined;
  const [centre, rightEye, leftEye] = nearest.points;
  const up = aboveLine(minus(leftEye, rightEye));
  const rough = await poseIn(picture, facing(centre, BODY_SIZE * nearest.size, up, -BODY_DROP * nearest.size));
  return rough && poseIn(picture, rough.nextRegion);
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
    nextRegion: facing(points[CENTRE], 2.5 * distance(points[CENTRE], points[TOP]), minus(points[TOP], points[CENTRE])),
  };
}
