// Generated from the Rust types. Do not edit.

export type Action = "reply" | "like" | "dislike" | "share" | "ignore";

/**
 * How the person writes. Each trait takes the listed words, or a phrase of your own.
 */
export type Behavior = {
/**
 * casual, neutral or formal.
 */
formality?: string,
/**
 * low, medium or high.
 */
humor?: string,
/**
 * constructive, confrontational, analytical, sarcastic, storytelling or avoidant.
 */
argument_style?: string,
/**
 * What the person does when contradicted, in a sentence.
 */
conflict_principle?: string,
/**
 * short, medium or long.
 */
length?: string,
/**
 * never, sometimes or often.
 */
emoji?: string,
/**
 * Words and turns of phrase that the person likes.
 */
slang: Array<string>, tendencies: Tendencies, };

/**
 * Tokens per second.
 */
export type BenchResult = { model: string, device: string, prefill: number, decode_1: number, decode_8: number, };

/**
 * One call to the language model within a turn.
 */
export type Call = { step: Step, messages: Array<Message>,
/**
 * The messages as the model read them, through its chat template. An endpoint does not tell.
 */
rendered: string | null,
/**
 * The text written, or the probability of each choice.
 */
output: string, };

/**
 * A turn that is still being written.
 */
export type Draft = { run: RunId, id: TurnId, parent: TurnId | null, round: number, author: string, person: PersonId, step: Step, stance: Stance | null,
/**
 * All of the thought so far.
 */
thought: string,
/**
 * All of the reply so far. It starts again when a reply fails its check.
 */
reply: string, };

/**
 * News of work in the background.
 */
export type Event = { "kind": "progress", progress: Progress, } | { "kind": "ready", task: Task, } | { "kind": "draft", draft: Draft, } | { "kind": "turn", turn: Turn, } | { "kind": "run", run: RunSummary, } | { "kind": "bench", result: BenchResult, } | { "kind": "ended", task: Task, error: Failure | null, };

export type Example = {
/**
 * What the person was answering.
 */
post?: string, reply: string, };

/**
 * An error as the window gets it.
 */
export type Failure = { kind: FailureKind,
/**
 * Names the cause and the remedy.
 */
message: string, };

export type FailureKind = "input" | "file" | "conflict" | "model" | "download" | "endpoint" | "storage";

export type Flag = "empty" | "assistant_voice" | "other_speaker" | "repetition" | "wrong_stance";

export type Identity = { name: string, age?: number, occupation?: string, region?: string,
/**
 * The language that the profile is written in: "en" or "zh".
 */
language?: string, interests: Array<string>, };

export type Intent = "support" | "rebut" | "ask" | "story";

export type Language = "en" | "zh";

export type Machine = {
/**
 * Such as "CPU (AVX2, 8 threads)" or "CUDA GPU 0".
 */
device: string, gpu: boolean,
/**
 * Why a GPU is not in use, where there is something to say.
 */
fallback: string | null, memory_bytes: number, cache_budget_bytes: number, offline: boolean, };

/**
 * What the person remembers before any run.
 */
export type Memories = {
/**
 * On their mind until newer exchanges push it out.
 */
short_term: Array<string>,
/**
 * Recalled when a post bears on it.
 */
long_term: Array<string>, };

export type MemoryKind = "short_term" | "long_term";

export type MemoryMode = "carry" | "clean";

export type Message = { role: Role, content: string, };

export type ModelInfo = { name: string, kind: ModelKind,
/**
 * A Hugging Face id, a path or an address.
 */
source: string,
/**
 * Such as "1.7B".
 */
parameters: string | null,
/**
 * Such as "Q4_K_M".
 */
quantization: string | null, download_bytes: number | null,
/**
 * The weights in memory; the prefix cache comes on top.
 */
memory_bytes: number | null,
/**
 * Empty where unknown.
 */
languages: Array<Language>, license: string | null,
/**
 * Downloading needs `HF_TOKEN` and the publisher's consent.
 */
gated: boolean,
/**
 * Usable without a download.
 */
ready: boolean, fits_memory: boolean,
/**
 * The languages for which this is the recommended model on this machine.
 */
recommended_for: Array<Language>, };

export type ModelKind = "catalogue" | "hub" | "folder" | "file" | "endpoint";

export type ModelRole = "actor" | "judge";

export type Models = { models: Array<ModelInfo>,
/**
 * The model that plays the people.
 */
actor: string,
/**
 * The model that scores replies; null means the actor.
 */
judge: string | null, machine: Machine, };

