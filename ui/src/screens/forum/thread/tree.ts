import type { Draft, PersonId, Post, PostId, Turn, TurnId } from "../../../api/generated";
import { ordinal } from "../../../live/merge";

export type Entry = Turn | Draft;

/** What hangs under a message. */
export interface Responses {
  /** Turns that wrote nothing: likes, dislikes, shares and ignores. */
  reactions: Turn[];
  replies: Branch[];
}

export interface Branch<Head = Entry | Post> extends Responses {
  entry: Head;
}

/** A message where it stands in a thread that is read from top to bottom. */
export interface Row {
  entry: Entry | Post;
  reactions: Turn[];
  /** Null for a post that opens a thread. */
  parent: Entry | Post | null;
  thread: PostId;
  /** The authors of the replies that it is indented under. The user is the empty id. */
  guides: PersonId[];
}

/** Deeper replies stop moving right; each still names whom it answers. */
const DEEPEST_INDENT = 5;

export function isDraft(entry: Entry): entry is Draft {
  return "step" in entry;
}

/** A turn that the content filter stopped has no reply, and its stance means nothing. */
export function isFiltered(entry: Entry): boolean {
  return !isDraft(entry) && entry.flags.includes("filtered");
}

/** Whether it takes a row of its own. Any other turn is a reaction to what it read. */
export function isMessage(entry: Entry): boolean {
  return isDraft(entry) || entry.action === "reply" || entry.action === "post" || isFiltered(entry);
}

export function isPost(entry: Entry | Post): entry is Post {
  return "text" in entry;
}

/**
 * The posts that have come, each with its responses. The user's answer to a reply hangs under that reply. Siblings
 * stand in the order of play, so a draft keeps its place when committed.
 */
export function buildThreads(posts: Post[], turns: Turn[], drafts: Draft[]): Branch<Post>[] {
  const roots: Branch<Post>[] = [];
  const branches = new Map<string, Responses>();
  const place = (entry: Entry | Post) => (isPost(entry) ? entry.after + 0.5 : ordinal(entry.id));
  const reached = Math.max(turns.length, ...drafts.map(({ id }) => ordinal(id) - 1));
  const entries = [...posts.filter(({ after }) => after <= reached), ...turns, ...drafts];
  for (const entry of entries.sort((a, b) => place(a) - place(b))) {
    const responses: Responses = { reactions: [], replies: [] };
    if (isPost(entry)) {
      (branches.get(entry.reply_to?.turn ?? "")?.replies ?? roots).push({ entry, ...responses });
      branches.set(entry.id, responses);
      continue;
    }
    const parent = branches.get(entry.parent ?? entry.answers ?? entry.post) ?? branches.get(entry.post) ?? roots[0];
    if (isMessage(entry)) {
      branches.set(entry.id, responses);
      parent?.replies.push({ entry, ...responses });
    } else if (!isDraft(entry) && entry.cue !== "nothing") {
      parent?.reactions.push(entry);
    }
  }
  return roots;
}

/** Without recursion, since a long debate is as deep as it is long. */
export function flatten(threads: Branch<Post>[]): Row[] {
  const rows: Row[] = [];
  const waiting = threads
    .toReversed()
    .map((branch): Branch & Row => ({ ...branch, parent: null, thread: branch.entry.id, guides: [] }));
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    rows.push(next);
    const { entry, thread, guides: own } = next;
    const guides = next.parent && own.length < DEEPEST_INDENT ? [...own, isPost(entry) ? "" : entry.person] : own;
    for (const reply of next.replies.toReversed()) waiting.push({ ...reply, parent: entry, thread, guides });
  }
  return rows;
}

/** The turns that a row shows, in order. */
export function turnsIn({ entry, reactions }: Row): TurnId[] {
  return [...(isPost(entry) ? [] : [entry.id]), ...reactions.map(({ id }) => id)];
}

/** The draft to keep in view. It stays on one writer until they finish, so the view does not jump between them. */
export function draftToFollow(drafts: Draft[], current: TurnId | null): TurnId | null {
  const writing = drafts.filter(({ step }) => step === "speak");
  const candidates = writing.length > 0 ? writing : drafts;
  if (candidates.some(({ id }) => id === current)) return current;
  return candidates.toSorted((a, b) => ordinal(a.id) - ordinal(b.id))[0]?.id ?? null;
}
