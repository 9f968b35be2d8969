// The follows are drawn by adding up ink in each pixel. Without a GPU that is much faster than stroking them on a
// canvas, and a follow that has ended can be taken away again without drawing the others anew.

import type { Size } from "../../../../lib/useSize";
import type { Point } from "./camera";

export type Edge = readonly [follower: number, followed: number];

export interface Ink extends Size {
  amounts: Float32Array;
}

const DARKEST = 0.6;

export function blankInk({ width, height }: Size): Ink {
  return { width, height, amounts: new Float32Array(width * height) };
}

/** A weight of -1 takes the lines away. */
export function addLines(ink: Ink, edges: readonly Edge[], points: Point[], weight: 1 | -1): Ink {
  for (const edge of edges) {
    const [from, to] = [points[edge[0]], points[edge[1]]];
    if (from && to) addLine(ink, from, to, weight);
  }
  return ink;
}

/** Steps along the longer axis, and shares the ink between the two nearest pixels across it. */
function addLine({ width, height, amounts }: Ink, from: Point, to: Point, weight: number): void {
  const isFlat = Math.abs(to[0] - from[0]) >= Math.abs(to[1] - from[1]);
  const [along, across] = isFlat ? ([0, 1] as const) : ([1, 0] as const);
  const [length, breadth, stride, sideways] = isFlat ? [width, height, 1, width] : [height, width, width, 1];
  if (from[along] === to[along] || breadth < 2) return;
  const slope = (to[across] - from[across]) / (to[along] - from[along]);
  const offset = from[across] - from[along] * slope;

  let first = Math.max(0, Math.min(from[along], to[along]));
  let last = Math.min(length - 1, Math.max(from[along], to[along]));
  if (slope !== 0) {
    const [enters, leaves] = [-offset / slope, (breadth - 1 - offset) / slope];
    first = Math.max(first, Math.min(enters, leaves));
    last = Math.min(last, Math.max(enters, leaves));
  } else if (offset < 0 || offset > breadth - 1) return;

  for (let step = Math.ceil(first); step <= last; step++) {
    const exact = offset + step * slope;
    const row = Math.min(exact | 0, breadth - 2);
    const share = (exact - row) * weight;
    const pixel = step * stride + row * sideways;
    amounts[pixel] = (amounts[pixel] ?? 0) + weight - share;
    amounts[pixel + sideways] = (amounts[pixel + sideways] ?? 0) + share;
  }
}

/** RGBA pixels in one grey. The more lines cross the average pixel, the fainter each is, so that people stand out. */
export function toPixelData({ amounts }: Ink, grey: number): Uint8ClampedArray<ArrayBuffer> {
  let [total, inked] = [0, 0];
  for (let pixel = 0; pixel < amounts.length; pixel++) {
    const amount = amounts[pixel] ?? 0;
    total += amount;
    if (amount > 0.01) inked++;
  }
  const halfDark = Math.max(1.5, (5 * total) / Math.max(1, inked) - 1);
  const data = new Uint8ClampedArray(4 * amounts.length).fill(grey);
  for (let pixel = 0; pixel < amounts.length; pixel++) {
    const amount = Math.max(0, amounts[pixel] ?? 0);
    data[4 * pixel + 3] = (255 * DARKEST * amount) / (amount + halfDark);
  }
  return data;
}
