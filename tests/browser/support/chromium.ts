// The Chromium on the PATH, without a screen.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { logging } from "selenium-webdriver";
import { Driver, Options } from "selenium-webdriver/chrome";
import { Session } from "../../support/session";

const FLAGS = [
  "--headless",
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  // Chromium does not start as root with its sandbox.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];
/** Chromium logs each command that is refused, and each attempt on a server that is away. The page handles those. */
const HANDLED = /\/api\/\S+ - Failed to load resource|WebSocket connection to '\S+\/api\/events' failed/;

export type Chromium = Session<Driver>;

/** With a fresh profile. What it downloads goes to the folder. */
export function startChromium(downloads: string): Promise<Chromium> {
  const options = new Options({ "goog:loggingPrefs": { browser: "WARNING" } });
  options.setChromeBinaryPath(onPath("chromium"));
  options.addArguments(...FLAGS);
  options.setUserPreferences({
    "download.default_directory": downloads,
    "profile.default_content_setting_values.automatic_downloads": 1,
  });
  return Session.start(onPath("chromedriver"), {}, (executor) => Driver.createSession(options, executor));
}

/** Sets the size of the current tab's page. A phone's is also touched rather than clicked. */
export async function emulate({ driver }: Chromium, width: number, height: number, isPhone = false): Promise<void> {
  const metrics = { width, height, deviceScaleFactor: 1, mobile: isPhone };
  await driver.sendDevToolsCommand("Emulation.setDeviceMetricsOverride", metrics);
  await driver.sendDevToolsCommand("Emulation.setTouchEmulationEnabled", { enabled: isPhone });
}

/** The console's errors and warnings since the last call. Whatever the content security policy blocks is among them. */
export async function complaints({ driver }: Chromium): Promise<string[]> {
  const entries = await driver.manage().logs().get(logging.Type.BROWSER);
  return entries.map(({ message }) => message).filter((message) => !HANDLED.test(message));
}

function onPath(program: string): string {
  const found = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);
  if (!found) throw new Error(`The browser tests need ${program} on the PATH.`);
  return found;
}
