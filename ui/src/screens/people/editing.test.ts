import { assert, describe, expect, test } from "vitest";
import type { Person, Profile } from "../../api/generated";
import { afterSave, cardsOf, withEdit, type Edit } from "./edits";
import { blankProfile, duplicate, mistakesIn, patchLayer, tidy, withStrength, withText } from "./profile";

const named = (name: string) => patchLayer(blankProfile(), "core_identity", { name });

describe("a profile", () => {
  const withUnknown = {
    id: "noor",
    source: { survey: 7 },
    core_identity: { name: "Noor", age: 41, interests: [], pronouns: "she" },
    values: [{ text: "Staff first", strength: 1, since: 2019 }],
    behavior_traits: { slang: [], tendencies: { lurk: 1, ask: 0 }, typos: null },
    example_replies: [{ reply: "No.", likes: 3 }],
    memory: { short_term: [], long_term: [], dreams: ["flying"] },
  };

  test("keeps unknown fields at every level through editing and saving", () => {
    let profile: Profile = patchLayer(withUnknown, "core_identity", { name: " Nora ", age: undefined });
    profile = patchLayer(profile, "behavior_traits", { slang: ["mate", ""] });
    profile = patchLayer(profile, "memory", { long_term: [" ", "Rotas"] });
    profile = {
      ...profile,
      values: [...profile.values.map((value) => withStrength(withText(value, "Rest"), undefined)), ""],
    };
    expect(tidy(profile)).toStrictEqual({
      ...withUnknown,
      core_identity: { name: "Nora", interests: [], pronouns: "she" },
      values: [{ text: "Rest", since: 2019 }],
      behavior_traits: { ...withUnknown.behavior_traits, slang: ["mate"] },
      memory: { ...withUnknown.memory, long_term: ["Rotas"] },
    });
  });

  test("has values that are sentences until they are given a strength", () => {
    expect(withStrength("Rest", 0)).toEqual({ text: "Rest", strength: 0 });
    expect(withStrength({ text: "Rest", strength: 0 }, undefined)).toBe("Rest");
  });

  test("loses its id in a duplicate", () => {
    const copy = duplicate(withUnknown, "Twin");
    expect(copy).not.toHaveProperty("id");
    expect(copy).toMatchObject({ source: { survey: 7 }, core_identity: { name: "Twin", pronouns: "she" } });
  });

  test("needs a name and a possible age", () => {
    expect(mistakesIn(patchLayer(named(" "), "core_identity", { age: 1.5 }))).toEqual(["name", "age"]);
    expect(mistakesIn(named("Noor"))).toEqual([]);
  });
});

describe("an edit", () => {
  const noor: Person = { id: "noor", profile: named("Noor"), revision: "1", file: "noor.json" };
  const nora: Edit = { key: "noor", profile: named("Nora"), revision: "1" };

  function change(person: Person, edits: Edit[], name: string) {
    const [card] = cardsOf([person], edits);
    assert(card);
    return withEdit(edits, card, named(name));
  }

  test("keeps the revision that it began from when the file changes", () => {
    expect(change(noor, [], "Nora")).toEqual([nora]);
    expect(change({ ...noor, revision: "2" }, [nora], "Norah")).toMatchObject([{ revision: "1" }]);
  });

  test("is gone once it is changed back", () => {
    expect(change(noor, [nora], "Noor")).toEqual([]);
  });

  test("outlives its file", () => {
    expect(cardsOf([], [nora])).toEqual([{ key: "noor", profile: nora.profile, person: null, edit: nora }]);
  });

  test("ends with a save, unless typing went on meanwhile", () => {
    const saved = { ...noor, revision: "2" };
    expect(afterSave([nora], nora, saved)).toEqual([]);
    expect(afterSave([{ ...nora, profile: named("Norah") }], nora, saved)).toEqual([
      { key: "noor", profile: named("Norah"), revision: "2" },
    ]);
  });
});
