// A rough placing of the picture's landmarks, good enough to draw and point with. The server does its own.
import type { WebcamFrame, WebcamHand } from "../../wire";
import type { Framing, Hands, SensorFrame } from "../sensor";

const SHOULDER_WIDTH = 0.34;
const WRIST_DEPTH = 0.25;
const [NOSE, LEFT_SHOULDER, RIGHT_SHOULDER] = [0, 11, 12];
/** How much of each new sighting of the shoulders is taken, so that the hands do not jump with it. */
const STEADYING = 0.4;

/** The point between the shoulders as shares of the picture, and their distance in picture heights. */
interface Stance {
  x: number;
  y: number;
  width: number;
}

const USUAL: Stance = { x: 0.5, y: 0.6, width: 0.45 };

export class Placing {
  private stance: Stance | null = null;
  private bodyFraming: Framing = "nobody";

  place(frame: WebcamFrame): SensorFrame {
    if (frame.pose) this.see(frame.pose, frame.aspect);
    const stance = this.stance ?? USUAL;
    const scale = SHOULDER_WIDTH / stance.width;
    const placed = ({ points }: WebcamHand) =>
      Float32Array.from(points, (value, index) => {
        if (index % 3 === 0) return (value - stance.x) * frame.aspect * scale;
        if (index % 3 === 1) return (stance.y - value) * scale;
        return WRIST_DEPTH + (points[2] - value) * frame.aspect * scale;
      });
    return {
      time: frame.time,
      raw: frame,
      hands: bySide(frame.hands).map((hand) => hand && placed(hand)) as Hands,
      framing: this.framing(frame.hands.length > 0),
      inPicture: frame.hands.map((hand) => hand.points),
    };
  }

  private see(pose: number[], aspect: number): void {
    if (pose.length === 0) {
      this.bodyFraming = "nobody";
      return;
    }
    const [left, right] = [LEFT_SHOULDER, RIGHT_SHOULDER].map((point) => pose.slice(3 * point, 3 * point + 2));
    const seen = {
      x: (left[0] + right[0]) / 2,
      y: (left[1] + right[1]) / 2,
      width: Math.max(0.05, Math.hypot((left[0] - right[0]) * aspect, left[1] - right[1])),
    };
    const old = this.stance ?? seen;
    const steadied = (key: keyof Stance) => old[key] + (seen[key] - old[key]) * STEADYING;
    this.stance = { x: steadied("x"), y: steadied("y"), width: steadied("width") };
    this.bodyFraming = framingOf(seen, pose[3 * NOSE + 1], aspect);
  }

  private framing(handsSeen: boolean): Framing {
    if (this.bodyFraming === "nobody" && handsSeen) return "move-back";
    return this.bodyFraming === "good" && !handsSeen ? "raise-hands" : this.bodyFraming;
  }
}

/** Signs are made from the brow to the chest, and a little wider than the shoulders. */
function framingOf({ x, y, width }: Stance, noseY: number, aspect: number): Framing {
  if (noseY < 0.2 * width || y + 0.4 * width > 1 || width > 0.7 * aspect) return "move-back";
  if (width < 0.17) return "move-closer";
  return Math.abs(x - 0.5) > 0.22 ? "move-to-centre" : "good";
}

/** The tracker can give two hands one label. Then the one farther to the picture's right is the signer's left. */
function bySide([first, second]: WebcamHand[]): (WebcamHand | null)[] {
  if (!first) return [null, null];
  if (!second) return first.rightness < 0.5 ? [first, null] : [null, first];
  const agree = first.rightness < 0.5 === second.rightness < 0.5;
  const firstIsLeft = agree ? first.points[0] > second.points[0] : first.rightness < second.rightness;
  return firstIsLeft ? [first, second] : [second, first];
}
