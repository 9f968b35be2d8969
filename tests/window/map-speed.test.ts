// The benchmark of a network's map, with as many people as KITH_MAP_PEOPLE says.

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { start, status } from "../support/forum";
import { KithWindow, PATIENT } from "./support/kith";

const PEOPLE = process.env.KITH_MAP_PEOPLE ?? "";
const POST = "Cities should take space from cars for buses and bikes";
const ISSUE = `${POST}|Driving is a freedom, and cities should stop punishing drivers|0.5`;
const FRAMES = 600;

type Gesture = "watch" | "drag" | "zoom";

/** The address of an endpoint that answers everything at once, with the same words. */
async function standIn(): Promise<string> {
  const choices = [{ delta: { content: "Both sides have a point." }, finish_reason: "stop" }];
  const server = createServer((request, response) => {
    request.resume();
    if (request.method === "GET") return response.end(JSON.stringify({ data: [{ id: "stand-in" }] }));
    response.setHeader("content-type", "text/event-stream");
    return response.end(`data: ${JSON.stringify({ choices })}\n\ndata: [DONE]\n\n`);
  });
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${String((server.address() as AddressInfo).port)}/v1`;
}

/** The time between frames, with one step of the gesture in each, and the longest of those that redraw the map after. */
async function timeFrames(kith: KithWindow, gesture: Gesture): Promise<string> {
  const mouse = () => kith.session.driver.actions({ async: true });
  const origin = await kith.find(".map-frame");
  if (gesture === "drag") await mouse().move({ origin }).press().perform();
  const times = await kith.session.evaluate(
    async (gesture, frames) => {
      const [frame, times] = [document.querySelector(".map-frame"), [] as number[]];
      const { x = 0, y = 0, width = 0, height = 0 } = frame?.getBoundingClientRect() ?? {};
      for (let last = await new Promise(requestAnimationFrame); times.length < frames + 30;) {
        const angle = times.length / 20;
        const [clientX, clientY] = [x + width / 2 + 90 * Math.sin(angle), y + height / 2 + 90 * Math.sin(2 * angle)];
        const at = { bubbles: true, clientX, clientY };
        const event =
          gesture === "drag"
            ? new PointerEvent("pointermove", at)
            : new WheelEvent("wheel", { ...at, deltaY: -12 * Math.sin(angle) });
        if (gesture !== "watch" && times.length < frames) frame?.dispatchEvent(event);
        const now = await new Promise(requestAnimationFrame);
        times.push(now - last);
        last = now;
      }
      return times;
    },
    gesture,
    FRAMES,
  );
  if (gesture === "drag") await mouse().release().perform();
  await kith.click(".map-tools button", "Show everyone");
  const sorted = times.slice(0, FRAMES).sort((a, b) => a - b);
  const at = (share: number) => sorted[Math.floor(share * (FRAMES - 1))]?.toFixed(0) ?? "";
  const after = Math.max(...times.slice(FRAMES)).toFixed(0);
  return `${gesture}: median ${at(0.5)}, 95th percentile ${at(0.95)}, longest ${at(1)}, longest after it ${after}`;
}

test.skipIf(!PEOPLE)("the map of a crowd is timed while the run plays, and while it is paused", async () => {
  const kith = new KithWindow();
  await kith.prepare();
  onTestFinished(() => kith.dispose());
  await kith.commandLine("models", "add", await standIn(), "--name", "stand-in");
  await kith.commandLine("people", "crowd", "--size", PEOPLE, "--seed", "7", "--issue", ISSUE);
  await kith.open();
  await kith.resize(1440, 900);
  await kith.click("button", "Write my own post");
  await kith.click("[role=radio]", "Network");
  await kith.fill("post", `${POST}.`);
  await kith.click("button", "Pick all");
  await kith.choose("[name=network]", "preferential");
  await kith.choose("[name=model]", "stand-in");
  await kith.fill("rounds", "100");
  await expect.poll(() => kith.text(".composer-footer")).toContain("will leave this computer");
  await start(kith);
  await expect.poll(() => kith.text(".network-round"), PATIENT).toMatch(/Round/);

  async function report(when: string) {
    for (const gesture of ["watch", "drag", "zoom"] as const) {
      console.log(`Frames in ms, ${when}, ${await timeFrames(kith, gesture)}`);
    }
  }
  await report("playing");
  expect(await status(kith)).toBe("running");
  await kith.click("button", "Pause");
  await expect.poll(() => status(kith), PATIENT).toBe("paused");
  await report("paused");
});
