import { writeFile } from "node:fs/promises";
import { Key } from "selenium-webdriver";
import { expect, test } from "vitest";
import { clipped } from "./support/audit";
import { exported } from "./support/export";
import { finish, start } from "./support/forum";
import { PATIENT, windowOnFreshLab } from "./support/kith";

const kith = windowOnFreshLab();
const DIALOG = "[role=dialog]";
const POST = "Cars should be banned from the city centre.";
/** Everybody in the town follows Ada and a neighbour. Nobody on the island follows anybody in the town. */
const [TOWN, ISLAND] = [numbered("Town", 17), numbered("Island", 6)];
const PEOPLE = ["Ada", ...TOWN, ...ISLAND];
/** Of the first post. Somebody may write, or read other posts, in all of their visits. */
let readers: string[] = [];

function numbered(name: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => `${name}${String(index + 1)}`);
}

const figure = async (name: string) => Number(await kith.text(`[data-figure=${name}] dd`));
const zoom = async () => Number(await kith.attribute(".map-frame", "data-zoom"));
const list = (name: string) => kith.click(`.network-lists [role=radio][value=${name}]`);

async function pickPerson(field: string, name: string): Promise<void> {
  await kith.fill(field, name);
  await kith.session.press(Key.ENTER);
}

/** How many of the map's pixels have a stance's colour, rather than a grey. */
function colouredPixels(): Promise<number> {
  return kith.session.evaluate(() => {
    const canvas = document.querySelector("canvas");
    const data = canvas?.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
    let count = 0;
    for (let at = 0; at < data.length; at += 4) count += Number(Math.abs((data[at] ?? 0) - (data[at + 2] ?? 0)) > 60);
    return count;
  });
}

test("a network is composed, and a mistake in its file of follows is named", async () => {
  const profiles = PEOPLE.map((name, seat) => ({
    core_identity: { name },
    values: [seat % 3 ? "Cities are for people, not for cars." : "Everybody should be free to drive anywhere."],
    behavior_traits: { tendencies: { visit: 1 } },
  }));
  await writeFile(kith.path("people.json"), JSON.stringify(profiles));
  await kith.commandLine("import", kith.path("people.json"));
  await kith.restart();
  await kith.resize(1280, 800);
  await kith.goTo("forum");
  await kith.click("button", "Write my own post");
  await kith.click("[role=radio]", "Network");
  await kith.fill("post", POST);
  await kith.click("button", "Pick all");
  await pickPerson("by", "Ada");
  await kith.click("summary", "Advanced");
  await kith.fill("seed", "7");
  await kith.fill("speaking", "0.05");

  await kith.choose("[name=network]", "file");
  await writeFile(kith.path("wrong.csv"), "follower,followed\nada,nobody\n");
  await kith.paste("edges", kith.path("wrong.csv"));
  await expect.poll(() => kith.text(".composer-footer")).toContain('line 2, field followed: "nobody" is not the id');
});

test("a post reaches its author's followers, and never an island", async () => {
  const ring = (names: string[]) => names.map((name, index) => `${name},${names.at(index - 1) ?? ""}`);
  const follows = ["follower,followed", ...TOWN.map((name) => `${name},Ada`), ...ring(TOWN), ...ring(ISLAND)];
  await writeFile(kith.path("follows.csv"), follows.join("\n"));
  await kith.paste("edges", kith.path("follows.csv"));
  await start(kith);
  await finish(kith);
  const turns = await kith.commandLine<{ author: string; post: string; parent: string | null }>("export", "r1");
  readers = turns.filter(({ post, parent }) => post === "p1" && parent === null).map(({ author }) => author);
  expect(readers.length).toBeGreaterThan(TOWN.length / 2);
  expect(TOWN).toEqual(expect.arrayContaining(readers));
  await expect.poll(() => figure("reach")).toBe(readers.length);
  expect(await figure("unseen")).toBe(PEOPLE.length - 1 - readers.length);
  expect(await kith.text(".shown-post")).toMatch(new RegExp(`Ada\\d+ followers.*${POST}`));
  await expect.poll(colouredPixels).toBeGreaterThan(100);
  await expect.poll(() => kith.text(".network-post[data-post=p1]")).toContain(`${String(readers.length)} readers`);
});

