// Three.js has these, but would be most of the tracker's download.

export type Vector = [x: number, y: number, z: number];

export const plus = (a: Vector, b: Vector): Vector => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const minus = (a: Vector, b: Vector): Vector => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const scaled = ([x, y, z]: Vector, factor: number): Vector => [x * factor, y * factor, z * factor];
export const dot = (a: Vector, b: Vector) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const unit = (vector: Vector) => scaled(vector, 1 / Math.hypot(...vector));
export const length2d = ([x, y]: Vector) => Math.hypot(x, y);
export const distance = (a: Vector, b: Vector) => length2d(minus(a, b));
/** The direction that is up in the picture when this one is to its right. */
export const aboveLine = ([x, y]: Vector): Vector => [y, -x, 0];
export const mean = (points: Vector[]) =>
  [0, 1, 2].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length) as Vector;

/** A point of a flat list, in which each has `stride` values that begin with xyz. */
export const pointAt = (values: Float32Array, index: number, stride = 3) =>
  [...values.subarray(stride * index, stride * index + 3)] as Vector;
/** Its first `count` points. */
export const pointsOf = (values: Float32Array, count: number, stride = 3) =>
  Array.from({ length: count }, (_, index) => pointAt(values, index, stride));
