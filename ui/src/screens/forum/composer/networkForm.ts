import type { DecisionKind, FeedKind, Network, NetworkKind, RunOptions, Ties } from "../../../api/generated";
import { isWholeNumber } from "../../../lib/numbers";

/** A network's settings as typed. */
export interface NetworkForm {
  source: NetworkKind | "file";
  degree: string;
  /** Empty compares whole profiles. */
  attribute: string;
  /** The path of a file of follows. */
  edges: string;
  feed: FeedKind;
  /** Empty leaves it to the lab. */
  speaking: string;
  decision: DecisionKind;
  ties: Ties;
}

export type NetworkMistake = "degree" | "edges" | "speaking";

export const MAX_DEGREE = 1000;
export const BLANK_NETWORK: NetworkForm = {
  source: "small_world",
  degree: "8",
  attribute: "",
  edges: "",
  feed: "chronological",
  speaking: "",
  decision: "quick",
  ties: "changing",
};

export function isGenerated({ source }: NetworkForm): boolean {
  return source === "small_world" || source === "preferential" || source === "homophily";
}

export function networkMistakesIn(form: NetworkForm): NetworkMistake[] {
  const mistakes: NetworkMistake[] = [];
  if (isGenerated(form) && !isWholeNumber(form.degree, 1, MAX_DEGREE)) mistakes.push("degree");
  if (form.source === "file" && form.edges.trim() === "") mistakes.push("edges");
  if (!(Number(form.speaking) >= 0 && Number(form.speaking) <= 1)) mistakes.push("speaking");
  return mistakes;
}

/** Nobody is made to reply, since a post travels only by being shared. */
export function toNetworkOptions(form: NetworkForm): Pick<RunOptions, "network" | "feed" | "order" | "action"> {
  const { source, attribute, feed, decision, ties } = form;
  return {
    network: {
      ...(source === "file" ? { edges: form.edges.trim() } : { kind: source }),
      degree: isGenerated(form) ? Number(form.degree) : undefined,
      by: source === "homophily" && attribute !== "" ? attribute : undefined,
      speaking: form.speaking.trim() === "" ? undefined : Number(form.speaking),
      decision,
      ties,
    },
    feed,
    order: "simultaneous",
    action: null,
  };
}

export function isNetworkCustomised(form: NetworkForm): boolean {
  return (["speaking", "decision", "ties"] as const).some((field) => form[field] !== BLANK_NETWORK[field]);
}

/** A plan does not say where its follows came from, so that stays as it was last typed. */
export function fromNetwork(network: Network | undefined, typed: NetworkForm): NetworkForm {
  if (!network) return typed;
  const { feed, speaking, decision, ties } = network;
  return { ...typed, feed, speaking: String(Number(speaking.toFixed(3))), decision, ties };
}
