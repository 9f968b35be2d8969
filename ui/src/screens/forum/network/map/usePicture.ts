import { useLayoutEffect, useMemo, type RefObject } from "react";
import type { NetworkMap, Spread } from "../../../../api/generated";
import type { Size } from "../../../../lib/useSize";
import { useDark } from "../../../../state/preferences";
import type { Point } from "./camera";
import { addLines, blankInk, toPixelData } from "./lines";
import { FAINT, paletteOf, stanceColour } from "./palette";

interface Scene {
  map: NetworkMap;
  spread: Spread;
  /** The seats of those who have seen the post. */
  saw: ReadonlySet<number>;
  points: Point[];
  radii: number[];
  size: Size;
}

/** Draws the follows and the people. The follows are drawn anew only when the points move. */
export function usePicture(canvas: RefObject<HTMLCanvasElement | null>, scene: Scene): void {
  const { map, spread, saw, points, radii, size } = scene;
  const { stances, followed, unfollowed } = spread;
  const palette = paletteOf(useDark());
  const density = Math.min(2, devicePixelRatio);
  const [width, height] = [Math.round(size.width * density), Math.round(size.height * density)];

  const pixels = useMemo(
    () => points.map(([x, y]): Point => [x * density - 0.5, y * density - 0.5]),
    [points, density],
  );
  const atStart = useMemo(
    () => addLines(blankInk({ width, height }), map.follows, pixels, 1),
    [map, pixels, width, height],
  );
  const lines = useMemo(() => {
    if (atStart.amounts.length === 0) return null;
    const ink = { ...atStart, amounts: atStart.amounts.slice() };
    addLines(ink, followed, pixels, 1);
    addLines(ink, unfollowed, pixels, -1);
    return new ImageData(toPixelData(ink, palette.lines), ink.width);
  }, [atStart, pixels, followed, unfollowed, palette]);

  useLayoutEffect(() => {
    // This keeps the canvas in main memory. An emulated GPU is slower than none.
    const context = canvas.current?.getContext("2d", { willReadFrequently: true });
    if (!context || !lines) return;
    Object.assign(context.canvas, { width: lines.width, height: lines.height });
    context.putImageData(lines, 0, 0);
    context.scale(density, density);
    for (const hasSeen of [false, true]) {
      for (const [seat, [x, y]] of points.entries()) {
        const [radius, stance] = [radii[seat] ?? 0, stances[seat] ?? null];
        const isOutside = x < -radius || y < -radius || x > size.width + radius || y > size.height + radius;
        if (saw.has(seat) !== hasSeen || isOutside) continue;
        context.globalAlpha = hasSeen || stance === null ? 1 : FAINT;
        context.fillStyle = hasSeen || stance !== null ? stanceColour(palette, stance) : palette.unreached;
        context.beginPath();
        context.arc(x, y, radius, 0, 2 * Math.PI);
        context.fill();
      }
    }
  }, [canvas, lines, points, radii, stances, saw, palette, density, size]);
}
