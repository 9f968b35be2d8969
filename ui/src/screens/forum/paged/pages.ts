import type { Post, Turn, TurnId, TurnPage } from "../../../api/generated";
import { turnThatStarted } from "../turnNumbers";

/** The pages that have been read so far. */
export interface Pages {
  turns: Turn[];
  /** Those turns, and the ones that they answer. */
  known: ReadonlyMap<TurnId, Turn>;
  more: boolean;
  /** How far the run had got when the last page was asked for. */
  asOf: number;
}

export interface Quoted {
  author: string | null;
  text: string;
}

export function withPage(pages: Pages | undefined, { turns, answered, more }: TurnPage, asOf: number): Pages {
  if (pages && turns.length === 0) return { ...pages, more: false, asOf };
  const known = new Map(pages?.known);
  for (const turn of [...answered, ...turns]) known.set(turn.id, turn);
  return { turns: [...(pages?.turns ?? []), ...turns], known, more, asOf };
}

/** The turn that wrote what this one read. Null where the user wrote it, or where nothing was read. */
export function turnAnswered({ cue, parent, answers, post }: Turn): TurnId | null {
  return cue === "own" || cue === "nothing" ? null : (parent ?? turnThatStarted(answers ?? post));
}

/** What a turn read, given the turn that `turnAnswered` names. */
export function messageRead(turn: Turn, answered: Turn | undefined, posts: Post[]): Quoted | undefined {
  if (turn.cue === "own" || turn.cue === "nothing") return undefined;
  if (turnAnswered(turn) === null) return posts.find(({ id }) => id === (turn.answers ?? turn.post));
  return answered && { author: answered.author, text: answered.reply ?? "" };
}
