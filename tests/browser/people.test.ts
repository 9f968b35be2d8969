import { readFile, writeFile } from "node:fs/promises";
import { Key } from "selenium-webdriver";
import { expect, test } from "vitest";
import { PATIENT } from "../support/kith";
import { browserOnFreshLab } from "./support/kith";

const kith = browserOnFreshLab();
const STATE = ".editor footer [role=status].hint";
const BEES = "Gardens should be left wild for the bees";
const POST = "Every garden should be a tidy lawn.";

const file = () => kith.path("lab", "people", "imre-kovacs.json");
const saved = () => expect.poll(() => kith.text(STATE)).toBe("All changes saved");

async function onDisk(): Promise<Record<string, unknown>> {
  await saved();
  return JSON.parse(await readFile(file(), "utf8")) as Record<string, unknown>;
}

async function changeOnDisk(from: string, to: string): Promise<void> {
  await writeFile(file(), (await readFile(file(), "utf8")).replace(from, to));
}

async function addValue(text: string): Promise<void> {
  await kith.click("button", "Add a value");
  await (await kith.find(".values li:last-child textarea")).sendKeys(text);
}

test("a new person is saved by themselves once they have a name", async () => {
  await kith.goTo("people");
  await kith.click("button", "New person");
  await kith.fill("occupation", "beekeeper");
  expect(await kith.text(STATE)).toContain("needs a name");
  await kith.goTo("models");
  await kith.goTo("people");
  await kith.fill("name", "Imre Kovacs");
  await kith.session.press(Key.TAB);
  expect(await onDisk()).toMatchObject({ id: "Imre Kovacs", core_identity: { occupation: "beekeeper" } });
});

test("values are dragged into order, and an edit can be undone and redone", async () => {
  await addValue("Kindness");
  await addValue(BEES);
  expect(await onDisk()).toMatchObject({ values: ["Kindness", BEES] });
  await expect.poll(() => kith.count("[data-advice=vague]"), PATIENT).toBe(1);
  await kith.session.drag(await kith.reveal(".values li:last-child .grip"), 0, -110);
  await expect.poll(onDisk).toMatchObject({ values: [BEES, "Kindness"] });
  await kith.session.press(Key.CONTROL, "z");
  await expect.poll(onDisk).toMatchObject({ values: ["Kindness", BEES] });
  await kith.click("button", "Redo");
  await kith.click("button", "Remove: Value 2");
  await expect.poll(onDisk).toMatchObject({ values: [BEES] });
});

test("an attribute is added and removed", async () => {
  await kith.click("button", "Add an attribute");
  await kith.paste("attribute-name", "club");
  await kith.fill("attribute-value", "chess");
  await expect.poll(onDisk).toMatchObject({ attributes: { club: "chess" } });
  await kith.click("button", "Remove: Attribute 1");
  await expect.poll(onDisk).not.toHaveProperty("attributes");
});

test("the mood's radar follows the mouse and the keyboard", async () => {
  await kith.reveal(".mood-editor");
  await kith.session.drag(await kith.find("[role=slider]", "Pleasure"), 0, -50);
  await kith.session.evaluate(() => document.querySelector<SVGElement>("[role=slider][aria-label=Anger]")?.focus());
  await kith.session.press(Key.ARROW_UP);
  await expect.poll(onDisk).toMatchObject({ mood: { pleasure: 1, anger: 0.05, trust: 0 } });
});

test("they react to a post, and the reply becomes an example", async () => {
  await kith.fill("post", POST);
  await kith.click("button", "React");
  await expect.poll(() => kith.text(".tried button"), PATIENT).toBe("Keep as an example");
  const reply = await kith.text(".tried-text");
  await kith.click("button", "Keep as an example");
  await expect.poll(onDisk).toMatchObject({ example_replies: [{ post: POST, reply }] });
  await kith.paste("post", "Bees are a nuisance.");
  await expect.poll(() => kith.count(".tried")).toBe(0);
  await kith.paste("post", POST);
  await expect.poll(() => kith.text(".tried button")).toBe("Kept as an example");
});

