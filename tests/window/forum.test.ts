import { Key } from "selenium-webdriver";
import { expect, test } from "vitest";
import { compose, finish, FINISHED_REPLY, start, status } from "../support/forum";
import { MODEL, PATIENT, windowOnFreshLab } from "./support/kith";

const POST = "Cities should ban private cars from their centres.";
const kith = windowOnFreshLab();

declare global {
  interface Window {
    streamed: Record<string, string[] | undefined>;
  }
}

test("an empty post gives one message and starts nothing", async () => {
  await kith.click("button", "Write my own post");
  await kith.click("button", "Add example people");
  await kith.click(".pick");
  await kith.click(".composer footer .button-primary");
  await expect
    .poll(() => kith.texts(".composer [role=alert]"))
    .toEqual(["Write a post first, or take one from the pool."]);
  expect(await kith.count(".list-item")).toBe(0);
});

test("a Chinese post is warned about, with a model that can write it", async () => {
  await kith.click("button", "Take one from the pool");
  await kith.click("[role=dialog] [role=radio]", "Chinese");
  await kith.click(".pool button");
  await expect.poll(() => kith.value("post")).toMatch(/\p{Script=Han}/u);
  await expect.poll(() => kith.text(".composer [role=alert]")).toContain(`${MODEL} cannot write Chinese`);

  await kith.click(".composer [role=alert] button", "Use ");
  await expect.poll(() => kith.value("model")).toBe("smollm3-3b");
  await expect.poll(() => kith.count(".composer [role=alert]")).toBe(0);
  await kith.click("[name=model] option");
  await expect.poll(() => kith.value("model")).toBe("");
});

