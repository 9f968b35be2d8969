import { Key } from "selenium-webdriver";
import { expect, test } from "vitest";
import { exported } from "../support/export";
import { compose, finish, FINISHED_REPLY, start, status } from "../support/forum";
import { PATIENT } from "../support/kith";
import { browserOnFreshLab } from "./support/kith";

const POST = "Cars should be banned from the city centre.";
const kith = browserOnFreshLab();

async function turnsShown(count: number) {
  await expect.poll(() => kith.count(FINISHED_REPLY), PATIENT).toBe(count);
  await expect.poll(() => status(kith), PATIENT).not.toBe("running");
}

test("a debate is paused, stepped and scored", async () => {
  await kith.click("button", "Write my own post");
  await kith.click("button", "Add example people");
  await compose(kith, { post: POST, people: 0, rounds: 2 });
  await kith.click("[role=radio]", "Debate");
  await kith.click(".pick[data-person=ines]");
  await kith.click(".pick[data-person=derek]");
  await start(kith);
  await kith.click("button", "Pause");
  await expect.poll(() => status(kith)).toBe("paused");
  const done = await kith.count(FINISHED_REPLY);
  await kith.click("button", "Play one turn");
  await turnsShown(done + 1);
  expect(await status(kith)).toBe("paused");

  await kith.click("button", "Resume");
  await turnsShown(4);
  expect((await kith.texts(".verdict")).filter((text) => /^In character [\d.]+\/10$/.test(text))).toHaveLength(4);
});

test("the charts grow as news comes in", async () => {
  const dots = async () =>
    decodeURIComponent((await kith.attribute("[data-measure=anger] img", "src")) ?? "").split("<circle").length - 1;
  await kith.click("button", "Charts");
  await expect.poll(dots).toBe(4);
  await kith.click("[role=radio]", "Break news");
  await kith.fill("say", "Shop sales fell by half after the ban.");
  await kith.session.press(Key.ENTER);
  await turnsShown(6);
  expect(await kith.count("[data-thread=p2] .message")).toBe(2);
  await expect.poll(dots).toBe(6);
  const drawn = await kith.session.evaluate(() =>
    [...document.querySelectorAll<HTMLImageElement>(".chart img")].map((image) => image.naturalWidth > 200),
  );
  expect(drawn).toEqual([true, true, true]);
});

test("a reply of the user's hangs under the one that it answers, and is answered", async () => {
  await kith.click("[data-turn=t2]");
  await kith.click(".inspector button", "Reply");
  await kith.fill("say", "You could take the bus.");
  await kith.click("button", "Post");
  await turnsShown(8);
  expect(await kith.count("[data-parent=t2] [data-post=p3]")).toBe(1);
  expect(await kith.texts("[data-parent=p3] .message-author")).toContain("Derek");
  for (const chip of await kith.texts("[data-parent=p3] .reply-stance")) expect(chip).toMatch(/ (with|toward) you$/);
  expect(await kith.count(".opening")).toBe(2);
  await kith.click("[data-parent=p3] .message");
  await expect.poll(() => kith.text(".inspector .facts")).toMatch(/Agrees with you.*Agrees with the post/);
  expect(await kith.text(".inspector .persuasion")).toMatch(/Moved them.*points, from \d+% to \d+%/);
  await kith.photograph("an answer to the user");
  await kith.click("button", "Charts");
  await expect.poll(() => kith.count("[name=chart-post] option")).toBe(2);
  await kith.click("[data-turn=t2]");
});

test("an interview gets an answer and adds no turn", async () => {
  await kith.click(".inspector button", "Interview");
  expect(await kith.value("interviewee")).toBe("derek");
  await kith.fill("question", "Why do you need your van?");
  await kith.session.press(Key.ENTER);
  await expect.poll(() => kith.text(".exchange[aria-busy=false] .exchange-answer"), PATIENT).toMatch(/\w{2}/);
  expect(await kith.text(".run-header")).toContain("8 of 8 turns");
});

test("memories are searched, pinned, edited and deleted, though not in a thread that has begun", async () => {
  await kith.click("[data-turn=t2]");
  await kith.click("button", "All memories");
  await expect.poll(() => kith.count(".memory")).toBe(4);
  const inThread = await kith.texts(".memory-view");
  expect(await kith.count(".memory button")).toBe(0);
  await kith.photograph("the memories of a thread");
  await kith.click("[role=radio]", "For new threads");
  await kith.click(".memory:last-child button", "Edit");
  await kith.fill("view", "My van is called Doris.");
  await kith.click("[role=dialog] [type=submit]");
  await kith.fill("search", "doris");
  await expect.poll(() => kith.texts(".memory-view")).toEqual(["My van is called Doris."]);
  await kith.click(".memory button", "Pin");
  await kith.find(".memory[data-pinned=true]");
  await kith.fill("search", "");
  await expect.poll(() => kith.count(".memory")).toBe(4);
  await kith.click(".memory:last-child button", "Delete");
  await kith.click("button", "Delete for good");
  await expect.poll(() => kith.count(".memory")).toBe(3);
  expect((await kith.texts(".memory-view"))[0]).toBe("My van is called Doris.");
  await kith.photograph("memories for new threads");
  await kith.click("[role=radio]", "In this thread");
  await expect.poll(() => kith.texts(".memory-view")).toEqual(inThread);
});

