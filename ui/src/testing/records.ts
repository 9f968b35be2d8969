// Records for unit tests, with plain defaults.

import type { Draft, Post, RunSummary, RunView, Turn } from "../api/generated";
import { CALM } from "../lib/mood";

const PLACE = { run: "r1", post: "p1", parent: null, answers: null, round: 1, author: "Noor", person: "noor" };

export function aDraft(id: string, fields: Partial<Draft> = {}): Draft {
  return { ...PLACE, id, step: "think", stance: null, thought: "", reply: "", ...fields };
}

export function aTurn(id: string, fields: Partial<Turn> = {}): Turn {
  return {
    ...PLACE,
    id,
    action: "reply",
    stance: "agree",
    p_agree: 0.8,
    p_agree_post: 0.8,
    to: null,
    cue: "post",
    sides: "claim",
    claim: null,
    persuasion: null,
    reply_side: null,
    evidence: { prior: 0, traits: 0, outlook: 0, model: 0, values: null, habit: 0, history: null, mood: 0, peers: 0 },
    value: null,
    mentions: [],
    sentiment: null,
    referee: null,
    passages: [],
    trust: {},
    intent: null,
    thought: "",
    reply: "Yes.",
    flags: [],
    refusal: null,
    recalled: [],
    mood_before: CALM,
    mood: CALM,
    mood_label: "calm",
    profile_version: "v",
    model: "tiny",
    adapter: null,
    seed: 1,
    simulated: true,
    ...fields,
  };
}

export function aPost(id: string, fields: Partial<Post> = {}): Post {
  return { id, kind: "post", text: "Post", author: null, after: 0, reply_to: null, likes: 0, age: 0, ...fields };
}

export function aRun(fields: Partial<RunSummary> = {}): RunSummary {
  return {
    id: "r1",
    name: null,
    note: "",
    removed: false,
    post: "Post",
    posts: 1,
    mode: "thread",
    memory: "independent",
    fork: null,
    people: [
      { id: "noor", name: "Noor" },
      { id: "tom", name: "Tom" },
    ],
    rounds: 3,
    model: "tiny",
    models: [],
    seed: 1,
    created: "2026-01-01T00:00:00Z",
    status: "running",
    error: null,
    turns_done: 0,
    turns_planned: 6,
    ...fields,
  };
}

export function aView(fields: Partial<RunView> = {}): RunView {
  const sampling = { temperature: 0.7, top_p: 0.9, repetition_penalty: 1.1 };
  return {
    summary: aRun(),
    plan: {
      name: null,
      posts: [aPost("p1")],
      people: [],
      rounds: 3,
      mode: "thread",
      order: "simultaneous",
      action: null,
      memory: "independent",
      knowledge: [],
      agent: "full",
      model: "tiny",
      referee: null,
      sampling,
      templates: {},
      seed: 1,
      fork: null,
      shifts: [],
    },
    paged: false,
    turns: [],
    drafts: [],
    ...fields,
  };
}