/**
 * Zero in every dimension is calm.
 */
export type Mood = {
/**
 * From -1 to 1.
 */
pleasure: number,
/**
 * From 0 to 1.
 */
arousal: number,
/**
 * From -1 to 1.
 */
approval: number,
/**
 * From 0 to 1.
 */
anger: number,
/**
 * From 0 to 1.
 */
surprise: number,
/**
 * From -1 to 1.
 */
trust: number, };

export type MoodLabel = "calm" | "engaged" | "cheerful" | "surprised" | "wary" | "gloomy" | "irritated" | "angry";

export type NewModel = {
/**
 * A folder, a GGUF file, a Hugging Face id or an address that ends in `/v1`.
 */
source: string,
/**
 * Null derives one from the source.
 */
name: string | null,
/**
 * An endpoint's name for the model; null takes the one that it serves.
 */
remote_model: string | null,
/**
 * Kept in the system's keyring, never in the lab.
 */
api_key: string | null,
/**
 * Requests in flight at an endpoint; null means 8.
 */
concurrency: number | null,
/**
 * How long an endpoint may stay silent; null means 120.
 */
timeout_seconds: number | null, };

export type Participant = { id: PersonId, profile: Profile, profile_version: string, };

export type People = { people: Array<Person>,
/**
 * One message for each file that could not be read, or was read only with a repair.
 */
problems: Array<string>, };

export type Person = { id: PersonId, profile: Profile,
/**
 * A digest of the file. A save names the revision that it replaces, so an edit made outside Kith
 * is never overwritten.
 */
revision: string, file: string, };

/**
 * Whose memories are whose: a profile's `id`, or its name where it has none.
 */
export type PersonId = string;

export type Plan = { post: string,
/**
 * A snapshot of each person, in speaking order.
 */
people: Array<Participant>, rounds: number,
/**
 * Makes everyone take this action instead of choosing one.
 */
action: Action | null, memory: MemoryMode, model: string, sampling: Sampling, seed: number, };

export type PoolPost = { id: string, topic: Topic, language: Language, text: string, };

/**
 * What a user should know before a run starts.
 */
export type Preflight = { model: string, warnings: Array<Warning>,
/**
 * What must be downloaded first, about.
 */
download_bytes: number,
/**
 * About how many tokens the model will read and write, if everyone replies.
 */
prompt_tokens: number, completion_tokens: number,
/**
 * The prompts will leave this machine for an endpoint.
 */
remote: boolean, };

/**
 * A number from 0 to 1, kept to four decimals.
 */
export type Probability = number;

/**
 * One person. Only the name is required.
 */
export type Profile = { format_version?: number,
/**
 * Keeps a person's memories theirs through a change of name. Without it, the name serves.
 */
id?: string, core_identity: Identity,
/**
 * What the person believes, most important first.
 */
values: Array<Value>, behavior_traits: Behavior,
/**
 * Replies in the person's own voice.
 */
example_replies: Array<Example>, memory: Memories,
/**
 * The mood in a word, such as "calm". It sets the starting mood where `mood` is absent.
 */
current_mood?: string,
/**
 * The mood in which the person starts a run.
 */
mood?: Mood,
/**
 * The mood to which the person returns.
 */
mood_baseline?: Mood, };

export type Progress = { task: Task, stage: Stage, model: string,
/**
 * Bytes. A total of 0 means that it is unknown.
 */
done: number, total: number, };

/**
 * A memory that went into a prompt.
 */
export type Recalled = { kind: MemoryKind, text: string,
/**
 * Where the memory was formed; null for one written in the profile.
 */
run: RunId | null, turn: TurnId | null,
/**
 * Nearness in meaning to the message, up to 1; null for short-term memory.
 */
relevance: number | null, };

export type Role = "system" | "user" | "assistant";

/**
 * A run in one lab, written `r1`.
 */
export type RunId = string;

export type RunOptions = { post: string, rounds: number,
/**
 * Makes everyone take this action instead of choosing one.
 */
action: Action | null, memory: MemoryMode,
/**
 * Null takes the lab's actor model.
 */
model: string | null,
/**
 * Null takes temperature 0.7 and top-p 0.9.
 */
sampling: Sampling | null,
/**
 * Null draws one, which the run records.
 */
seed: number | null, };

/**
 * A run that is stopped, paused or failed can be resumed.
 */
export type RunStatus = "running" | "finished" | "stopped" | "paused" | "failed";

