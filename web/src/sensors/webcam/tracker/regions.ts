// Turned squares of a picture, in pixels, for a network to look at.
import { length2d, plus, scaled, type Vector } from "./vectors";

export type Picture = Pick<ImageData, "data" | "width" | "height">;

export interface Region {
  centre: Vector;
  size: number;
  /** The direction that the network sees as upward, as a unit vector. */
  up: Vector;
}

export const UP: Vector = [0, -1, 0];

export const whole = ({ width, height }: Picture, padding = 1): Region => ({
  centre: [width / 2, height / 2, 0],
  size: padding * Math.max(width, height),
  up: UP,
});

/** A square whose top faces `direction`, moved that way by `lift` pixels. */
export function facing(centre: Vector, size: number, direction: Vector, lift = 0): Region {
  const length = length2d(direction);
  const up = length > 0 ? scaled([direction[0], direction[1], 0], 1 / length) : UP;
  return { centre: plus(centre, scaled(up, lift)), size: Math.max(size, 2), up };
}

/** From the pixels of a network that sees `side` of them across, to the picture's. */
export function toPicture([x, y, z]: Vector, { centre, size, up }: Region, side: number): Vector {
  const [right, down] = [size * (x / side - 0.5), size * (y / side - 0.5)];
  return [centre[0] - up[1] * right - up[0] * down, centre[1] + up[0] * right - up[1] * down, (size * z) / side];
}

/**
 * Fills `out` with the region, upright, as RGB from `black` to 1. Beyond the picture it is black, or the edge repeated.
 * A canvas would give another copy of the pixels for each region, and cannot repeat an edge.
 */
export function cut(picture: Picture, region: Region, out: Float32Array, black: number, repeatEdges: boolean): void {
  const { data, width, height } = picture;
  const side = Math.sqrt(out.length / 3);
  const [stepX, stepY] = [(-region.up[1] * region.size) / side, (region.up[0] * region.size) / side];
  const scale = (1 - black) / 255;
  const [startX, startY] = toPicture([0.5, 0.5, 0], region, side);
  for (let row = 0, at = 0; row < side; row++) {
    for (let column = 0; column < side; column++) {
      const x = startX + column * stepX - row * stepY;
      const y = startY + column * stepY + row * stepX;
      const gain = repeatEdges || (x >= 0 && x <= width && y >= 0 && y <= height) ? scale : 0;
      const across = Math.min(Math.max(x - 0.5, 0), width - 1);
      const down = Math.min(Math.max(y - 0.5, 0), height - 1);
      const left = Math.min(across | 0, width - 2);
      const top = Math.min(down | 0, height - 2);
      for (let upper = 4 * (top * width + left), end = upper + 3; upper < end; upper++) {
        const lower = upper + 4 * width;
        const above = data[upper] + (across - left) * (data[upper + 4] - data[upper]);
        const below = data[lower] + (across - left) * (data[lower + 4] - data[lower]);
        out[at++] = black + gain * (above + (down - top) * (below - above));
      }
    }
  }
}
