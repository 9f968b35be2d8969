import { execFile } from "node:child_process";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { Key, type WebElement } from "selenium-webdriver";
import { afterAll, afterEach, beforeAll, expect, vi } from "vitest";
import { violations } from "./audit";
import { Session } from "./session";

export const MODEL = "smollm2-135m";
/** For whatever waits on the model, its download included. */
export const PATIENT = { timeout: 840_000 };
/** Inference is most of a turn on so small a model. Tests of its quality take the default instead. */
export const QUICK_NLI = "cross-encoder/nli-deberta-v3-small";
const SOON = { timeout: 30_000, interval: 100 };

/**
 * The real window on a fresh lab, shared by the tests of one file, which run in order. A `filled` lab starts with some
 * of everything. What each test leaves on the screen must pass the accessibility check, and with KITH_SCREENSHOTS set
 * to a folder, a picture of it goes there.
 */
export function windowOnFreshLab({ defaultInference = false, filled = false } = {}): Kith {
  const kith = new Kith({ KITH_NLI: defaultInference ? "" : QUICK_NLI });
  beforeAll(async () => {
    await kith.prepare();
    if (filled) await kith.commandLine("restore", resolve("tests/labs/format-1.zip"));
    await kith.open();
  });
  afterAll(() => kith.dispose());
  afterEach(async ({ task }) => {
    await kith.photograph(task.name);
    expect(await violations(kith)).toEqual([]);
  });
  return kith;
}

function program(): string {
  const binary = process.env.KITH_BIN;
  if (!binary) throw new Error("Set KITH_BIN to the path of the kith program.");
  return resolve(binary);
}

export class Kith {
  private folder: string | undefined;
  private current: Session | undefined;

  constructor(private readonly env: Record<string, string> = {}) {}

  get session(): Session {
    if (!this.current) throw new Error("The window is not open.");
    return this.current;
  }

  /** A path in this test file's own temporary folder. */
  path(...parts: string[]): string {
    if (!this.folder) throw new Error("The window is not open.");
    return join(this.folder, ...parts);
  }

  async prepare(): Promise<void> {
    this.folder = await mkdtemp(join(tmpdir(), "kith-window-"));
  }

  async open(): Promise<void> {
    this.current = await Session.start(
      { binary: program(), args: this.onLab() },
      {
        ...this.env,
        TAURI_WEBVIEW_AUTOMATION: "true",
        // Keeps the webview's storage and language apart from the user's own.
        XDG_DATA_HOME: this.path("data"),
        LANGUAGE: "en",
        LC_ALL: "C.UTF-8",
      },
    );
    await this.find("main");
  }

  /** A page in the driver's own browser, which knows nothing of Kith. */
  static async browser(url: string): Promise<Kith> {
    const page = new Kith();
    page.current = await Session.start(undefined, { LANGUAGE: "en", LC_ALL: "C.UTF-8" });
    await page.current.driver.get(url);
    return page;
  }

  /** The JSON lines of a command on this lab. */
  async commandLine<Line>(...args: string[]): Promise<Line[]> {
    const { stdout } = await promisify(execFile)(program(), [...args, "--json", ...this.onLab()], {
      env: { ...process.env, ...this.env },
      maxBuffer: Infinity,
    });
    return stdout.split("\n").flatMap((line) => (line ? [JSON.parse(line) as Line] : []));
  }

  private onLab(): string[] {
    return ["--lab", this.path("lab"), "--model", MODEL];
  }

  async photograph(name: string): Promise<void> {
    const folder = process.env.KITH_SCREENSHOTS;
    if (!folder) return;
    await mkdir(folder, { recursive: true });
    await this.session.evaluate(() => new Promise((done) => setTimeout(() => requestAnimationFrame(done), 300)));
    await writeFile(join(folder, `${name.replace(/\W+/g, "-")}.png`), await this.session.screenshot());
  }

  async resize(width: number, height: number): Promise<void> {
    const run = promisify(execFile);
    await run("xdotool", [
      "search",
      "--onlyvisible",
      "--name",
      "^Kith$",
      "windowmove",
      "0",
      "0",
      "windowsize",
      String(width),
      String(height),
    ]);
    await expect.poll(() => this.session.evaluate(() => [innerWidth, innerHeight])).toEqual([width, height]);
  }

  async restart(meanwhile?: () => Promise<void>): Promise<void> {
    await this.session.close();
    this.current = undefined;
    await meanwhile?.();
    await this.open();
  }

  async dispose(): Promise<void> {
    try {
      await this.current?.close();
    } finally {
      if (this.folder) await rm(this.folder, { recursive: true, force: true, maxRetries: 5 });
    }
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

  async click(selector: string, label = ""): Promise<void> {
    await (await this.reveal(selector, label)).click();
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
    const field = await this.reveal(`[name=${name}]`);
    await field.click();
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

  goTo(screen: string): Promise<void> {
    return this.click(`nav [data-screen=${screen}]`);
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
