import { readFile, writeFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { PATIENT } from "../support/kith";
import { browserOnFreshLab } from "./support/kith";

const kith = browserOnFreshLab();
const DIALOG = "[role=dialog]";
const HISTORY = `Forum export;;;
Who;Words;Room;Date
ann;I think the old bridge should be for bikes only.;the one by the front door;03/05/2026
ann;Landlords should not raise the rent every year.;the one by the front door;04/05/2026
ann;;the one at the back;04/05/2026
bo;<b>Cars</b> keep small towns alive.;the one at the back;05/06/2026
`;

test("an import shows what it cannot read, and takes the user's mapping", async () => {
  await writeFile(kith.path("forum.csv"), HISTORY);
  await kith.goTo("people");
  await kith.click("button", "Import");
  await kith.upload("path", kith.path("forum.csv"));
  await expect.poll(() => kith.text(`${DIALOG} .notice-error`)).toContain("no column is known to hold the texts");
  await kith.choose("[data-column=Who]", "author");
  await kith.choose("[data-column=Words]", "text");
  await expect.poll(() => kith.text(`${DIALOG} .notice-error`)).toContain("could have its day or its month first");
  await kith.choose("[name=dates]", "day_first");
  await expect.poll(() => kith.text(".samples")).toContain("May 3, 2026");
  const remarks = await kith.text(`${DIALOG} .notice-warning`);
  expect(remarks).toContain("Not imported: Room");
  expect(remarks).toContain("1 row, from line 5: left out for having no text");
});

test("a draft of an author links each value to its text, and is saved as reviewed", async () => {
  await kith.click(`${DIALOG} button`, "Import");
  await expect.poll(() => kith.text(`${DIALOG} h2`)).toBe("Imported 3 texts");
  await kith.click("button", "Draw profiles");
  await kith.click(".sitter");
  await expect
    .poll(() => kith.texts(".portrait .source .quote"), PATIENT)
    .toContain("I think the old bridge should be for bikes only.");
  await kith.click(".portrait [aria-label=Values] label", "Landlords");
  await kith.click(".portrait summary");
});

test("the saved draft opens in the editor", async () => {
  await kith.click("button", "Save and edit");
  await expect
    .poll(() => kith.attribute(".value .growing", "data-text"))
    .toBe("The old bridge should be for bikes only");
  expect(await kith.count(".value")).toBe(1);
});

test("answers to the questionnaire become a person", async () => {
  await kith.click(".editor header button", "Close");
  await kith.click("button", "Questionnaire");
  await kith.fill("respondent", "Nia");
  await kith.click("[role=radio]", "Strongly agree");
  await kith.click("[role=radio]", "Hit back");
  await kith.click("button", "Make the person");
  await expect.poll(() => kith.attribute(".value .growing", "data-text")).toContain("The rich should pay");
  expect(await kith.value("conflict_principle")).toContain("Hits back");
  await expect.poll(() => readFile(kith.path("lab", "people", "nia.json"), "utf8")).toContain("confrontational");
});

test("a crowd's map follows its recipe", async () => {
  await kith.click(".editor header button", "Close");
  await kith.click("button", "Crowd");
  await kith.fill("size", "1000");
  await expect.poll(() => kith.text(".variety .figures")).toContain("of 1000");
  expect(await kith.text("[aria-label=Regions]")).toContain("a big city250");
});

test("a thousand people scroll with few in the page, and can be searched", async () => {
  await kith.click("button", "Add 1,000 people");
  await expect.poll(() => kith.text(".gallery header .hint"), PATIENT).toBe("1002");
  // The dialog stays until their panel is made.
  await expect.poll(() => kith.count("[name=size]"), PATIENT).toBe(0);
  await expect.poll(() => kith.text(".gallery"), PATIENT).not.toContain("There are none yet");
  await kith.session.evaluate(() => document.querySelector(".gallery-cards")?.scrollTo(0, 1e6));
  await expect.poll(() => kith.text(".gallery-cards")).toContain("Zoe Weber");
  expect(await kith.count(".person")).toBeLessThan(120);
  await kith.fill("search", "crowd1 countryside");
  await expect.poll(() => kith.text(".gallery header .hint")).toBe("250 / 1002");
});

test("those shown are exported", async () => {
  await kith.click("button", "Export");
  await kith.choose("[name=format]", "oasis");
  expect(JSON.parse(await kith.saveAs("oasis.json"))).toHaveLength(250);
});

test("imported posts are in the composer's pool, as text and with their author", async () => {
  await kith.goTo("forum");
  await kith.session.press("n");
  await kith.click("button", "Take one from the pool");
  await kith.choose("[name=collection]", "forum");
  await kith.click(".pool button", "<b>Cars</b>");
  await expect.poll(() => kith.value("post")).toBe("<b>Cars</b> keep small towns alive.");
  const kept = () => kith.call("window_state", { name: "composer" });
  await expect.poll(kept).toContain('"writtenBy":{"collection":"forum"');
});

test("votes in words that Kith does not know are imported once they have a meaning", async () => {
  const rows = ["ann,1,Ban cars.,Yes", "bo,1,Ban cars.,over my dead body", "cy,1,Ban cars.,whatever floats"];
  await writeFile(kith.path("poll.csv"), ["person,post_id,post,stance", ...rows].join("\n"));
  await kith.goTo("people");
  await kith.click("button", "Import");
  await kith.upload("path", kith.path("poll.csv"));
  await expect.poll(() => kith.texts(".vote-words option:checked")).toEqual(["Agree", "Choose…", "Choose…"]);
  expect(await kith.count(`${DIALOG} .button-primary:disabled`)).toBe(1);
  await kith.photograph("unknown votes");
  await kith.choose("[data-word^=over]", "disagree");
  await kith.choose("[data-word^=whatever]", "neutral");
  await kith.click(`${DIALOG} button`, "Import");
  await expect.poll(() => kith.text(`${DIALOG} h2`)).toBe("Imported 1 text · 3 votes");
});
