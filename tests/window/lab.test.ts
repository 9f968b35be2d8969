import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { readFile, rm, writeFile } from "node:fs/promises";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { compose, finish, start } from "../support/forum";
import { windowOnFreshLab } from "./support/kith";

const kith = windowOnFreshLab({ filled: true });

test("the command line shares the lab while the window plays a run", async () => {
  await compose(kith, { post: "Tea beats coffee.", people: 2, rounds: 1 });
  await start(kith);
  await expect(kith.commandLine("resume", "r4")).rejects.toThrow("is running already");
  await kith.commandLine("people", "add", "Noor");
  await kith.commandLine("backup", kith.path("meanwhile.zip"));
  await finish(kith);
  expect(await kith.commandLine("export", "r4")).toHaveLength(2);
  await kith.goTo("people");
  await expect.poll(() => kith.text("main")).toContain("Noor");
});

test("a rating that the lab refuses outlasts a restart, can go to a file, and is saved in the end", async () => {
  const tooLong = "no ".repeat(34_000);
  await kith.goTo("rate");
  await kith.fill("rater", "script-one");
  await kith.click("button", "Start rating");
  await kith.paste("note", tooLong);
  await expect.poll(() => kith.text(".desk .notice")).toContain("Not saved in the lab: 1 answer");
  await kith.restart();
  await expect.poll(() => kith.text(".desk .notice")).toContain("Not saved in the lab: 1 answer");
  expect((await kith.value("note")) === tooLong).toBe(true);

  await kith.click("button", "Save answers to a file");
  const rescued = JSON.parse(await kith.saveAs("rescued.json", "rescued")) as { marks: { note: string }[] };
  expect(rescued).toMatchObject({ kith_answers: 1, rater: "script-one", scripted: true, marks: { length: 1 } });
  expect(rescued.marks.some(({ note }) => note === tooLong)).toBe(true);
  await kith.photograph("unsaved at the desk");

  await kith.click("button", "Leave");
  await expect.poll(() => kith.text(".study .notice")).toContain("1 answer by script-one");
  await kith.photograph("unsaved in the study");
  await kith.click("button", "Start rating");
  await kith.paste("note", "");
  await expect.poll(() => kith.count(".desk .notice")).toBe(0);
  await kith.goTo("forum");
});

test("a person is erased with their words, also from the thread that was just played", async () => {
  const derek = JSON.parse(await readFile(kith.path("lab", "people", "derek.json"), "utf8")) as {
    example_replies: [{ reply: string }];
  };
  await kith.goTo("predict");
  await kith.paste("wording-A", derek.example_replies[0].reply);
  await kith.goTo("people");
  await kith.click(".person[data-person=derek]");
  await kith.click(".editor footer button", "Remove");
  await kith.click("[name=erase]");
  await kith.photograph("erasing");
  await kith.click("[role=dialog] button", "Erase");
  await expect.poll(() => kith.text(".toasts")).toMatch(/^Erased, with \d+ turns/);
  await kith.goTo("predict");
  await expect.poll(() => kith.value("wording-A")).toBe("");
  await kith.goTo("forum");
  await expect.poll(() => kith.texts(".message-author")).toContain("[erased]");
});

test("the lab is checked", async () => {
  await kith.click("button", "This lab");
  await kith.click("[role=dialog] button", "Check");
  await expect.poll(() => kith.attribute("[data-part=lab]", "data-health")).toBe("ok");
  expect(await kith.text("[data-part=model]")).toContain("is ready");
});

test("it is backed up, over another file only when the user says so", async () => {
  await writeFile(kith.path("backup.zip"), "the only copy");
  await kith.click("[role=dialog] button", "Back up");
  await kith.fill("path", kith.path("backup"));
  await kith.click("[role=dialog] [type=submit]");
  await expect.poll(() => kith.text("[role=dialog] [role=alert]")).toContain("“backup.zip” is there already");
  expect(await readFile(kith.path("backup.zip"), "utf8")).toBe("the only copy");
  await kith.photograph("replacing a file");
  await kith.click("[role=dialog] button", "Replace");
  await expect.poll(() => kith.text(".toasts")).toContain("backup.zip");
});

test("a lab from a newer Kith says so", async () => {
  await kith.restart(async () => {
    await kith.commandLine("runs");
    const bytes = await readFile(kith.path("lab", "lab.sqlite"));
    await writeFile(kith.path("lab", "lab.sqlite"), bytes.fill(99, 63, 64));
  });
  await expect.poll(() => kith.text("[role=alert]")).toContain("Update Kith; the lab is untouched");
  await kith.click("button", "Restore, or open another");
  await kith.find("[role=dialog] button", "Restore a backup");
});

test("a lab that has lost its database offers to restore a backup, into a window of its own", async () => {
  await kith.restart(() => rm(kith.path("lab", "lab.sqlite")));
  await expect.poll(() => kith.text("[role=alert]")).toContain("has lost its database");
  await kith.photograph("a lost lab");
  await kith.click("button", "Restore a backup");
  await kith.fill("path", kith.path("backup.zip"));
  await kith.fill("folder", kith.path("restored"));
  await kith.click("[role=dialog] [type=submit]");
  await expect.poll(() => existsSync(kith.path("restored", "locks"))).toBe(true);
  expect(existsSync(kith.path("restored", "people", "noor.json"))).toBe(true);
  const windows = () => promisify(execFile)("xdotool", ["search", "--onlyvisible", "--name", "^Kith$"]);
  await expect.poll(async () => (await windows()).stdout.trim().split("\n")).toHaveLength(2);
});
