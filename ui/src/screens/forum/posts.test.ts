import { expect, test } from "vitest";
import type { Turn } from "../../api/generated";
import { aPost, aTurn } from "../../testing/records";
import { isReworded, openingPosts, userReplyAnswered } from "./posts";

const POSTS = [
  aPost("p1"),
  aPost("p2", { kind: "user", reply_to: { turn: "t1", person: "noor", post: "p1" } }),
  aPost("p3", { kind: "user" }),
];

test("the user's reply opens no thread", () => {
  expect(openingPosts(POSTS).map(({ id }) => id)).toEqual(["p1", "p3"]);
});

test.each<[Partial<Turn>, string | undefined]>([
  [{ answers: "p2" }, "p2"],
  [{ post: "p2" }, "p2"],
  [{ post: "p2", parent: "t2" }, undefined],
  [{ post: "p3" }, undefined],
  [{}, undefined],
])("the user's reply that %o answers", (fields, post) => {
  expect(userReplyAnswered(aTurn("t3", fields), POSTS)?.id).toBe(post);
});

test("a claim is reworded unless it is the post, or the start of a long one", () => {
  const post = aPost("p1", { text: " Trams or buses? " });
  const claims = [null, "Trams or buses?", "Trams or…", "Trams", "Trams beat buses."];
  expect(claims.map((claim) => isReworded(claim, post))).toEqual([false, false, false, true, true]);
});
