// The benchmark of the window, on the lab that KITH_LARGE_LAB names. `scripts/benchmark_large_lab.py` fills one.

import { symlink } from "node:fs/promises";
import { resolve } from "node:path";
import { Key } from "selenium-webdriver";
import { expect, onTestFinished, test } from "vitest";
import { FINISHED_REPLY } from "../support/forum";
import { KithWindow, PATIENT } from "./support/kith";

const LAB = process.env.KITH_LARGE_LAB ?? "";
const STARTS = 5;

/** The time of each frame while the thread scrolls by 40 pixels a frame, from its middle on. */
function scroll(kith: KithWindow): Promise<number[]> {
  return kith.session.evaluate(async () => {
    const [scroller, times] = [document.querySelector(".thread .pane-body"), [] as number[]];
    scroller?.scrollTo(0, scroller.scrollHeight / 2);
    await new Promise((resolve) => setTimeout(resolve, 500));
    for (let last = await new Promise(requestAnimationFrame); times.length < 300;) {
      scroller?.scrollBy(0, 40);
      const now = await new Promise(requestAnimationFrame);
      times.push(now - last);
      last = now;
    }
    return times.sort((a, b) => a - b);
  });
}

test.skipIf(!LAB)("a large lab starts and scrolls", async () => {
  const kith = new KithWindow();
  await kith.prepare();
  onTestFinished(() => kith.dispose());
  await symlink(resolve(LAB), kith.path("lab"));
  const runs = await kith.commandLine<{ id: string; turns_done: number; people: { id: string }[] }>("runs");
  const longest = runs.toSorted((a, b) => b.turns_done - a.turns_done)[0];
  await kith.open();
  await kith.click(`[data-id=${longest?.id ?? ""}]`);
  await kith.find(FINISHED_REPLY);
  for (let start = 0; start < STARTS; start++) {
    let began = 0;
    await kith.restart(() => Promise.resolve(void (began = performance.now())));
    await kith.find(".list-item");
    const listed = performance.now() - began;
    await kith.find(FINISHED_REPLY);
    console.log(
      `usable after ${listed.toFixed(0)} ms, the longest thread after ${(performance.now() - began).toFixed(0)} ms`,
    );
  }
  const report = (when: string, times: number[]) =>
    console.log(
      `${when}, a frame takes ${times[150]?.toFixed(0) ?? ""} ms, and ${times[285]?.toFixed(0) ?? ""} ms at the 95th percentile`,
    );
  report("at rest", await scroll(kith));

  const people = longest?.people.slice(0, 4).map(({ id }) => id);
  const options = { posts: [{ text: "Tea beats coffee." }], rounds: 20, action: "reply", memory: "clean" };
  await kith.call("start_run", { people, options });
  await expect.poll(() => kith.text(".rail-work"), PATIENT).toMatch(/[1-9] of 80 turns/);
  report("while another run streams", await scroll(kith));
  await kith.photograph("a large lab");
  await kith.session.press("k");
  await kith.session.press(Key.ENTER);
  await kith.find(".inspector");
  await kith.photograph("the end of a long thread");
  expect(await kith.count(FINISHED_REPLY)).toBeLessThan(100);
});
