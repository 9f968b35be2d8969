import { expect, test } from "vitest";
import { aDraft, aPost, aTurn } from "../../../testing/records";
import { matchesIn, spansIn } from "./matches";
import { buildThreads, flatten } from "./tree";

test.each([
  ["Tea, more TEA", " tea ", ["Tea", "TEA"]],
  ["green\n tea", "green tea", ["green\n tea"]],
  ["İİ 🍵 tea", "tea", ["tea"]],
  ["我爱喝茶，茶很好", "茶", ["茶", "茶"]],
  ["a.c abc", "a.c", ["a.c"]],
  ["<b>[x-y] (\\$5)?</b>", "<b>[x-y] (\\$5)?</", ["<b>[x-y] (\\$5)?</"]],
  ["aaa", "aa", ["aa"]],
  ["a b", " ", []],
])("in %j, %j finds %j", (text, search, found) => {
  expect(spansIn(text, search).map(({ start, end }) => text.slice(start, end))).toEqual(found);
});

test("matches follow the order of reading, and leave hidden thoughts out", () => {
  const turns = [
    aTurn("t1", { reply: "No.", thought: "Tea?" }),
    aTurn("t2", { reply: "Tea, tea." }),
    aTurn("t3", { reply: "Why not tea?", parent: "t1" }),
  ];
  const rows = flatten(buildThreads([aPost("p1", { text: "Tea wins." })], turns, [aDraft("t4", { reply: "Tea" })]));
  expect(matchesIn(rows, "tea").map(({ entry, start }) => `${entry} ${start}`)).toEqual([
    "p1 0",
    "t3 8",
    "t2 0",
    "t2 5",
    "t4 0",
  ]);
});
