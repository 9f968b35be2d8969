import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { error, Key, type WebElement } from "selenium-webdriver";
import { expect, vi } from "vitest";
import type { Session } from "./session";

export const SOON = { timeout: 30_000, interval: 100 };
/** The driver gives these before it clicks, so trying again cannot click twice. */
const NOT_CLICKED = [error.ElementNotInteractableError, error.ElementClickInterceptedError];

/** What a user can do with a page, and what they can read there. */
export abstract class Page {
  abstract get session(): Session;

  /** With KITH_SCREENSHOTS set to a folder, a picture goes there. */
  async photograph(name: string): Promise<void> {
    const folder = process.env.KITH_SCREENSHOTS;
    if (!folder) return;
    await mkdir(folder, { recursive: true });
    await this.session.evaluate(() => new Promise((done) => setTimeout(() => requestAnimationFrame(done), 300)));
    await writeFile(join(folder, `${name.replace(/\W+/g, "-")}.png`), await this.session.screenshot());
  }

  /** Waits for an enabled element that matches the selector and whose text or label starts with `label`. */
  find(selector: string, label = ""): Promise<WebElement> {
    return vi.waitFor(async () => {
      const found = await this.session.evaluate(
        (selector, label) =>
          [...document.querySelectorAll(selector)].find(
            (element) =>
              !element.matches(":disabled") &&
              (element.getAttribute("aria-label") ?? element.textContent).startsWith(label),
          ) ?? null,
        selector,
        label,
      );
      if (!found) throw new Error(`Found no ${selector} "${label}" in: ${await this.text("body")}`);
      return found as unknown as WebElement;
    }, SOON);
  }

  /** Waits while the element is out of reach, as it is behind a dialog that is closing. */
  async click(selector: string, label = ""): Promise<void> {
    const end = Date.now() + SOON.timeout;
    for (;;) {
      try {
        await (await this.reveal(selector, label)).click();
        return;
      } catch (failure) {
        if (Date.now() > end || !NOT_CLICKED.some((kind) => failure instanceof kind)) throw failure;
        await pause(SOON.interval);
      }
    }
  }

  /** Picks the option with this value in a select. */
  async choose(select: string, value: string): Promise<void> {
    await (await this.find(`${select} option[value="${value}"]`)).click();
  }

  async reveal(selector: string, label = ""): Promise<WebElement> {
    const element = await this.find(selector, label);
    // The driver aims at an element's middle, even where only its edge has scrolled into view.
    await this.session.evaluate(
      (element) => (element as unknown as Element).scrollIntoView({ block: "nearest" }),
      element,
    );
    return element;
  }

  /** Replaces the text of the field with this name. */
  async fill(name: string, text: string): Promise<void> {
    await this.click(`[name=${name}]`);
    const field = await this.find(`[name=${name}]`);
    await this.session.press(Key.CONTROL, "a");
    await field.sendKeys(Key.BACK_SPACE + text);
    await expect.poll(() => this.value(name)).toBe(text);
  }

  /** Replaces a field's text in one go, as pasting does. */
  async paste(name: string, text: string): Promise<void> {
    await this.click(`[name=${name}]`);
    await this.session.evaluate(
      (name, text) => {
        const field = document.querySelector(`[name=${name}]`);
        // Through the prototype, or React would take the text for its own.
        Reflect.set(Object.getPrototypeOf(field) as object, "value", text, field);
        field?.dispatchEvent(new Event("input", { bubbles: true }));
      },
      name,
      text,
    );
  }

  texts(selector: string): Promise<string[]> {
    return this.session.evaluate(
      (selector) => [...document.querySelectorAll(selector)].map((element) => element.textContent),
      selector,
    );
  }

  async text(selector: string): Promise<string> {
    return (await this.texts(selector)).join("\n");
  }

  async count(selector: string): Promise<number> {
    return (await this.texts(selector)).length;
  }

  attribute(selector: string, name: string): Promise<string | null> {
    return this.session.evaluate(
      (selector, name) => document.querySelector(selector)?.getAttribute(name) ?? null,
      selector,
      name,
    );
  }

  value(name: string): Promise<string | null> {
    return this.session.evaluate(
      (name) => document.querySelector<HTMLInputElement>(`[name=${name}]`)?.value ?? null,
      name,
    );
  }
}
