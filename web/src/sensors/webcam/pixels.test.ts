import { expect, test } from "vitest";
import { framePixels } from "./pixels";

const [RED, GREEN, BLUE, WHITE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 255],
];
// Those four colours as the standards give them: their Y, their Cb and their Cr.
const CODED = [
  {
    matrix: "smpte170m",
    fullRange: false,
    yuv: [
      [81, 145, 41, 235],
      [90, 54, 240, 128],
      [240, 34, 110, 128],
    ],
  },
  {
    matrix: "bt709",
    fullRange: false,
    yuv: [
      [63, 173, 32, 235],
      [102, 42, 240, 128],
      [240, 26, 118, 128],
    ],
  },
  {
    matrix: "bt470bg",
    fullRange: true,
    yuv: [
      [76, 150, 29, 255],
      [85, 44, 255, 128],
      [255, 21, 107, 128],
    ],
  },
];

/** Four pixels wide and eight high, with a colour in each quarter. */
function frameOf(format: string, { yuv: [y, u, v], ...colorSpace }: (typeof CODED)[number], rotation = 0) {
  const quarters = (width: number, height: number) =>
    Array.from({ length: width * height }, (_, at) => +(at % width >= width / 2) + 2 * +(at >= (width * height) / 2));
  const chroma = quarters(2, 4);
  const isPlanar = format === "I420";
  const content = [
    ...quarters(4, 8).map((at) => y[at]),
    ...(isPlanar ? [u, v].flatMap((plane) => chroma.map((at) => plane[at])) : chroma.flatMap((at) => [u[at], v[at]])),
  ];
  const layout = [
    { offset: 0, stride: 4 },
    ...(isPlanar ? [32, 40] : [32]).map((offset) => ({ offset, stride: isPlanar ? 2 : 4 })),
  ];
  const copyTo = async (out: Uint8Array) => {
    out.set(content);
    return layout;
  };
  const visibleRect = { width: 4, height: 8 };
  return { format, colorSpace, rotation, visibleRect, copyTo, allocationSize: () => 48 } as unknown as VideoFrame;
}

async function expectCorners(frame: VideoFrame, wanted: number[][]) {
  const { data, width, height } = await framePixels(frame);
  const corners = [0, width - 1, width * (height - 1), width * height - 1];
  const errors = corners.flatMap((at, corner) => wanted[corner].map((value, part) => value - data[4 * at + part]));
  expect(Math.max(...errors.map(Math.abs))).toBeLessThanOrEqual(2);
}

test.each(["I420", "NV12"])("%s gives the colours that were coded", async (format) => {
  for (const coded of CODED) await expectCorners(frameOf(format, coded), [RED, GREEN, BLUE, WHITE]);
});

test.each([
  [90, [BLUE, RED, WHITE, GREEN]],
  [180, [WHITE, BLUE, GREEN, RED]],
  [270, [GREEN, WHITE, RED, BLUE]],
])("a frame that is to be turned by %i degrees comes upright", async (rotation, corners) => {
  await expectCorners(frameOf("NV12", CODED[0], rotation), corners);
});
