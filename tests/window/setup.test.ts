import { once } from "node:events";
import { mkdir, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { Key } from "selenium-webdriver";
import { expect, onTestFinished, test } from "vitest";
import { compose, finish, FINISHED_REPLY, start } from "../support/forum";
import { windowOnFreshLab } from "./support/kith";

const kith = windowOnFreshLab();

test("a mistake in a template is named while it is typed", async () => {
  await kith.click("button", "Write my own post");
  await kith.click("button", "Add example people");
  await compose(kith, { post: "Cars should be banned from the city centre.", people: 2, rounds: 2 });
  await kith.click("button", "Prompt templates");
  await kith.fill("template", "{% if %}");
  await expect.poll(() => kith.text("[role=dialog] [role=alert]")).toContain('"speak" fails at line 1');
  await kith.fill("template", "{{ setting }} {{ message }} Answer in rhyme.");
  await expect.poll(() => kith.count("[role=dialog] [role=alert]")).toBe(0);
});

test("a feed takes more posts, and a folder is opened to one person", async () => {
  await kith.click("[role=dialog] button", "Done");
  await kith.click("[role=radio]", "Feed");
  await kith.click("button", "Add a post");
  await (await kith.find(".feed-post textarea")).sendKeys("Homework should be abolished.");
  await (await kith.find(".feed-post input")).sendKeys("3");

  await mkdir(kith.path("notes"));
  await writeFile(kith.path("notes", "ghent.txt"), "When Ghent closed its centre to cars, shop sales rose by a fifth.");
  await writeFile(kith.path("notes", "school.md"), "Pupils who get no homework do as well in school as those who do.");
  await kith.click("summary", "Knowledge");
  await kith.fill("folder", kith.path("notes"));
  await kith.session.press(Key.ENTER);
  await expect.poll(() => kith.text(".source-size")).toBe("2 files, 2 passages");
  await kith.click("[data-reader]");
});

test("the reader's turn shows its passage, and the prompt follows the edited template", async () => {
  await start(kith);
  await finish(kith);
  expect(await kith.count(".opening")).toBe(2);
  expect(await kith.text("[data-post=p2]")).toContain("3 likes");
  expect([await kith.count("[data-turn=t1] .consulted"), await kith.count("[data-turn=t2] .consulted")]).toEqual([
    1, 0,
  ]);
  await kith.click("[data-turn=t1]");
  await expect.poll(() => kith.text(".inspector .passages")).toMatch(/ghent\.txt|school\.md/);
  await expect.poll(() => kith.text(".call[data-step=speak] .prompt")).toContain("Answer in rhyme.");
});

test("a scenario file is shown before it runs", async () => {
  const scenario = {
    name: "Two on tea",
    post: "Tea beats coffee.",
    mode: "broadcast",
    action: "reply",
    people: ["orla", { core_identity: { name: "Noor" } }],
  };
  await writeFile(kith.path("tea.json"), JSON.stringify(scenario));
  await kith.click(".inspector button", "Close");
  await kith.click("button", "New thread");
  await kith.click("button", "Open a scenario");
  await kith.fill("scenario", kith.path("tea.json"));
  await kith.session.press(Key.ENTER);
  await expect.poll(() => kith.text(".scenario")).toContain("Broadcast · Orla, Noor");
});

test("and then runs", async () => {
  await kith.click(".scenario button", "Start");
  await expect.poll(() => kith.attribute(".run", "data-run")).toBe("r2");
  await finish(kith);
  expect(await kith.texts(`${FINISHED_REPLY} .message-author`)).toEqual(["Orla", "Noor"]);
  expect(await kith.texts(".list-item .clamp")).toContain("Two on tea");
});

test("a search service is set, a thread shows what it will send, and a turn shows its source", async () => {
  const post = "Trams should run all night.";
  const asked: (string | null)[] = [];
  const service = createServer((request, response) => {
    asked.push(new URLSearchParams(request.url?.split("?")[1]).get("q"));
    const results = [{ url: `${address}/vienna`, content: "In Vienna, trams run all night at <b>weekends</b>." }];
    response.end(JSON.stringify({ results }));
  });
  onTestFinished(() => {
    service.close().closeAllConnections();
  });
  await once(service.listen(0, "127.0.0.1"), "listening");
  const address = `http://127.0.0.1:${String((service.address() as AddressInfo).port)}`;

  await kith.goTo("models");
  await kith.click("button", "Set a search service");
  await kith.fill("address", address);
  await kith.click("[role=dialog] [type=submit]");
  await expect.poll(() => kith.text(".web-search")).toContain(`SearXNG · ${address}`);

  await kith.goTo("forum");
  await kith.click("button", "New thread");
  await kith.click("[role=radio]", "Broadcast");
  await kith.fill("post", post);
  await kith.click("[name=web]");
  await expect.poll(() => kith.text(".web-queries")).toBe(post);
  expect(await kith.text(".composer-footer")).toContain(address);
  expect(asked).toEqual([]);

  await start(kith);
  await finish(kith);
  await kith.click("[data-turn=t2]");
  await expect.poll(() => kith.text(".inspector .passages")).toContain(`${address}/vienna`);
  expect(await kith.text(".inspector .passages")).toContain("<b>weekends</b>");
  expect([asked, await kith.count(".inspector .passages a")]).toEqual([[post], 0]);
});
