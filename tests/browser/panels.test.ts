import { writeFile } from "node:fs/promises";
import { Key } from "selenium-webdriver";
import { expect, test } from "vitest";
import { PATIENT } from "../support/kith";
import { browserOnFreshLab } from "./support/kith";

const kith = browserOnFreshLab();
const DIALOG = "[role=dialog]";
const RESPONDENTS = `name,age,party,gender
Ada,24,Green,woman
Bea,37,Green,woman
Cal,52,Green,man
Dov,68,Green,man
Eva,29,Green,woman
Fay,41,Green,woman
Gus,58,Liberal,man
Hana,33,Liberal,woman
`;

const shown = () => kith.texts(".person strong");
const figures = (group: string) => kith.texts(`.make-up [data-group=${group}] td`);

async function setTarget(group: string, percent: string): Promise<void> {
  const field = await kith.reveal(`.panel-targets [data-group=${group}] input`);
  await field.click();
  await kith.session.press(Key.CONTROL, "a");
  await field.sendKeys(Key.BACK_SPACE + percent);
}

test("a spreadsheet's columns become attributes, and its name is offered for a panel", async () => {
  await kith.resize(1280, 800);
  await writeFile(kith.path("respondents.csv"), RESPONDENTS);
  await kith.goTo("people");
  await kith.click("button", "Import");
  await kith.upload("path", kith.path("respondents.csv"));
  await expect.poll(() => kith.value("panel")).toBe("respondents");
  expect(await kith.text("[data-column=party] option:checked")).toBe("Attribute");
  expect(await kith.text(".samples")).toContain("party: Green");
});

test("the imported panel shows its make-up", async () => {
  await kith.click(`${DIALOG} button`, "Import");
  await expect.poll(() => kith.text(DIALOG)).toContain("in the panel “respondents”");
  await kith.click("button", "Open the panel");
  await expect.poll(() => figures("Green")).toEqual(["6", "75%"]);
  expect(await kith.text("[data-fact=effective-size]")).toBe("8");
});

test("targets that do not add up are refused in place", async () => {
  await kith.click("button", "Set weights");
  await setTarget("Green", "50");
  await setTarget("Liberal", "70");
  await kith.click(`${DIALOG} button`, "Save");
  await expect.poll(() => kith.text(`${DIALOG} .notice-error`)).toContain("add up to 120%");
});

test("a weighted panel shows its weighted shares and its effective size", async () => {
  await setTarget("Liberal", "50");
  await kith.click(`${DIALOG} button`, "Save");
  await expect.poll(() => figures("Green")).toEqual(["6", "75%", "50%"]);
  expect(await kith.text("[data-fact=effective-size]")).toBe("6");
});

test("a filter counts whom it finds", async () => {
  await kith.click("button", "New panel");
  await kith.fill("panel_name", "Greens");
  await kith.click("button", "Add a condition");
  await kith.choose("[name=by]", "party");
  await kith.choose("[name=group]", "Green");
  await expect.poll(() => kith.text(".panel-matches")).toContain("6 of 8 people");
});

test("the gallery shows the new panel's people, and exports them as a table", async () => {
  await kith.click("button", "Make the panel");
  await expect.poll(shown).toEqual(["Ada", "Bea", "Cal", "Dov", "Eva", "Fay"]);
  await kith.click("button", "Export");
  await kith.choose("[name=format]", "csv");
  const table = await kith.saveAs("greens.csv");
  expect(table).toContain("Fay");
  expect(table).not.toContain("Liberal");
});

test("a panel's name and members are edited", async () => {
  await kith.click(".panel-pane button", "Edit");
  await kith.fill("panel_name", "Core");
  await kith.click(`${DIALOG} .pick[aria-pressed=true]`);
  await kith.click(`${DIALOG} button`, "Save");
  await expect.poll(shown).toEqual(["Bea", "Cal", "Dov", "Eva", "Fay"]);
  expect(await kith.text(".panel-pane h2")).toBe("Core");
});

test("the composer picks a panel's people at once", async () => {
  await kith.goTo("forum");
  await kith.session.press("n");
  await kith.choose("[name=pick_panel]", "Core");
  await expect.poll(() => kith.texts(".pick[aria-pressed=true] strong")).toEqual(["Bea", "Cal", "Dov", "Eva", "Fay"]);
});

test("a crowd becomes a panel, whose people stay when it is removed", async () => {
  await kith.goTo("people");
  await kith.click(".gallery header button", "Crowd");
  await kith.fill("size", "20");
  await kith.fill("panel", "Town");
  await kith.click("button", "Add 20 people");
  await expect.poll(() => kith.text("[data-panel=Town]"), PATIENT).toBe("Town20");
  await kith.click("[data-panel=Town]");
  await expect.poll(() => kith.text(".gallery header .hint")).toBe("20 / 28");
  await kith.photograph("a crowd's panel");
  await kith.click("button", "Remove the panel");
  await kith.click(`${DIALOG} button`, "Remove");
  await expect.poll(() => kith.count("[data-panel=Town]")).toBe(0);
  expect(await kith.text(".gallery header .hint")).toBe("28");
});

test("in Chinese, a refusal is in Chinese too", async () => {
  await kith.click(".rail [role=radio][value=dark]");
  await kith.click(".rail [role=radio][value=zh]");
  await kith.click("[data-panel=respondents]");
  await expect.poll(() => figures("Green")).toEqual(["6", "75%", "50%"]);
  await kith.photograph("a panel in Chinese");
  await kith.click("button", "设置权重");
  await setTarget("Liberal", "70");
  await kith.click(`${DIALOG} button`, "保存");
  await expect.poll(() => kith.text(`${DIALOG} .notice-error`)).toContain("目标占比合计为 120%");
});
