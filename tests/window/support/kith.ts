import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { Capabilities, WebDriver } from "selenium-webdriver";
import { expect } from "vitest";
import { Kith, onFreshLab, program, type LabOptions } from "../../support/kith";
import { Session } from "../../support/session";

export { MODEL, PATIENT } from "../../support/kith";

export function windowOnFreshLab(options: LabOptions = {}): KithWindow {
  return onFreshLab(new KithWindow(), options);
}

/** The real window, on WebKitGTK. */
export class KithWindow extends Kith {
  private current: Session | undefined;

  get session(): Session {
    if (!this.current) throw new Error("The window is not open.");
    return this.current;
  }

  async open(): Promise<void> {
    // XDG_DATA_HOME keeps the webview's storage apart from the user's own.
    const env = { ...this.env, TAURI_WEBVIEW_AUTOMATION: "true", XDG_DATA_HOME: this.path("data") };
    const capabilities = new Capabilities({ "webkitgtk:browserOptions": { binary: program(), args: this.onLab() } });
    this.current = await Session.start("WebKitWebDriver", env, (executor) =>
      WebDriver.createSession(executor, capabilities),
    );
    await this.find("main");
  }

  async restart(meanwhile?: () => Promise<void>): Promise<void> {
    await this.close();
    await meanwhile?.();
    await this.open();
  }

  async resize(width: number, height: number): Promise<void> {
    const command = `search --onlyvisible --name ^Kith$ windowmove 0 0 windowsize ${width} ${height}`;
    await promisify(execFile)("xdotool", command.split(" "));
    await expect.poll(() => this.session.evaluate(() => [innerWidth, innerHeight])).toEqual([width, height]);
  }

  /** Calls a command as the page does. */
  call(command: string, args: object): Promise<unknown> {
    return this.session.driver.executeScript(`return __TAURI_INTERNALS__.invoke("call", arguments[0])`, {
      command,
      args,
    });
  }

  protected async close(): Promise<void> {
    await this.current?.close();
    this.current = undefined;
  }

  protected destination(file: string): string {
    return this.path(file);
  }
}
