// Handing the camera's pictures to the tracker's worker, so that it need not wait for a page that is busy drawing.
import { drawnPixels } from "./pixels";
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
  const timer = setInterval(() => {
    if (video.readyState < video.HAVE_CURRENT_DATA) return;
    // As pixels, since a bitmap that goes to a worker now and then crashes WebKitGTK.
    const { data, width, height } = drawnPixels(video, video.videoWidth, video.videoHeight);
    order({ time: performance.now() / 1000, picture: { data, width, height } }, data.buffer);
  }, FRAME_MS);
  return () => clearInterval(timer);
}
