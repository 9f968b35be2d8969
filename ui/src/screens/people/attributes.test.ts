import { expect, test } from "vitest";
import { attributeRows, attributesOf, withKeys } from "./attributes";
import { blankProfile } from "./profile";
import { matchesSearch } from "./search";
import { changesBetween } from "./side/changes";

const ATTRIBUTES = { income: 40_000, party: "Green", pets: ["cat", "dog"] };
const REST = { party: "Green", pets: ["cat", "dog"] };

test.each([
  [["wage "], { wage: 40_000, ...REST }],
  [[""], { unnamed: 40_000, ...REST }],
  [["party"], { "party 2": 40_000, ...REST }],
  [["", "party", "party dues"], { "party dues": 40_000, ...REST }],
])("renaming an attribute by way of %j loses no value", (names, expected) => {
  const rename = (rows: ReturnType<typeof attributeRows>, name: string) =>
    withKeys(
      rows.map((row, index) => (index === 0 ? { ...row, name } : row)),
      "unnamed",
    );
  expect(attributesOf(names.reduce(rename, attributeRows(ATTRIBUTES)))).toEqual(expected);
});

test("a doubled name takes over once it is free, and empty rows are not kept", () => {
  const empty = { name: "", key: null, value: "" };
  const doubled = { name: "party", key: "party 2", value: "Red" };
  expect(attributesOf(withKeys([doubled, empty], "unnamed"))).toEqual({ party: "Red" });
  expect(attributesOf(withKeys([empty], "unnamed"))).toBeUndefined();
});

test("attributes are searched, and listed among a version's changes", () => {
  const profile = { ...blankProfile(), attributes: ATTRIBUTES };
  expect(["party green", "40000", "dog", "red"].map((search) => matchesSearch(profile, search))).toEqual([
    true,
    true,
    true,
    false,
  ]);
  expect(changesBetween(profile, { ...profile, attributes: { ...ATTRIBUTES, party: "Red" } })).toEqual([
    { isAdded: false, field: "attributes", text: "party: Green" },
    { isAdded: true, field: "attributes", text: "party: Red" },
  ]);
});
