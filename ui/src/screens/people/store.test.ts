import { beforeEach, expect, test, vi } from "vitest";
import { cardsOf } from "./edits";
import { blankProfile, duplicate, patchLayer } from "./profile";
import { discardEdit, editCard, keepUnparsed, lineageOf, openCard, splitOff, step, useEditing } from "./store";

vi.hoisted(() => vi.stubGlobal("navigator", { language: "en" }));

const named = (name: string) => patchLayer(blankProfile(), "core_identity", { name });
const noor = { id: "noor", profile: named("Noor"), revision: "1", file: "noor.json" };
const cards = () => cardsOf([noor], useEditing.getState().edits);

beforeEach(() => useEditing.setState(useEditing.getInitialState()));

test("an edit that is saved as new shares no undo step with its original", () => {
  for (const card of cards()) editCard(card, named("Nora"));
  splitOff("noor", duplicate(named("Nora"), "Twin"));
  for (const card of cards()) step(card, "past");
  expect(cards()).toMatchObject([
    { key: useEditing.getState().open, profile: named("Twin"), person: null },
    { key: "noor", profile: named("Noor"), edit: null },
  ]);
  expect(new Set(cards().map(({ key }) => lineageOf(key))).size).toBe(2);
});

test("JSON that does not parse outlasts its editor, until its card's edit is discarded", () => {
  keepUnparsed("noor", "{");
  keepUnparsed("tom", "");
  openCard(null);
  expect(useEditing.getState().unparsed).toStrictEqual({ noor: "{", tom: "" });
  discardEdit("noor");
  expect(useEditing.getState().unparsed).toStrictEqual({ tom: "" });
});
