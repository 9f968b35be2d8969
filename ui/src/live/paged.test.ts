import { expect, test } from "vitest";
import type { Event, RunId, RunSummary, Turn } from "../api/generated";
import { aDraft, aRun, aTurn, aView } from "../testing/records";
import { mergeRun } from "./merge";
import { secondsLeft } from "./pace";
import { polling, withoutPaged } from "./paged";
import { NOTHING_LIVE, reduce } from "./reducer";

const NETWORK = aRun({ mode: "network", turns_planned: 100 });
const run = (run: RunSummary): Event => ({ kind: "run", run });
const turn = (id: string, fields: Partial<Turn> = {}): Event => ({ kind: "turn", turn: aTurn(id, fields) });
const draft: Event = { kind: "draft", draft: aDraft("t50") };

/** The state after events that come a second apart. */
function after(...events: Event[]) {
  return events.reduce((live, event, index) => reduce(live, event, index * 1000), NOTHING_LIVE);
}

test.each([NETWORK, aRun({ turns_planned: 5001 })])("a paged $mode run keeps only how far it has got", (summary) => {
  const live = after(run(summary), draft, turn("t3"), turn("t40"), turn("t7")).runs.get("r1");
  expect([live?.turns.size, live?.drafts.size, live?.summary?.turns_done]).toEqual([0, 0, 40]);
});

test("a window that joins a network in mid-run knows it by its turns", () => {
  const route = { via: "follow", from: "tom", share: null, depth: 1 } as const;
  const live = after(draft, turn("t40", { route }), draft).runs.get("r1");
  const view = mergeRun(aView({ summary: { ...NETWORK, turns_done: 30 }, paged: true }), live);
  expect([live?.turns.size, live?.drafts.size, view.turns, view.summary.turns_done]).toEqual([0, 0, [], 40]);
});

test("a turn that is shown late does not undo the end", () => {
  const finished = { ...NETWORK, status: "finished", turns_done: 100 } as const;
  const live = after(run(NETWORK), run(finished), turn("t97"));
  expect([live.runs.get("r1")?.summary, live.work.size]).toEqual([finished, 0]);
});

test("time left counts the turns that nobody took", () => {
  expect(secondsLeft(after(run(NETWORK), turn("t20")).work.get("run:r1")?.samples ?? [], 100)).toBe(4);
});

test("of a paged run's turns only the latest waits, and other runs' events pass", () => {
  const [latest, other] = [new Map<RunId, Turn>(), turn("t1", { run: "r2" })];
  const summaryOf = (id: RunId) => (id === "r1" ? NETWORK : aRun({ id }));
  expect(withoutPaged([turn("t1"), draft, other, turn("t2")], summaryOf, latest)).toEqual([other]);
  expect([...latest.values()].map(({ id }) => id)).toEqual(["t2"]);
});

test("a playing run is asked at intervals under one key, and a resting one whenever it has changed", () => {
  const asked = (fields: Partial<RunSummary>) => polling([{ ...NETWORK, ...fields }], 1000);
  expect(asked({ turns_done: 5 })).toEqual({ version: asked({}).version, refetchInterval: 1000 });
  const resting = [{}, { turns_done: 5 }, { posts: 2 }].map((fields) => asked({ ...fields, status: "paused" }));
  expect(new Set(resting.map(({ version }) => version)).size).toBe(3);
  expect(resting[0]?.refetchInterval).toBe(false);
});
