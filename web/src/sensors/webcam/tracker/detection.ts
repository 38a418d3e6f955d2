// Reading the output of the single-shot detectors of palms and faces.
import { type Network, sigmoid } from "./networks";
import { type Picture, type Region, toPicture } from "./regions";
import { distance, plus, scaled, type Vector } from "./vectors";

/** Each grid's stride, and its anchors a cell. */
export type Anchors = [stride: number, count: number][];

export interface Detection {
  /** The centre, and then the key points. */
  points: Vector[];
  size: number;
  score: number;
}

/** Boxes whose centres are closer than this share of their size are merged. */
const SAME_OBJECT = 0.45;

/** The results, best first. */
export async function detect(
  detector: Network,
  anchors: Anchors,
  picture: Picture,
  region: Region,
  threshold: number,
): Promise<Detection[]> {
  const [offsets, logits] = await detector.infer(picture, region);
  const [{ side }, length] = [detector, offsets.length / logits.length];
  const boxes: Detection[] = [];
  let index = 0;
  for (const [stride, count] of anchors) {
    const cells = side / stride;
    for (let anchor = 0; anchor < count * cells ** 2; anchor++, index++) {
      const score = sigmoid(logits[index]);
      if (score < threshold) continue;
      const cell = Math.floor(anchor / count);
      const centre: Vector = [stride * ((cell % cells) + 0.5), stride * (Math.floor(cell / cells) + 0.5), 0];
      const [place, [width, height], ...keypoints] = Array.from({ length: length / 2 }, (_, pair): Vector => {
        const at = index * length + 2 * pair;
        return [offsets[at], offsets[at + 1], 0];
      });
      const points = [place, ...keypoints].map((offset) => toPicture(plus(centre, offset), region, side));
      boxes.push({ points, size: (Math.max(width, height) * region.size) / side, score });
    }
  }
  return merged(boxes.filter(({ size }) => size > 0).sort((a, b) => b.score - a.score));
}

/** Weighted non-maximum suppression. */
function merged(boxes: Detection[]): Detection[] {
  if (boxes.length === 0) return [];
  const [best] = boxes;
  const same = boxes.filter(({ points }) => distance(points[0], best.points[0]) <= SAME_OBJECT * best.size);
  const total = same.reduce((sum, { score }) => sum + score, 0);
  const points = best.points.map((_, at) => same.map((box) => scaled(box.points[at], box.score / total)).reduce(plus));
  const size = same.reduce((sum, box) => sum + (box.size * box.score) / total, 0);
  return [{ points, size, score: best.score }, ...merged(boxes.filter((box) => !same.includes(box)))];
}
