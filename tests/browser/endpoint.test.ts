import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { afterAll, expect, test } from "vitest";
import { compose, finish, FINISHED_REPLY, start, status } from "../support/forum";
import { PATIENT } from "../support/kith";
import { browserOnFreshLab } from "./support/kith";

const kith = browserOnFreshLab();

// While `stalls` holds, the endpoint goes silent on every prompt of the second round.
// It always refuses a seed, and its content filter always refuses fireworks.
let stalls = true;
const server = createServer((request, response) => {
  void text(request).then((body) => {
    if (request.method === "GET") return response.end(JSON.stringify({ data: [{ id: "big" }] }));
    if (stalls && body.includes("The thread is about")) return;
    const refuse = (error: object) => response.writeHead(400).end(JSON.stringify({ error }));
    if (body.includes('"seed"')) return refuse({ message: "Unsupported parameter: 'seed'", param: "seed" });
    if (body.includes("fireworks")) return refuse({ message: "The prompt is too explosive.", code: "content_filter" });
    const choices = [{ delta: { content: `Yes, ${String(body.length)}.` }, finish_reason: "stop" }];
    response.setHeader("content-type", "text/event-stream");
    return response.end(`data: ${JSON.stringify({ choices })}\n\ndata: [DONE]\n\n`);
  });
});
afterAll(() => {
  server.close().closeAllConnections();
});

test("an endpoint can be added and made the actor", async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  await kith.click("button", "Write my own post");
  await kith.click("button", "Add example people");
  await kith.goTo("models");
  await kith.click("button", "Add a model");
  await kith.click("[role=dialog] [role=radio]", "Endpoint");
  await kith.fill("source", `http://127.0.0.1:${String((server.address() as AddressInfo).port)}/v1`);
  await kith.fill("name", "cluster");
  await kith.fill("timeout", "2");
  await kith.choose("[name=tunedAs]", "qwen3-8b");
  await kith.click("[role=dialog] [type=submit]");
  await kith.choose("[name=actor]", "cluster");
  await expect.poll(() => kith.text("[data-model=cluster]")).toContain("Actor");
});

test("a run shows its estimate first, pauses when the endpoint stalls, and resumes", async () => {
  await kith.goTo("forum");
  await compose(kith, { post: "Homework should be abolished.", people: 2, rounds: 2 });
  await expect.poll(() => kith.text(".composer")).toMatch(/About \d.* tokens to read/);
  await start(kith);
  await expect.poll(() => status(kith), PATIENT).toBe("paused");
  expect(await kith.text(".run-interrupted")).toContain("was silent for 2 s");
  expect(await kith.count(FINISHED_REPLY)).toBe(2);

  stalls = false;
  await kith.click("button", "Resume");
  await expect.poll(() => status(kith)).not.toBe("paused");
  await finish(kith);
  expect(await kith.count(FINISHED_REPLY)).toBe(4);
  await expect.poll(() => kith.text("[data-caveat=dropped]")).toContain("without seed, which cluster refused");
});

test("a turn that the content filter stopped says why, and takes no side", async () => {
  await compose(kith, { post: "Everybody should make fireworks.", people: 1, rounds: 1 });
  await expect.poll(() => kith.text(".composer")).toContain("will leave this computer");
  await start(kith);
  await finish(kith);
  await kith.click(FINISHED_REPLY);
  for (const place of [".message", ".inspector"]) {
    await expect.poll(() => kith.text(`${place} .refusal`)).toMatch(/^Stopped by the content filter.*too explosive/);
    expect(await kith.text(place)).not.toMatch(/Agrees|Disagrees|Neutral/);
  }
});

test("a removed endpoint is no longer the actor", async () => {
  await kith.goTo("models");
  await kith.click("button", "Remove cluster");
  await kith.click("[role=dialog] button", "Remove");
  await expect.poll(() => kith.count("[data-model=cluster]")).toBe(0);
  expect(await kith.value("actor")).toBe("smollm3-3b");
});
