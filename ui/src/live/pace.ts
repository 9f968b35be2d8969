export interface Sample {
  /** Milliseconds on a steady clock. */
  at: number;
  done: number;
}

const WINDOW_MS = 15_000;
const SHORTEST_SPAN_MS = 1_000;

/** Keeps the samples that span the last few seconds, so that the estimate follows a change of speed. */
export function withSample(samples: Sample[], sample: Sample): Sample[] {
  if (sample.done < (samples.at(-1)?.done ?? 0)) return [sample];
  const lastOld = samples.findLastIndex(({ at }) => at <= sample.at - WINDOW_MS);
  return [...samples.slice(Math.max(0, lastOld)), sample];
}

/** Null until there is enough to go on. */
export function secondsLeft(samples: Sample[], total: number): number | null {
  const [first, last] = [samples[0], samples.at(-1)];
  if (!first || !last || total <= last.done) return null;
  const [span, gained] = [last.at - first.at, last.done - first.done];
  if (span < SHORTEST_SPAN_MS || gained <= 0) return null;
  return ((total - last.done) * span) / gained / 1000;
}
