import { expect, test } from "vitest";
import type { Profile } from "../../../api/generated";
import { groupsAmong, meets } from "./groups";
import { percentOf, targetRows, targetsOf } from "./targets";

const person = (age: number, attributes: object) => ({ core_identity: { name: "A", age }, attributes }) as Profile;
const PEOPLE = [person(30, { Party: "Green" }), person(70, { party: " green" }), person(44, { party: "Red" })];

test("spellings of a group are one, and ages fall into bands", () => {
  expect(Object.fromEntries(groupsAmong(PEOPLE))).toEqual({ age: ["30–44", "65+"], party: ["Green", "Red"] });
});

test("conditions on one attribute are alternatives, and each attribute must be met", () => {
  const check = (...pairs: [string, string][]) => {
    const conditions = pairs.map(([by, group]) => ({ by, group }));
    return PEOPLE.map((profile) => meets(profile, conditions));
  };
  expect(check(["party", "Green"], ["age", ""])).toEqual([true, true, false]);
  expect(check(["party", "Green"], ["party", "Red"], ["age", "30–44"])).toEqual([true, false, true]);
});

test("a percentage is read as people type it", () => {
  expect(["48", " 48 %", "48,5", "４８％", "", "%", "half"].map(percentOf)).toEqual([48, 48, 48.5, 48, null, NaN, NaN]);
});

test("a target whose group has left the panel keeps a row", () => {
  const rows = targetRows({
    make_up: [{ by: "age", group: "30–44", people: 2, share: 1, weighted_share: 1 }],
    targets: [
      { by: "Age", group: "30-44", share: 0.07 },
      { by: "Age", group: "65+", share: 0.5 },
    ],
  });
  expect(rows.map(({ by, share, typed }) => [by, share, typed])).toEqual([
    ["age", 1, "7"],
    ["age", null, "50"],
  ]);
  expect(targetsOf(rows).map(({ share }) => share)).toEqual([0.07, 0.5]);
});
