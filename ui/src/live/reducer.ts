// What the events have said since the window opened. `merge.ts` lays it over what commands returned.

import type {
  BenchResult,
  Draft,
  Event,
  Failure,
  Progress,
  RunId,
  RunSummary,
  Task,
  Turn,
  TurnId,
} from "../api/generated";
import { ordinal } from "./merge";
import { isPaged, isPagedTurn } from "./paged";
import { withSample, type Sample } from "./pace";

export interface Live {
  runs: ReadonlyMap<RunId, LiveRun>;
  /** Work in the background, by `taskKey`. */
  work: ReadonlyMap<string, Work>;
  /** Why a task last failed, by `taskKey`, until it starts again. */
  failures: ReadonlyMap<string, Failure>;
  benches: ReadonlyMap<string, BenchResult>;
}

export interface LiveRun {
  summary: RunSummary | null;
  turns: ReadonlyMap<TurnId, Turn>;
  drafts: ReadonlyMap<TurnId, Draft>;
  /** The number of a paged run's latest turn. Such a run keeps no turns or drafts here. */
  reached: number;
  /** How many drafts were lost when it last stopped. */
  discarded: number;
}

export interface Work {
  task: Task;
  /** Null when no model is being made ready. */
  progress: Progress | null;
  /** Of bytes while there is progress, and of a run's turns after that. */
  samples: Sample[];
}

export const NOTHING_LIVE: Live = { runs: new Map(), work: new Map(), failures: new Map(), benches: new Map() };
const UNHEARD: LiveRun = { summary: null, turns: new Map(), drafts: new Map(), reached: 0, discarded: 0 };

export function taskKey(task: Task): string {
  if (task.kind === "job") return `${task.kind}:${task.job}`;
  if (task.kind === "interview") return `${task.kind}:${task.run}:${task.person}`;
  return `${task.kind}:${task.kind === "run" ? task.run : task.model}`;
}

export function reduce(live: Live, event: Event, at: number): Live {
  switch (event.kind) {
    case "progress": {
      const { progress } = event;
      const before = live.work.get(taskKey(progress.task));
      const last = before?.progress;
      const continues = last?.stage === progress.stage && last.model === progress.model;
      const samples = withSample(before && continues ? before.samples : [], { at, done: progress.done });
      return withWork(live, { task: progress.task, progress, samples });
    }
    case "ready": {
      const { task } = event;
      const summary = task.kind === "run" ? live.runs.get(task.run)?.summary : null;
      return withWork(live, { task, progress: null, samples: summary ? [{ at, done: summary.turns_done }] : [] });
    }
    case "draft": {
      const { draft } = event;
      const run = live.runs.get(draft.run) ?? UNHEARD;
      if (run.turns.has(draft.id) || run.reached > 0 || (run.summary && isPaged(run.summary))) return live;
      return withRun(live, draft.run, { ...run, drafts: put(run.drafts, draft.id, draft) });
    }
    case "turn":
      return withTurn(live, event.turn, at);
    case "run": {
      const summary = event.run;
      const task: Task = { kind: "run", run: summary.id };
      const run = live.runs.get(summary.id) ?? UNHEARD;
      if (summary.status !== "running") {
        const discarded = run.discarded + run.drafts.size;
        return withoutWork(withRun(live, summary.id, { ...run, summary, drafts: new Map(), discarded }), task);
      }
      const work = live.work.get(taskKey(task)) ?? {
        task,
        progress: null,
        samples: [{ at, done: summary.turns_done }],
      };
      return withWork(withRun(live, summary.id, { ...run, summary, discarded: 0 }), work);
    }
    case "answer":
    case "rated":
    case "trial":
    case "training":
    case "warning":
      return live;
    case "bench":
      return { ...live, benches: put(live.benches, event.result.model, event.result) };
    case "ended": {
      const ended = withoutWork(live, event.task);
      return event.error ? { ...ended, failures: put(live.failures, taskKey(event.task), event.error) } : ended;
    }
  }
}

function withTurn(live: Live, turn: Turn, at: number): Live {
  const run = live.runs.get(turn.run) ?? UNHEARD;
  if (isPagedTurn(turn, run.summary)) return withProgress(live, turn, at);
  if (run.turns.has(turn.id)) return live;
  const summary = run.summary && { ...run.summary, turns_done: run.summary.turns_done + 1 };
  const next = withRun(live, turn.run, {
    ...run,
    summary,
    turns: put(run.turns, turn.id, turn),
    drafts: drop(run.drafts, turn.id),
  });
  // The turns of a round end close together, so only whole rounds tell the pace.
  const work = live.work.get(taskKey({ kind: "run", run: turn.run }));
  if (!work || !summary || summary.turns_done % summary.people.length !== 0) return next;
  return withWork(next, { ...work, samples: withSample(work.samples, { at, done: summary.turns_done }) });
}

function withProgress(live: Live, turn: Turn, at: number): Live {
  const run = live.runs.get(turn.run) ?? UNHEARD;
  const reached = ordinal(turn.id);
  if (reached <= Math.max(run.reached, run.summary?.turns_done ?? 0)) return live;
  const summary = run.summary && { ...run.summary, turns_done: reached };
  const next = withRun(live, turn.run, { ...UNHEARD, summary, reached });
  const work = live.work.get(taskKey({ kind: "run", run: turn.run }));
  return work?.progress === null
    ? withWork(next, { ...work, samples: withSample(work.samples, { at, done: reached }) })
    : next;
}

function withRun(live: Live, id: RunId, run: LiveRun): Live {
  return { ...live, runs: put(live.runs, id, run) };
}

function withWork(live: Live, work: Work): Live {
  const key = taskKey(work.task);
  return { ...live, work: put(live.work, key, work), failures: drop(live.failures, key) };
}

function withoutWork(live: Live, task: Task): Live {
  return { ...live, work: drop(live.work, taskKey(task)) };
}

function put<K, V>(map: ReadonlyMap<K, V>, key: K, value: V): ReadonlyMap<K, V> {
  return new Map(map).set(key, value);
}

function drop<K, V>(map: ReadonlyMap<K, V>, key: K): ReadonlyMap<K, V> {
  if (!map.has(key)) return map;
  const rest = new Map(map);
  rest.delete(key);
  return rest;
}