test("a fork without a change is refused", async () => {
  await kith.click("[role=dialog] button", "Close");
  await kith.click("[data-turn=t8]");
  await kith.click("button", "Fork here");
  await kith.click("[role=dialog] [type=submit]");
  await expect.poll(() => kith.text("[role=dialog] [role=alert]")).toContain("leaves everything as it was");
});

test("a fork stands beside its original, with its difference against noise", async () => {
  await kith.click("[role=dialog] [role=radio]", "Mood");
  await kith.click("[role=dialog] .slider:first-child input");
  await kith.session.press(Key.END);
  await kith.click("[name=controls] option", "2");
  await kith.click("[role=dialog] [type=submit]");
  await expect.poll(() => kith.attribute(".run", "data-run")).toBe("r2");
  await finish(kith);
  await expect.poll(() => kith.text(".contrasts"), PATIENT).toContain("from the original and 2 reruns");
  expect(await kith.count(".pair-cell .message")).toBe(2);
  expect(await kith.text(".contrasts [data-person=derek] td:nth-of-type(4)")).toMatch(/^\+0\.[5-9]\d ±|^\+1\./);
  expect(await kith.text(".contrasts tbody")).not.toContain("Everyone");
  expect(await kith.count(".list-item")).toBe(2);
});

test("a post's claim is corrected in a branch", async () => {
  await kith.click(".branch-bar .link");
  await expect.poll(() => kith.text("[data-post=p1] .claim")).toContain("for or against the post as it stands");
  await kith.click("[data-post=p1] .claim button");
  await kith.fill("claim", "Only vans should enter the city centre.");
  await kith.photograph("correcting a claim");
  await kith.click("[role=dialog] [type=submit]");
  await expect.poll(() => kith.text(".branch-bar")).toContain("Only vans should enter the city centre.");
  await kith.click(".branch-bar [role=radio]", "Thread");
  await expect.poll(() => kith.text("[data-post=p1] .claim"), PATIENT).toContain("Only vans should enter");
  await kith.photograph("a corrected claim");
});

test("an interview is still there after a restart, until it is deleted", async () => {
  await kith.restart();
  await kith.find(".run");
  if ((await kith.count(".side")) > 0) await kith.click(".side button", "Close");
  await kith.click(".list [data-id=r1]");
  await kith.click("[data-run=r1] .run-header button", "Interview");
  await kith.choose("[name=interviewee]", "derek");
  await expect.poll(() => kith.texts(".exchange-question")).toEqual(["Why do you need your van?"]);
  await kith.photograph("a kept interview");
  await kith.click("button", "Delete this interview");
  await kith.click("[role=dialog] button", "Delete");
  await expect.poll(() => kith.count(".exchange")).toBe(0);
  await kith.click(".side button", "Close");
});

test("a thread is renamed, annotated and found by its note", async () => {
  await kith.click("button", "Rename or add a note");
  await kith.fill("record-name", "The van debate");
  await kith.fill("record-note", "Show this to Wilhelmina.");
  await kith.click("[role=dialog] [type=submit]");
  await expect.poll(() => kith.text(".run .record-note")).toBe("Show this to Wilhelmina.");
  await kith.fill("find-threads", "wilhelmina");
  await expect.poll(() => kith.texts(".list-item > .clamp")).toEqual(["The van debate"]);
});

test("it exports as a report, data, a transcript and JSON Lines", async () => {
  expect(await exported(kith, "Report (HTML)", "thread.html")).toContain("The van debate");
  expect(await exported(kith, "Data (CSV)", "thread.csv")).toContain("Derek");
  expect(await exported(kith, "Transcript (Markdown)", "thread.md")).toContain("You could take the bus.");
  expect((await exported(kith, "Data (JSON Lines)", "thread.jsonl")).trim().split("\n")).toHaveLength(8);
});

test("it goes to the bin, and comes back from there", async () => {
  await kith.fill("find-threads", "");
  await kith.click("button", "Move to the bin");
  await expect.poll(() => kith.count(".list [data-id=r1]")).toBe(0);
  await kith.click(".list button", "Bin");
  await expect.poll(() => kith.text(".bin")).toContain("The van debate");
  await kith.photograph("the bin of threads");
  await kith.click("button", "Restore r1");
  await expect.poll(() => kith.text("[role=dialog]")).toContain("The bin is empty.");
  await kith.click("[role=dialog] button", "Close");
  await kith.find(".list [data-id=r1]");
});
