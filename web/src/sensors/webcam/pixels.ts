// Reading a camera's pictures.
import type { Picture } from "./tracker/regions";

type Frame = VideoFrame & { rotation?: number; flip?: boolean };

/** The shares of red and blue in brightness. */
const [BT601, BT709] = [
  [0.299, 0.114],
  [0.2126, 0.0722],
];

let canvas: OffscreenCanvasRenderingContext2D | null = null;
let planes = new Uint8Array();
let rgba = new Uint8ClampedArray();

export function drawnPixels(source: CanvasImageSource, width: number, height: number): Picture {
  if (canvas?.canvas.width !== width || canvas.canvas.height !== height) {
    canvas = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  }
  if (!canvas) throw new Error("this browser gives no canvas to draw on");
  canvas.drawImage(source, 0, 0);
  return canvas.getImageData(0, 0, width, height);
}

/**
 * Good until the next call. A camera's usual formats are converted here, since Chromium may wait for the page's thread
 * to do it, and keeps hundreds of megabytes of the frames that are drawn.
 */
export async function framePixels(frame: Frame): Promise<Picture> {
  const { format, visibleRect, displayWidth, displayHeight, rotation = 0 } = frame;
  if (!visibleRect || frame.flip || (format !== "I420" && format !== "NV12")) {
    return drawnPixels(frame, displayWidth, displayHeight);
  }
  const { width, height } = visibleRect;
  if (planes.length !== frame.allocationSize()) planes = new Uint8Array(frame.allocationSize());
  if (rgba.length !== 4 * width * height) rgba = new Uint8ClampedArray(4 * width * height);
  convert(await frame.copyTo(planes), frame.colorSpace, width, height, rotation);
  return rotation % 180 ? { data: rgba, width: height, height: width } : { data: rgba, width, height };
}

/** From `planes` to `rgba`, turned clockwise by `rotation` degrees. */
function convert(layout: PlaneLayout[], space: VideoColorSpace, width: number, height: number, rotation: number): void {
  // NV12 has blue and red by turns in one plane.
  const [luma, blue, red = { ...blue, offset: blue.offset + 1 }] = layout;
  const chromaStep = layout.length === 2 ? 2 : 1;
  const [redShare, blueShare] = space.matrix === "bt709" ? BT709 : BT601;
  const [black, lumaGain, chromaGain] = space.fullRange ? [0, 1, 2] : [16, 255 / 219, 255 / 112];
  const [first, right, down] = [
    [0, 1, width],
    [height - 1, height, -1],
    [width * height - 1, -1, -width],
    [(width - 1) * height, -height, 1],
  ][rotation / 90];
  const greenGain = 1 / (1 - redShare - blueShare);
  for (let y = 0; y < height; y++) {
    for (let x = 0, at = 4 * (first + y * down); x < width; x++, at += 4 * right) {
      const grey = lumaGain * (planes[luma.offset + y * luma.stride + x] - black);
      const column = chromaStep * (x >> 1);
      const moreRed = chromaGain * (1 - redShare) * (planes[red.offset + (y >> 1) * red.stride + column] - 128);
      const moreBlue = chromaGain * (1 - blueShare) * (planes[blue.offset + (y >> 1) * blue.stride + column] - 128);
      rgba[at] = grey + moreRed;
      rgba[at + 1] = grey - greenGain * (redShare * moreRed + blueShare * moreBlue);
      rgba[at + 2] = grey + moreBlue;
    }
  }
}
