// The little of the WebDriver protocol that the tests need, spoken to WebKitWebDriver.

import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { vi } from "vitest";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
export type ElementReference = Record<typeof ELEMENT, string>;

export const Key = {
  backspace: "\uE003",
  enter: "\uE007",
  control: "\uE009",
  escape: "\uE00C",
  end: "\uE010",
  up: "\uE013",
  tab: "\uE004",
};

export class Session {
  private constructor(
    private readonly driver: ChildProcess,
    private readonly address: string,
  ) {}

  /** Without a program, the driver starts its own browser. */
  static async start(
    program: { binary: string; args: string[] } | undefined,
    env: Record<string, string>,
  ): Promise<Session> {
    const port = await freePort();
    // A process group of its own, so that the program and its web processes end with the driver.
    const driver = spawn("WebKitWebDriver", [`--port=${port}`], {
      env: { ...process.env, ...env },
      stdio: ["ignore", "ignore", "inherit"],
      detached: true,
    });
    await once(driver, "spawn");
    try {
      const server = `http://127.0.0.1:${port}`;
      await vi.waitFor(() => request("GET", `${server}/status`), { timeout: 20_000 });
      const capabilities = { alwaysMatch: { "webkitgtk:browserOptions": program } };
      const { sessionId } = await request<{ sessionId: string }>("POST", `${server}/session`, { capabilities });
      return new Session(driver, `${server}/session/${sessionId}`);
    } catch (error) {
      await endGroup(driver);
      throw error;
    }
  }

  async close(): Promise<void> {
    try {
      await request("DELETE", this.address);
    } finally {
      await endGroup(this.driver);
    }
  }

  /** Runs a function in the page. It travels as text, so it can use nothing but its arguments. */
  evaluate<Args extends unknown[], Result>(script: (...args: Args) => Result, ...args: Args): Promise<Awaited<Result>> {
    return this.execute(`return (${script.toString()})(...arguments)`, args);
  }

  execute<Result>(script: string, args: unknown[] = []): Promise<Result> {
    return this.post("execute/sync", { script, args });
  }

  async click(element: ElementReference): Promise<void> {
    await this.post(`element/${element[ELEMENT]}/click`, {});
  }

  async sendKeys(element: ElementReference, text: string): Promise<void> {
    await this.post(`element/${element[ELEMENT]}/value`, { text });
  }

  /** Holds the keys down together, then lets them go. */
  async press(...keys: string[]): Promise<void> {
    const actions = [
      ...keys.map((value) => ({ type: "keyDown", value })),
      ...keys.toReversed().map((value) => ({ type: "keyUp", value })),
    ];
    await this.post("actions", { actions: [{ type: "key", id: "keyboard", actions }] });
  }

  /** Presses the mouse on the element's middle, and lets go so many pixels away. */
  async drag(origin: ElementReference, x: number, y: number): Promise<void> {
    const half = { type: "pointerMove", origin: "pointer", x: Math.round(x / 2), y: Math.round(y / 2), duration: 50 };
    const actions = [
      { type: "pointerMove", origin, x: 0, y: 0 },
      { type: "pointerDown", button: 0 },
      half,
      half,
      { type: "pointerUp", button: 0 },
    ];
    await this.post("actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }

  async visit(url: string): Promise<void> {
    await this.post("url", { url });
  }

  async reload(): Promise<void> {
    await this.post("refresh", {});
  }

  /** Without compositing, WebKit takes the picture after its next paint, so one pixel is kept changing until then. */
  async screenshot(): Promise<Buffer> {
    await this.evaluate(() => {
      const pixel = document.body.appendChild(Object.assign(document.createElement("div"), { id: "restless" }));
      Object.assign(pixel.style, { position: "fixed", inset: "0 auto auto 0", width: "1px", height: "1px" });
      pixel.animate({ backgroundColor: ["#8880", "#8884"] }, { duration: 200, iterations: Infinity });
    });
    const picture = await request<string>("GET", `${this.address}/screenshot`);
    await this.evaluate(() => document.getElementById("restless")?.remove());
    return Buffer.from(picture, "base64");
  }

  private post<Result>(path: string, body: object): Promise<Result> {
    return request("POST", `${this.address}/${path}`, body);
  }
}

async function request<Result>(method: string, url: string, body?: object): Promise<Result> {
  const response = await fetch(url, {
    method,
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(90_000),
  });
  const { value } = (await response.json()) as { value: unknown };
  if (!response.ok) throw new Error(`${method} ${url}: ${JSON.stringify(value)}`);
  return value as Result;
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function endGroup(leader: ChildProcess): Promise<void> {
  if (leader.pid === undefined || leader.exitCode !== null || leader.signalCode !== null) return;
  process.kill(-leader.pid);
  await once(leader, "exit");
}
