// The parts of Selenium that its published types leave out.

declare module "selenium-webdriver/http/util" {
  export function waitForServer(url: string, timeoutMs: number): Promise<unknown>;
}

declare module "selenium-webdriver/net/portprober" {
  export function findFreePort(host?: string): Promise<number>;
}