test("the map is moved by keys and by the pointer, and goes back to an earlier round", async () => {
  await (await kith.find(".map-frame")).sendKeys("+");
  await expect.poll(zoom).toBeGreaterThan(1);
  const before = await kith.attribute(".map-ring", "style");
  await kith.session.drag(await kith.find(".map-frame"), 60, 30);
  await expect.poll(() => kith.attribute(".map-ring", "style")).not.toBe(before);
  await kith.session.press("0");
  await expect.poll(zoom).toBe(1);

  await (await kith.find("[name=round]")).sendKeys(Key.HOME);
  await expect.poll(() => kith.text(".network-round")).toBe("Round 1");
  await kith.session.press(Key.END);
  await expect.poll(() => kith.text(".network-round")).toBe("Round 3");
});

test("a reader in the cascade shows how the post reached them", async () => {
  await list("cascade");
  await expect.poll(() => kith.count(".cascade-row")).toBe(readers.length);
  await kith.session.press("j");
  await expect.poll(() => kith.text(".inspector [data-via]")).toBe("They follow its author.");
  expect(await kith.text(".inspector .route")).toContain("Ada");
  expect(await kith.text(".inspector .quote")).toContain(POST);
  await kith.find(".map-trail polyline");
});

test("turns are read by the page, and narrowed to one person", async () => {
  await kith.session.press(Key.ESCAPE);
  await list("turns");
  await kith.click("[name=written]");
  await pickPerson("turns-person", "Town3");
  await expect.poll(async () => new Set(await kith.texts(".turn-row .message-author"))).toEqual(new Set(["Town3"]));
  await kith.find(".map-ring[data-ring=chosen]");
  await kith.click("[role=radio]", "Post as one of them");
  expect(await kith.value("say-by")).toBe("Town3");
  await kith.fill("find", "xylophone");
  await kith.click("button", "Show all turns");
  await expect.poll(() => kith.count(".turn-row")).toBeGreaterThan(5);
});

test("a network has its charts, and is exported as GraphML", async () => {
  const graph = await exported(kith, "Network (GraphML)", "network.graphml");
  expect(graph.match(/<node /g)).toHaveLength(PEOPLE.length);
  await kith.click(".run-tools button", "Charts");
  for (const measure of ["reach", "depth", "stance", "polarisation", "exposure", "map"]) {
    await kith.find(`.chart[data-measure=${measure}] img`);
  }
});

test("a fork that removes the post is set against noise", async () => {
  await kith.click(".side button", "Close");
  await kith.session.press("b");
  for (const [subject, field] of Object.entries({ feed: "feed", remove_person: "person", correction: "wording" })) {
    await kith.choose("[name=subject]", subject);
    await kith.find(`${DIALOG} [name=${field}]`);
  }
  await kith.photograph("the fork of a network");
  await kith.choose("[name=subject]", "remove_post");
  await kith.choose("[name=controls]", "2");
  await kith.click(`${DIALOG} [type=submit]`);
  await expect.poll(() => kith.text(".contrasts"), PATIENT).toContain("the original and 2 reruns");
  await expect.poll(() => kith.count(".comparison > .notice"), PATIENT).toBe(0);
  await expect
    .poll(async () => (await kith.texts("[data-measure=reach] td")).slice(0, 2))
    .toEqual([String(readers.length), "0"]);
  expect(await kith.text("[data-measure=reach] [data-beyond]")).toContain(`−${String(readers.length)} ±`);
  expect(await kith.count(".pairs canvas")).toBe(2);
});

test("one of the people is made to post, and the map turns to that post", async () => {
  await kith.click("[data-id=r1]");
  await kith.click("[role=radio]", "Post as one of them");
  await pickPerson("say-by", "Island1");
  await kith.fill("say", "The ferry should be free.");
  await kith.session.press(Key.ENTER);
  await expect.poll(() => kith.text(".shown-post")).toMatch(/Island1.*The ferry should be free/);
  await expect.poll(() => figure("reach"), PATIENT).toBeGreaterThan(0);
  await finish(kith);
  expect(await figure("reach")).toBeLessThan(ISLAND.length);
});

test("a network is whole in a small window, in the dark and in Chinese", async () => {
  await kith.resize(1024, 700);
  await kith.click(".network-post[data-post=p1]");
  for (const value of ["dark", "zh"]) await kith.click(`.rail [role=radio][value=${value}]`);
  for (const name of ["turns", "cascade", "posts"]) {
    await list(name);
    await expect.poll(() => kith.count(".skeleton")).toBe(0);
    await kith.photograph(`network ${name} dark zh`);
    expect(await clipped(kith)).toEqual([]);
  }
});
