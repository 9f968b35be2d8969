import { expect, test } from "vitest";
import type { NetworkMap } from "../../../../api/generated";
import type { Point } from "./camera";
import { followerCounts, radiiOf, seatAt } from "./dots";

test("followers are counted with the follows that have begun and ended", () => {
  // prettier-ignore
  const map: NetworkMap = { places: [[0, 0], [0, 1], [1, 1]], follows: [[0, 1], [2, 1], [1, 0]] };
  expect(followerCounts(map, { followed: [[0, 2]], unfollowed: [[1, 0]] })).toEqual([0, 2, 1]);
});

test("a dot grows with its followers, within bounds, and can be seen in any crowd", () => {
  const [leaf = 0, usual = 0, hub = 0] = radiiOf([0, 8, 5000, ...Array<number>(4997).fill(8)], 400, new Set());
  expect([leaf > 0.7, usual > leaf, hub > usual, hub < 10]).toEqual([true, true, true, true]);
  expect(radiiOf([0], 400, new Set()).every(Number.isFinite)).toBe(true);
});

test("a few readers stand out from a crowd, and many are drawn like the rest", () => {
  const followers = Array<number>(5000).fill(8);
  const [reader = 0, other = 0] = radiiOf(followers, 400, new Set([0]));
  expect(reader).toBeGreaterThan(2 * other);
  expect(radiiOf(followers, 400, new Set(followers.keys()))[0]).toBe(other);
});

test("the pointer finds the nearest dot, and none from afar", () => {
  // prettier-ignore
  const points: Point[] = [[10, 10], [16, 10], [100, 100]];
  const found = (at: Point) => seatAt(at, points, [2, 2, 20]);
  expect([found([12, 10]), found([14, 10]), found([50, 50]), found([115, 100])]).toEqual([0, 1, null, 2]);
});
