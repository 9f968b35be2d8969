import { expect } from "vitest";
import { PATIENT, type Kith } from "./kith";

export const FINISHED_REPLY = ".message[aria-busy=false]";

interface Thread {
  post: string;
  /** How many of the first people in the picker take part. */
  people: number;
  rounds: number;
}

/** Fills in the composer of a lab that has people, and returns the names of those picked. */
export async function compose(kith: Kith, { post, people, rounds }: Thread): Promise<string[]> {
  // In a narrow window a side panel takes the place of the list of threads.
  if ((await kith.count(".side")) > 0) await kith.click(".side button", "Close");
  if ((await kith.count(".composer")) === 0) await kith.click("button", "New thread");
  await kith.fill("post", post);
  await kith.find(".pick");
  if ((await kith.count(".pick[aria-pressed=true]")) > 0) await kith.click("button", "Clear");
  for (let place = 1; place <= people; place++) await kith.click(`.picker li:nth-child(${place}) .pick`);
  await kith.fill("rounds", String(rounds));
  if ((await kith.count(".composer-more[open]")) === 0) await kith.click("summary", "Advanced");
  await kith.fill("seed", "7");
  return kith.texts(".pick[aria-pressed=true] strong");
}

export async function start(kith: Kith): Promise<void> {
  await kith.click(".composer footer .button-primary");
  await kith.find(".run");
}

export function status(kith: Kith): Promise<string | null> {
  return kith.attribute(".run", "data-status");
}

/** Waits for the open thread to end, and fails with the reason on show unless it finished. */
export async function finish(kith: Kith): Promise<void> {
  await expect.poll(async () => (await status(kith)) ?? "running", PATIENT).not.toBe("running");
  expect(await status(kith), await kith.text(".run-interrupted")).toBe("finished");
}
