// Folders, drops and binary files. The other files' tests upload and download single texts.

import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { compose, finish, FINISHED_REPLY, start } from "../support/forum";
import { browserOnFreshLab } from "./support/kith";

const kith = browserOnFreshLab({ filled: true });
const DIALOG = "[role=dialog]";

async function write(files: Record<string, string>): Promise<void> {
  for (const [name, text] of Object.entries(files)) {
    await mkdir(dirname(kith.path(name)), { recursive: true });
    await writeFile(kith.path(name), text);
  }
}

test("a folder is uploaded as knowledge, without its hidden files, and a turn reads it", async () => {
  await write({
    "notes/ghent.txt": "When Ghent closed its centre to cars, shop sales rose by a fifth.",
    "notes/城市/汽车 & co.md": "Oslo banned cars from its centre, and nobody on foot was killed that year.",
    "notes/.private/diary.txt": "I should be banned from driving cars in the city centre.",
  });
  await compose(kith, { post: "Cars should be banned from the city centre.", people: 1, rounds: 1 });
  await kith.click("summary", "Knowledge");
  await kith.upload("folder", kith.path("notes"));
  await expect.poll(() => kith.text(".source-size")).toBe("2 files, 2 passages");
  expect(await kith.text(".source strong")).toBe("notes");
  await kith.photograph("uploaded knowledge");
  await start(kith);
  await finish(kith);
  await kith.click(FINISHED_REPLY);
  await expect.poll(() => kith.text(".inspector .passages")).toMatch(/ghent\.txt|汽车 & co\.md/);
  expect(await kith.text("main")).not.toMatch(/upload:|kith-serve/);
});

test("a scenario runs from the folder that holds the profile it names", async () => {
  const scenario = { post: "Tea beats coffee.", mode: "broadcast", action: "reply", people: ["cast/noor.json"] };
  await write({
    "tea/tea.json": JSON.stringify(scenario),
    "tea/cast/noor.json": JSON.stringify({ core_identity: { name: "Noor" } }),
  });
  await kith.click(".inspector button", "Close");
  await kith.click("button", "New thread");
  await kith.click("button", "Open a scenario");
  await kith.upload("scenario", kith.path("tea", "tea.json"));
  await expect.poll(() => kith.text(`${DIALOG} .notice-error`)).toContain("cast/noor.json");
  await kith.upload("scenario", kith.path("tea"));
  await expect.poll(() => kith.text(".scenario")).toContain("Broadcast · Noor");
  await kith.photograph("an uploaded scenario");
  await kith.click(".scenario button", "Start");
  await expect.poll(() => kith.text(".opening-text")).toBe(scenario.post);
  await finish(kith);
  expect(await kith.texts(`${FINISHED_REPLY} .message-author`)).toEqual(["Noor"]);
});

test("a folder that is dropped on the page is imported, and a drop on the field replaces it", async () => {
  await write({
    "town/north.csv": "name,age\nAda,34\n",
    "town/south.csv": "name,age\nBen,52\n",
    "town/old/all.csv": "name\n",
  });
  await kith.drop("main", kith.path("town"));
  await expect.poll(() => kith.texts(".import-file h3")).toEqual(["north.csv", "south.csv"]);
  expect(await kith.text(`${DIALOG} .notice`)).toBe("town: not read: old");
  await kith.photograph("a dropped folder");
  await kith.drop("[data-takes-drops=path]", kith.path("town", "north.csv"));
  await expect.poll(() => kith.texts(".import-file h3")).toEqual(["north.csv"]);
  await kith.click(`${DIALOG} button`, "Import");
  await expect.poll(() => kith.text(`${DIALOG} h2`)).toBe("Imported 1 person");
  await kith.click(`${DIALOG} button`, "Close");
});

test("several people's cards come down as one ZIP file", async () => {
  await kith.goTo("people");
  await kith.click("button", "Export");
  await kith.click("[name=format] option[value^=card]");
  expect(await kith.value("path")).toBe("people");
  await kith.photograph("a folder to download");
  const archive = await kith.saveAs("人物.zip", "人物");
  expect(archive).toMatch(/^PK/);
  expect(archive).toContain("人物/derek.");
});

test("a person's memories are uploaded", async () => {
  await write({ "memories.jsonl": JSON.stringify({ view: "Boats frighten me." }) });
  await kith.click(".person[data-person=derek]");
  await kith.click(".editor footer button", "Memories");
  await kith.click(`${DIALOG} button`, "Import");
  await kith.chooseFile(kith.path("memories.jsonl"));
  await expect.poll(() => kith.texts(".memory-view")).toContain("Boats frighten me.");
  await kith.click(`${DIALOG} button`, "Close");
});

test("a backup comes down whole, and nothing offers a path on the server", async () => {
  await kith.click("button", "This lab");
  expect(await kith.texts(`${DIALOG} .row > button`)).toEqual(["Back up", "Check", "Sign out"]);
  await kith.photograph("the lab's dialog");
  await kith.click(`${DIALOG} button`, "Back up");
  await kith.saveAs("backup.zip");
  await kith.restart(async () => {
    await rm(kith.path("lab"), { recursive: true });
    await kith.commandLine("restore", kith.path("backup.zip"));
  });
  expect(await readFile(kith.path("lab", "people", "ada.json"), "utf8")).toContain("Ada");

  await kith.goTo("models");
  await kith.click("button", "Add a model");
  expect(await kith.texts(`${DIALOG} [role=radio]`)).toEqual(["Hugging Face id", "Endpoint"]);
});

test("an upload that the server no longer has is asked for again, in Chinese too", async () => {
  await kith.click(`${DIALOG} button`, "Cancel");
  await kith.goTo("forum");
  await kith.click(".rail [role=radio][value=zh]");
  await kith.session.press("n");
  await expect.poll(() => kith.text(".source .notice-error")).toContain("请重新上传");
  await kith.reveal(".source");
});
