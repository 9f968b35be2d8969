import { expect, test } from "vitest";
import { MAX_ZOOM, panned, toPixels, transformBetween, WHOLE_MAP, zoomed, type Point } from "./camera";

const SIZE = { width: 636, height: 436 };
const near = (point: Point) => point.map((at) => expect.closeTo(at) as number);

test("the whole map is a square in the middle of the frame", () => {
  expect(toPixels([0, 0], WHOLE_MAP, SIZE)).toEqual([118, 18]);
  expect(toPixels([1, 1], WHOLE_MAP, SIZE)).toEqual([518, 418]);
});

test("a drag moves every place with the pointer, until the centre would leave the map", () => {
  expect(toPixels([0, 0], panned(WHOLE_MAP, [40, -10], SIZE), SIZE)).toEqual(near([158, 8]));
  expect(panned(WHOLE_MAP, [1e6, -1e6], SIZE)).toEqual({ x: 0, y: 1, zoom: 1 });
});

test("the place under the pointer stays there while zooming in and out", () => {
  const place: Point = [0.2, 0.9];
  const at = toPixels(place, WHOLE_MAP, SIZE);
  const close = zoomed(WHOLE_MAP, 6, SIZE, at);
  expect(toPixels(place, close, SIZE)).toEqual(near(at));
  expect(toPixels(place, zoomed(close, 0.5, SIZE, at), SIZE)).toEqual(near(at));
});

test("zooming stops at its limits, and then moves nothing", () => {
  const closest = zoomed(WHOLE_MAP, 1e3, SIZE);
  expect(zoomed(closest, 2, SIZE, [0, 0])).toEqual({ ...WHOLE_MAP, zoom: MAX_ZOOM });
  expect(zoomed(WHOLE_MAP, 0.5, SIZE, [0, 0])).toEqual(WHOLE_MAP);
});

test("an old picture is shifted and scaled to where a new one would be", () => {
  expect(transformBetween(WHOLE_MAP, WHOLE_MAP, SIZE)).toBeUndefined();
  expect(transformBetween(WHOLE_MAP, { x: 0.25, y: 0.6, zoom: 2 }, SIZE)).toBe("translate(200px, -80px) scale(2)");
});

test("a frame that is not laid out yet gives numbers", () => {
  expect(zoomed(WHOLE_MAP, 2, { width: 0, height: 0 })).toEqual({ ...WHOLE_MAP, zoom: 2 });
});
