import { resolve } from "node:path";
import { Key } from "selenium-webdriver";
import { expect, test } from "vitest";
import { exported } from "../support/export";
import { PATIENT } from "../support/kith";
import { browserOnFreshLab } from "./support/kith";

const kith = browserOnFreshLab({ defaultInference: true });

test("two wordings are predicted for a crowd of voters, and split by group", async () => {
  await kith.goTo("predict");
  await kith.fill("wording-A", "Cars should be banned from our streets.");
  await kith.click("button", "Add a wording");
  await kith.fill("wording-B", "Cars are the best way to get around.");
  await kith.click("[role=radio]", "Real people");
  await kith.upload("path", resolve("tests/votes.csv"));
  await kith.session.press(Key.CONTROL, Key.ENTER);
  await expect.poll(() => kith.text(".headline h3"), PATIENT).toMatch(/\d/);
  await kith.photograph("the answer of a message test");
  await kith.choose("[name=split]", "camp");
  await expect.poll(() => kith.texts("[data-table=splits] tbody th")).toEqual(["Everybody", "A", "B"]);
  await kith.choose("[name=split]", "home");
  await expect.poll(() => kith.texts("[data-table=splits] tbody th")).toEqual(["Everybody", "town", "village"]);
  expect(await kith.text(".sample-replies header")).toContain("Simulated");
  // The even voters are those against cars.
  expect((await kith.texts(".forecast-name")).slice(0, 6).map((name) => Number(name.slice(1)) % 2)).toEqual(
    Array(6).fill(0),
  );
});

test("a person shows their evidence, and writes a reply on request", async () => {
  await kith.click(".forecast");
  await expect.poll(() => kith.text(".side .evidence")).toContain("by what it implies");
  expect(await kith.text(".side .evidence")).not.toMatch(/\d\.\d\d/);
  expect(await kith.text(".side .precedent")).toContain("The city centre should be closed to cars.");
  await kith.click(".side button", "Write their reply");
  await expect.poll(() => kith.text(".predicted-reply .prose"), PATIENT).toMatch(/\w+/);
});

test("a test is renamed, removed and brought back from the toast", async () => {
  await kith.click(".side button", "Close");
  await kith.click("button", "Rename or add a note");
  await kith.fill("record-name", "Cars");
  await kith.click("[role=dialog] [type=submit]");
  await expect.poll(() => kith.texts(".list-item > .clamp")).toEqual(["Cars"]);
  await kith.click("button", "Move to the bin");
  await kith.find(".test-form");
  await kith.click(".toasts button", "Undo");
  await expect.poll(() => kith.text(".message-test h2")).toBe("Cars");
});

test("a backtest sets Kith beside every baseline, with a calibration plot", async () => {
  await kith.click("[role=radio]", "Backtests");
  await kith.click(".list button", "New");
  await kith.choose("[name=by]", "vote");
  await kith.click("[role=dialog] button", "Start");
  await expect.poll(() => kith.count("[data-table=standings] tbody tr"), PATIENT).toBe(8);
  const areas = (await kith.texts("[data-table=standings] tbody td:nth-child(2) strong")).map(Number);
  expect(areas[0]).toBeGreaterThan(0.75);
  expect(areas[1]).toBe(0.5);
  await kith.find(".calibration img");
  expect(await exported(kith, "Report (HTML)", "backtest.html")).toContain("<svg");
  expect(await exported(kith, "Data (CSV)", "backtest.csv")).toMatch(/kith/i);
});
