import { Key } from "selenium-webdriver";
import { expect, test } from "vitest";
import { complaints } from "./support/chromium";
import { browserOnFreshLab } from "./support/kith";

const kith = browserOnFreshLab();
const POST = "Half written";

async function signIn(text: string): Promise<void> {
  await kith.paste("token", text);
  await kith.session.press(Key.ENTER);
}

test("the token leaves the address, and the browser remembers it", async () => {
  expect(await kith.session.driver.getCurrentUrl()).toBe(`${kith.server.url}/`);
  await kith.session.driver.navigate().refresh();
  await kith.click("button", "Write my own post");
  await kith.fill("post", POST);
});

test("the page runs no inline script, and the console tells of it", async () => {
  await kith.session.evaluate(() => {
    document.body.append(Object.assign(document.createElement("script"), { text: "document.title = 'ran'" }));
  });
  await expect.poll(() => complaints(kith.session)).toEqual([expect.stringContaining("Content Security Policy")]);
  expect(await kith.text("head title")).toBe("Kith");
});

test("a page whose server stops says so, and asks for the new token when it is back", async () => {
  await kith.restartServer(async () => {
    await expect.poll(() => kith.text(".disconnected")).toContain("No connection to the server");
    await kith.fill("rounds", "7");
  });
  await expect.poll(() => kith.text(".sign-in")).toContain("no longer takes the earlier token");
  await signIn("not-the-token");
  await expect.poll(() => kith.text(".sign-in [role=alert]")).toBe("This is not the server's token.");
});

test("the printed address signs in, and what was typed meanwhile is kept", async () => {
  await signIn(`${kith.server.url}/#token=${kith.server.token}`);
  await expect.poll(() => kith.count(".sign-in, .disconnected")).toBe(0);
  expect(await kith.value("post")).toBe(POST);
  await expect.poll(() => kith.call("window_state", { name: "composer" })).toContain('"rounds":"7"');
});

test("further tabs need no token, and all sign out and in together", async () => {
  const [first, second] = await kith.openTab(kith.server.url);
  await expect.poll(() => kith.value("post")).toBe(POST);
  await kith.click("button", "This lab");
  await kith.click("[role=dialog] button", "Sign out");
  await kith.find(".sign-in");
  expect(await kith.count("main")).toBe(0);
  await kith.photograph("signed out");
  await first();
  await kith.find(".sign-in");
  await signIn(kith.server.token);
  await second();
  await expect.poll(() => kith.value("post")).toBe(POST);
});
