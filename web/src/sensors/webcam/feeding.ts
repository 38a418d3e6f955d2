// Handing the camera's pictures to the tracker's worker, so that it need not wait for a page that is busy drawing.
import type { Order } from "./tracker.worker";

declare const MediaStreamTrackProcessor:
  | (new (options: {
      track: MediaStreamTrack;
      maxBufferSize: number;
    }) => { readable: ReadableStream<VideoFrame> })
  | undefined;

const FRAME_MS = 1000 / 30;

/** Starts, and returns the way to stop. */
export function feed(worker: Worker, video: HTMLVideoElement, track: MediaStreamTrack): () => void {
  const order = (message: Order, ...transfer: Transferable[]) => worker.postMessage(message, transfer);
  if (typeof MediaStreamTrackProcessor !== "undefined") {
    const { readable } = new MediaStreamTrackProcessor({ track, maxBufferSize: 1 });
    order({ camera: readable }, readable);
    return () => order({ camera: null });
  }
  // Elsewhere the page keeps offering pictures, so that the worker has one waiting whenever it is done with the last.
  let offering = false;
  const timer = setInterval(async () => {
    if (offering) return;
    offering = true;
    const time = performance.now() / 1000;
    const bitmap = await createImageBitmap(video).catch(() => null); // the camera may have given no picture yet
    if (bitmap) order({ time, bitmap }, bitmap);
    offering = false;
  }, FRAME_MS);
  return () => clearInterval(timer);
}
