import type {
  Account,
  Knowledge,
  Language,
  MemoryMode,
  Mode,
  NewPost,
  Order,
  PersonId,
  Plan,
  RunOptions,
  Templates,
  Variant,
} from "../../../api/generated";
import { isWholeNumber } from "../../../lib/numbers";
import { isReplacement } from "../../../lib/rewriting";
import {
  BLANK_NETWORK,
  fromNetwork,
  isNetworkCustomised,
  networkMistakesIn,
  toNetworkOptions,
  type NetworkForm,
  type NetworkMistake,
} from "./networkForm";

export interface FeedPost {
  text: string;
  likes: string;
  /** In hours. */
  age: string;
  /** The imported author, by whom an erasure finds the text. */
  writtenBy?: Account;
  /** Who posts it in a network. */
  by?: PersonId;
}

export interface WebForm {
  /** One on each line. */
  queries: string;
  people: PersonId[];
}

/** The composer's fields as typed. */
export interface Form {
  /** A form that was kept before runs were independent by default has none. */
  version: 2;
  post: string;
  writtenBy?: Account;
  /** The likes and age that the post came with, for as long as it has this text. */
  imported?: FeedPost;
  /** Who posts it in a network. */
  by?: PersonId;
  /** The rest of a feed or a network's posts. */
  morePosts: FeedPost[];
  mode: Mode;
  network: NetworkForm;
  order: Order;
  /** In speaking order. */
  people: PersonId[];
  rounds: string;
  everyoneReplies: boolean;
  memory: MemoryMode;
  /** Null takes the lab's actor. */
  model: string | null;
  /** Empty leaves each person their own. */
  adapter: string;
  knowledge: Knowledge[];
  web: WebForm | null;
  agent: Variant;
  /** Only the parts that differ from the built-in ones. */
  templates: Templates;
  temperature: number;
  topP: number;
  /** Empty draws one. */
  seed: string;
}

export type Mistake = "post" | "people" | "rounds" | "seed" | NetworkMistake;

export const MAX_ROUNDS = 100;
export const MAX_SEED = 2 ** 32 - 1;
const MAX_HEAT = 1e6;
const DEFAULT_SAMPLING = { temperature: 0.85, top_p: 0.95, repetition_penalty: 1.05 };

export const BLANK_POST: FeedPost = { text: "", likes: "", age: "" };
export const BLANK_FORM: Form = {
  version: 2,
  post: "",
  morePosts: [],
  mode: "thread",
  network: BLANK_NETWORK,
  order: "simultaneous",
  people: [],
  rounds: "3",
  everyoneReplies: true,
  memory: "independent",
  model: null,
  adapter: "",
  knowledge: [],
  web: null,
  agent: "full",
  templates: {},
  temperature: DEFAULT_SAMPLING.temperature,
  topP: DEFAULT_SAMPLING.top_p,
  seed: "",
};

/** The first release kept `carry` in every form, chosen or not. */
export function upgraded(kept: Partial<Form>): Partial<Form> {
  return kept.version === undefined && kept.memory === "carry" ? { ...kept, memory: "independent" } : kept;
}

export function toFeedPost({
  text,
  likes,
  age,
  written_by,
  by,
}: Pick<NewPost, "text" | "likes" | "age" | "written_by" | "by">): FeedPost {
  return { text, likes: likes ? String(likes) : "", age: age ? String(age) : "", writtenBy: written_by, by };
}

/** The fields that make this the form's first post. */
export function leadingWith(post: FeedPost | undefined): Pick<Form, "post" | "writtenBy" | "imported"> {
  return { post: post?.text ?? "", writtenBy: post?.writtenBy, imported: post };
}

/** Who wrote a text, once it has been edited. */
export function writerAfter(before: string, after: string, writer: Account | undefined): Account | undefined {
  return writer && isReplacement(before, after) ? undefined : writer;
}

export function takesMorePosts(mode: Mode): boolean {
  return mode === "feed" || mode === "network";
}

export function mistakesIn(form: Form): Mistake[] {
  const mistakes: Mistake[] = [];
  if (form.post.trim() === "") mistakes.push("post");
  if (form.people.length === 0) mistakes.push("people");
  if (form.mode === "network") mistakes.push(...networkMistakesIn(form.network));
  if (form.mode !== "broadcast" && !isWholeNumber(form.rounds, 1, MAX_ROUNDS)) mistakes.push("rounds");
  if (form.seed.trim() !== "" && !isWholeNumber(form.seed, 0, MAX_SEED)) mistakes.push("seed");
  return mistakes;
}

