// The head's pose and the brows' height in one picture. The face mesh goes no further than this file.
import { networks } from "./networks";
import { EARS, MOUTH, NOSE, type Pose } from "./pose";
import { facing, type Picture, type Region, toPicture } from "./regions";
import { aboveLine, distance, dot, mean, minus, pointAt, scaled, unit } from "./vectors";

// Points of MediaPipe's face mesh. None but the brows' moves with the expression.
const LEFT_EYE = [263, 362];
const RIGHT_EYE = [33, 133];
const FOREHEAD = [10, 151];
const NOSE_BASE = [2, 98, 327];
const INNER_BROWS = [55, 65, 66, 107, 285, 295, 296, 336];
/** The top of the forehead, the chin, and the cheeks at the ears. */
const OUTLINE = [10, 152, 234, 454];

export interface Face {
  /** Pitch, yaw and roll in radians, and the brows' height in distances between the eyes. */
  reading: number[];
  nextRegion: Region;
}

/** The face of the person with this pose, followed from the `last` picture's if that is still theirs. */
export async function findFace(picture: Picture, { points }: Pose, last?: Face): Promise<Face | undefined> {
  const [nose, followed] = [points[NOSE], last?.nextRegion];
  if (followed && distance(followed.centre, nose) <= followed.size / 2) return faceIn(picture, followed);
  const [left, right] = EARS.map((ear) => points[ear]);
  const size = Math.max(2 * distance(left, right), 6 * distance(nose, mean(MOUTH.map((corner) => points[corner]))));
  const rough = await faceIn(picture, facing(nose, size, aboveLine(minus(left, right))));
  return rough && faceIn(picture, rough.nextRegion);
}

async function faceIn(picture: Picture, region: Region): Promise<Face | undefined> {
  const landmarker = networks.face_mesh;
  const [values, [presence]] = await landmarker.infer(picture, region);
  if (presence < 0) return undefined;
  const point = (at: number) => toPicture(pointAt(values, at), region, landmarker.side);
  const [left, right, forehead, nose, brows] = [LEFT_EYE, RIGHT_EYE, FOREHEAD, NOSE_BASE, INNER_BROWS].map((group) =>
    mean(group.map(point)),
  );
  const [eyes, rise] = [minus(left, right), minus(forehead, nose)];
  const across = unit(eyes);
  const up = unit(minus(rise, scaled(across, dot(rise, across))));
  const height = dot(minus(brows, mean([left, right])), up) / Math.hypot(...eyes);
  const outline = OUTLINE.map(point);
  const size = Math.max(distance(outline[0], outline[1]), distance(outline[2], outline[3]));
  return {
    reading: [Math.asin(-up[2]), Math.asin(across[2]), Math.atan2(-across[1], across[0]), height],
    nextRegion: facing(mean(outline), 1.5 * size, aboveLine(across)),
  };
}
