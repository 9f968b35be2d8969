// A rater on a phone, whose connection breaks, beside the owner who watches.

import { readFile } from "node:fs/promises";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { clipped, violations } from "../support/audit";
import { complaints, emulate } from "./support/chromium";
import { browserOnFreshLab } from "./support/kith";
import { tunnelTo, type Tunnel } from "./support/tunnel";
import { Visitor } from "./support/visitor";

const kith = browserOnFreshLab({ filled: true });
const DIALOG = "[role=dialog]";
const ITEMS = 10;
let phone: Visitor;
let tunnel: Tunnel;
let link: string;

beforeAll(async () => {
  tunnel = await tunnelTo(kith.server.port);
  phone = await Visitor.start(kith.path());
  await emulate(phone.session, 360, 740, true);
});
afterAll(async () => {
  tunnel.close();
  await phone.close();
});
afterEach(async ({ task }) => {
  await phone.photograph(`phone ${task.name}`);
  expect([...(await clipped(phone)), ...(await violations(phone)), ...(await complaints(phone.session))]).toEqual([]);
});

async function makeLink(rater: string): Promise<string> {
  await kith.click("button", "Make a link");
  await kith.fill("colleague", rater);
  await kith.fill("address", tunnel.url);
  await kith.photograph("a new link");
  await kith.click(`${DIALOG} [type=submit]`);
  await kith.find("[name=link]");
  const made = (await kith.value("link")) ?? "";
  await kith.photograph("a link that was made");
  await kith.click(`${DIALOG} button`, "Done");
  return made;
}

/** Taps a score that depends on the card for each scale, then Yes, then Next. */
async function rateCard(): Promise<void> {
  const card = await phone.attribute(".desk", "data-card");
  for (const [query, option] of [...Array<number>(3).fill(Number(card) + 1), 1].entries()) {
    await phone.click(`.query:nth-of-type(${query + 1}) .query-option:nth-of-type(${option})`);
  }
  await phone.click(".desk-moves .button-primary");
  await expect.poll(() => phone.attribute(".desk", "data-card")).not.toBe(card);
}

const saveState = () => phone.attribute(".save-state", "data-state");
const ownerSees = async () => (await kith.texts(".rater")).find((row) => row.startsWith("Ana"));

test("a link opens one rater's blind deck on a phone, and nothing else", async () => {
  await kith.goTo("rate");
  await kith.click("button", "Show results");
  await kith.click("[name=scripted]");
  link = await makeLink("Ana");
  expect(await kith.texts(".rater-link strong")).toEqual(["Ana"]);

  await phone.visit(link);
  await expect.poll(() => phone.text(".desk-progress")).toBe(`0 of ${ITEMS} done`);
  expect(await phone.text("body")).not.toMatch(/smollm2|\br[13]\b|another script/);
  const heights = await phone.session.evaluate(() =>
    [...document.querySelectorAll(".query-option, .desk-moves button")].map((button) => button.clientHeight),
  );
  expect(Math.min(...heights)).toBeGreaterThanOrEqual(40);
});

test("each tap is saved at once, and the owner sees the progress and the agreement change", async () => {
  await kith.find("[data-table=agreements]");
  const agreement = await kith.text("[data-table=agreements]");
  await phone.click(".query-option", "3");
  await expect.poll(ownerSees).toContain(`Scripted0 of ${ITEMS} done`);
  for (let card = 0; card < 3; card++) await rateCard();
  await expect.poll(saveState).toBe("saved");
  await expect.poll(ownerSees).toContain(`3 of ${ITEMS} done`);
  await expect.poll(() => kith.text("[data-table=agreements]")).not.toBe(agreement);
});

test("the link resumes in the middle of a card, also after the server's restart", async () => {
  await phone.click(".query-option", "6");
  await expect.poll(saveState).toBe("saved");
  await phone.session.evaluate(() => localStorage.clear());
  await kith.restart();
  await phone.visit(link);
  await expect.poll(() => phone.text(".desk-progress")).toBe(`3 of ${ITEMS} done`);
  expect(await phone.texts(".query-option[aria-pressed=true]")).toEqual(["6"]);
  await phone.reveal(".desk-fields");
});

test("without a connection the rater goes on, and is told that it is not saved", async () => {
  tunnel.cut();
  await rateCard();
  await rateCard();
  await expect.poll(saveState).toBe("notSaved");
  expect(await phone.text(".desk .notice")).toContain("2 answers not sent yet");
  expect(await ownerSees()).toContain(`3 of ${ITEMS} done`);
});

test("those ratings are sent by themselves once it is back", async () => {
  tunnel.mend();
  await expect.poll(ownerSees).toContain(`5 of ${ITEMS} done`);
  await expect.poll(saveState).toBe("saved");
  expect(await phone.count(".desk .notice")).toBe(0);
});

test("a withdrawn link says so, and offers the rating that came too late as a file", async () => {
  await kith.click("button", "Withdraw Ana's link");
  await kith.photograph("withdrawing a link");
  await kith.click(`${DIALOG} button`, "Withdraw");
  await expect.poll(() => kith.count(".rater-link")).toBe(0);
  await phone.click("button", "Skip");
  await expect.poll(() => phone.text(".outcome")).toMatch(/no longer works.*1 answer could not be sent/);
  await phone.photograph("phone withdrawn with an answer");
  await phone.click("button", "Save");
  await expect
    .poll(async () => JSON.parse(await readFile(kith.path("kith-answers-Ana.json"), "utf8")) as unknown)
    .toMatchObject({ rater: "Ana", marks: { length: 6 } });
  await phone.visit(link);
  await expect.poll(() => phone.text(".outcome h2")).toBe("This link no longer works");
  expect(await ownerSees()).toContain(`5 of ${ITEMS} done`);
});

test("a new link sends that rating, and shows the deck in the dark and in Chinese", async () => {
  const features = [{ name: "prefers-color-scheme", value: "dark" }];
  await phone.session.driver.sendDevToolsCommand("Emulation.setEmulatedMedia", { features });
  await phone.visit(await makeLink("Ana"));
  await expect.poll(ownerSees).toContain(`6 of ${ITEMS} done`);
  await phone.click("[role=radio]", "中文");
  await expect.poll(() => phone.text(".desk-progress")).toBe(`已完成 6 / ${ITEMS}`);
  expect(await phone.attribute("html", "data-theme")).toBe("dark");
});

test("the rater is thanked once every rating is saved", async () => {
  for (let card = 6; card < ITEMS; card++) await rateCard();
  await expect.poll(() => phone.text(".desk .placeholder")).toContain("所有答案均已保存");
  await expect.poll(ownerSees).toContain(`${ITEMS} of ${ITEMS} done`);
});

test("a link that was cut short says so", async () => {
  await phone.visit(`${tunnel.url}/rate`);
  await expect.poll(() => phone.text(".outcome h2")).toBe("此链接不完整");
});