test("after a restart they are unchanged", async () => {
  const before = await readFile(file(), "utf8");
  await kith.restart();
  await expect.poll(() => kith.value("occupation")).toBe("beekeeper");
  expect(await kith.attribute(".value .growing", "data-text")).toBe(BEES);
  expect(await kith.attribute("[role=slider][aria-label=Pleasure]", "aria-valuenow")).toBe("1");
  await saved();
  expect(await readFile(file(), "utf8")).toBe(before);
});

test("an edit is compared with the person before it, and a contradiction is pointed out", async () => {
  await addValue("Gardens should never be left wild for the bees");
  await expect.poll(() => kith.count("[data-advice=contradiction]"), PATIENT).toBe(1);
  await kith.choose("[name=baseline]", "before the edit");
  await kith.click("button", "React");
  await expect.poll(() => kith.count(".tried[aria-busy=false]"), PATIENT).toBe(2);
  expect((await kith.texts(".tried"))[1]).toContain("Before these edits");
  expect(await kith.text("[data-advice=contradiction]")).toContain("never be left wild");
});

test("the JSON view forgives typing, names a mistake, and stays in step", async () => {
  await kith.click("[role=radio]", "JSON");
  await kith.fill("json", '{"core_identity": {"name": "Imre Kovacs", "age": "old"}}');
  await expect.poll(() => kith.text(".json-view [role=alert]")).toContain("line 1, field core_identity.age");
  await kith.fill("json", "{core_identity: {name: 'Imre Kovacs', Age: '58', hives: 12, occupation: 'beekeeper',}}");
  await expect.poll(onDisk).toMatchObject({ id: "Imre Kovacs", core_identity: { age: 58, hives: 12 }, values: [] });
  await kith.click("[role=radio]", "Form");
  await kith.fill("age", "59");
  await expect.poll(onDisk).toMatchObject({ core_identity: { age: 59, hives: 12 } });
});

test("a change on disk is noticed, and never overwritten unasked", async () => {
  await changeOnDisk("beekeeper", "apiarist");
  await expect.poll(() => kith.value("occupation")).toBe("apiarist");
  expect(await kith.text(".editor footer")).toContain("changed outside Kith");

  // An impossible age keeps the edit from being saved until the file has changed.
  await kith.fill("age", "599");
  await changeOnDisk("apiarist", "vintner");
  await expect.poll(() => kith.text(".editor footer [role=alert]")).toContain("changed on disk");
  await kith.fill("age", "60");
  await expect.poll(() => kith.text(STATE)).toBe("Unsaved");
  expect(await readFile(file(), "utf8")).toContain("vintner");
  await kith.click("button", "Save mine over it");
  await expect.poll(onDisk).toMatchObject({ core_identity: { age: 60, occupation: "apiarist" } });
});

test("the version that was saved over can be restored", async () => {
  await kith.click("button", "Versions");
  await expect.poll(() => kith.text(".versions .part:nth-child(2) ins")).toContain("vintner");
  await kith.click(".versions .part:nth-child(2) button", "Restore");
  await expect.poll(onDisk).toMatchObject({ core_identity: { occupation: "vintner" } });
});

test("a person can be duplicated, taken to the composer, and removed after a question", async () => {
  await kith.click("button", "Duplicate");
  await expect.poll(() => kith.count(".person")).toBe(2);
  await saved();
  await kith.click("button", "Take to a thread");
  await expect.poll(() => kith.texts(".pick[aria-pressed=true] strong")).toEqual(["Imre Kovacs (copy)"]);
  await kith.goTo("people");
  await kith.click(".editor footer button", "Remove");
  await expect.poll(() => kith.text("[role=dialog] h2")).toBe("Remove Imre Kovacs (copy)?");
  await kith.click("[role=dialog] button", "Remove");
  await expect.poll(() => kith.texts(".person strong")).toEqual(["Imre Kovacs"]);
});
