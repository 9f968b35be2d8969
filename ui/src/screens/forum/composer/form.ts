import type { MemoryMode, PersonId, Plan, RunOptions } from "../../../api/generated";
import { isWholeNumber } from "../../../lib/numbers";

/** The composer's fields as typed. */
export interface Form {
  post: string;
  /** In speaking order. */
  people: PersonId[];
  rounds: string;
  everyoneReplies: boolean;
  memory: MemoryMode;
  /** Null takes the lab's actor. */
  model: string | null;
  temperature: number;
  topP: number;
  /** Empty draws one. */
  seed: string;
}

export type Mistake = "post" | "people" | "rounds" | "seed";

export const MAX_ROUNDS = 100;
export const MAX_SEED = 2 ** 32 - 1;
const DEFAULT_SAMPLING = { temperature: 0.7, top_p: 0.9, repetition_penalty: 1.1 };

export const BLANK_FORM: Form = {
  post: "",
  people: [],
  rounds: "3",
  everyoneReplies: true,
  memory: "carry",
  model: null,
  temperature: DEFAULT_SAMPLING.temperature,
  topP: DEFAULT_SAMPLING.top_p,
  seed: "",
};

export function mistakesIn(form: Form): Mistake[] {
  const mistakes: Mistake[] = [];
  if (form.post.trim() === "") mistakes.push("post");
  if (form.people.length === 0) mistakes.push("people");
  if (!isWholeNumber(form.rounds, 1, MAX_ROUNDS)) mistakes.push("rounds");
  if (form.seed.trim() !== "" && !isWholeNumber(form.seed, 0, MAX_SEED)) mistakes.push("seed");
  return mistakes;
}

export function toOptions(form: Form): RunOptions {
  const untouched = form.temperature === BLANK_FORM.temperature && form.topP === BLANK_FORM.topP;
  return {
    post: form.post.trim(),
    rounds: Number(form.rounds),
    action: form.everyoneReplies ? "reply" : null,
    memory: form.memory,
    model: form.model,
    sampling: untouched ? null : { ...DEFAULT_SAMPLING, temperature: form.temperature, top_p: form.topP },
    seed: form.seed.trim() === "" ? null : Number(form.seed),
  };
}

/** The form for another run like this one, with a new seed. */
export function fromPlan(plan: Plan): Form {
  return {
    post: plan.post,
    people: plan.people.map(({ id }) => id),
    rounds: String(plan.rounds),
    everyoneReplies: plan.action === "reply",
    memory: plan.memory,
    model: plan.model,
    temperature: plan.sampling.temperature,
    topP: plan.sampling.top_p,
    seed: "",
  };
}
