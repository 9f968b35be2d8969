import { Key } from "selenium-webdriver";
import { expect, test } from "vitest";
import { finish } from "../support/forum";
import { MODEL, windowOnFreshLab } from "./support/kith";

const kith = windowOnFreshLab();

test("one click leads from an empty lab to a finished example", async () => {
  await expect.poll(() => kith.text(".welcome-note")).toContain(MODEL);
  await kith.click("button", "Run an example");
  await kith.find(".rail [role=progressbar]");
  await finish(kith);

  expect(new Set(await kith.texts(".message-author")).size).toBeGreaterThan(1);
  expect(await kith.text(".message-text")).toMatch(/\w+ \w+/);
  expect(await kith.text(".simulated")).toContain("Simulated");
  expect(await kith.count(".rail [role=progressbar]")).toBe(0);
});

test("the example's people are in the lab", async () => {
  const authors = await kith.texts(".message-author");
  await kith.session.press(Key.CONTROL, "1");
  await expect.poll(() => kith.texts(".person strong")).toEqual(expect.arrayContaining(authors));
});

test("the language and the theme can be switched", async () => {
  await kith.click("[role=radio]", "Dark");
  await kith.click("[role=radio]", "中文");
  await expect.poll(() => kith.text("nav")).toContain("论坛");
  expect(await kith.attribute("html", "lang")).toBe("zh-Hans");
  expect(await kith.attribute("html", "data-theme")).toBe("dark");
});