test("picked people answer a typed post and each other, word by word", async () => {
  const names = await compose(kith, { post: POST, people: 3, rounds: 2 });
  await kith.session.evaluate(() => {
    window.streamed = {};
    new MutationObserver(() => {
      for (const draft of document.querySelectorAll<HTMLElement>(".message[aria-busy=true]")) {
        const texts = (window.streamed[draft.dataset.turn ?? ""] ??= []);
        const text = draft.querySelector(".message-text")?.textContent;
        if (text && text !== texts.at(-1)) texts.push(text);
      }
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
  });
  await start(kith);
  await finish(kith);

  const streamed = await kith.session.evaluate(() => Object.values(window.streamed));
  const growths = streamed.map(
    (texts = []) => texts.slice(1).filter((text, index) => text.startsWith(texts[index] ?? "")).length,
  );
  expect(Math.max(...growths)).toBeGreaterThanOrEqual(3);
  expect(await kith.text(".opening-text")).toBe(POST);
  expect((await kith.texts(".message-author")).sort()).toEqual([...names, ...names].sort());
  expect(await kith.count(`.guide ${FINISHED_REPLY}`)).toBeGreaterThan(0);
});

test("a click on a reply shows its thought, decision, mood and exact prompt", async () => {
  await kith.click(FINISHED_REPLY);
  await expect.poll(() => kith.text(".inspector .thought")).toMatch(/\w/);
  expect(await kith.text(".inspector .chance")).toMatch(/^\d+%/);
  expect(await kith.text(".inspector .evidence")).not.toMatch(/\d/);
  expect(await kith.count(".inspector .mood tbody tr")).toBe(6);
  expect(await kith.text(".inspector")).toContain(MODEL);

  await kith.click(".call[data-step=speak] summary");
  const prompt = await kith.text(".call[open] .prompt");
  expect(prompt).toContain(POST);
  expect(prompt).toContain("<|im_start|>");
});

test("the keyboard moves through the thread and opens the inspector", async () => {
  await kith.session.press(Key.ESCAPE);
  await expect.poll(() => kith.count(".inspector")).toBe(0);
  await kith.session.press("j");
  await kith.session.press(Key.ENTER);
  const authors = await kith.texts(".message-author");
  await expect.poll(() => kith.text(".inspector h2")).toBe(authors[1]);
  await kith.session.press("k");
  await expect.poll(() => kith.text(".inspector h2")).toBe(authors[0]);
  await kith.session.press(Key.ESCAPE);
});

test("a search marks its matches and steps through them, and Escape closes it", async () => {
  await kith.session.press(Key.CONTROL, "f");
  await kith.fill("find", "e");
  await expect.poll(() => kith.text(".thread-search [role=status]")).toMatch(/^1 of \d+$/);
  await kith.session.press(Key.ENTER);
  await expect.poll(() => kith.text(".thread-search [role=status]")).toMatch(/^2 of \d+$/);
  expect(await kith.count("mark[aria-current=true]")).toBe(1);
  await kith.session.press(Key.ESCAPE);
  await expect.poll(() => kith.count(".thread mark")).toBe(0);
});

test("after a restart the thread is there, and a person recalls it in a new one that carries memory", async () => {
  const replies = await kith.texts(".message-text");
  await kith.restart();
  await expect.poll(() => kith.texts(".message-text")).toEqual(replies);

  await compose(kith, { post: "Banning cars from the city centre would hurt small shops.", people: 1, rounds: 1 });
  expect(await kith.text(".composer-memory [aria-checked=true]")).toBe("Independent");
  await kith.click("[role=radio]", "Carry over");
  await kith.photograph("carrying memory");
  await start(kith);
  await finish(kith);
  expect(await kith.text(".run-caveats")).toContain("Carries memory");
  expect([await kith.count("[data-id=r1] .carries"), await kith.count("[data-id=r2] .carries")]).toEqual([0, 1]);
  await kith.click(".run-models summary");
  expect(await kith.text(".run-models [data-purpose=actor]")).toContain(MODEL);
  await kith.photograph("a thread that carries memory");
  await kith.click(FINISHED_REPLY);
  await kith.click(".memories button", "from thread r1");
  await expect.poll(() => kith.text(".opening-text")).toBe(POST);
  expect(await kith.count(".message[aria-pressed=true]")).toBe(1);
  expect(await kith.count(".run-caveats")).toBe(0);
  await kith.session.press(Key.ESCAPE);
});

test("the thread last opened comes back, rather than the newest", async () => {
  await kith.session.driver.navigate().refresh();
  await expect.poll(() => kith.attribute(".run", "data-run")).toBe("r1");
  expect(await kith.count(".list-item")).toBe(2);
});

test("a choice to carry memory is kept, but not the first release's default", async () => {
  await kith.click("button", "New thread");
  await expect.poll(() => kith.text(".composer-memory [aria-checked=true]")).toBe("Carry over");
  await kith.call("keep_window_state", {
    name: "composer",
    kept: JSON.stringify({ post: "Half written", rounds: "5", memory: "carry" }),
  });
  await kith.session.driver.navigate().refresh();
  await expect.poll(() => kith.value("post")).toBe("Half written");
  expect(await kith.text(".composer-memory [aria-checked=true]")).toBe("Independent");
  expect(await kith.value("rounds")).toBe("5");
});

test("Pause ends the writing at once, and Resume finishes the thread", async () => {
  await compose(kith, { post: "Homework should be abolished.", people: 3, rounds: 4 });
  await start(kith);
  await expect.poll(() => kith.count(FINISHED_REPLY), PATIENT).toBeGreaterThan(0);
  await kith.click("button", "Pause");
  await expect.poll(() => status(kith), { timeout: 3_000 }).toBe("paused");
  expect(await kith.count(".message[aria-busy=true]")).toBe(0);
  const kept = await kith.texts(".message-text");

  await kith.click("button", "Resume");
  await kith.find(".message[aria-busy=true]");
  await kith.session.press(Key.ESCAPE);
  await expect.poll(() => status(kith), { timeout: 3_000 }).toBe("paused");
  expect(await kith.count(FINISHED_REPLY)).toBeLessThan(12);
  await expect.poll(() => kith.text(".run-interrupted")).toContain("written again when you resume");

  await kith.click("button", "Resume");
  await expect.poll(() => status(kith)).not.toBe("paused");
  await finish(kith);
  expect(await kith.count(FINISHED_REPLY)).toBe(12);
  expect(await kith.texts(".message-text")).toEqual(expect.arrayContaining(kept));
});

test("markup in a post stays text", async () => {
  const post = `<img src=x onerror="document.title='broken'"><b>Cats</b> beat dogs.`;
  await compose(kith, { post, people: 1, rounds: 1 });
  await start(kith);
  await finish(kith);
  expect(await kith.text(".opening-text")).toBe(post);
  expect(await kith.texts(".list-item .clamp")).toContain(post);

  await kith.click(FINISHED_REPLY);
  await expect.poll(() => kith.text(".call .prompt")).toContain("<img src=x");
  expect(await kith.count("main img, main b")).toBe(0);
  expect(await kith.text("head title")).toBe("Kith");
});
