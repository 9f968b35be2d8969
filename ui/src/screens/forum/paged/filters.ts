import type { PersonId, PostId } from "../../../api/generated";
import { firstTurnOf, turnBefore } from "../turnNumbers";
import type { TurnFilter } from "./usePages";

/** Which turns the user has asked for, beside a search. An empty id stands for all. */
export interface Filters {
  written: boolean;
  person: PersonId;
  post: PostId;
  fromRound: number;
}

export const ALL_TURNS: Filters = { written: false, person: "", post: "", fromRound: 1 };
export const WRITTEN_TURNS: Filters = { ...ALL_TURNS, written: true };

export function toTurnFilter(
  { written, person, post, fromRound }: Filters,
  search: string,
  people: number,
): TurnFilter {
  const after = turnBefore(firstTurnOf(fromRound, people));
  return { after, written, person: person || null, post: post || null, search: search.trim() };
}

export function hidesTurns(filter: TurnFilter): boolean {
  return Object.values(filter).some(Boolean);
}
