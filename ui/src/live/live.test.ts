import { describe, expect, test } from "vitest";
import type { Event, RunSummary, RunView, Stage, Task } from "../api/generated";
import { aDraft, aRun, aTurn, aView } from "../testing/records";
import { afterGap } from "./catchUp";
import { mergeRun, mergeSummaries } from "./merge";
import { secondsLeft } from "./pace";
import { NOTHING_LIVE, reduce, taskKey } from "./reducer";

const TASK: Task = { kind: "run", run: "r1" };
const run = (fields: Partial<RunSummary> = {}): Event => ({ kind: "run", run: aRun(fields) });
const draft = (id: string, reply = ""): Event => ({ kind: "draft", draft: aDraft(id, { reply }) });
const turn = (id: string): Event => ({ kind: "turn", turn: aTurn(id) });
const progress = (stage: Stage, done: number): Event => ({
  kind: "progress",
  progress: { task: TASK, stage, model: "tiny", done, total: 100 },
});

/** The state after events that come a second apart. */
function after(...events: Event[]) {
  return events.reduce((live, event, index) => reduce(live, event, index * 1000), NOTHING_LIVE);
}

function seen(fetched: Partial<RunView>, ...events: Event[]) {
  const { summary, turns, drafts } = mergeRun(aView(fetched), after(...events).runs.get("r1"));
  return [summary.status, ...turns.map(({ id }) => id), ...drafts.map(({ id, reply }) => `${id}:${reply}`)];
}

describe("a fetched run under events", () => {
  test("several drafts stream at once, and each gives way to its turn", () => {
    expect(seen({}, run(), draft("t1", "a"), draft("t2", "b"), draft("t2", "bc"), turn("t1"))).toEqual([
      "running",
      "t1",
      "t2:bc",
    ]);
  });

  test("a late answer does not undo a turn or the end", () => {
    expect(seen({ drafts: [aDraft("t1")] }, turn("t1"), run({ status: "finished" }))).toEqual(["finished", "t1"]);
  });

  test("an early answer is not undone by a draft still on its way", () => {
    expect(seen({ turns: [aTurn("t1")] }, run(), draft("t1", "a"))).toEqual(["running", "t1"]);
  });

  test("a window that joins mid-run keeps the drafts that it fetched", () => {
    const drafts = [aDraft("t1", { reply: "a" }), aDraft("t2", { reply: "b" })];
    expect(seen({ drafts }, draft("t2", "bc"))).toEqual(["running", "t1:a", "t2:bc"]);
  });

  test("drafts from before a stop do not come back on resuming", () => {
    expect(seen({ drafts: [aDraft("t1")] }, draft("t2"), run({ status: "stopped" }), run())).toEqual(["running"]);
  });

  test("a run that another process finished shows as finished", () => {
    expect(seen({ summary: aRun({ status: "finished" }) }, run({ status: "stopped" }))).toEqual(["finished"]);
  });

  test("after a gap in the events, turns are kept, and drafts and the status are the fetched ones", () => {
    const live = afterGap(after(run(), turn("t1"), draft("t2", "stale")));
    const { summary, turns, drafts } = mergeRun(aView({ summary: aRun({ status: "stopped" }) }), live.runs.get("r1"));
    expect([summary.status, turns.length, drafts, live.work.size]).toEqual(["stopped", 1, [], 0]);
  });

  test("the list takes in runs that were only heard of, newest first", () => {
    const runs = mergeSummaries([aRun({ id: "r9" })], [aRun({ id: "r10" }), aRun({ id: "r9", status: "failed" })]);
    expect(runs.map(({ id, status }) => `${id} ${status}`)).toEqual(["r10 running", "r9 failed"]);
  });
});

describe("background work", () => {
  const left = (total: number, ...events: Event[]) =>
    secondsLeft(after(...events).work.get(taskKey(TASK))?.samples ?? [], total);

  test("a run is work from its start to its end, and has progress until it is ready", () => {
    const events = [progress("download", 5), run()];
    expect(after(...events).work.get("run:r1")?.progress?.done).toBe(5);
    expect(after(...events, { kind: "ready", task: TASK }).work.get("run:r1")?.progress).toBeNull();
    expect(after(...events, run({ status: "stopped" })).work.size).toBe(0);
  });

  test("a failure stays until the task starts again", () => {
    const failed: Event = { kind: "ended", task: TASK, error: { kind: "download", message: "No network" } };
    expect(after(run(), failed).failures.get("run:r1")?.message).toBe("No network");
    expect(after(run(), failed, run()).failures.size).toBe(0);
  });

  test("a turn heard twice counts once", () => {
    expect(after(run(), turn("t1"), turn("t1")).runs.get("r1")?.summary?.turns_done).toBe(1);
  });

  test("time left ignores what a resumed download already had", () => {
    expect(left(100, progress("download", 50), progress("download", 60))).toBe(4);
  });

  test("time left is unknown at a new stage, in a stall and without a total", () => {
    expect(left(100, progress("download", 1), progress("download", 2), progress("quantize", 3))).toBeNull();
    expect(left(100, progress("download", 5), progress("download", 5))).toBeNull();
    expect(left(0, progress("download", 1), progress("download", 2))).toBeNull();
  });

  test("time left follows a change of speed", () => {
    const slowing = Array.from({ length: 20 }, (_, second) => progress("download", 51 + second));
    expect(left(100, progress("download", 0), ...slowing)).toBe(30);
  });

  test("a run's time left comes from whole rounds", () => {
    expect(left(6, run(), turn("t1"))).toBeNull();
    expect(left(6, run(), turn("t1"), turn("t2"))).toBe(4);
  });
});

test("a run that was heard of takes its new name, leaves the list when removed, and returns when restored", () => {
  const [heard, named] = [aRun({ turns_done: 2 }), aRun({ name: "Cars", note: "Keep" })];
  expect(mergeSummaries([named], [heard])).toEqual([{ ...named, turns_done: 2 }]);
  expect(mergeSummaries([], [heard], [named])).toEqual([]);
  expect(mergeSummaries([named], [heard], [named])).toHaveLength(1);
});
