// A network, or a long run of another mode, is read a page at a time. Its events only tell how far it has got.

import type { Event, RunId, RunSummary, Turn } from "../api/generated";
import { ordinal } from "./merge";

const MOST_TURNS_LOADED = 5_000;

export function isPaged({ mode, turns_planned }: RunSummary): boolean {
  return mode === "network" || turns_planned > MOST_TURNS_LOADED;
}

/** The summary is unknown to a window that joined in mid-run. */
export function isPagedTurn(turn: Turn, summary: RunSummary | null | undefined): boolean {
  if (summary) return isPaged(summary);
  return turn.route !== undefined || turn.action === "post" || ordinal(turn.id) > MOST_TURNS_LOADED;
}

/** Takes out the drafts and turns of paged runs, and leaves the latest turn of each such run in `latest`. */
export function withoutPaged(
  events: Event[],
  summaryOf: (run: RunId) => RunSummary | null | undefined,
  latest: Map<RunId, Turn>,
): Event[] {
  return events.filter((event) => {
    if (event.kind === "draft") {
      const summary = summaryOf(event.draft.run);
      return !(summary && isPaged(summary));
    }
    if (event.kind !== "turn" || !isPagedTurn(event.turn, summaryOf(event.turn.run))) return true;
    latest.set(event.turn.run, event.turn);
    return false;
  });
}

/**
 * How to keep up with paged runs. A query with `version` in its key is asked at the interval while any of them plays,
 * and once more when they stop. So a slow answer is never overtaken by further requests.
 */
export function polling(summaries: RunSummary[], everyMs: number) {
  const isPlaying = summaries.some(({ status }) => status === "running");
  return {
    version: isPlaying ? "playing" : summaries.map(({ turns_done, posts }) => `${turns_done} ${posts}`).join(),
    refetchInterval: isPlaying && everyMs,
  };
}
