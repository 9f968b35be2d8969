// From a spreadsheet of respondents to reports, without the command line.

import { writeFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { exported } from "../support/export";
import { PATIENT } from "../support/kith";
import { browserOnFreshLab } from "./support/kith";

const kith = browserOnFreshLab();

const RESPONDENTS = `name,age,occupation,party
Ada,34,nurse,Green
Ben,52,teacher,Green
Cleo,27,student,Green
Dev,45,plumber,Conservative
Eva,61,shopkeeper,Conservative
Finn,58,van driver,Conservative
`;
const WORDINGS = {
  A: "Cars should be banned from the city centre.",
  B: "The city centre should be for people on foot.",
  C: "Children deserve streets without traffic.",
};
const GROUPS = ["Conservative", "Everybody", "Green"];

test("a spreadsheet of respondents becomes a panel", async () => {
  await writeFile(kith.path("respondents.csv"), RESPONDENTS);
  await kith.goTo("people");
  await kith.click("button", "Import");
  await kith.upload("path", kith.path("respondents.csv"));
  await kith.fill("panel", "Town");
  await kith.click("[role=dialog] button", "Import");
  await expect.poll(() => kith.text("[role=dialog] h2")).toBe("Imported 6 people");
  await kith.click("[role=dialog] .button-primary");
  await kith.goTo("predict");
  await expect.poll(() => kith.value("audience-panel")).toBe("Town");
});

test("three wordings are compared by party", async () => {
  for (const [letter, wording] of Object.entries(WORDINGS)) {
    if (letter !== "A") await kith.click("button", "Add a wording");
    await kith.fill(`wording-${letter}`, wording);
  }
  await kith.fill("samples", "0");
  await kith.photograph("the form of a message test");
  await kith.click("button", "Run the test");
  await expect.poll(() => kith.text(".headline .calibration-badge"), PATIENT).toBe("Uncalibrated");
  await kith.choose("[name=split]", "party");
  await expect.poll(async () => (await kith.texts("[data-table=splits] tbody th")).sort()).toEqual(GROUPS);
  expect(await kith.texts("[data-table=differences] thead th")).toEqual(["B − A", "C − A"]);
  expect(await kith.count("[data-table=splits] strong")).toBe(3 * 3);
  await kith.find(".bars img");
});

test("its report has the wordings, the parties and a chart", async () => {
  const report = await exported(kith, "Report (HTML)", "wordings.html");
  for (const part of [...Object.values(WORDINGS), ...GROUPS, "<svg"]) expect(report).toContain(part);
  expect(report).toMatch(/simulated/i);
});

test("a survey's draft outlasts a visit to another screen", async () => {
  await kith.click("[role=radio]", "Surveys");
  await kith.fill("survey-name", "Streets");
  await kith.fill("text-q1", WORDINGS.A);
  await kith.choose("[name=preset-q1]", "agreement-en");
  await kith.click("button", "Add a question");
  await kith.fill("text-q2", "What would you change in your street?");
  await kith.choose("[name=type-q2]", "open");
  await kith.goTo("people");
  await kith.goTo("predict");
  await expect.poll(() => kith.value("options-q1")).toContain("Strongly agree");
});

test("it goes on while the user is elsewhere, and gives shares, quotes and a CSV", async () => {
  await kith.click("button", "Start the survey");
  await kith.find(".survey");
  await kith.goTo("people");
  await kith.goTo("predict");
  await expect.poll(() => kith.attribute(".survey", "data-status"), PATIENT).toBe("finished");
  await expect.poll(() => kith.count("[data-question=q1] [data-table=shares] strong")).toBe(5);
  await expect.poll(() => kith.count("[data-question=q2] .person-quote")).toBeGreaterThan(0);
  await kith.choose("[name=split]", "party");
  await expect.poll(async () => (await kith.texts("[data-table=shares] thead th")).sort()).toEqual(GROUPS);
  const data = await exported(kith, "Data (CSV)", "streets.csv");
  expect(data.split("\n")[0]).toMatch(/probability.*party/);
  // For each person, a row for each option and one for the open answer.
  expect(data.match(/^q1,/gm)).toHaveLength(6 * (5 + 1));
});

test("real answers show the error beside the baselines", async () => {
  const rows = ["Ada", "Ben", "Cleo", "Dev", "Eva"].map((name) => `${name},Agree\n`);
  await writeFile(kith.path("real.csv"), `person,q1\n${rows.join("")}Finn,Disagree\n`);
  await kith.click("button", "Add real answers");
  await kith.upload("path", kith.path("real.csv"));
  await kith.click("[role=dialog] [type=submit]");
  await expect.poll(() => kith.texts("[data-table=errors] tbody th")).toEqual(["q1"]);
  await kith.reveal("[data-table=errors]");
});

test("both are still listed after a restart", async () => {
  await kith.restart();
  await kith.goTo("predict");
  await kith.click("[role=radio]", "Surveys");
  await expect.poll(() => kith.text(".list [data-id=q1]")).toContain("Streets");
  await kith.click("[role=radio]", "Message tests");
  await kith.click(".list [data-id=w1]");
  await expect.poll(() => kith.texts(".headline .prose")).toEqual(Object.values(WORDINGS));
});