export type RunSummary = { id: RunId, post: string, people: Array<Speaker>, rounds: number,
/**
 * The model that plays it now. Each turn names its own.
 */
model: string,
/**
 * Given to a new run, it repeats this one.
 */
seed: number,
/**
 * RFC 3339.
 */
created: string, status: RunStatus,
/**
 * Why the run paused or failed.
 */
error: string | null, turns_done: number, turns_planned: number, };

export type RunView = { summary: RunSummary, plan: Plan, turns: Array<Turn>, drafts: Array<Draft>, };

export type Sampling = {
/**
 * 0 always takes the likeliest token.
 */
temperature: number, top_p: number,
/**
 * Above 1, makes tokens that the answer already holds less likely.
 */
repetition_penalty: number, };

export type Speaker = { id: PersonId, name: string, };

export type Stage = "download" | "quantize" | "load";

export type Stance = "agree" | "disagree" | "neutral";

export type Step = "recall" | "decide" | "think" | "speak";

/**
 * Work that goes on in the background and can be cancelled.
 */
export type Task = { "kind": "run", run: RunId, } | { "kind": "download", model: string, } | { "kind": "bench", model: string, };

/**
 * How readily the person does each thing, from 0 to 1. An absent tendency counts as 0.5.
 */
export type Tendencies = { ask?: number, sum_up?: number, like?: number, criticise?: number, };

export type Topic = "news" | "entertainment" | "technology" | "daily_life";

/**
 * A committed turn, as `kith run --json` prints it.
 */
export type Turn = { run: RunId, id: TurnId,
/**
 * The reply that this turn answers; null under the opening post.
 */
parent: TurnId | null, round: number, author: string, person: PersonId, action: Action,
/**
 * Toward the message that this turn answers.
 */
stance: Stance, p_agree: Probability,
/**
 * The chance that the author agrees with the opening post: their side in the thread.
 */
p_agree_post: Probability, intent: Intent | null, thought: string, reply: string | null,
/**
 * What was still wrong with the reply after the last attempt.
 */
flags: Array<Flag>, recalled: Array<Recalled>, mood_before: Mood, mood: Mood, mood_label: MoodLabel,
/**
 * A digest of the profile as the run saw it.
 */
profile_version: string, model: string, adapter: string | null, seed: number,
/**
 * Always true, so that an exported line is never taken for a real person's words.
 */
simulated: boolean, };

/**
 * A turn's place in its run, written `t1`.
 */
export type TurnId = string;

/**
 * A belief: a sentence alone, or a sentence with a strength.
 */
export type Value = string | WeightedValue;

export type Warning = { "kind": "language", model: string, language: Language, suggestion: string | null, } | { "kind": "other_language" } | { "kind": "long_post", kept_characters: number, };

export type WeightedValue = { text: string,
/**
 * From 0 (barely held) to 1 (never given up).
 */
strength?: number, };

export type Commands = {
  lab_folder: { args: Record<string, never>; result: string };
  list_people: { args: Record<string, never>; result: People };
  save_person: { args: { profile: Profile; revision: string | null }; result: Person };
  remove_person: { args: { person: PersonId }; result: null };
  import_people: { args: { path: string }; result: People };
  add_example_people: { args: Record<string, never>; result: People };
  list_posts: { args: Record<string, never>; result: Array<PoolPost> };
  preflight: { args: { people: Array<PersonId>; options: RunOptions }; result: Preflight };
  preflight_example: { args: { language: Language }; result: Preflight };
  start_run: { args: { people: Array<PersonId>; options: RunOptions }; result: RunSummary };
  start_example: { args: { language: Language }; result: RunSummary };
  resume_run: { args: { run: RunId; model: string | null }; result: RunSummary };
  list_runs: { args: Record<string, never>; result: Array<RunSummary> };
  open_run: { args: { run: RunId }; result: RunView };
  turn_calls: { args: { run: RunId; turn: TurnId }; result: Array<Call> };
  export_run: { args: { run: RunId; path: string }; result: null };
  list_models: { args: Record<string, never>; result: Models };
  add_model: { args: { model: NewModel }; result: Models };
  remove_model: { args: { name: string }; result: Models };
  choose_model: { args: { role: ModelRole; name: string | null }; result: Models };
  download_model: { args: { name: string }; result: Task };
  bench_model: { args: { name: string }; result: Task };
  list_progress: { args: Record<string, never>; result: Array<Progress> };
  cancel: { args: { task: Task }; result: boolean };
};
