import type { Hand, Hands } from "../sensors/sensor";

type Vector = [x: number, y: number, z: number];

interface Pose {
  position: Vector;
  wxyz: [w: number, x: number, y: number, z: number];
}

type Input = { joints: Vector[] } | { grip: Pose; buttons: number[] };

/** One animation frame in the room's space, as holosign.sensors.webxr reads it. */
export interface Reading {
  time: number;
  head: Pose;
  left: Input | null;
  right: Input | null;
}

const METACARPALS = [5, 10, 15, 20];
const PALM = [0, 5, 9, 13, 17];
// Places in the "xr-standard" gamepad: the thumb rests on the stick or on one of two buttons.
const TRIGGER = 0;
const GRIP = 1;
const THUMB = [3, 4, 5];
/** From between the shoulders to between the eyes, in the signer's space. */
export const EYES = { y: 0.228, z: 0.09 };

const rounded = (value: number) => Math.round(value * 1e4) / 1e4;
const vectorOf = ({ x, y, z }: DOMPointReadOnly): Vector => [rounded(x), rounded(y), rounded(z)];

function poseOf({ position, orientation: { w, x, y, z } }: XRRigidTransform): Pose {
  return { position: vectorOf(position), wxyz: [rounded(w), rounded(x), rounded(y), rounded(z)] };
}

function inputOf(source: XRInputSource, frame: XRFrame, space: XRReferenceSpace): Input | null {
  if (source.hand) {
    const poses = Array.from(source.hand.values(), (joint) => frame.getJointPose?.(joint, space));
    return poses.every((pose) => !!pose) ? { joints: poses.map((pose) => vectorOf(pose.transform.position)) } : null;
  }
  const grip = source.gripSpace && frame.getPose(source.gripSpace, space);
  if (!grip) return null;
  const buttons = source.gamepad?.buttons ?? [];
  const thumbDown = THUMB.some((index) => buttons[index]?.touched);
  const values = [buttons[TRIGGER]?.touched, buttons[TRIGGER]?.pressed, buttons[GRIP]?.value, thumbDown];
  return { grip: poseOf(grip.transform), buttons: values.map((value) => Number(value ?? 0)) };
}

/** Null while the headset has lost its own place. */
export function read(seconds: number, frame: XRFrame, space: XRReferenceSpace): Reading | null {
  const viewer = frame.getViewerPose(space);
  if (!viewer) return null;
  const reading: Reading = { time: seconds, head: poseOf(viewer.transform), left: null, right: null };
  for (const source of frame.session.inputSources) {
    // A headset may list a hand beside the controller that it holds or has put down.
    if (source.handedness !== "none" && !isHand(reading[source.handedness])) {
      reading[source.handedness] = inputOf(source, frame, space) ?? reading[source.handedness];
    }
  }
  return reading;
}

export function isHand(input: Input | null): input is { joints: Vector[] } {
  return input !== null && "joints" in input;
}

/** The turn about the vertical from looking along -z. It holds when the head looks straight down. */
export function headingOf({ wxyz: [w, x, y, z] }: Pose): number {
  return Math.atan2(2 * (w * y - x * z), 1 - 2 * (y * y + z * z));
}

/** A controller's palm is one point here: only the server needs its shape. */
function handOf(input: Input | null, place: (point: Vector) => Vector): Hand | null {
  if (!input) return null;
  if (isHand(input)) return Float32Array.from(input.joints.filter((_, i) => !METACARPALS.includes(i)).flatMap(place));
  const hand = new Float32Array(63).fill(Number.NaN);
  for (const index of PALM) hand.set(place(input.grip.position), 3 * index);
  return hand;
}

export function trackedHandsInRoom({ left, right }: Reading): Hands {
  const tracked = (input: Input | null) => (isHand(input) ? handOf(input, (point) => point) : null);
  return [tracked(left), tracked(right)];
}

/** Near enough for gestures and drawing: the shoulders are taken to turn with the head. */
export function handsBeforeSigner({ head, left, right }: Reading): Hands {
  const heading = headingOf(head);
  const [sin, cos] = [Math.sin(heading), Math.cos(heading)];
  const place = (point: Vector): Vector => {
    const [x, y, z] = point.map((value, axis) => value - head.position[axis]);
    return [z * sin - x * cos, y + EYES.y, EYES.z - x * sin - z * cos];
  };
  return [handOf(left, place), handOf(right, place)];
}
