// Both raters here are scripts, and Kith must say so.

import { writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { Key } from "selenium-webdriver";
import { expect, test } from "vitest";
import { PATIENT } from "../support/kith";
import type { Page } from "../support/page";
import { Visitor } from "./support/visitor";
import { browserOnFreshLab } from "./support/kith";

const kith = browserOnFreshLab();
const DIALOG = "[role=dialog]";
const ITEMS = 12;
const POST = "Ban cars from the centre.";
/** Each reply's condition: 0 or 1. */
const conditions = new Map<string, number>();
const orders: string[][] = [];
/** The pages that have shown a card with a comment under the opening post. */
const showsThreads = new Set<Page>();

/** Gives the first condition 9, 8, 7 and yes, and the second 3, 8, `naturalness` and no. */
async function rateOn(page: Page, naturalness: string, count: number): Promise<string[]> {
  const seen: string[] = [];
  while (seen.length < count) {
    const [card, reply] = [await page.attribute(".desk", "data-card"), await page.text(".desk-reply p")];
    seen.push(reply);
    const thread = await page.text(".desk-thread");
    expect(thread || (await page.text(".desk-post"))).toBe(POST);
    expect(await page.text(".query")).toContain(thread ? "Does it answer the comment?" : "Does it answer the post?");
    if (thread && !showsThreads.has(page)) await page.photograph(`a card with its thread ${String(showsThreads.size)}`);
    if (thread) showsThreads.add(page);
    for (const key of conditions.get(reply) === 0 ? "987y" : `38${naturalness}n`) await page.session.press(key);
    await page.session.press(Key.ENTER);
    await expect.poll(() => page.attribute(".desk", "data-card")).not.toBe(card);
  }
  return seen;
}

test("a study is drawn from two threads", async () => {
  const people = ["ines", "derek"].map((id) => resolve("profiles/people", `${id}.json`));
  const thread = { people, posts: [POST], action: "reply", agent: "plain", memory: "clean" };
  for (const [index, name] of ["hidden-first", "hidden-second"].entries()) {
    await writeFile(kith.path("scenario.json"), JSON.stringify({ ...thread, name, seed: index }));
    const turns = await kith.commandLine<{ reply: string }>("scenario", kith.path("scenario.json"));
    for (const { reply } of turns) conditions.set(reply, index);
  }
  expect(conditions.size).toBe(ITEMS);
  await kith.session.driver.navigate().refresh();
  await kith.goTo("rate");
  await kith.click("button", "New study");
  await kith.click("[name=r1]");
  await kith.click("[name=r2]");
  await kith.click("button", "Draw the items");
  await expect.poll(() => kith.text(".study h3")).toContain(`${ITEMS} items`);
});

test("the first rater skips, undoes and rewrites by keyboard", async () => {
  await kith.fill("rater", "script-one");
  await kith.session.press(Key.ENTER);
  await kith.find(".desk");
  await kith.session.press("s");
  await expect.poll(() => kith.text(".desk-progress")).toBe("1 of 12 done");
  for (const key of ["u", "r", "N", "o", Key.ENTER]) await kith.session.press(key);
  orders.push(await rateOn(kith, "2", 5));
  await kith.session.press("4");
  expect(await kith.text(".desk-progress")).toBe("5 of 12 done");
  expect(await kith.text("body")).not.toMatch(/hidden-|smollm2/);
});

test("every key outlasts a restart", async () => {
  await kith.restart();
  await expect.poll(() => kith.texts(".query-option[aria-pressed=true]")).toEqual(["4"]);
  await kith.session.press(Key.ARROW_UP);
  orders[0]?.push(...(await rateOn(kith, "2", ITEMS - 5)));
  await kith.click("button", "See the results");
  await expect.poll(() => kith.text(".rater")).toContain("Scripted12 of 12 done");
});

test("the judge scores the study", async () => {
  await kith.click("button", "Have the judge score them");
  await kith.click(`${DIALOG} button`, "Judge");
  await expect.poll(() => kith.text("[data-table=agreements]"), PATIENT).toContain("Judged by smollm2-135m");
});

test("the second rater's page holds no condition, score or answer, and works offline", async () => {
  await kith.click("button", "Page for a colleague");
  await kith.fill("colleague", "script-two");
  const html = await kith.saveAs("page.html", "page");
  expect(html).not.toMatch(/hidden-(first|second)|smollm2|script-one/);

  const browser = await Visitor.start(kith.path("colleague"));
  try {
    await browser.visit(pathToFileURL(kith.path("page.html")).href);
    const deck = JSON.parse(await browser.text("#deck")) as { cards: Record<string, unknown>[] };
    expect(Object.keys(deck)).toEqual(["study", "rater", "task", "queries", "cards"]);
    const unrated = { choices: [null, null, null, null], skipped: false, note: "", rewrite: "", saved: 0 };
    for (const card of deck.cards) {
      expect([Object.keys(card), card.rating]).toEqual([["people", "thread", "post", "replies", "rating"], unrated]);
    }
    await browser.find(".desk");
    const first = await rateOn(browser, "7", 3);
    await browser.session.driver.navigate().refresh();
    await expect.poll(() => browser.text(".desk-progress")).toBe("3 of 12 done");
    await browser.photograph("offline");
    await browser.session.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new Error("over quota");
      };
    });
    orders.push([...first, ...(await rateOn(browser, "7", ITEMS - 3))]);
    expect(await browser.text(".notice")).toContain("does not keep your answers");
    const mayClose = () => window.dispatchEvent(new Event("beforeunload", { cancelable: true }));
    expect(await browser.session.evaluate(mayClose)).toBe(false);
    await browser.photograph("offline without storage");
    const saved = await fetch((await browser.attribute("a[download]", "href")) ?? "");
    await writeFile(kith.path("answers.json"), await saved.text());
  } finally {
    await browser.close();
  }
  expect(orders[0]?.toSorted()).toEqual(orders[1]?.toSorted());
  expect(showsThreads.size).toBe(2);
  expect(orders[0]).not.toEqual(orders[1]);
});

