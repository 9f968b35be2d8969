import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { create } from "zustand";
import { useShallow } from "zustand/react/shallow";
import type { Event, RunId, RunSummary, Task, Turn } from "../api/generated";
import { query, refresh, refreshSoon, removedRunsQuery, runsQuery } from "../api/queries";
import { call, onReconnect, subscribe } from "../api/transport";
import { translateMessage } from "../i18n/errors";
import { notify } from "../state/toasts";
import { afterGap } from "./catchUp";
import { dropOpenQuestions, hear } from "./interviews";
import { mergeRun, mergeSummaries } from "./merge";
import { withoutPaged } from "./paged";
import { NOTHING_LIVE, reduce, taskKey, type Live } from "./reducer";
import { hearTrial, useTrialDrafts } from "./trial";

const PAGED_PROGRESS_MS = 500;

export const useLive = create<Live>(() => NOTHING_LIVE);

/** Events are held back until the work already under way is known, so none is undone by it. */
let held: Event[] | null = null;

export async function connect(): Promise<void> {
  const waiting = (held = []);
  onReconnect(() => void catchUp());
  await subscribe((events) => {
    if (held) held.push(...events);
    else receive(events);
  });
  release(waiting, await underWay([]));
}

/** Forgets whatever the missed events may have changed, and asks the lab for it. */
async function catchUp(): Promise<void> {
  const waiting = (held = []);
  const played = [...useLive.getState().work.values()].flatMap(({ task }) => (task.kind === "run" ? task.run : []));
  latestTurns.clear();
  useLive.setState(afterGap);
  useTrialDrafts.setState({}, true);
  dropOpenQuestions();
  // If the connection is lost again, this is called again.
  release(waiting, await underWay(played).catch(() => []));
}

/** The lab's work as events: what has progress, and those of these runs that still play. */
async function underWay(runs: RunId[]): Promise<Event[]> {
  const [progresses, all] = await Promise.all([
    call("list_progress", {}),
    runs.length > 0 ? call("list_runs", {}) : [],
  ]);
  const playing = all.filter(({ id, status }) => status === "running" && runs.includes(id));
  return [
    ...playing.map((run): Event => ({ kind: "run", run })),
    ...progresses.map((progress): Event => ({ kind: "progress", progress })),
  ];
}

function release(waiting: Event[], first: Event[]): void {
  if (held !== waiting) return;
  held = null;
  receive([...first, ...waiting]);
}

const listeners: ((event: Event) => void)[] = [];

export function onEvent(listener: (event: Event) => void): void {
  listeners.push(listener);
}

/** A paged run plays hundreds of turns a second, so its latest waits here, and the window is drawn less often. */
const latestTurns = new Map<RunId, Turn>();

function showLatestTurns(): void {
  apply(Array.from(latestTurns.values(), (turn): Event => ({ kind: "turn", turn })));
  latestTurns.clear();
}

function apply(events: Event[]): void {
  const at = performance.now();
  useLive.setState((live) => events.reduce((state, event) => reduce(state, event, at), live));
}

function receive(all: Event[]): void {
  const wasWaiting = latestTurns.size > 0;
  const events = withoutPaged(all, (run) => useLive.getState().runs.get(run)?.summary, latestTurns);
  if (!wasWaiting && latestTurns.size > 0) setTimeout(showLatestTurns, PAGED_PROGRESS_MS);
  apply(events);
  for (const event of events) {
    hear(event);
    hearTrial(event);
    listeners.forEach((listener) => listener(event));
    if (event.kind === "run") refresh("list_runs", "find_runs", "open_run");
    if (event.kind === "rated") refreshSoon("list_studies", "study_results");
    if (changesAdapters(event)) refresh("list_adapters", "open_adapter");
    if (event.kind === "ended" && event.task.kind === "interview") refresh("list_interviews");
    if (event.kind === "warning") notify("error", translateMessage(event.message));
    if (event.kind === "ready" || event.kind === "ended") refresh("list_models", "preflight", "preflight_example");
    if (event.kind === "ended" && event.error && event.task.kind !== "run")
      notify("error", translateMessage(event.error.message));
  }
}

function changesAdapters(event: Event): boolean {
  const isLoading = event.kind === "progress" && event.progress.stage === "load";
  const task = isLoading ? event.progress.task : event.kind === "ended" ? event.task : null;
  return event.kind === "training" || (task?.kind === "job" && task.job === "training");
}

export function useWork(task: Task) {
  return useLive((live) => live.work.get(taskKey(task)));
}

export function useRuns() {
  const fetched = useQuery(runsQuery);
  const removed = useQuery(removedRunsQuery).data;
  const heard = useLive(useShallow((live) => [...live.runs.values()].flatMap((run) => run.summary ?? [])));
  const runs = useMemo(
    () => fetched.data && mergeSummaries(fetched.data, heard, removed),
    [fetched.data, heard, removed],
  );
  return { runs, fetched };
}

/** A control reruns a thread with another seed, only so that a branch can be told from chance. */
export function withoutControls(runs: RunSummary[]): RunSummary[] {
  return runs.filter(({ fork }) => fork?.difference.kind !== "seed");
}

/** The runs to offer wherever one is chosen. */
export function usePickableRuns(): RunSummary[] {
  return withoutControls(useRuns().runs ?? []);
}

export function useRun(run: RunId) {
  const live = useLive((state) => state.runs.get(run));
  const playsHere = useWork({ kind: "run", run }) !== undefined;
  const fetched = useQuery({
    ...query("open_run", { run }),
    // A run that another program plays sends no events here.
    refetchInterval: ({ state: { data } }) =>
      !playsHere && data?.summary.status === "running" && (data.paged ? 5000 : 2000),
  });
  const view = useMemo(() => fetched.data && mergeRun(fetched.data, live), [fetched.data, live]);
  return { view, fetched };
}
