import { expect, test } from "vitest";
import type { Network } from "../../../api/generated";
import { aPost, aView } from "../../../testing/records";
import { BLANK_FORM, BLANK_POST, fromPlan, isCustomised, mistakesIn, toOptions, type Form } from "./form";
import { BLANK_NETWORK, type NetworkForm } from "./networkForm";

function aForm(network: Partial<NetworkForm> = {}): Form {
  return { ...BLANK_FORM, mode: "network", post: "Post", people: ["noor"], network: { ...BLANK_NETWORK, ...network } };
}

test.each<[Partial<NetworkForm>, string[]]>([
  [{}, []],
  [{ degree: "0" }, ["degree"]],
  [{ degree: "2.5", source: "homophily" }, ["degree"]],
  [{ degree: "", source: "imported" }, []],
  [{ source: "file", edges: " " }, ["edges"]],
  [{ speaking: "0" }, []],
  [{ speaking: "1.1" }, ["speaking"]],
  [{ speaking: "half" }, ["speaking"]],
])("the mistakes in %o, which count only in a network", (network, mistakes) => {
  expect(mistakesIn(aForm(network))).toEqual(mistakes);
  expect(mistakesIn({ ...aForm(network), mode: "thread" })).toEqual([]);
});

test.each<[NetworkForm["source"], object]>([
  ["small_world", { kind: "small_world", degree: 8 }],
  ["homophily", { kind: "homophily", degree: 8, by: "party" }],
  ["imported", { kind: "imported" }],
  ["file", { edges: "follows.csv" }],
])("%s is sent with its own fields only", (source, sent) => {
  const { network } = toOptions(aForm({ source, attribute: "party", edges: " follows.csv " }));
  expect(network).toEqual({ ...sent, decision: "quick", ties: "changing" });
});

test("nobody in a network is made to reply, and a silent one is not left to the lab", () => {
  const options = toOptions({ ...aForm({ speaking: "0" }), everyoneReplies: true, order: "sequential" });
  expect(options).toMatchObject({ action: null, order: "simultaneous", network: { speaking: 0 } });
  expect([isCustomised(aForm()), isCustomised(aForm({ speaking: "0" }))]).toEqual([false, true]);
});

test("a post is by somebody only in a network that they are in", () => {
  const form = { ...aForm(), by: "noor", morePosts: [{ ...BLANK_POST, text: "Two", by: "tom" }] };
  expect(toOptions(form).posts.map(({ by }) => by)).toEqual(["noor", undefined]);
  const feed = toOptions({ ...form, mode: "feed" });
  expect([feed.posts[0]?.by, feed.network, feed.feed]).toEqual([undefined, undefined, undefined]);
});

test("another run like a network has its settings and its poster, and no correction", () => {
  const network: Network = {
    feed: "bridging",
    speaking: 8 / 30,
    decision: "full",
    ties: "fixed",
    removed_posts: [],
    removed_people: [],
  };
  const posts = [aPost("p1", { by: "tom" }), aPost("p2", { corrects: "p1" })];
  const typed: NetworkForm = { ...BLANK_NETWORK, source: "file", edges: "follows.csv" };
  expect(fromPlan({ ...aView().plan, mode: "network", network, posts }, {}, typed)).toMatchObject({
    by: "tom",
    morePosts: [],
    network: { ...typed, feed: "bridging", speaking: "0.267", decision: "full", ties: "fixed" },
  });
});
