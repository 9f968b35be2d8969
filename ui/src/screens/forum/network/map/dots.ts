import type { NetworkMap, Spread } from "../../../../api/generated";
import { clamp, type Point } from "./camera";

/** The least distance from a dot's centre at which the pointer still finds it, in pixels. */
const REACH = 8;

export function followerCounts(
  { places, follows }: NetworkMap,
  changes: Pick<Spread, "followed" | "unfollowed">,
): number[] {
  const counts = places.map(() => 0);
  const count = (edges: NetworkMap["follows"], by: number) => {
    for (const edge of edges) counts[edge[1]] = (counts[edge[1]] ?? 0) + by;
  };
  count(follows, 1);
  count(changes.followed, 1);
  count(changes.unfollowed, -1);
  return counts;
}

/** In pixels, on a map with this side. Dots are smaller in a crowd, and larger with more followers. */
export function radiiOf(followers: number[], side: number, saw: ReadonlySet<number>): number[] {
  const usual = clamp((0.22 * side) / Math.sqrt(followers.length), 1.5, 7);
  // A few readers must not be lost in a crowd.
  const leastOfReader = Math.min(4, (0.08 * side) / Math.sqrt(saw.size));
  const mean = Math.max(1, followers.reduce((sum, count) => sum + count, 0) / followers.length);
  return followers.map((count, seat) => {
    const radius = usual * Math.min(4, 0.55 + 0.45 * Math.sqrt(Math.max(0, count) / mean));
    return saw.has(seat) ? Math.max(radius, leastOfReader) : radius;
  });
}

/** The seat whose dot is nearest to the pixel, if one is near. */
export function seatAt([x, y]: Point, points: Point[], radii: number[]): number | null {
  let [found, nearest]: [number | null, number] = [null, Infinity];
  for (const [seat, point] of points.entries()) {
    const distance = Math.hypot(point[0] - x, point[1] - y);
    if (distance < nearest && distance <= Math.max(REACH, radii[seat] ?? 0)) [found, nearest] = [seat, distance];
  }
  return found;
}
