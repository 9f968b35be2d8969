import { readFile, writeFile } from "node:fs/promises";
import { Key } from "selenium-webdriver";
import { expect, test } from "vitest";
import { PATIENT } from "../support/kith";
import { browserOnFreshLab } from "./support/kith";

const kith = browserOnFreshLab();

test("a data set is filled from a file, and reviewed with keys", async () => {
  const lines = (await readFile("tests/voice.jsonl", "utf8")).split("\n").slice(0, 11);
  const items = lines.map((line) => ({ ...(JSON.parse(line) as { profile: object }), stance: "neutral" }));
  await writeFile(kith.path("voice.jsonl"), items.map((item) => JSON.stringify(item)).join("\n"));
  await writeFile(kith.path("mara.json"), JSON.stringify(items[0]?.profile));
  await kith.commandLine("import", kith.path("mara.json"));
  await kith.goTo("train");
  await kith.click("button", "New data set");
  await kith.fill("name", "skipper");
  await kith.choose("[name=source]", "file");
  await kith.upload("path", kith.path("voice.jsonl"));
  await kith.click("[role=dialog] button", "Add items");
  await expect.poll(() => kith.count(".item")).toBe(11);
  await kith.session.press("d");
  await expect.poll(() => kith.count(".item")).toBe(10);
  await kith.session.press("e");
  await kith.fill("reply", "Arr, matey, no fridge needs a brain, says I!");
  await kith.session.press(Key.CONTROL, Key.ENTER);
  await expect.poll(() => kith.texts(".dataset [role=radio]")).toEqual(["Waiting 9", "Kept 1", "Dropped 1"]);
  expect(await kith.text(".item-origin")).toContain("voice.jsonl");
});

test("a training is estimated first", async () => {
  await kith.click(".dataset button", "Train");
  await kith.click("[role=dialog] summary");
  await kith.fill("epochs", "4");
  await kith.click("[role=dialog] button", "Estimate");
  await expect.poll(() => kith.text(".estimate"), PATIENT).toMatch(/^About \d+ (s|min) and [\d.]+ GB of memory/);
});

test("it draws its loss as it goes, and is cancelled and resumed", async () => {
  await kith.click("[role=dialog] button", "Start training");
  await expect.poll(() => kith.text(".training-figures"), PATIENT).toMatch(/Step [1-3] of 8/);
  await kith.find(".loss img");
  await kith.click(".training button", "Cancel");
  await kith.click(".training button", "Resume");
  await expect.poll(() => kith.attribute(".training", "data-status"), PATIENT).toBe("finished");
  expect(await kith.texts(".samples dt")).toEqual(["Held-out reply", "Step 8", "Step 4", "Before training"]);
});

test("the adapter is assigned, and compared with its base in one click", async () => {
  await kith.click("button", "Assign to people");
  await kith.find(".pick[aria-pressed=true]");
  await kith.click("[role=dialog] button", "Save");
  await expect.poll(() => kith.text(".adapter-facts")).toContain("Used by Mara.");
  await kith.click("button", "Compare");
  await expect.poll(() => kith.text(".verdict"), PATIENT).toContain("Too few replies are held out");
  await kith.click("summary", "Show the replies");
  await expect.poll(() => kith.count(".compared dd")).toBe(8);
});

test("its replies open as a blind study", async () => {
  await kith.click("button", "Rate them blind");
  await expect.poll(() => kith.attribute("nav [aria-current]", "data-screen")).toBe("rate");
  await kith.find(".list-item", "skipper");
});
