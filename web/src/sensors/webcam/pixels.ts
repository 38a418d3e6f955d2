// Reading a camera's pictures, in a worker.
import type { Picture } from "./tracker/regions";

const RGBA = { format: "RGBA" } as const;

let canvas: OffscreenCanvasRenderingContext2D | null = null;
let data = new Uint8ClampedArray();

export function drawnPixels(source: CanvasImageSource, width: number, height: number): Picture {
  if (canvas?.canvas.width !== width || canvas.canvas.height !== height) {
    canvas = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  }
  if (!canvas) throw new Error("a worker cannot draw in this browser");
  canvas.drawImage(source, 0, 0);
  return canvas.getImageData(0, 0, width, height);
}

/** Good until the next call. Chromium keeps hundreds of megabytes of the frames that are drawn, so they are copied. */
export async function framePixels(frame: VideoFrame & { rotation?: number; flip?: boolean }): Promise<Picture> {
  const { displayWidth: width, displayHeight: height } = frame;
  // A copy is neither turned nor stretched, and an older browser leaves it in the camera's own format.
  if (frame.rotation || frame.flip || frame.allocationSize(RGBA) !== 4 * width * height) {
    return drawnPixels(frame, width, height);
  }
  if (data.length !== 4 * width * height) data = new Uint8ClampedArray(4 * width * height);
  await frame.copyTo(data, RGBA);
  return { data, width, height };
}
