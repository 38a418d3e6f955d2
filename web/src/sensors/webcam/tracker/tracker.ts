// Following one person through a camera's pictures, with the networks and the search of Python's sensors/tracker/.
import type { WebcamFrame } from "../../../wire";
import { type Face, findFace } from "./face";
import { type Hand, handIn, isAmong } from "./hands";
import { findPose, type Pose } from "./pose";
import type { Picture } from "./regions";
import { isFalsePose, withMoreHands } from "./search";
import type { Vector } from "./vectors";

const UPPER_BODY_POINTS = 17;
/** The wait between searches, and as long again for each hand in view. Finding a hand costs more than following it. */
const SEARCH_SECONDS = 0.095;

const rounded = (values: number[]) => values.map((value) => Math.round(value * 1e4) / 1e4);
const inShares = (points: Vector[], { width, height }: Picture) =>
  rounded(points.flatMap(([x, y, z]) => [x / width, y / height, z / width]));

export class Tracker {
  private hands: Hand[] = [];
  private pose?: Pose;
  private face?: Face;
  private searchedAt = -Infinity;
  private sinceSearch = 0;

  async track(time: number, picture: Picture): Promise<WebcamFrame> {
    const frame: WebcamFrame = { time, aspect: picture.width / picture.height, hands: [] };
    const before = this.hands.length;
    this.hands = await followed(picture, this.hands);
    // A slow device still gives some pictures wholly to the hands.
    const isDue = this.sinceSearch++ >= before && time - this.searchedAt >= (1 + before) * SEARCH_SECONDS;
    if (isDue || this.hands.length < before) {
      const pose = await findPose(picture, this.pose);
      this.pose = pose && isFalsePose(pose, this.hands) ? undefined : pose;
      this.hands = await withMoreHands(picture, this.pose, this.hands);
      [this.searchedAt, this.sinceSearch] = [time, 0];
      frame.pose = inShares(this.pose?.points.slice(0, UPPER_BODY_POINTS) ?? [], picture);
    }
    frame.hands = this.hands.map(({ points, rightness }) => ({ points: inShares(points, picture), rightness }));
    this.face = this.pose && (await findFace(picture, this.pose, this.face));
    if (this.face) frame.face = rounded(this.face.reading);
    return frame;
  }
}

async function followed(picture: Picture, before: Hand[]): Promise<Hand[]> {
  const found: Hand[] = [];
  for (const { nextRegion } of before) {
    const hand = await handIn(picture, nextRegion);
    if (hand) found.push(hand);
  }
  const [first, second] = found;
  if (second && isAmong(first, [second])) return [second.presence > first.presence ? second : first];
  return found;
}
