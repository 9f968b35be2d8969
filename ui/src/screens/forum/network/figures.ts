import type { Measure, Spread } from "../../../api/generated";
import { formatDecimal, formatPercent } from "../../../lib/format";

export const NETWORK_MEASURES = ["reach", "depth", "stance", "polarisation", "exposure"] as const satisfies Measure[];
export type NetworkMeasure = (typeof NETWORK_MEASURES)[number];

/** A count is whole, but its noise is not. */
const formatAmount = (amount: number) => amount.toLocaleString("en", { maximumFractionDigits: amount < 100 ? 1 : 0 });

export const FORMATS: Record<NetworkMeasure, (amount: number) => string> = {
  reach: formatAmount,
  depth: formatAmount,
  stance: formatPercent,
  polarisation: formatDecimal,
  exposure: formatPercent,
};

/** At the end of the spread's last round. Null where there is nothing to go on. */
export function figuresOf({ rounds }: Spread): Record<NetworkMeasure, number | null> {
  const { reach = 0, depth = 0, agreement = null, polarisation = null, exposure = null } = rounds.at(-1) ?? {};
  return { reach, depth, stance: agreement, polarisation, exposure };
}

/** The seats of the post's readers, and of its author. */
export function whoSaw({ readers }: Spread, author: number | null): Set<number> {
  const seats = new Set(readers.map(({ seat }) => seat));
  return author === null ? seats : seats.add(author);
}
