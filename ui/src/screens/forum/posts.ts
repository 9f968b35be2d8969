// The user's reply to a turn is stored as a post, but it opens no thread.

import type { Draft, Post, Turn } from "../../api/generated";

export function openingPosts(posts: Post[]): Post[] {
  return posts.filter(({ reply_to }) => reply_to === null);
}

/** The user's reply that a turn answers. A turn from the first release has it as its `post`. */
export function userReplyAnswered({ parent, answers, post }: Turn | Draft, posts: Post[]): Post | undefined {
  return parent === null ? posts.find(({ id, reply_to }) => id === (answers ?? post) && reply_to !== null) : undefined;
}

/** Whether the claim is something else than the post's own text, or the start of a long one. */
export function isReworded(claim: string | null, post: Post): boolean {
  const text = post.text.trim();
  return claim !== null && claim !== text && !(claim.endsWith("…") && text.startsWith(claim.slice(0, -1)));
}
