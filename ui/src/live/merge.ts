// A command's answer may be older or newer than the events that have arrived. These merges give the same
// picture either way, because the window subscribes before it asks and a committed turn never changes.

import type { RunSummary, RunView } from "../api/generated";
import type { LiveRun } from "./reducer";

/** The number in an id such as `r12` or `t3`. */
export function ordinal(id: string): number {
  return Number(id.slice(1));
}

export function mergeRun(fetched: RunView, live: LiveRun | undefined): RunView {
  if (!live) return fetched;
  const summary = mergeSummary(fetched.summary, live.summary);
  if (fetched.paged)
    return { ...fetched, summary: { ...summary, turns_done: Math.max(summary.turns_done, live.reached) } };
  const turns = new Map([...fetched.turns.map((turn) => [turn.id, turn] as const), ...live.turns]);
  // Once the start of a run was heard, so was every draft; a fetched one may date from before a stop.
  const earlier = live.summary ? [] : fetched.drafts;
  const drafts = new Map([...earlier.map((draft) => [draft.id, draft] as const), ...live.drafts]);
  return {
    ...fetched,
    summary: { ...summary, turns_done: turns.size },
    turns: [...turns.values()],
    drafts: summary.status === "running" ? [...drafts.values()].filter(({ id }) => !turns.has(id)) : [],
  };
}

/** Newest first. A run that was heard of and is not among those fetched is new, unless it is among the `removed`. */
export function mergeSummaries(fetched: RunSummary[], heard: RunSummary[], removed: RunSummary[] = []): RunSummary[] {
  const runs = new Map(fetched.map((run) => [run.id, run]));
  const gone = new Set(removed.map(({ id }) => id));
  for (const run of heard) {
    if (runs.has(run.id) || !gone.has(run.id)) runs.set(run.id, mergeSummary(runs.get(run.id) ?? run, run));
  }
  return [...runs.values()].sort((a, b) => ordinal(b.id) - ordinal(a.id));
}

/** No event tells of a new name or note, so those are always the fetched ones. */
function mergeSummary(fetched: RunSummary, heard: RunSummary | null): RunSummary {
  const { name, note, removed } = fetched;
  return { ...furthest(fetched, heard), name, note, removed };
}

/** Events win, unless another process has since finished the run, played it further or made it longer. */
function furthest(fetched: RunSummary, heard: RunSummary | null): RunSummary {
  if (heard === null || fetched.turns_planned > heard.turns_planned) return fetched;
  if (fetched.turns_planned < heard.turns_planned) return heard;
  const playedElsewhere = heard.status !== "running" && fetched.turns_done > heard.turns_done;
  return fetched.status === "finished" || playedElsewhere ? fetched : heard;
}
