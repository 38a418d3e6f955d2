import { AnimationClip, NumberKeyframeTrack, QuaternionKeyframeTrack, Vector3 } from "three";
import { apiUrl, request } from "../shell/api";
import type { Performance } from "../wire";

export function signUrl(course: string, sign: string, options: { take?: string; leftHanded?: boolean } = {}): string {
  return apiUrl("GET /api/courses/{course}/signs/{sign}/performance", {
    path: { course, sign },
    query: { hand: options.leftHanded ? "left" : "right", take: options.take },
  });
}

export function loadPerformance(url: string): Promise<Performance> {
  return request("GET", url);
}

/** The performance as three.js plays it, and as it is saved in a glTF file. */
export function animationOf(performance: Performance, faceShapes: string[], name = "sign"): AnimationClip {
  const { frames, fps, bones, face } = performance;
  const times = Array.from({ length: frames }, (_, frame) => frame / fps);
  const weights = times.flatMap((_, frame) => faceShapes.map((shape) => face[shape]?.[frame] ?? 0));
  return new AnimationClip(name, -1, [
    ...Object.entries(bones).map(([bone, turns]) => new QuaternionKeyframeTrack(`${bone}.quaternion`, times, turns)),
    ...["head", "features"].map((part) => new NumberKeyframeTrack(`${part}.morphTargetInfluences`, times, weights)),
  ]);
}

export function durationOf({ frames, fps }: Performance): number {
  return (frames - 1) / fps;
}

/** A point of a track that holds xyz for each frame. */
export function pointAt(track: number[], frame: number): Vector3 {
  const last = track.length / 3 - 1;
  const at = Math.min(Math.max(frame, 0), last);
  const after = new Vector3().fromArray(track, 3 * Math.ceil(at));
  return new Vector3().fromArray(track, 3 * Math.floor(at)).lerp(after, at % 1);
}
