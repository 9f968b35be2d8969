// A browser or a webview, driven through Selenium.

import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { Origin, type WebDriver, type WebElement } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http";
import { waitForServer } from "selenium-webdriver/http/util";
import { findFreePort } from "selenium-webdriver/net/portprober";

export class Session<Driver extends WebDriver = WebDriver> {
  private constructor(
    private readonly server: ChildProcess,
    readonly driver: Driver,
  ) {}

  /** Starts a WebDriver program, and has `connect` ask it for a session. */
  static async start<Driver extends WebDriver>(
    program: string,
    env: Record<string, string>,
    connect: (executor: Executor) => Driver,
  ): Promise<Session<Driver>> {
    const port = await findFreePort("127.0.0.1");
    // A process group of its own, so that all that it starts ends with it.
    const server = spawn(program, [`--port=${port}`], {
      env: { ...process.env, LANGUAGE: "en", LC_ALL: "C.UTF-8", ...env },
      stdio: ["ignore", "ignore", "inherit"],
      detached: true,
    });
    await once(server, "spawn");
    try {
      const url = `http://127.0.0.1:${port}`;
      await waitForServer(url, 20_000);
      const driver = connect(new Executor(new HttpClient(url)));
      await driver.manage().setTimeouts({ script: 90_000 });
      return new Session(server, driver);
    } catch (error) {
      await endGroup(server);
      throw error;
    }
  }

  async close(): Promise<void> {
    try {
      await this.driver.quit();
    } finally {
      await endGroup(this.server);
    }
  }

  /** Runs a function in the page. It travels as text, so it can use nothing but its arguments. */
  evaluate<Args extends unknown[], Result>(script: (...args: Args) => Result, ...args: Args): Promise<Awaited<Result>> {
    return this.driver.executeScript(script, ...args);
  }

  /** Holds the keys down together, then lets them go. */
  press(...keys: string[]): Promise<void> {
    const actions = this.driver.actions({ async: true });
    for (const key of keys) actions.keyDown(key);
    for (const key of keys.toReversed()) actions.keyUp(key);
    return actions.perform();
  }

  /** Presses the mouse on the element's middle, and lets go so many pixels away. */
  drag(origin: WebElement, x: number, y: number): Promise<void> {
    const half = { origin: Origin.POINTER, x: Math.round(x / 2), y: Math.round(y / 2), duration: 50 };
    return this.driver.actions({ async: true }).move({ origin }).press().move(half).move(half).release().perform();
  }

  /** Without compositing, WebKit takes the picture after its next paint, so one pixel is kept changing until then. */
  async screenshot(): Promise<Buffer> {
    await this.evaluate(() => {
      const pixel = document.body.appendChild(Object.assign(document.createElement("div"), { id: "restless" }));
      Object.assign(pixel.style, { position: "fixed", inset: "0 auto auto 0", width: "1px", height: "1px" });
      pixel.animate({ backgroundColor: ["#8880", "#8884"] }, { duration: 200, iterations: Infinity });
    });
    const picture = await this.driver.takeScreenshot();
    await this.evaluate(() => document.getElementById("restless")?.remove());
    return Buffer.from(picture, "base64");
  }
}

export async function endGroup(leader: ChildProcess): Promise<void> {
  if (leader.pid === undefined || leader.exitCode !== null || leader.signalCode !== null) return;
  process.kill(-leader.pid);
  await once(leader, "exit");
}
