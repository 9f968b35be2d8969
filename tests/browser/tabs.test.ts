// Two tabs on one lab. The far one reaches it through a tunnel that breaks.

import { readFile } from "node:fs/promises";
import { afterAll, beforeAll, expect, test } from "vitest";
import { compose, finish, FINISHED_REPLY, start, status } from "../support/forum";
import { PATIENT } from "../support/kith";
import { browserOnFreshLab } from "./support/kith";
import { tunnelTo, type Tunnel } from "./support/tunnel";

const kith = browserOnFreshLab();
const DRAFT = ".message[aria-busy=true]";
let tunnel: Tunnel;
let near: () => Promise<void>;
let far: () => Promise<void>;

const replies = () => kith.texts(`${FINISHED_REPLY} .message-text`);

beforeAll(async () => {
  tunnel = await tunnelTo(kith.server.port);
  [near, far] = await kith.openTab(`${tunnel.url}/#token=${kith.server.token}`);
});
afterAll(() => tunnel.close());

test("a thread that one tab starts is written live in the other", async () => {
  await kith.find(".welcome");
  await near();
  await kith.click("button", "Write my own post");
  await kith.click("button", "Add example people");
  await compose(kith, { post: "Homework should be abolished.", people: 2, rounds: 5 });
  await start(kith);
  await far();
  await expect.poll(() => kith.text(`${DRAFT} .message-text`), PATIENT).toMatch(/\w/);
  tunnel.cut();
  await expect.poll(() => kith.text(".disconnected")).toContain("No connection to the server");
});

test("a tab that lost its connection catches up with the turns and the pause that it missed", async () => {
  await near();
  await kith.click("button", "Pause");
  await expect.poll(() => status(kith)).toBe("paused");
  const done = await kith.count(FINISHED_REPLY);
  await kith.click("button", "Play one turn");
  await expect.poll(() => kith.count(FINISHED_REPLY), PATIENT).toBe(done + 1);
  await expect.poll(() => status(kith)).toBe("paused");
  const written = await replies();

  await far();
  expect(await status(kith)).toBe("running");
  expect(await kith.count(FINISHED_REPLY)).toBeLessThan(written.length);
  tunnel.mend();
  await expect.poll(replies).toEqual(written);
  await expect.poll(() => status(kith)).toBe("paused");
  expect(await kith.count(`${DRAFT}, .disconnected, .rail [role=progressbar]`)).toBe(0);
});

test("a gap while the thread plays leaves both tabs with the same thread", async () => {
  await kith.click("button", "Resume");
  await kith.find(DRAFT);
  tunnel.cut();
  await kith.find(".disconnected");
  tunnel.mend();
  await finish(kith);
  await expect.poll(() => kith.count(FINISHED_REPLY)).toBe(10);
  const written = await replies();
  await near();
  await finish(kith);
  expect(await replies()).toEqual(written);
});

test("an edit made without a connection is saved once it is back, and the other tab shows it", async () => {
  await kith.goTo("people");
  await far();
  await kith.goTo("people");
  await kith.click(".person[data-person=anjali]");
  await kith.find("[name=occupation]");
  tunnel.cut();
  await kith.fill("occupation", "ferryman");
  await expect.poll(() => kith.text(".editor footer")).toContain("The server cannot be reached");
  await kith.photograph("an edit without a connection");
  tunnel.mend();
  await expect.poll(() => readFile(kith.path("lab", "people", "anjali.json"), "utf8")).toContain("ferryman");
  await near();
  await expect.poll(() => kith.text(".person[data-person=anjali]")).toContain("ferryman");
});

test("a person whom one tab erases is gone from the other's thread", async () => {
  await kith.goTo("forum");
  await expect.poll(() => kith.texts(".message-author")).toContain("Anjali");
  await far();
  await kith.click(".editor footer button", "Remove");
  await kith.click("[name=erase]");
  await kith.click("[role=dialog] button", "Erase");
  await expect.poll(() => kith.text(".toasts")).toMatch(/^Erased/);
  await near();
  await expect.poll(() => kith.text("main")).not.toContain("Anjali");
  await kith.goTo("forum");
  await expect.poll(() => kith.texts(".message-author")).toContain("[erased]");
});
