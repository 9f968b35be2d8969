import { expect, test } from "vitest";
import { assignSlots, colourOf, monogram, preferredSlot } from "./appearance";

const crowd = (size: number) => Array.from({ length: size }, (_, index) => `person ${index}`);

test.each([
  ["Noor", "N"],
  ["tom van der Berg", "TB"],
  ["Émile (copy)", "É"],
  ["王建国", "建国"],
  ["李娜", "李娜"],
  ["欧阳小雨（副本）", "小雨"],
  ["今天也不想上班", "今天"],
  ["", "?"],
])("the monogram of %s is %s", (name, letters) => {
  expect(monogram(name)).toBe(letters);
});

test("twelve people get twelve hues, and twenty-four all look different", () => {
  const colours = (size: number) => assignSlots([], crowd(size)).map(([, slot]) => colourOf(slot));
  expect(new Set(colours(12).map(({ hue }) => hue)).size).toBe(12);
  expect(new Set(colours(24).map((colour) => JSON.stringify(colour))).size).toBe(24);
});

test("a colour comes from the id, and newcomers do not change it", () => {
  const first = assignSlots([], ["zoe"]);
  expect(first).toEqual([["zoe", preferredSlot("zoe")]]);
  expect(assignSlots(first, [...crowd(20), "zoe"])).toContainEqual(first[0]);
});
