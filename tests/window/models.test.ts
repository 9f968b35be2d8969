import { expect, test } from "vitest";
import { MODEL, PATIENT, windowOnFreshLab } from "./support/kith";

const kith = windowOnFreshLab();

test("the catalogue shows the device, the actor and each model's facts", async () => {
  await kith.goTo("models");
  await expect.poll(() => kith.value("actor")).toBe(MODEL);
  expect(await kith.text(".overview")).toMatch(/CPU|GPU/);
  expect(await kith.text(`[data-model="${MODEL}"]`)).toMatch(/Actor.*\d MB.*English.*apache/i);
  expect(await kith.text(".catalogue")).toContain("Chinese");
});

test("the judge can be chosen, and stays chosen", async () => {
  await kith.choose("[name=judge]", MODEL);
  await expect.poll(() => kith.text(`[data-model="${MODEL}"]`)).toContain("Judge");
  await kith.restart();
  await kith.goTo("models");
  await expect.poll(() => kith.value("judge")).toBe(MODEL);
});

test("a path without a model is refused by name, and nothing is added", async () => {
  const before = await kith.count("[data-model]");
  const path = kith.path("no-such-model");
  await kith.click("button", "Add a model");
  await kith.fill("source", path);
  await kith.click("[role=dialog] [type=submit]");
  await expect.poll(() => kith.text("[role=dialog] [role=alert]")).toContain(path);
  expect(await kith.value("source")).toBe(path);

  await kith.click("[role=dialog] button", "Cancel");
  expect(await kith.count("[data-model]")).toBe(before);
});

test("a model's speed can be measured", async () => {
  await kith.click("button", `Measure the speed of ${MODEL}`);
  await expect.poll(() => kith.text(".speed"), PATIENT).toMatch(/[1-9][\d.]* reading.*eight writing at once/);
});
