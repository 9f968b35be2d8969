import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { afterEach, expect } from "vitest";
import { Kith, onFreshLab, type LabOptions } from "../../support/kith";
import { complaints, emulate, startChromium, type Chromium } from "./chromium";
import { serve, type Server } from "./server";

/** No test may leave an error in the console, such as a breach of the content security policy. */
export function browserOnFreshLab(options: LabOptions = {}): KithInBrowser {
  const kith = onFreshLab(new KithInBrowser(), options);
  afterEach(async () => expect(await complaints(kith.session)).toEqual([]));
  return kith;
}

/** `kith serve`, and its owner's Chromium. Downloads go to the test file's folder. */
export class KithInBrowser extends Kith {
  private chromium: Chromium | undefined;
  private serving: Server | undefined;

  get session(): Chromium {
    if (!this.chromium) throw new Error("The browser is not open.");
    return this.chromium;
  }

  get server(): Server {
    if (!this.serving) throw new Error("The server has not started.");
    return this.serving;
  }

  async open(): Promise<void> {
    this.serving = await serve([...this.onLab(), "--port", "0"], this.env);
    this.chromium = await startChromium(this.path());
    await this.load(`${this.server.url}/#token=${this.server.token}`);
    await this.find("main");
  }

  async restart(meanwhile?: () => Promise<void>): Promise<void> {
    await this.session.driver.get("about:blank");
    await this.restartServer(meanwhile);
    await this.load(`${this.server.url}/#token=${this.server.token}`);
    await this.find("main");
  }

  /** On the same port, with a new token. The page is left as it is. */
  async restartServer(meanwhile?: () => Promise<void>): Promise<void> {
    await this.server.stop();
    await meanwhile?.();
    this.serving = await serve([...this.onLab(), "--port", String(this.server.port)], this.env);
  }

  resize(width: number, height: number): Promise<void> {
    return emulate(this.session, width, height);
  }

  /** Goes to a new tab, and returns the ways to turn to the one that was left and to this one. */
  async openTab(url: string): Promise<[left: () => Promise<void>, opened: () => Promise<void>]> {
    const { driver } = this.session;
    const left = await driver.getWindowHandle();
    // In a window of its own, since Chromium draws no tab that is hidden.
    await driver.switchTo().newWindow("window");
    const opened = await driver.getWindowHandle();
    await this.load(url);
    return [() => driver.switchTo().window(left), () => driver.switchTo().window(opened)];
  }

  /** Calls a command as a script does. */
  async call(command: string, args: object): Promise<unknown> {
    const { url, token } = this.server;
    const headers = { authorization: `Bearer ${token}` };
    const answer = await fetch(`${url}/api/${command}`, { method: "POST", headers, body: JSON.stringify(args) });
    if (!answer.ok) throw new Error(await answer.text());
    return answer.json();
  }

  /** Chooses a file with the first button of the field with this name, or a folder with its last. */
  async upload(name: string, path: string): Promise<void> {
    const isFolder = (await stat(path)).isDirectory();
    await this.click(`[data-takes-drops=${name}] .button${isFolder ? ":last-child" : ":not(.button-icon)"}`);
    await this.chooseFile(path);
    // A field that adds to a list stays empty.
    if (name !== "folder") await expect.poll(() => this.value(name)).toBe(basename(path));
  }

  /** Answers the browser's chooser, once a click has opened it. */
  async chooseFile(path: string): Promise<void> {
    await (await this.find("input[type=file]")).sendKeys(path);
  }

  /** Drags files or folders from the desktop to an element's middle. */
  async drop(selector: string, ...files: string[]): Promise<void> {
    const { x, y, width, height } = await (await this.reveal(selector)).getRect();
    const drag = { x: x + width / 2, y: y + height / 2, data: { items: [], files, dragOperationsMask: 1 } };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await this.session.driver.sendDevToolsCommand("Input.dispatchDragEvent", { type, ...drag });
    }
  }

  protected async close(): Promise<void> {
    try {
      await this.chromium?.close();
    } finally {
      await this.serving?.stop();
    }
  }

  protected destination(file: string): string {
    return file;
  }

  private async load(url: string): Promise<void> {
    await this.resize(1400, 900);
    // Without a screen, the chooser would be cancelled as soon as it opened.
    await this.session.driver.sendDevToolsCommand("Page.setInterceptFileChooserDialog", { enabled: true });
    await this.session.driver.get(url);
  }
}
