import type { Size } from "../../../../lib/useSize";

export type Point = readonly [x: number, y: number];

/** What is in view: the place at the frame's centre, where places run from 0 to 1, and how much it is enlarged. */
export interface Camera {
  x: number;
  y: number;
  zoom: number;
}

export const WHOLE_MAP: Camera = { x: 0.5, y: 0.5, zoom: 1 };
export const MAX_ZOOM = 32;
const MARGIN = 18;

/** The side of the whole map, in pixels. */
export function sideOf({ zoom }: Camera, { width, height }: Size): number {
  return Math.max(1, Math.min(width, height) - 2 * MARGIN) * zoom;
}

export function toPixels([x, y]: Point, camera: Camera, size: Size): Point {
  const side = sideOf(camera, size);
  return [size.width / 2 + (x - camera.x) * side, size.height / 2 + (y - camera.y) * side];
}

/** The frame's centre stays on the map, so the map cannot be lost. */
export function panned(camera: Camera, [right, down]: Point, size: Size): Camera {
  const side = sideOf(camera, size);
  return { ...camera, x: clamp(camera.x - right / side, 0, 1), y: clamp(camera.y - down / side, 0, 1) };
}

/** The place under the pixel `at` stays there. */
export function zoomed(
  camera: Camera,
  factor: number,
  size: Size,
  at: Point = [size.width / 2, size.height / 2],
): Camera {
  const zoom = clamp(camera.zoom * factor, 1, MAX_ZOOM);
  const drift = 1 - zoom / camera.zoom;
  return panned({ ...camera, zoom }, [(at[0] - size.width / 2) * drift, (at[1] - size.height / 2) * drift], size);
}

/** The CSS transform, about the centre, that makes a picture taken by one camera look as if taken by another. */
export function transformBetween(drawn: Camera, now: Camera, size: Size): string | undefined {
  if (drawn === now) return undefined;
  const side = sideOf(now, size);
  // Whole pixels are copied, and fractions would have to be blended.
  const [right, down] = [Math.round((drawn.x - now.x) * side), Math.round((drawn.y - now.y) * side)];
  return `translate(${right}px, ${down}px) scale(${now.zoom / drawn.zoom})`;
}

export function clamp(amount: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, amount));
}
