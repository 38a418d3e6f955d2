// Finds landmarks in the camera's pictures, off the page's thread. The pictures go no further than here.
import type { WebcamFrame } from "../../wire";
import { framePixels } from "./pixels";
import { loadNetworks } from "./tracker/networks";
import type { Picture } from "./tracker/regions";
import { Tracker } from "./tracker/tracker";

interface Shot {
  time: number;
  picture: Picture;
}

/** One picture, or the camera to take them from in place of any earlier one. */
export type Order = Shot | { camera: ReadableStream<VideoFrame> | null };
export type Report = { type: "ready" } | { type: "failed"; cause: string } | { type: "frame"; frame: WebcamFrame };

const report = (message: Report) => postMessage(message);
const fail = (error: unknown) => report({ type: "failed", cause: String(error) });

const tracker = new Tracker();
let camera: ReadableStreamDefaultReader<VideoFrame> | undefined;
let waiting: Shot | undefined;

async function track({ time, picture }: Shot): Promise<void> {
  report({ type: "frame", frame: await tracker.track(time, picture) });
}

async function watch(stream: ReadableStream<VideoFrame> | null): Promise<void> {
  camera?.cancel();
  const own = stream?.getReader();
  camera = own;
  for (let read = await own?.read(); read?.value; read = await own?.read()) {
    const shot = { time: performance.now() / 1000, picture: await framePixels(read.value) };
    read.value.close();
    if (own === camera) await track(shot);
  }
}

/** Only the newest shot is tracked, so that a slow device skips pictures and never falls behind. */
function offer(shot: Shot): void {
  if (!waiting) setTimeout(trackWaiting);
  waiting = shot;
}

function trackWaiting(): void {
  if (waiting) track(waiting).catch(fail);
  waiting = undefined;
}

self.onmessage = ({ data }: MessageEvent<Order>) => ("camera" in data ? watch(data.camera).catch(fail) : offer(data));
loadNetworks().then(() => report({ type: "ready" }), fail);
