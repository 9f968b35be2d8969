import { readFile, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { windowOnFreshLab } from "./support/kith";
import { Key } from "./support/webdriver";

const kith = windowOnFreshLab();
const STATE = ".editor footer .hint";

async function openFile(): Promise<string> {
  return resolve(kith.path("lab"), (await kith.attribute(STATE, "title")) ?? "");
}

async function save(): Promise<void> {
  await kith.session.press(Key.control, "s");
  await expect.poll(() => kith.text(STATE)).toBe("All changes saved");
}

test("a new person needs a name", async () => {
  await kith.goTo("people");
  await kith.click("button", "New person");
  await kith.click("button", "Save");
  await expect.poll(() => kith.text(".editor [role=alert]")).toBe("A person needs a name.");
  await kith.fill("name", "Imre Kovacs");
  await save();
  expect(await kith.texts(".person strong")).toEqual(["Imre Kovacs"]);
});

test("an unsaved edit outlasts a visit to another screen", async () => {
  await kith.fill("occupation", "beekeeper");
  await kith.goTo("models");
  await kith.goTo("people");
  await expect.poll(() => kith.value("occupation")).toBe("beekeeper");
  expect(await kith.text(STATE)).toBe("Unsaved");
});

test("a saved edit outlasts a restart", async () => {
  await kith.click("button", "Add a value");
  await kith.session.sendKeys(await kith.find(".value textarea"), "Bees before lawns");
  await save();
  await kith.restart();
  await kith.goTo("people");
  await kith.click(".person");
  await expect.poll(() => kith.value("occupation")).toBe("beekeeper");
  expect(await kith.attribute(".value .growing", "data-text")).toBe("Bees before lawns");
  expect(await kith.text(STATE)).toBe("All changes saved");
});

test("a change on disk is reported, and the edit survives it", async () => {
  const file = await openFile();
  await kith.fill("region", "Szeged");
  await writeFile(file, (await readFile(file, "utf8")).replace("beekeeper", "apiarist"));
  await kith.click("button", "Save");
  await expect.poll(() => kith.text(".editor [role=alert]")).toContain("changed on disk");
  expect(await kith.value("region")).toBe("Szeged");
  expect(await readFile(file, "utf8")).toContain("apiarist");

  await kith.click("button", "Save mine over it");
  await expect.poll(() => readFile(file, "utf8")).toContain("Szeged");
  await expect.poll(() => kith.text(STATE)).toBe("All changes saved");
});

test("a field that Kith does not know survives an edit", async () => {
  const file = await openFile();
  await writeFile(file, (await readFile(file, "utf8")).replace('"region"', '"hives": 12, "region"'));
  await kith.session.reload();
  await kith.fill("age", "58");
  await save();
  expect(await readFile(file, "utf8")).toMatch(/"age":\s*58[^]*"hives":\s*12/);
});

test("a person can be taken to the composer", async () => {
  await kith.click("button", "Take to a thread");
  await expect.poll(() => kith.texts(".pick[aria-pressed=true] strong")).toEqual(["Imre Kovacs"]);
});

test("removing a person asks first", async () => {
  await kith.goTo("people");
  await kith.click(".editor header button", "Remove");
  await expect.poll(() => kith.text("[role=dialog] h2")).toBe("Remove Imre Kovacs?");
  await kith.click("[role=dialog] button", "Remove");
  await expect.poll(() => kith.text("main")).toContain("Nobody here yet");
});
