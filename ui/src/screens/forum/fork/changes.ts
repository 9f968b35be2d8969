import type { Change, PersonId, Plan, PostId, RunView, Turn } from "../../../api/generated";
import { CALM } from "../../../lib/mood";
import { valueText } from "../../people/profile";
import { firstTurnOf } from "../turnNumbers";

export type NetworkChange = Extract<Change, { kind: "feed" | "remove_post" | "remove_person" | "correction" }>;
export type Subject = "value" | "memory" | "mood" | "post" | "model" | NetworkChange["kind"];

/** A claim is corrected on its post. */
export type TurnChange = Exclude<Change, { kind: "claim" }>;

/** The first turn that is played anew, and what a change starts from. */
export type ForkPoint = Pick<Turn, "run" | "id" | "post" | "person" | "value" | "mood_before">;

export function roundAsForkPoint({ summary, plan }: RunView, round: number, post: PostId): ForkPoint {
  const person = plan.posts.find(({ id }) => id === post)?.by ?? summary.people[0]?.id ?? "";
  return {
    run: summary.id,
    id: firstTurnOf(round, summary.people.length),
    post,
    person,
    value: null,
    mood_before: CALM,
  };
}

/** What the fields start with: the thing as it is at the turn. */
export function firstChange(subject: Subject, person: PersonId, point: ForkPoint, plan: Plan): TurnChange {
  switch (subject) {
    case "value": {
      const values = valuesOf(plan, person);
      const index = Math.max(0, values.indexOf(point.value ?? ""));
      return { kind: "value", person, index: values.length > 0 ? index : null, text: values[index] ?? "" };
    }
    case "memory":
      return { kind: "remember", person, text: "" };
    case "mood":
      return { kind: "mood", person, mood: person === point.person ? point.mood_before : CALM };
    case "post": {
      // Only the user's posts can be reworded.
      const { id = "p1", text = "" } = plan.posts.find(({ id }) => id === point.post) ?? plan.posts[0] ?? {};
      return { kind: "post", post: id, text };
    }
    case "model":
      return { kind: "model", model: plan.model };
    case "feed":
      return { kind: "feed", feed: plan.network?.feed === "chronological" ? "popular" : "chronological" };
    case "remove_post":
      return { kind: "remove_post", post: point.post };
    case "remove_person":
      return { kind: "remove_person", person };
    case "correction":
      return { kind: "correction", post: point.post, text: "" };
  }
}

export function valuesOf(plan: Plan, person: PersonId): string[] {
  const values = plan.people.find(({ id }) => id === person)?.profile.values ?? [];
  return values.map(valueText);
}

/** The post that a network's branch is compared by. */
export function comparedPost(change: Change): PostId {
  return "post" in change ? change.post : "p1";
}
