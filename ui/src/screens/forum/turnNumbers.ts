// Each person has one turn number in each round. In a network most of the numbers go unused.

import type { PostId, RunSummary, TurnId } from "../../api/generated";
import { ordinal } from "../../live/merge";

/** A post that a person starts is numbered after its turn, counting on from this. */
const USER_POSTS = 10_000;

export function firstTurnOf(round: number, people: number): TurnId {
  return `t${(round - 1) * people + 1}`;
}

/** What a page that starts with this turn comes after. */
export function turnBefore(turn: TurnId): TurnId | null {
  return ordinal(turn) > 1 ? `t${ordinal(turn) - 1}` : null;
}

/** The round that is being played, or was played last. */
export function latestRound({ turns_done, people, rounds }: RunSummary): number {
  return Math.max(1, Math.min(rounds, Math.ceil(turns_done / people.length)));
}

export function roundsUpTo(last: number): number[] {
  return Array.from({ length: last }, (_, index) => index + 1);
}

/** Null for one of the user's posts. */
export function turnThatStarted(post: PostId): TurnId | null {
  return ordinal(post) > USER_POSTS ? `t${ordinal(post) - USER_POSTS}` : null;
}