export function toOptions(form: Form): RunOptions {
  const { mode, order, memory, model, agent, templates } = form;
  const amount = (typed: string) => Math.min(MAX_HEAT, Math.max(0, Number(typed) || 0));
  const poster = (by: PersonId | undefined) => (mode === "network" && by && form.people.includes(by) ? by : undefined);
  const heated = ({ text, likes, age, writtenBy, by }: FeedPost) => ({
    text: text.trim(),
    likes: Math.round(amount(likes)),
    age: amount(age),
    written_by: writtenBy,
    by: poster(by),
  });
  const more = form.morePosts.filter(({ text }) => takesMorePosts(mode) && text.trim() !== "");
  const [web] = withReaders(form.web ? [form.web] : [], form.people);
  return {
    name: null,
    posts: [
      {
        ...(form.imported?.text === form.post ? heated(form.imported) : { text: form.post.trim() }),
        written_by: form.writtenBy,
        by: poster(form.by),
      },
      ...more.map(heated),
    ],
    rounds: mode === "broadcast" ? null : Number(form.rounds),
    mode,
    order,
    action: form.everyoneReplies ? "reply" : null,
    memory,
    knowledge: withReaders(form.knowledge, form.people),
    web: web && { queries: web.queries.split("\n").filter((query) => query.trim() !== ""), people: web.people },
    agent,
    model,
    referee: null,
    adapter: form.adapter || null,
    sampling: { ...DEFAULT_SAMPLING, temperature: form.temperature, top_p: form.topP },
    templates,
    seed: form.seed.trim() === "" ? null : Number(form.seed),
    ...(mode === "network" && toNetworkOptions(form.network)),
  };
}

/** A source that was opened only to people who have since been dropped is nobody's, not everybody's. */
function withReaders<Source extends { people: PersonId[] }>(sources: Source[], taking: PersonId[]): Source[] {
  return sources.flatMap((source) => {
    const people = source.people.filter((id) => taking.includes(id));
    return source.people.length > 0 && people.length === 0 ? [] : [{ ...source, people }];
  });
}

/** Whether anything under Advanced is in use. */
export function isCustomised(form: Form): boolean {
  if (form.mode === "network" && isNetworkCustomised(form.network)) return true;
  const fields = ["seed", "temperature", "topP", "agent", "order", "adapter"] as const;
  return fields.some((field) => form[field] !== BLANK_FORM[field]) || countParts(form.templates) > 0;
}

export function countParts(templates: Templates): number {
  return Object.values(templates).flatMap((parts) => Object.keys(parts)).length;
}

export function editedParts(templates: Templates, builtIn: Templates): Templates {
  const edited = (language: Language) =>
    Object.fromEntries(
      Object.entries(templates[language] ?? {}).filter(([part, source]) => source !== builtIn[language]?.[part]),
    );
  return { en: edited("en"), zh: edited("zh") };
}

/** The form for another run like this one, with a new seed and without what was added to it. */
export function fromPlan(plan: Plan, builtIn: Templates, typedNetwork = BLANK_NETWORK): Form {
  const { mode, memory, model, agent } = plan;
  const [first, ...morePosts] = plan.posts
    .filter(({ id, kind, corrects }) => id === "p1" || (kind === "post" && !corrects))
    .map(toFeedPost);
  const folders = plan.knowledge.filter(({ query }) => query === undefined);
  const searches = plan.knowledge.filter(({ query }) => query !== undefined);
  return {
    version: BLANK_FORM.version,
    ...leadingWith(first),
    by: first?.by,
    morePosts,
    mode,
    network: fromNetwork(plan.network, typedNetwork),
    order: mode === "debate" ? BLANK_FORM.order : plan.order,
    people: plan.people.map(({ id }) => id),
    rounds: String(plan.rounds),
    everyoneReplies: mode === "network" ? BLANK_FORM.everyoneReplies : plan.action === "reply",
    memory,
    model,
    adapter: "",
    knowledge: folders.map(({ folder, people }) => ({ folder, people })),
    web: searches[0] ? { queries: searches.map(({ query }) => query).join("\n"), people: searches[0].people } : null,
    agent,
    templates: editedParts(plan.templates, builtIn),
    temperature: plan.sampling.temperature,
    topP: plan.sampling.top_p,
    seed: "",
  };
}
