import { expect, test } from "vitest";
import { aPost, aView } from "../../../testing/records";
import { comparedPost, firstChange, roundAsForkPoint } from "./changes";

test("a network is forked at the start of a round, and offers to remove the shown post or its author", () => {
  const plan = { ...aView().plan, posts: [aPost("p1"), aPost("p2", { by: "tom" })] };
  const point = roundAsForkPoint(aView({ plan }), 3, "p2");
  expect(point.id).toBe("t5");
  expect(firstChange("remove_post", point.person, point, plan)).toEqual({ kind: "remove_post", post: "p2" });
  expect(firstChange("remove_person", point.person, point, plan)).toEqual({ kind: "remove_person", person: "tom" });
});

test("a branch is compared by the post that was changed, or else by the first", () => {
  expect(comparedPost({ kind: "post", post: "p2", text: "New" })).toBe("p2");
  expect(comparedPost({ kind: "correction", post: "p10004", text: "No" })).toBe("p10004");
  expect(comparedPost({ kind: "feed", feed: "popular" })).toBe("p1");
});
