import type { Profile } from "../../api/generated";

/** The steps back and forward from a profile. */
export interface Trail {
  /** The profile before its first edit. */
  first: Profile;
  past: Profile[];
  future: Profile[];
  /** When the last edit was made, in milliseconds. */
  at: number;
}

/** Edits that follow each other this closely, as typing and dragging do, are one step. */
const PAUSE_MS = 700;
const MAX_STEPS = 200;

export function afterEdit(trail: Trail | undefined, before: Profile, at: number): Trail {
  if (!trail) return { first: before, past: [before], future: [], at };
  const past = at - trail.at < PAUSE_MS ? trail.past : [...trail.past.slice(-MAX_STEPS), before];
  return { ...trail, past, future: [], at };
}

/** The profile one step away, and the trail from there. Null where there is no such step. */
export function stepped(trail: Trail, now: Profile, toward: "past" | "future"): [Profile, Trail] | null {
  const [profile, behind] = [trail[toward].at(-1), toward === "past" ? "future" : "past"] as const;
  if (!profile) return null;
  return [
    profile,
    { ...trail, [toward]: trail[toward].slice(0, -1), [behind]: [...trail[behind], now], at: -Infinity },
  ];
}
