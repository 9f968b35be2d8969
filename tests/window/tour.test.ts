// Every screen of a lab that has some of everything, in both themes, both languages and two sizes.

import { Key } from "selenium-webdriver";
import { expect, test } from "vitest";
import { clipped, violations } from "../support/audit";
import { windowOnFreshLab } from "./support/kith";

const kith = windowOnFreshLab({ filled: true });

/** Each with its screen, what is clicked there in turn, and what then shows. */
const VIEWS: [name: string, screen: string, clicks: string[], shown: string][] = [
  ["editor", "people", [".person"], ".editor [name=name]"],
  ["people", "people", [".editor > header button:last-child"], ".person"],
  ["thread", "forum", ["[data-id=r1]", "[data-turn=t5]"], ".inspector"],
  ["fork", "forum", [".side .pane-header button:last-child", "[data-id=r2]"], ".contrasts"],
  ["composer", "forum", [".list .pane-header button"], ".pick"],
  ["message test", "predict", [".list [value=tests]"], "[name=wording-A]"],
  ["survey", "predict", [".list [value=surveys]"], "[name=text-q1]"],
  ["backtest", "predict", [".list [value=backtests]", "[data-id=b1]"], ".calibration img"],
  ["rate", "rate", [], ".list-item"],
  ["evaluate", "evaluate", [], ".figure-table"],
  ["dataset", "train", [".list [role=radio]:first-of-type"], ".item"],
  ["adapter", "train", [".list [role=radio]:last-of-type"], ".loss img"],
  ["models", "models", [], ".catalogue"],
];

test.each([
  ["light", "en", 1024, 700],
  ["dark", "zh", 1024, 700],
  ["dark", "en", 1920, 1080],
  ["light", "zh", 1920, 1080],
])("every screen is whole and accessible in %s, %s, at %i by %i", async (theme, language, width, height) => {
  await kith.resize(width, height);
  await kith.click(`.rail [role=radio][value=${theme}]`);
  await kith.click(`.rail [role=radio][value=${language}]`);
  for (const [name, screen, clicks, shown] of VIEWS) {
    await kith.goTo(screen);
    for (const selector of clicks) await kith.click(selector);
    await kith.find(shown);
    await expect.poll(() => kith.count(".skeleton")).toBe(0);
    await kith.photograph(`tour ${name} ${theme} ${language}`);
    expect.soft([...(await clipped(kith)), ...(await violations(kith))], name).toEqual([]);
  }
});

test("Tab reaches every control of every screen, and shows where it is", async () => {
  for (const screen of new Set(VIEWS.map(([, screen]) => screen))) {
    await kith.goTo(screen);
    await expect.poll(() => kith.count(".skeleton")).toBe(0);
    const unreachable = await kith.session.evaluate(() =>
      [...document.querySelectorAll<HTMLElement>("main *")]
        .filter((element) => getComputedStyle(element).cursor === "pointer")
        .filter((element) => !element.closest("button, a, summary, label, select, input, [tabindex]"))
        .filter((element) => !element.closest("tr, li")?.querySelector("button"))
        .map((element) => element.outerHTML.slice(0, 140)),
    );
    expect.soft(unreachable, screen).toEqual([]);
    for (let step = 0; step < 25; step++) {
      await kith.session.press(Key.TAB);
      const unmarked = await kith.session.evaluate(() => {
        const element = document.activeElement;
        if (!element || element === document.body) return null;
        const { outlineStyle, boxShadow } = getComputedStyle(element);
        return outlineStyle === "none" && boxShadow === "none" ? element.outerHTML.slice(0, 140) : null;
      });
      expect.soft(unmarked, screen).toBeNull();
    }
  }
});