test("their answers come back once, and count as no person's", async () => {
  for (const outcome of ["12 new, 0 known", "0 new, 12 known"]) {
    await kith.click("button", "Import answers");
    await kith.upload("path", kith.path("answers.json"));
    await kith.click(`${DIALOG} button`, "Import");
    await expect.poll(() => kith.text("body")).toContain(outcome);
  }
  await expect.poll(() => kith.texts(".rater .chip")).toEqual(["Scripted", "Scripted"]);
  expect(new Set(await kith.texts(".figure"))).toEqual(new Set(["Too little data (n = 0)"]));
});

test("the scripted raters' figures are those of their keys", async () => {
  await kith.click("[name=scripted]");
  await expect.poll(() => kith.text(".study .notice")).toContain("scripted raters, not from people");
  const values = await kith.texts("[data-table=outcomes] .figure strong");
  expect(values).toEqual(["100%", "9.00", "8.00", "7.00", "0%", "3.00", "8.00", "4.50"]);
  // On naturalness they differ on half of the items, and on relevance there is nothing to agree about.
  const alphas = await kith.texts("[data-table=agreements] tbody td:nth-child(2)");
  expect(alphas.map((text) => text.split(" [")[0])).toEqual(["1.00", "Too little data (n = 12)", "−0.28", "1.00"]);
  expect(await kith.text("[data-table=agreements] tbody tr:first-child td:last-child")).toMatch(/^−?[01]\.\d\d \[/);
  expect(await kith.text("[data-table=raters]")).toContain("1 rewritten reply");
  await kith.reveal("[data-table=raters]");
});

test("an ideal reaction is typed", async () => {
  await kith.goTo("evaluate");
  await kith.click("button", "Reference texts");
  await kith.choose("[name=person]", "derek");
  await kith.fill("post", POST);
  await kith.fill("text", "My van is my living.");
  await kith.click(`${DIALOG} button`, "Add");
  await expect.poll(() => kith.text(".references .chip")).toBe("Typed");
});

test("an evaluation compares the threads, and a figure opens its replies", async () => {
  await kith.session.press(Key.ESCAPE);
  await kith.click("button", "New evaluation");
  await kith.click("[name=r1]");
  await kith.click("[name=r2]");
  await kith.click(`${DIALOG} button`, "Evaluate");
  await expect
    .poll(() => kith.text("[data-metric=consistency] td:last-child"), PATIENT)
    .toMatch(/control .*difference /);
  expect(await kith.text(".evaluation .notice")).toMatch(/The judge (tells people apart|is unreliable here)/);
  await kith.click("[data-metric=consistency] td:last-child button");
  await expect.poll(() => kith.count(".side .reasons")).toBe(6);
  expect((await kith.texts(".side .assessed > .prose")).map((reply) => conditions.get(reply))).toEqual(
    Array(6).fill(1),
  );
  await expect.poll(() => kith.attribute(".chart img", "alt")).toBe("Consistency");
  await kith.reveal(".report > p");
});

test("the report is exported, and the diagnosis names six lapses", async () => {
  await kith.click(".side button", "Close");
  await kith.click("button", "Export");
  expect(await kith.saveAs("report.html")).toContain("r2 hidden-second");
  await kith.click("[role=radio]", "Diagnosis");
  await expect.poll(() => kith.count(".lapse")).toBe(6);
});

test("a remedy is rerun in the forum", async () => {
  await kith.click(".lapse button", "Rerun with the remedy");
  await kith.click(`${DIALOG} button`, "Rerun");
  await expect.poll(() => kith.attribute(".run", "data-run")).toBe("r3");
});
