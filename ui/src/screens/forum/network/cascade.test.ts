import { expect, test } from "vitest";
import type { CascadeReader } from "../../../api/generated";
import { cascadeRows, trailTo } from "./cascade";

function reader(turn: number, share?: number): CascadeReader {
  const route = share ? ({ via: "share", share: `t${share}` } as const) : ({ via: "follow", share: null } as const);
  return { turn: `t${turn}`, seat: turn, round: 1, depth: 1, action: "share", stance: "agree", ...route };
}

/** Each row as its indent, its turn and how many are below it. */
function outline(readers: CascadeReader[], ...folded: string[]): string[] {
  return cascadeRows(readers, new Set(folded)).map((row) => `${"-".repeat(row.level)}${row.reader.turn} ${row.below}`);
}

const READERS = [reader(1), reader(2), reader(3), reader(4, 2), reader(5, 2), reader(6, 5)];

test("the largest branch comes first, and equal ones keep the order of their turns", () => {
  expect(outline(READERS)).toEqual(["t2 3", "-t5 1", "--t6 0", "-t4 0", "t1 0", "t3 0"]);
});

test("a folded branch is still counted", () => {
  expect(outline(READERS, "t5")).toEqual(["t2 3", "-t5 1", "-t4 0", "t1 0", "t3 0"]);
});

test("a reader whose sharer is unknown stands at the root", () => {
  expect(outline([reader(2, 1), reader(3, 2)])).toEqual(["t2 1", "-t3 0"]);
});

test("a trail leads from the first sharer to the reader", () => {
  expect(["t6", "t3", "t9", null].map((turn) => trailTo(turn, READERS))).toEqual([[2, 5, 6], [3], [], []]);
});

test("a chain or a fan of any size fits the stack", () => {
  const turns = Array.from({ length: 100_000 }, (_, index) => index + 2);
  const [chain, fan] = [turns.map((turn) => reader(turn, turn - 1)), turns.map((turn) => reader(turn, 1))];
  for (const readers of [chain, fan]) {
    expect(cascadeRows([reader(1), ...readers], new Set())[0]?.below).toBe(turns.length);
  }
});
