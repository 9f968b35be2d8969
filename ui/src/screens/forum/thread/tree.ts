import type { Draft, Turn, TurnId } from "../../../api/generated";
import { ordinal } from "../../../live/merge";

export type Entry = Turn | Draft;

/** What hangs under a message. */
export interface Responses {
  /** Turns that wrote nothing: likes, dislikes, shares and ignores. */
  reactions: Turn[];
  replies: Branch[];
}

export interface Branch extends Responses {
  entry: Entry;
}

export function isDraft(entry: Entry): entry is Draft {
  return "step" in entry;
}

/** The responses to the opening post. Siblings stand in turn order, so a draft keeps its place when committed. */
export function buildThread(turns: Turn[], drafts: Draft[]): Responses {
  const root: Responses = { reactions: [], replies: [] };
  const branches = new Map<TurnId | null, Responses>();
  for (const entry of [...turns, ...drafts].sort((a, b) => ordinal(a.id) - ordinal(b.id))) {
    const parent = branches.get(entry.parent) ?? root;
    if (isDraft(entry) || entry.action === "reply") {
      const branch = { entry, reactions: [], replies: [] };
      branches.set(entry.id, branch);
      parent.replies.push(branch);
    } else {
      parent.reactions.push(entry);
    }
  }
  return root;
}

/** The draft to keep in view. It stays on one writer until they finish, so the view does not jump between them. */
export function draftToFollow(drafts: Draft[], current: TurnId | null): TurnId | null {
  const writing = drafts.filter(({ step }) => step === "speak");
  const candidates = writing.length > 0 ? writing : drafts;
  if (candidates.some(({ id }) => id === current)) return current;
  return candidates.toSorted((a, b) => ordinal(a.id) - ordinal(b.id))[0]?.id ?? null;
}
