import { expect, test } from "vitest";
import type { Point } from "./camera";
import { addLines, blankInk, type Ink } from "./lines";

const SIZE = { width: 4, height: 3 };
const drawn = (from: Point, to: Point) => addLines(blankInk(SIZE), [[0, 1]], [from, to], 1);
const rows = ({ amounts }: Ink) => [0, 4, 8].map((start) => amounts.slice(start, start + 4).join(" "));

test("a line between two rows inks half of each", () => {
  expect(rows(drawn([0, 0.5], [2, 0.5]))).toEqual(["0.5 0.5 0.5 0", "0.5 0.5 0.5 0", "0 0 0 0"]);
});

test("only the part of a line in the frame is drawn", () => {
  expect(rows(drawn([-1e6, -1e6], [1e6, 1e6]))).toEqual(["1 0 0 0", "0 1 0 0", "0 0 1 0"]);
  expect(rows(drawn([3, 9], [3, -9]))).toEqual(["0 0 0 1", "0 0 0 1", "0 0 0 1"]);
  for (const ink of [drawn([0, 5], [3, 5]), drawn([9, 0], [9, 2]), drawn([1, 1], [1, 1])]) {
    expect(ink).toEqual(blankInk(SIZE));
  }
});

test("a line can be taken away again", () => {
  const [from, to]: [Point, Point] = [
    [0, 0],
    [4, 1],
  ];
  expect(addLines(drawn(from, to), [[0, 1]], [from, to], -1)).toEqual(blankInk(SIZE));
});
