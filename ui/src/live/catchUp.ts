import type { Live } from "./reducer";

/**
 * What is still known once events have been missed. A committed turn never changes, but any draft may have been
 * finished or lost since, and any run or task may have ended.
 */
export function afterGap(live: Live): Live {
  const runs = Array.from(live.runs, ([id, run]) => [id, { ...run, summary: null, drafts: new Map() }] as const);
  return { ...live, runs: new Map(runs), work: new Map() };
}
