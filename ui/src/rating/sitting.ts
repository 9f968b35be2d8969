// A rater's way through a deck. Each step is a pure function, so the window and the offline page share it.

import type { Card, Deck, Query, Rating } from "../api/generated";

export interface Sitting {
  ratings: Rating[];
  /** The card on show. Past the last, the deck is through. */
  at: number;
  /** The query that a digit answers. */
  query: number;
  /** What each answer or skip replaced, oldest first. */
  history: { at: number; query: number; before: Rating }[];
}

export type Move =
  | { kind: "choose"; option: number; query?: number }
  | { kind: "write"; field: "note" | "rewrite"; text: string }
  | { kind: "query" | "card"; by: number }
  | { kind: "next" | "skip" | "undo" };

export const SCALE = 10;

export function optionCount(query: Query, card: Card): number {
  if (query === "author") return card.people.length;
  if (query === "better") return 3;
  return query === "convincing" || query === "real" ? 2 : SCALE;
}

export function isDone({ skipped, choices }: Rating): boolean {
  return skipped || !choices.includes(null);
}

export function begin(ratings: Rating[]): Sitting {
  return shown({ ratings, at: 0, query: 0, history: [] }, nextOpen(ratings, -1));
}

/** A rating that changes is a new object with a later time, even if the clock has gone back. */
export function step(deck: Deck, sitting: Sitting, move: Move, now: number): Sitting {
  const { ratings, at, history } = sitting;
  const [rating, card] = [ratings[at], deck.cards[at]];
  const changed = (index: number, change: Partial<Rating>) =>
    ratings.map((old, place) => (place === index ? { ...old, ...change, saved: Math.max(now, old.saved + 1) } : old));
  if (move.kind === "card") return shown(sitting, Math.min(Math.max(at + move.by, 0), ratings.length - 1));
  if (move.kind === "undo") {
    const last = history.at(-1);
    if (!last) return sitting;
    const { choices, skipped } = last.before;
    return {
      ratings: changed(last.at, { choices, skipped }),
      at: last.at,
      query: last.query,
      history: history.slice(0, -1),
    };
  }
  if (!rating || !card) return sitting;
  const lastQuery = deck.queries.length - 1;
  switch (move.kind) {
    case "choose": {
      const { option, query = sitting.query } = move;
      const asked = deck.queries[query];
      if (!asked || option >= optionCount(asked, card)) return sitting;
      return {
        ratings: changed(at, { choices: rating.choices.with(query, option), skipped: false }),
        at,
        query: Math.min(query + 1, lastQuery),
        history: [...history, { at, query, before: rating }],
      };
    }
    case "write":
      return { ...sitting, ratings: changed(at, { [move.field]: move.text }) };
    case "query":
      return { ...sitting, query: Math.min(Math.max(sitting.query + move.by, 0), lastQuery) };
    case "next":
      return shown(sitting, isDone(rating) ? nextOpen(ratings, at) : at);
    case "skip": {
      const skipped = changed(at, { skipped: true });
      return shown(
        { ...sitting, ratings: skipped, history: [...history, { at, query: sitting.query, before: rating }] },
        nextOpen(skipped, at),
      );
    }
  }
}

function shown(sitting: Sitting, at: number): Sitting {
  return { ...sitting, at, query: Math.max(0, sitting.ratings[at]?.choices.indexOf(null) ?? 0) };
}

/** The first open card after this one, or else before it. */
function nextOpen(ratings: Rating[], after: number): number {
  const open = ratings.flatMap((rating, index) => (isDone(rating) ? [] : [index]));
  return open.find((index) => index > after) ?? open[0] ?? ratings.length;
}
