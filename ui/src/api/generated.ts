// Generated from the Rust types. Do not edit.

/**
 * An author in one of the lab's collections. Without a collection, it is the id of a simulated person.
 */
export type Account = { collection: string, author: string, };

export type Action = "reply" | "like" | "dislike" | "share" | "ignore" | "post";

export type AdapterComparison = {
/**
 * The step whose weights were compared.
 */
step: number,
/**
 * The base model, the base with examples in the prompt, and the adapter.
 */
runs: Array<RunId>, rows: Array<TuningRow>,
/**
 * Each held-out item that was played, with the three replies.
 */
replies: Array<[HeldOut, Array<string>]>, };

export type AdapterSummary = {
/**
 * In the lab, or else its folder.
 */
name: string, folder: string,
/**
 * The model that it goes on. Null until it has weights.
 */
base: string | null, rank: number | null,
/**
 * Those of the lab's people who write with it.
 */
people: Array<PersonId>,
/**
 * Null for one that was trained elsewhere.
 */
training: TrainingResult | null,
/**
 * Why its files cannot be read.
 */
problem: string | null, };

export type AdapterView = { log: Array<TrainingStep>,
/**
 * Whose items it learns from.
 */
trained_on: Array<PersonId>,
/**
 * The held-out item that the samples answer.
 */
sampled: HeldOut | null, warnings: Array<string>, comparison: AdapterComparison | null, verdict: Array<Remark>,
/**
 * In the lab, or else its folder.
 */
name: string, folder: string,
/**
 * The model that it goes on. Null until it has weights.
 */
base: string | null, rank: number | null,
/**
 * Those of the lab's people who write with it.
 */
people: Array<PersonId>,
/**
 * Null for one that was trained elsewhere.
 */
training: TrainingResult | null,
/**
 * Why its files cannot be read.
 */
problem: string | null, };

export type Added = { people: Array<Person>,
/**
 * How many more the lab had already, as they are or as they once were.
 */
known: number,
/**
 * Of both kinds, for a panel.
 */
ids: Array<PersonId>,
/**
 * Each id that was somebody else's already, and the one that the newcomer got instead.
 */
renamed: Array<[PersonId, PersonId]>, };

export type AddedExamples = { dataset: string, added: number, duplicates: number, warnings: Array<string>, };

export type Advice = { "kind": "no_values" } | { "kind": "vague", value: string, } | { "kind": "contradiction", value: string, other: string, } | { "kind": "no_examples" } | { "kind": "no_conflict_principle" } | { "kind": "twin", person: PersonId, name: string, shared: number, of: number, };

export type AgeBand = { from: number, to: number, weight: number, };

export type Agreement = { query: Query,
/**
 * Krippendorff's, over the items that two raters answered.
 */
alpha: Figure,
/**
 * Spearman's correlation of the judge with the raters' mean. Null until the judge has scored the study.
 */
judge: Figure | null, };

export type Answer = { text: string, flags: Array<Flag>, recalled: Array<Recalled>, passages: Array<Passage>, };

export type Aspect = "consistency" | "relevance" | "naturalness";

/**
 * A reply with all that was found about it.
 */
export type Assessed = { run: RunId, turn: TurnId, group: number, round: number, person: PersonId, author: string,
/**
 * The text that it answers.
 */
message: string, reply: string, readings: { [key in Metric]?: Reading }, ideal: Reference | null,
/**
 * Null outside the judge's sample.
 */
judgement: Judgement | null, findings: Array<Finding>, };

/**
 * One value of an attribute, and its weight among that attribute's values.
 */
export type AttributeShare = { name: string, value: string, weight: number, };

export type Audience = { "kind": "panel", name: string, } | { "kind": "people", people: Array<PersonId>, } | { "kind": "voters", survey: ReactionSource, people: Array<string>, };

export type Author = { name: string, texts: number, votes: number, };

/**
 * A backtest in one lab, written `b1`.
 */
export type BacktestId = string;

export type BacktestOptions = { survey: ReactionSource, by: Holdout,
/**
 * The most people, drawn at random.
 */
people: number,
/**
 * How many real replies are held out and compared with predicted ones. Each takes two turns of the model.
 */
replies: number,
/**
 * Evidence to do without, for measuring what it adds.
 */
without: Array<EvidenceKind>,
/**
 * Null draws one, which the backtest records.
 */
seed: number | null, };

export type Backup = { file: string, bytes: number, };

export type BarChart = {
/**
 * A single one goes unnamed.
 */
series: Array<string>,
/**
 * Each label, with a share for each series.
 */
rows: Array<[string, Array<Figure>]>, };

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
 * never, sometimes or often.
 */
hashtags?: string,
/**
 * Words and turns of phrase that the person likes.
 */
slang: Array<string>, tendencies: Tendencies, };

/**
 * Tokens per second.
 */
export type BenchResult = { model: string, device: string, prefill: number, decode_1: number, decode_8: number, };

/**
 * The votes that were given about this chance.
 */
export type Bin = { predicted: number, observed: Figure, };

export type Calibration = {
/**
 * Each chance is raised to this power. Below 1, people become less sure.
 */
sharpness: number,
/**
 * Added to the logarithm of each agreeing option's chance, and taken from each disagreeing one's.
 */
tilt: number, };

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

export type Card = { people: Array<Sketch>,
/**
 * The post that opened the thread, where the message is a reply under it.
 */
thread: string | null,
/**
 * The message that is answered.
 */
post: string, replies: Array<string>, rating: Rating, };

/**
 * Somebody who has read a post.
 */
export type CascadeReader = { turn: TurnId, seat: number, round: number, via: Via,
/**
 * The turn of the reader whose share brought it. Null for those at the root of the tree.
 */
share: TurnId | null, depth: number, action: Action,
/**
 * Toward the post.
 */
stance: Stance, };

export type Caveat = { "kind": "same_filter" } | { "kind": "same_model" } | { "kind": "missing_scores", count: number, error: string, } | { "kind": "no_inference" } | { "kind": "no_references" } | { "kind": "ideals", origins: Array<Origin>, } | { "kind": "unpaired", group: string, };

export type Cell = { mean: Figure,
/**
 * For the wrong person, or by chance. Null where the metric does not depend on the person.
 */
control: Figure | null,
/**
 * Less the first condition, over the occasions that both have. Null for the first.
 */
difference: Figure | null, };

export type Change = { "kind": "value", person: PersonId, index: number | null, text: string | null, } | { "kind": "remember", person: PersonId, text: string, } | { "kind": "forget", person: PersonId, memory: MemoryId, } | { "kind": "mood", person: PersonId, mood: Mood, } | { "kind": "post", post: PostId, text: string, } | { "kind": "claim", post: PostId, sides: Sides,
/**
 * Null where there are no sides, or where Kith is to word the claim.
 */
text: string | null, } | { "kind": "model", model: string, } | { "kind": "feed", feed: FeedKind, } | { "kind": "remove_post", post: PostId, } | { "kind": "remove_person", person: PersonId, } | { "kind": "correction", post: PostId, text: string, };

export type ChartOptions = {
/**
 * Its course over the rounds. Null charts who answers whom, or maps a network.
 */
measure: Measure | null,
/**
 * The post that a stance is toward, or whose spread is shown. Null takes the first.
 */
post: PostId | null, language: Language, dark: boolean,
/**
 * An OKLCH hue for each person, in speaking order. Those without get one by their seat.
 */
hues: Array<number>,
/**
 * In pixels.
 */
width: number, };

/**
 * One line of `kith doctor`.
 */
export type Checked = { part: CheckedPart, health: Health,
/**
 * What was found, and the remedy where one is needed.
 */
detail: string, };

export type CheckedPart = "device" | "model" | "encoders" | "disk" | "lab" | "index" | "people" | "adapters";

/**
 * Imported texts and votes whose ids and authors belong together.
 */
export type Collection = { name: string, texts: number, votes: number, authors: number, };

export type Column = { name: string, role: ColumnRole,
/**
 * The start of its first value.
 */
sample: string, };

export type ColumnRole = "ignore" | "id" | "text" | "title" | "author" | "parent" | "context" | "time" | "likes" | "vote" | "name" | "age" | "occupation" | "region" | "language" | "interests" | "about" | "value" | "example" | "memory" | "formality" | "humor" | "argument_style" | "conflict_principle" | "length" | "emoji" | "hashtags" | "slang" | "mood" | "attribute";

/**
 * A branch beside the run that it left.
 */
export type Comparison = { original: RunSummary, branch: RunSummary, controls: Array<RunSummary>,
/**
 * How many turns since the fork both runs have.
 */
turns: number,
/**
 * How many controls have those turns too, and so measure the noise.
 */
controls_counted: number, contrasts: Array<Contrast>, };

export type Contents = "people" | "texts";

/**
 * One measure's mean over the turns since the fork, or in a network its outcome.
 */
export type Contrast = {
/**
 * Null for everyone together, where that is more than one person.
 */
person: PersonId | null, measure: Measure, original: number, branch: number, difference: number,
/**
 * Two runs that differ only in their seeds are within this of each other in all contrasts at once, 95 times in
 * 100. Null without a control.
 */
noise: number | null, beyond_noise: boolean, };

/**
 * What the same reply scores with the wrong profile.
 */
export type Control = { name: string, consistency: number, overall: number | null, };

export type Counts = { people: number, texts: number, votes: number, };

/**
 * What brought the message to the person.
 */
export type Cue = "post" | "feed" | "news" | "answer" | "mention" | "browsing" | "nothing" | "own";

export type Dataset = { name: string, waiting: number, kept: number, dropped: number, people: Array<PersonId>, };

export type DateOrder = "day_first" | "month_first";

export type DecisionKind = "quick" | "full";

export type Deck = {
/**
 * The study's key. Its name is left out, since it might tell what is compared.
 */
study: string, rater: string, task: RatingTask, queries: Array<Query>, cards: Array<Card>, };

export type Diagnosis = { lapse: FailureMode, count: number,
/**
 * The share of each condition's replies that show it.
 */
shares: Array<Figure>,
/**
 * The commonest among them.
 */
cause: LikelyCause | null, };

export type Difference = { "kind": "change", change: Change, } | { "kind": "seed", branch: RunId, };

export type Distribution = {
/**
 * The attribute and its value. Both are empty for everybody.
 */
by: string, group: string,
/**
 * For each option.
 */
shares: Array<Figure>,
/**
 * The same among real people, where any answered.
 */
real: Array<Figure> | null, };

export type Document = {
/**
 * Its number in the lab, which keeps a copy of its text.
 */
id: number,
/**
 * Its path within the folder, or its URL.
 */
file: string, };

/**
 * A turn that is still being written.
 */
export type Draft = { run: RunId, id: TurnId, post: PostId, parent: TurnId | null, answers: PostId | null, round: number, author: string, person: PersonId, step: Step, stance: Stance | null,
/**
 * All of the thought so far.
 */
thought: string,
/**
 * All of the reply so far. It starts again when a reply fails its check.
 */
reply: string, };

/**
 * What went with some people.
 */
export type Erased = {
/**
 * They stay in their threads, without their words.
 */
turns: number, memories: number, imported_texts: number, evaluations: number,
/**
 * Those that were trained on their texts.
 */
adapters: Array<string>, };

export type Estimate = { value: number, low: number, high: number, };

export type Evaluation = {
/**
 * The label of each condition. Differences are from the first.
 */
groups: Array<string>,
/**
 * Null where the judge was not asked.
 */
judge: JudgeReport | null, rows: Array<Row>, diagnoses: Array<Diagnosis>, caveats: Array<Caveat>, replies: Array<Assessed>, };

/**
 * An evaluation in one lab, written `e1`.
 */
export type EvaluationId = string;

export type EvaluationOptions = {
/**
 * Null takes one from the runs.
 */
name: string | null,
/**
 * The first gives the condition that the others are held against.
 */
runs: Array<RunId>, by: Grouping,
/**
 * How many replies of each condition the judge scores.
 */
judged: number, judge: JudgeOptions, };

export type EvaluationSummary = { id: EvaluationId, name: string, runs: Array<RunId>, by: Grouping,
/**
 * RFC 3339.
 */
created: string, };

/**
 * An evaluation, with the words for it in one language.
 */
export type EvaluationView = { summary: EvaluationSummary, evaluation: Evaluation, remarks: Array<Remark>, glossary: Glossary, };

/**
 * News of work in the background.
 */
export type Event = { "kind": "progress", progress: Progress, } | { "kind": "ready", task: Task, } | { "kind": "draft", draft: Draft, } | { "kind": "turn", turn: Turn, } | { "kind": "run", run: RunSummary, } | { "kind": "answer", task: Task, answer: Answer, done: boolean, } | { "kind": "trial", seat: number, draft: Draft, } | { "kind": "training", adapter: string, step: TrainingStep,
/**
 * How many are planned.
 */
steps: number, } | { "kind": "rated", study: StudyId, } | { "kind": "warning", task: Task, message: string, } | { "kind": "bench", result: BenchResult, } | { "kind": "ended", task: Task, error: Failure | null, };

/**
 * What speaks for a person's agreeing with a post. Each is in log-odds, already weighed, and they add up.
 */
export type Evidence = {
/**
 * How readily people in general agree with it.
 */
prior: number,
/**
 * What each fact and value of the profile suggests to the language model, beyond that.
 */
traits: number,
/**
 * Whether the profile and the claim lean the same way in politics.
 */
outlook: number,
/**
 * The language model's answer as the person, less its answer as nobody.
 */
model: number,
/**
 * Inference between the person's values and the post. Null without values or without a model for it.
 */
values: number | null,
/**
 * The tendency to like, less that to criticise.
 */
habit: number,
/**
 * What the real person's earlier reactions say. Null for somebody who has none.
 */
history: number | null,
/**
 * The mood in which they first read the post.
 */
mood: number,
/**
 * The pull of the replies that they have read since.
 */
peers: number, };

/**
 * A kind of evidence.
 */
export type EvidenceKind = "popularity" | "habit" | "neighbours" | "low_rank" | "correlated" | "similar" | "axes" | "inference";

export type Example = {
/**
 * What the person was answering.
 */
post?: string,
/**
 * Who wrote that.
 */
post_by?: Account, reply: string, };

/**
 * An item of a data set in one lab, written `i1`.
 */
export type ExampleId = string;

/**
 * Where a data set's items are to come from.
 */
export type ExampleSource = { "kind": "teacher", model: string | null, people: Array<PersonId>, posts: Array<string>, pool: number, } | { "kind": "run", run: RunId, } | { "kind": "study", study: StudyId, } | { "kind": "collection", collection: string, authors: number, } | { "kind": "file", path: string, };

export type ExampleStatus = "waiting" | "kept" | "dropped";

/**
 * One question of an interview, and its simulated answer.
 */
export type Exchange = { person: PersonId, question: string, answer: Answer,
/**
 * RFC 3339.
 */
asked: string, };

export type ExportFormat = "kith" | "csv" | "oasis" | "oasis_twitter" | "card" | "card_png";

/**
 * An error as the window gets it.
 */
export type Failure = { kind: FailureKind,
/**
 * Names the cause and the remedy.
 */
message: string, };

export type FailureKind = "input" | "file" | "conflict" | "model" | "download" | "endpoint" | "storage" | "stopped";

export type FailureMode = "forgetting" | "assistant_voice" | "blandness" | "provocation" | "at_odds" | "contradiction";

export type FeedKind = "chronological" | "popular" | "interest" | "bridging";

export type Figure = {
/**
 * How many replies, pairs or items it rests on.
 */
n: number,
/**
 * Null where they are too few, or too much alike, to tell.
 */
estimate: Estimate | null, };

export type FigureOptions = { metric: Metric, shape: Shape, language: Language, dark: boolean,
/**
 * In pixels.
 */
width: number, };

export type FileFormat = "unknown" | "kith" | "card" | "tiny_troupe" | "oasis" | "reddit" | "convo_kit" | "polis" | "csv" | "xlsx" | "json" | "text";

export type FileReport = { file: string, format: FileFormat, contents: Contents, people: number, texts: number, votes: number,
/**
 * False where the reading stopped early, so that the counts are of the file's start.
 */
is_whole: boolean,
/**
 * Empty for a format whose fields are fixed.
 */
columns: Array<Column>,
/**
 * Columns and fields that hold something and have no place in Kith. A person keeps theirs under `imported`.
 */
unmapped: Array<string>, omissions: Array<Omission>,
/**
 * The different votes in it. It cannot be imported while one has no stance.
 */
vote_words: Array<VoteWord>,
/**
 * A workbook's.
 */
sheets: Array<string>,
/**
 * Some dates could have their day or their month first.
 */
has_doubtful_dates: boolean, warnings: Array<string>,
/**
 * Why the file cannot be imported as it is mapped.
 */
problem: string | null, };

/**
 * A file or folder to read. Over HTTP, it is the name that an upload was given.
 */
export type FileToRead = string;

/**
 * A file or folder to write. Over HTTP, it is a plain name, and the answer is the file.
 */
export type FileToWrite = string;

export type Finding = { lapse: FailureMode,
/**
 * What shows it: the text that was forgotten, the telling phrase, the provocation, the thought, or the
 * part of the profile that is contradicted.
 */
evidence: string, cause: LikelyCause, remedy: Remedy, };

export type Flag = "empty" | "assistant_voice" | "other_speaker" | "repetition" | "wrong_stance" | "filtered";

/**
 * What people can consult in a folder.
 */
export type FolderContents = { files: Array<FolderFile>,
/**
 * One message for each file that was left out, or read only in part.
 */
problems: Array<string>, };

export type FolderFile = {
/**
 * Its path within the folder.
 */
file: string, passages: number, };

export type Follow = { follower: PersonId, followed: PersonId, };

export type Fork = { parent: RunId,
/**
 * How many turns it shares with its parent.
 */
kept: number, difference: Difference, };

export type ForkOptions = {
/**
 * The first turn that is played anew.
 */
turn: TurnId, change: Change,
/**
 * How many times the same turns are also played without the change and with a new seed. Null takes 3.
 */
controls: number | null, };

/**
 * What people could consult of one result.
 */
export type FoundPage = { url: string, passages: number,
/**
 * The first of them.
 */
excerpt: string,
/**
 * Why the page was not read, so that the passages are only the service's snippet.
 */
problem: string | null, };

export type Glossary = { metrics: { [key in Metric]?: Term }, lapses: { [key in FailureMode]?: Term }, causes: { [key in LikelyCause]?: Term }, };

export type GroupShare = { by: string, group: string, people: number, share: number, weighted_share: number, };

/**
 * What makes a condition.
 */
export type Grouping = "run" | "model" | "prompt" | "adapter";

export type Health = "ok" | "warning" | "failed";

export type HeldOut = { author: string, post: string, reply: string, };

/**
 * What a profile is drawn from.
 */
export type History = { "kind": "author", collection: string, author: string, } | { "kind": "runs", person: PersonId, };

export type Holdout = "post" | "vote" | "time";

export type Identity = { name: string, age?: number, occupation?: string, region?: string,
/**
 * The language that the person always writes in: "en" or "zh". Without it, they follow the post.
 */
language?: string, interests: Array<string>,
/**
 * A few sentences on who the person is.
 */
about?: string, };

export type ImportRequest = {
/**
 * A file, or a folder of them.
 */
path: string, options: ReadOptions,
/**
 * Takes the place of `options` for the file with that path.
 */
file_options: { [key in string]: ReadOptions },
/**
 * Where texts and votes go. Null takes the collection that they went into before, or a new one.
 */
collection: string | null,
/**
 * Keeps account names, instead of giving their owners pseudonyms.
 */
keep_names: boolean,
/**
 * The people join this panel, which is made if it is not there.
 */
panel: string | null, };

export type Imported = { files: Array<FileReport>, warnings: Array<string>,
/**
 * Null where there were only people.
 */
collection: string | null,
/**
 * Null where none was asked for, or there were no people.
 */
panel: string | null, new: Counts,
/**
 * What the lab had already, or the files had twice.
 */
known: Counts, };

/**
 * What a file of answers brought.
 */
export type ImportedAnswers = { study: StudyId, rater: string, scripted: boolean,
/**
 * How many ratings were new or newer.
 */
taken: number,
/**
 * How many the lab had already.
 */
known: number, };

export type Intent = "support" | "rebut" | "ask" | "story" | "joke" | "quibble" | "remark";

/**
 * A question on which people split, as the value that each side holds.
 */
export type Issue = { pro: string, con: string,
/**
 * The share of a crowd that holds `pro`, from 0 to 1.
 */
share: number, };

/**
 * A task whose caller waits for its result. One of each kind runs at a time.
 */
export type Job = "import" | "trial" | "advice" | "portraits" | "judge" | "evaluation" | "references" | "prediction" | "survey" | "backtest" | "lessons" | "estimate" | "training" | "comparison" | "backup" | "erasure" | "check_up" | "search";

export type JudgeOptions = {
/**
 * Null takes the lab's judge, or else its actor.
 */
model: string | null, weights: Weights,
/**
 * The model adds a sentence of its own to each reason.
 */
explain: boolean, };

export type JudgeReport = { model: string, weights: Weights, reliability: Reliability, };

export type JudgedFile = { judge: string, lines: Array<JudgedLine>,
/**
 * The judge's control, and what had to be repaired to read the file.
 */
remarks: Array<Remark>, };

export type JudgedLine = { author: string, post: string, reply: string, judgement: Judgement, };

/**
 * Each score is from 1 to 10, or null where the judge failed or was not asked.
 */
export type Judgement = { consistency: number | null, relevance: number | null, naturalness: number | null, overall: number | null, reasons: { [key in Aspect]?: string },
/**
 * What each score rests on.
 */
evidence: { [key in Aspect]?: { [key in Sign]?: number } }, control: Control | null,
/**
 * Why a score is missing.
 */
error: string | null, };

/**
 * A folder of text, Markdown and PDF files, and who may consult it.
 */
export type Knowledge = { folder: string,
/**
 * Empty for everyone.
 */
people: Array<PersonId>, };

/**
 * A folder or a web search as it was when the run began, and who may consult it.
 */
export type KnowledgeSource = {
/**
 * Or the address of the search service.
 */
folder: string,
/**
 * What was sent to the search service.
 */
query?: string,
/**
 * Empty for everyone.
 */
people: Array<PersonId>, documents: Array<Document>, };

/**
 * A change to how a run, a survey or a message test is listed.
 */
export type LabelChange = { "kind": "name", name: string, } | { "kind": "note", note: string, } | { "kind": "remove" } | { "kind": "restore" };

export type Language = "en" | "zh";

export type LikelyCause = "prompt" | "memory" | "profile" | "model";

export type Machine = {
/**
 * Such as "CPU (AVX2, 8 threads)" or "CUDA GPU 0".
 */
device: string,
/**
 * Why a GPU is not in use, where there is something to say.
 */
fallback: string | null,
/**
 * On a GPU, what it had free.
 */
memory_bytes: number, cache_budget_bytes: number, offline: boolean, };

export type MapOptions = { dark: boolean,
/**
 * In pixels.
 */
width: number, };

/**
 * A rating of the card at this index of a rater's deck.
 */
export type Mark = { card: number,
/**
 * For each of the task's queries, the index of the chosen option.
 */
choices: Array<number | null>, skipped: boolean, note: string,
/**
 * The reply as it should have been.
 */
rewrite: string,
/**
 * In milliseconds since 1970. Of two ratings of one item by one rater, the later stands.
 */
saved: number, };

export type Measure = "stance" | "replies" | "sentiment" | "pleasure" | "arousal" | "approval" | "anger" | "surprise" | "trust" | "reach" | "depth" | "polarisation" | "exposure";

export type Membership = { people: Array<PersonId>,
/**
 * Without any, everybody counts the same.
 */
targets: Array<Target>, };

/**
 * What the person remembers before any run.
 */
export type Memories = {
/**
 * What has just happened to them. It is recalled as the newest memory would be.
 */
short_term: Array<string>,
/**
 * Recalled when a post bears on it.
 */
long_term: Array<string>, };

/**
 * A memory as the user sees it.
 */
export type Memory = { id: MemoryId, person: PersonId,
/**
 * Null for one that the user added.
 */
run: RunId | null, turn: TurnId | null,
/**
 * From -1 to 1. Like the importance, it is null until a run has rated what the user wrote.
 */
sentiment: number | null,
/**
 * From 0 to 1.
 */
importance: number | null,
/**
 * It is in mind whatever the message.
 */
pinned: boolean,
/**
 * Runs other than its own may recall it.
 */
carried: boolean,
/**
 * The post that it was about, shortened. Empty for a fact of the person's life.
 */
topic: string,
/**
 * What the person said, or else thought; or the fact.
 */
view: string,
/**
 * Toward the topic.
 */
stance: Stance | null, };

/**
 * What is remembered.
 */
export type MemoryContent = {
/**
 * The post that it was about, shortened. Empty for a fact of the person's life.
 */
topic: string,
/**
 * What the person said, or else thought; or the fact.
 */
view: string,
/**
 * Toward the topic.
 */
stance: Stance | null, };

/**
 * A memory in one lab, written `m1`.
 */
export type MemoryId = string;

export type MemoryKind = "short_term" | "long_term" | "pinned";

export type MemoryMode = "independent" | "carry" | "clean";

export type MemoryQuery = { person: PersonId,
/**
 * The memories that this run sees, as they were when it began. Null gives those that a new run could recall.
 */
run: RunId | null,
/**
 * Words that a memory must all hold.
 */
search: string, limit: number, };

export type Message = { role: Role, content: string, };

/**
 * A message test in one lab, written `w1`.
 */
export type MessageTestId = string;

export type MessageTestSummary = { id: MessageTestId,
/**
 * Its first wording, unless it has been named.
 */
name: string, note: string, removed: boolean, people: number, targets: Array<Target>,
/**
 * Empty where the language model was not asked.
 */
models: Array<UsedModel>, warnings: Array<string>,
/**
 * RFC 3339.
 */
created: string,
/**
 * One post, or several wordings of it.
 */
posts: Array<string>, audience: Audience,
/**
 * Asks the language model about everybody, and not only about people with a profile and little history.
 */
ask: boolean,
/**
 * How many replies are written for each side of each wording.
 */
samples: number,
/**
 * Null draws one, which the test records.
 */
seed: number | null, };

export type MessageTestView = { summary: MessageTestSummary, readers: Array<Reader>,
/**
 * What it can be split by.
 */
attributes: Array<string>, make_up: Array<GroupShare>,
/**
 * Everybody first.
 */
splits: Array<Split>, chart: BarChart,
/**
 * The result in a sentence.
 */
answer: string,
/**
 * Everybody's prediction rests on enough of their real votes.
 */
is_calibrated: boolean,
/**
 * What is simulated, what is calibrated, and what the intervals do not cover.
 */
caveats: Array<string>, };

/**
 * The first four are the judge's. The glossary says what each means.
 */
export type Metric = "overall" | "consistency" | "relevance" | "naturalness" | "perplexity" | "similarity" | "style" | "sentence_length" | "vocabulary" | "sentiment" | "emoji" | "questions" | "distinctness" | "repetition" | "drift";

export type Mode = "broadcast" | "thread" | "feed" | "debate" | "network";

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

export type ModelPurpose = "actor" | "referee" | "adapter" | "embedder" | "english_inference" | "multilingual_inference";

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

/**
 * The settings of a run in network mode.
 */
export type Network = { feed: FeedKind,
/**
 * The share of visits in which a person writes.
 */
speaking: number, decision: DecisionKind, ties: Ties,
/**
 * What forks have taken down.
 */
removed_posts: Array<PostId>,
/**
 * The seats of those whom forks have banned.
 */
removed_people: Array<number>, };

export type NetworkKind = "small_world" | "preferential" | "homophily" | "imported" | "replies";

/**
 * A network as it is drawn. A person's seat is their index among the run's people.
 */
export type NetworkMap = {
/**
 * For each seat, from 0 to 1 across and down. It is the same in every round, and in every fork.
 */
places: Array<[number, number]>,
/**
 * At the start of the run: the seats of each follower and of the one whom they follow.
 */
follows: Array<[number, number]>, };

/**
 * A network as a user asks for it. It has at most one of `kind`, `edges` and `follows`.
 */
export type NetworkOptions = {
/**
 * Without any of the three, it is a small world.
 */
kind?: NetworkKind,
/**
 * A table of people's ids, with the columns `follower` and `followed`.
 */
edges?: string, follows?: Array<Follow>,
/**
 * How many others each person follows in a generated network. Without this, 8.
 */
degree?: number,
/**
 * The attribute in which people are alike, for `homophily`. Without this, their whole profiles count.
 */
by?: string,
/**
 * The share of visits in which a person writes. Without this, it falls from 0.3 for a few people to 0.02 for 400.
 */
speaking?: number, decision?: DecisionKind, ties?: Ties, };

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
timeout_seconds: number | null,
/**
 * The catalogue model that this is a copy of, whose calibration and limits it then gets.
 */
tuned_as: string | null, };

export type NewPost = { text: string, kind?: PostKind,
/**
 * The name under which the user posts.
 */
author?: string,
/**
 * It comes at the start of this round.
 */
round?: number,
/**
 * It comes after this turn.
 */
after?: TurnId,
/**
 * The reply that it answers.
 */
reply_to?: TurnId,
/**
 * The post under which that reply stands, where it is not the first.
 */
under?: PostId, likes?: number,
/**
 * In hours.
 */
age?: number,
/**
 * The imported author who wrote it.
 */
written_by?: Account,
/**
 * Whether people can take sides on it. Without this, Kith works it out.
 */
sides?: Sides,
/**
 * The statement that people are for or against. Without this, Kith works it out.
 */
claim?: string,
/**
 * In a network: the person who posts it to their followers. Without this, it is in everybody's feed.
 */
by?: PersonId,
/**
 * In a network: the earlier post whose claim it argues for or against.
 */
about?: PostId,
/**
 * In a network: the earlier post whose readers are all shown this one.
 */
corrects?: PostId, };

/**
 * The lab keeps only a hash of the token, so it is told this once.
 */
export type NewRaterLink = { rater: string,
/**
 * The link is the server's address, `/rate#` and this.
 */
token: string, };

export type NewSearchProvider = { service: SearchKind, address: string,
/**
 * Kept in the system's keyring, never in the lab. Null keeps the one that this address has.
 */
api_key: string | null, };

/**
 * Rows, or cells of one column, that were left out for one reason.
 */
export type Omission = { reason: OmissionReason, column: string, count: number,
/**
 * The first of them.
 */
line: number, example: string, };

export type OmissionReason = "no_text" | "no_name" | "no_vote" | "deleted" | "notice" | "rejected" | "damaged" | "total" | "bad_cell" | "garbled";

export type Order = "simultaneous" | "sequential";

/**
 * Who wrote a reference text.
 */
export type Origin = { "kind": "typed" } | { "kind": "imported", source: string, } | { "kind": "model", model: string, };

export type Outcome = { label: string,
/**
 * The share that convinced, was preferred, was matched to its author, or was taken for real.
 */
convincing: Figure,
/**
 * The mean on each of the task's scales, from 1 to 10.
 */
scores: Array<Figure>, };

/**
 * A named set of the lab's people.
 */
export type Panel = { name: string, people: Array<PersonId>,
/**
 * Members whose files are gone. They count again once those are back.
 */
missing: Array<PersonId>, targets: Array<Target>,
/**
 * One for each of its people, with a mean of 1.
 */
weights: Array<number>,
/**
 * How many people of equal weight would tell as much.
 */
effective_size: number, make_up: Array<GroupShare>,
/**
 * Why its targets can no longer be met. Until that is mended, it cannot be asked.
 */
problem: string | null, };

/**
 * Text from the editor's JSON view, as Kith understands it.
 */
export type Parsed = { profile: Profile, warnings: Array<string>, };

export type Participant = { id: PersonId, profile: Profile, profile_version: string, };

export type Passage = { file: string,
/**
 * From 1, in a PDF.
 */
page: number | null, text: string,
/**
 * Nearness to the message, in meaning and in words, up to 1.
 */
relevance: number, };

export type PendingDownload = { name: string, purpose: ModelPurpose, bytes: number, };

export type People = { people: Array<Person>,
/**
 * One message for each file that could not be read, or was read only with a repair.
 */
problems: Array<string>, };

export type PeopleMap = {
/**
 * The spread of the example people, who were written to differ.
 */
example_spread: number, svg: string, people: number,
/**
 * The mean cosine distance between two of them: 0 if all are the same, 1 if none have anything in common.
 */
spread: number,
/**
 * How many hold exactly the values of somebody else.
 */
twins: number,
/**
 * The share of their differences that the map's two axes show.
 */
mapped: number,
/**
 * By decade.
 */
ages: Array<Tally>,
/**
 * The commonest first, as are the values.
 */
regions: Array<Tally>, values: Array<Tally>, };

export type Person = { id: PersonId, profile: Profile,
/**
 * A digest of the file. A save names the revision that it replaces, so an edit made outside Kith
 * is never overwritten.
 */
revision: string, file: string, };

/**
 * Whose memories are whose: a profile's `id`, or its name where it has none. [`PersonId::new`] makes one.
 */
export type PersonId = string;

/**
 * How a person judged a reply from its text, and how far it moved them.
 */
export type Persuasion = {
/**
 * From -1, plainly against the claim, to 1, plainly for it.
 */
side: number,
/**
 * How strong its case is, from 0 to 1.
 */
strength: number,
/**
 * From 0, for a point that the person has read before, to 1.
 */
novelty: number,
/**
 * The change in `p_agree_post`.
 */
shift: number, };

export type Plan = { name: string | null,
/**
 * In the order of their ids. The first opens the run.
 */
posts: Array<Post>,
/**
 * A snapshot of each person, in speaking order.
 */
people: Array<Participant>, rounds: number, mode: Mode, order: Order,
/**
 * Makes everyone take this action instead of choosing one.
 */
action: Action | null, memory: MemoryMode, knowledge: Array<KnowledgeSource>, agent: Variant, model: string,
/**
 * The model that scores a debate.
 */
referee: string | null, sampling: Sampling, templates: Templates, seed: number, fork: Fork | null,
/**
 * What this run's fork, and those of its ancestors, did to people.
 */
shifts: Array<Shift>,
/**
 * In network mode.
 */
network?: Network, };

/**
 * All that a run will send to the search service.
 */
export type PlannedSearch = { address: string, queries: Array<string>, };

export type PoolPost = { id: string, topic: Topic, language: Language, text: string, };

/**
 * A draft, for the user to review.
 */
export type Portrait = { profile: Profile, style: Style,
/**
 * How many votes it rests on, besides the texts.
 */
votes: number, };

/**
 * Each post has a thread of its own, in which everyone who reads it takes a side. The exception is the user's
 * answer to a reply, which stands in that reply's thread.
 */
export type Post = { id: PostId, kind: PostKind, text: string,
/**
 * The name under which the user posted.
 */
author: string | null,
/**
 * How many of the run's turns come before it.
 */
after: number, reply_to: ReplyTo | null,
/**
 * The likes that it came with, for its heat in a feed.
 */
likes: number,
/**
 * How old it was when it came, in hours. A round counts as an hour.
 */
age: number,
/**
 * The imported author who wrote it.
 */
written_by?: Account,
/**
 * What the user says that there is to be for or against. Kith works out what they leave open.
 */
sides?: Sides, claim?: string,
/**
 * In a network: the person who posted it to their followers.
 */
by?: PersonId,
/**
 * In a network: the post whose claim it argues for or against. A post on a new claim has its own id here.
 */
about?: PostId,
/**
 * In a network: the post whose readers are all shown this one.
 */
corrects?: PostId, };

/**
 * A post's place in its run, written `p1`.
 */
export type PostId = string;

export type PostKind = "post" | "news" | "user";

export type PostPage = { posts: Array<PostReach>,
/**
 * How many the run has.
 */
total: number, };

export type PostReach = { post: Post, reach: number, depth: number, likes: number, dislikes: number, shares: number,
/**
 * Anywhere in its thread.
 */
replies: number, };

/**
 * An earlier text that bears on a post, and what the person made of it.
 */
export type Precedent = { text: string, agreed: boolean,
/**
 * They wrote it.
 */
is_own: boolean,
/**
 * Above zero where the post bears it out, and below where it contradicts it. Null where inference was not asked.
 */
verdict: number | null, };

export type PredictOptions = {
/**
 * One post, or several wordings of it.
 */
posts: Array<string>, audience: Audience,
/**
 * Asks the language model about everybody, and not only about people with a profile and little history.
 */
ask: boolean,
/**
 * How many replies are written for each side of each wording.
 */
samples: number,
/**
 * Null draws one, which the test records.
 */
seed: number | null, };

export type Prediction = { person: string, name: string, post: string,
/**
 * These three add up to 1.
 */
p_agree: number, p_disagree: number, p_pass: number,
/**
 * What their history says, in log-odds of agreeing rather than disagreeing.
 */
clues: { [key in EvidenceKind]?: number },
/**
 * What their values, habits and mood say, with the language model. Null where it was not asked.
 */
profile: number | null,
/**
 * The parts of that.
 */
evidence: Evidence | null,
/**
 * The chance of each, on coming across the post in a feed. It follows from their stance and habits by a rule.
 */
actions: { [key in Action]?: number },
/**
 * How many votes and texts of theirs it rests on.
 */
history: number, precedents: Array<Precedent>,
/**
 * Their group in each way of splitting the crowd.
 */
groups: { [key in string]: string }, };

export type Predictor = "kith" | "majority" | "habit" | "popularity" | "tfidf" | "collaborative" | "demographics" | "wrong_person";

/**
 * What a user should know before a run starts.
 */
export type Preflight = { model: string, warnings: Array<Warning>,
/**
 * What must be downloaded first, about.
 */
download_bytes: number, downloads: Array<PendingDownload>,
/**
 * About how many tokens the model will read and write, if everyone replies.
 */
prompt_tokens: number, completion_tokens: number,
/**
 * The prompts will leave this machine for an endpoint.
 */
remote: boolean, search: PlannedSearch | null, };

/**
 * What an import would read. A large file is read only in part.
 */
export type Preview = { files: Array<FileReport>,
/**
 * About a folder as a whole.
 */
warnings: Array<string>, collection: string,
/**
 * The first few.
 */
people: Array<Profile>, texts: Array<Writing>, };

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
mood_baseline?: Mood,
/**
 * The real person whose imported votes help to decide this one's stance.
 */
votes_of?: Account,
/**
 * Whose texts the profile was drawn from. Erasing the person erases those too.
 */
portrait_of?: Account,
/**
 * The LoRA adapter that the person's replies are written with: its name in the lab, or its folder.
 */
adapter?: string,
/**
 * Facts without a field of their own, such as gender or party, each under its name.
 */
attributes?: Record<string, unknown>, };

export type Progress = { task: Task, stage: Stage,
/**
 * The model, or the file, folder or person that is being worked on.
 */
model: string,
/**
 * Bytes, passages, memories, people or replies. A total of 0 means that it is unknown.
 */
done: number, total: number, };

export type Provenance = { "kind": "teacher", model: string, run: RunId, turn: TurnId, } | { "kind": "debate", model: string, run: RunId, turn: TurnId, score: number, } | { "kind": "liked", study: StudyId, rater: string, scripted: boolean, } | { "kind": "rewritten", study: StudyId, rater: string, scripted: boolean, } | { "kind": "history", collection: string, } | { "kind": "file", name: string, };

export type Query = "consistency" | "relevance" | "naturalness" | "convincing" | "better" | "author" | "real";

/**
 * One that has been asked and answered.
 */
export type Question = { question: string, answer: string, };

export type QuestionKind = "choice" | "scale" | "open";

export type QuestionResult = {
/**
 * Its id.
 */
question: string,
/**
 * Everybody first. An open question has none.
 */
distributions: Array<Distribution>,
/**
 * Learnt from the other questions' real answers, and never from its own. Null where the shares are uncalibrated.
 */
calibration: Calibration | null,
/**
 * Null without real answers to it.
 */
errors: ShareErrors | null, chart: BarChart | null,
/**
 * The answers to an open question.
 */
quotes: Array<Quote>, };

export type QuestionnaireAnswer = { text: string, };

export type QuestionnaireItem = { text: string,
/**
 * It asks how far the person agrees, rather than how they behave.
 */
is_statement: boolean, answers: Array<QuestionnaireAnswer>, };

/**
 * Simulated.
 */
export type Quote = { person: PersonId, name: string,
/**
 * In the attribute by which the survey is split.
 */
group: string | null, text: string, };

/**
 * A link through which one person rates one study in a browser.
 */
export type RaterLink = { rater: string,
/**
 * RFC 3339.
 */
created: string, };

export type RaterProgress = { name: string,
/**
 * A program gave some of their ratings.
 */
scripted: boolean,
/**
 * How many items they have rated or skipped.
 */
done: number, };

export type RaterResult = { name: string, rated: number, skipped: number,
/**
 * How many repeats got the same last answer as their twins, and of how many.
 */
repeats: [number, number],
/**
 * How many wrong-profile checks they saw through, and of how many.
 */
checks: [number, number], };

/**
 * What a rater has said about one item.
 */
export type Rating = {
/**
 * For each of the task's queries, the index of the chosen option.
 */
choices: Array<number | null>, skipped: boolean, note: string,
/**
 * The reply as it should have been.
 */
rewrite: string,
/**
 * In milliseconds since 1970. Of two ratings of one item by one rater, the later stands.
 */
saved: number, };

export type RatingTask = "score" | "pair" | "line_up" | "real";

/**
 * Where real people's reactions are.
 */
export type ReactionSource = { "kind": "file", path: string, } | { "kind": "collection", name: string, };

/**
 * Each part that is absent is worked out from the file.
 */
export type ReadOptions = { contents: Contents | null,
/**
 * By the column's name, in any letter case.
 */
columns: { [key in string]: ColumnRole },
/**
 * What each word in a column of votes means, in any letter case.
 */
votes: { [key in string]: Stance }, dates: DateOrder | null, sheet: string | null,
/**
 * Whether the posts in a plain text are parted by empty lines, rather than one to a line.
 */
paragraphs: boolean | null, };

/**
 * One person in a message test.
 */
export type Reader = { weight: number,
/**
 * One for each wording.
 */
predictions: Array<Prediction>, samples: Array<SampleReply>, };

export type Reading = { value: number,
/**
 * For the wrong person, or by chance.
 */
control: number | null, };

/**
 * A memory that went into a prompt.
 */
export type Recalled = { kind: MemoryKind,
/**
 * The memory's view.
 */
text: string, topic: string,
/**
 * Where the memory was formed; null for one that the user wrote.
 */
run: RunId | null, turn: TurnId | null,
/**
 * Nearness in meaning to the message, up to 1; null for the reply that the message answers.
 */
relevance: number | null, };

export type Recipe = { size: number, seed: number,
/**
 * Of the names, occupations and interests.
 */
language: Language, ages: Array<AgeBand>, regions: Array<Region>,
/**
 * Each is drawn apart from the others, and from people's views.
 */
attributes: Array<AttributeShare>, issues: Array<Issue>,
/**
 * On how many of the issues each person has a view.
 */
values_each: number,
/**
 * From 0, where a person's views have nothing to do with each other, to 1, where those who hold one `pro`
 * hold them all.
 */
polarisation: number, };

/**
 * Whatever has a report. A bare number is a run's.
 */
export type RecordId = string;

/**
 * A text in a person's voice. With a post, it is also the ideal reaction to that post.
 */
export type Reference = { person: PersonId, post: string | null,
/**
 * Who wrote the post.
 */
post_by?: Account, text: string, origin: Origin, };

/**
 * A reference text in one lab, written `x1`.
 */
export type ReferenceId = string;

/**
 * Where a person's reference texts are to come from.
 */
export type ReferenceSource = { "kind": "typed", person: PersonId, post: string | null, text: string, } | { "kind": "collection", collection: string, person: PersonId | null, author: string | null, } | { "kind": "model", model: string | null, run: RunId, };

export type Region = { name: string, weight: number, };

export type Reliability = {
/**
 * The share of replies that score higher with their own profile than with the wrong one. A tie counts half.
 */
own_higher: Figure, trust: Reliance, };

export type Reliance = "reliable" | "unreliable" | "untested";

export type Remark = { is_warning: boolean, text: string, };

/**
 * An empty text or model is the user's to supply.
 */
export type Remedy = { "kind": "standard_prompt" } | { "kind": "standard_sampling" } | { "kind": "keep_in_mind", person: PersonId, text: string, } | { "kind": "example", person: PersonId, text: string, } | { "kind": "conflict_principle", person: PersonId, text: string, } | { "kind": "other_model", text: string, };

export type ReplyPair = { post: string, real: string,
/**
 * Simulated.
 */
predicted: string, own: number, wrong: number, };

/**
 * Cosines of real replies with predicted ones.
 */
export type ReplyTest = { model: string, own: Figure,
/**
 * With what was predicted for somebody else.
 */
wrong: Figure, difference: Figure, pairs: Array<ReplyPair>, };

/**
 * The reply that the user answered.
 */
export type ReplyTo = { turn: TurnId, person: PersonId,
/**
 * The post that it stands under.
 */
post: PostId, };

export type Review = { advice: Array<Advice>,
/**
 * Above zero where contradictions and twins were not looked for, because their models would take this download.
 */
download_bytes: number, };

export type Role = "system" | "user" | "assistant";

/**
 * At the end of a round.
 */
export type RoundFigures = { round: number,
/**
 * How many people have read the post.
 */
reach: number,
/**
 * The most steps that it has taken from its author.
 */
depth: number,
/**
 * How many have a stance on its claim, from any post about that.
 */
decided: number,
/**
 * Their mean chance of agreeing.
 */
agreement: number | null,
/**
 * Twice the standard deviation of those chances: 0 if all are alike, and 1 for two equal camps that are sure.
 */
polarisation: number | null,
/**
 * How many messages were read in this round, under any post, that their readers agreed or disagreed with.
 */
sided: number,
/**
 * The share of those that they disagreed with.
 */
exposure: number | null, };

/**
 * How a message reached its reader.
 */
export type Route = { via: Via,
/**
 * Who wrote or shared it, if one of the run's people did.
 */
from: PersonId | null,
/**
 * The turn in which they shared it.
 */
share: TurnId | null,
/**
 * The steps from the post's author: 1, and one more for each share on the way.
 */
depth: number, };

export type Row = { metric: Metric, lower_is_better: boolean,
/**
 * One for each condition.
 */
cells: Array<Cell>, };

/**
 * A run in one lab, written `r1`.
 */
export type RunId = string;

export type RunOptions = { name: string | null,
/**
 * The first opens the run.
 */
posts: Array<NewPost>,
/**
 * Null takes 3. A broadcast has one round for each post.
 */
rounds: number | null, mode: Mode,
/**
 * In network mode: who follows whom. Without this, it is a small world.
 */
network?: NetworkOptions,
/**
 * In network mode. Without this, it is chronological.
 */
feed?: FeedKind,
/**
 * A debate is always sequential, and a network simultaneous.
 */
order: Order,
/**
 * Makes everyone take this action instead of choosing one. In a debate everyone replies.
 */
action: Action | null, memory: MemoryMode, knowledge: Array<Knowledge>, web?: WebOptions, agent: Variant,
/**
 * Null takes the lab's actor model.
 */
model: string | null,
/**
 * The model that scores a debate. Null takes the lab's judge.
 */
referee: string | null,
/**
 * Everyone writes with this adapter, or with none if it is "none". Null leaves each their own.
 */
adapter: string | null, sampling: Sampling,
/**
 * The parts that are to differ from the built-in ones.
 */
templates: Templates,
/**
 * Null draws one, which the run records.
 */
seed: number | null, };

/**
 * A run that is stopped, paused or failed can be resumed.
 */
export type RunStatus = "running" | "finished" | "stopped" | "paused" | "failed";

export type RunSummary = { id: RunId, name: string | null, note: string, removed: boolean,
/**
 * The first post.
 */
post: string,
/**
 * How many posts it has.
 */
posts: number, mode: Mode, memory: MemoryMode, fork: Fork | null, people: Array<Speaker>, rounds: number,
/**
 * The model that plays it now. Each turn names its own.
 */
model: string,
/**
 * Every model that it has used. A run from a lab of format 1 has none on record until it is resumed.
 */
models: Array<UsedModel>,
/**
 * Given to a new run, it repeats this one.
 */
seed: number,
/**
 * RFC 3339.
 */
created: string, status: RunStatus,
/**
 * Why the run failed, or paused by itself.
 */
error: string | null,
/**
 * In a network these count each person's chance of a turn in each round, whether or not they took it.
 */
turns_done: number, turns_planned: number, };

export type RunView = { summary: RunSummary, plan: Plan,
/**
 * It is a network, or has over 5,000 turns. Then it comes without turns, which are read a page at a time.
 */
paged: boolean, turns: Array<Turn>, drafts: Array<Draft>, };

/**
 * Simulated.
 */
export type SampleReply = {
/**
 * Its place, from 0.
 */
wording: number, stance: Stance, reply: string, };

export type Sampling = {
/**
 * 0 always takes the likeliest token.
 */
temperature: number, top_p: number,
/**
 * Above 1, makes tokens that the answer already holds less likely.
 */
repetition_penalty: number, };

export type Scenario = { people: Array<Profile>, options: RunOptions, };

export type Scenarios = { scenarios: Array<Scenario>,
/**
 * What had to be repaired to read them.
 */
warnings: Array<string>, };

export type Scores = { predictor: Predictor, accuracy: Figure, mcc: Figure,
/**
 * The chance that, of two people shown one post, the one who agreed was given the higher chance.
 */
same_post_auc: Figure, brier: Figure,
/**
 * Kith's same-post AUC less this one's, on the same resamples. Null for Kith.
 */
kith_ahead: Figure | null, };

export type SearchKind = "searxng" | "brave";

/**
 * The service through which the lab searches the web. It never holds a key.
 */
export type SearchProvider = { service: SearchKind, address: string, key_in_keyring: boolean, };

export type Shape = "intervals" | "rounds";

/**
 * Each is the mean distance of the options' shares from the real ones.
 */
export type ShareErrors = { uncalibrated: number,
/**
 * Null without another question that has real answers.
 */
calibrated: number | null,
/**
 * A baseline: the same share for every option.
 */
uniform: number,
/**
 * A baseline: the real shares of the other questions with these options.
 */
other_questions: number | null, };

/**
 * After this many turns, people make up their minds anew.
 */
export type Shift = { after: number,
/**
 * Null for everyone.
 */
person: PersonId | null,
/**
 * Null for every post.
 */
post: PostId | null,
/**
 * Takes the place of the person's mood.
 */
mood: Mood | null,
/**
 * An exchange that the person no longer has in mind.
 */
forgotten: TurnId | null, };

export type Sides = "none" | "claim" | "options";

/**
 * A kind of evidence. Each runs from -1 to 1, and speaks for the reply above zero.
 */
export type Sign = "rating" | "values" | "side" | "facts" | "style" | "topic" | "voice" | "faults";

/**
 * A profile without its id and unknown fields, which might tell where it came from.
 */
export type Sketch = { name: string,
/**
 * Age, occupation and region.
 */
facts: Array<string>, about: string | null, values: Array<string>,
/**
 * Formality and the way of arguing.
 */
manner: Array<string>, examples: Array<string>, };

/**
 * The text in a person's history that a value was drawn from.
 */
export type Source = { text: string,
/**
 * Where it stands: a collection and the text's number, or a run and a turn.
 */
place?: string,
/**
 * Who wrote it. For a statement that the person voted for, that is somebody else.
 */
by?: Account,
/**
 * Who wrote the post that the value quotes in brackets.
 */
post_by?: Account, };

export type Speaker = { id: PersonId, name: string, };

/**
 * The intervals show what another draw of such people could give, and not how far the predictions may be off.
 */
export type Split = {
/**
 * The attribute and its value. Both are empty for everybody.
 */
by: string, group: string,
/**
 * For each wording, the mean chance of agreeing among those who take a side.
 */
agree: Array<Figure>,
/**
 * The second wording less the first.
 */
difference: Figure | null,
/**
 * Each wording after the first, less the first, person by person.
 */
differences: Array<Figure>,
/**
 * For each wording, the share that would take each action.
 */
actions: Array<{ [key in Action]?: Figure }>,
/**
 * As `differences`, for each action.
 */
action_differences: Array<{ [key in Action]?: Figure }>, };

/**
 * Where one post has got by the end of a round.
 */
export type Spread = { post: PostId,
/**
 * From the first round to that one.
 */
rounds: Array<RoundFigures>,
/**
 * For each seat, the chance of agreeing with the post's claim. Null for somebody who has not met the claim.
 */
stances: Array<number | null>,
/**
 * Its cascade, in the order of the turns.
 */
readers: Array<CascadeReader>,
/**
 * The follows that have begun since the start of the run, and those that have ended.
 */
followed: Array<[number, number]>, unfollowed: Array<[number, number]>, };

export type Stage = "download" | "quantize" | "load" | "index" | "rate" | "read" | "draw" | "measure" | "judge" | "write" | "learn" | "ask" | "infer" | "prompt" | "train" | "play" | "pack" | "erase" | "search";

export type Stance = "agree" | "disagree" | "neutral";

export type Standings = {
/**
 * Of the held-out votes that take a side.
 */
votes: number, people: number, posts: number,
/**
 * Kith's first.
 */
scores: Array<Scores>,
/**
 * Kith's chances against how often they came true.
 */
calibration: Array<Bin>, };

export type Step = "perceive" | "recall" | "reason" | "decide" | "think" | "speak" | "check" | "referee" | "remember";

export type StoredBacktest = { id: BacktestId, options: BacktestOptions,
/**
 * RFC 3339.
 */
created: string, standings: Standings,
/**
 * The data had no votes, so the inference model read a stance off each reply.
 */
model_labelled: boolean,
/**
 * Empty for one from a lab of an older format.
 */
encoders: Array<string>, replies: ReplyTest | null, warnings: Array<string>, };

/**
 * An item of a data set.
 */
export type StoredExample = { id: ExampleId, origin: Provenance, status: ExampleStatus,
/**
 * The reply as it came, if it was edited in review.
 */
original: string | null, profile: Profile,
/**
 * The text that is answered.
 */
post: string, reply: string,
/**
 * Null has it inferred from the reply.
 */
stance: Stance | null, thought: string | null,
/**
 * Who wrote the post, and under which opening post, where it is itself a reply.
 */
author: string | null, thread: string | null,
/**
 * The imported author or the simulated person who wrote the post.
 */
post_by?: Account, };

export type StoredReference = { id: ReferenceId, person: PersonId, post: string | null,
/**
 * Who wrote the post.
 */
post_by?: Account, text: string, origin: Origin, };

export type StoredText = {
/**
 * Its number in the lab, by which a value names its source.
 */
number: number,
/**
 * The id that it had where it came from.
 */
id: string | null, author: string | null, text: string,
/**
 * The id of the text that it answers.
 */
parent: string | null,
/**
 * The text that it answers.
 */
context: string | null, likes: number | null,
/**
 * In UTC, as in `2026-03-05T08:30:00Z`.
 */
time: string | null, };

/**
 * A rating study in one lab, written `s1`.
 */
export type StudyId = string;

export type StudyOptions = {
/**
 * Null takes one from the runs.
 */
name: string | null, task: RatingTask, runs: Array<RunId>, by: Grouping,
/**
 * The most items, without repeats and checks.
 */
items: number,
/**
 * How many items are shown a second time.
 */
repeats: number,
/**
 * How many more items hold somebody else's reply.
 */
checks: number,
/**
 * Null draws one.
 */
seed: number | null, };

export type StudyResults = {
/**
 * The model that the raters are compared with.
 */
judge: string | null,
/**
 * How many replies it failed to score.
 */
unjudged: number,
/**
 * How many replies the counted raters rewrote.
 */
rewrites: number, task: RatingTask,
/**
 * The figures are from scripted raters alone. Otherwise they are from people alone.
 */
scripted: boolean,
/**
 * How many raters of the other kind are left out.
 */
left_out: number, raters: Array<RaterResult>,
/**
 * One for each condition.
 */
outcomes: Array<Outcome>,
/**
 * The same for the wrong-profile checks, or for the real texts.
 */
control: Outcome | null,
/**
 * The share convincing that guessing would give.
 */
chance: number | null, agreements: Array<Agreement>, };

/**
 * It holds no condition, score or answer, so a rater may see it.
 */
export type StudySummary = { id: StudyId, name: string, task: RatingTask,
/**
 * With repeats and checks.
 */
items: number, raters: Array<RaterProgress>,
/**
 * RFC 3339.
 */
created: string, };

export type Style = { texts: number,
/**
 * In the median text, at two characters to a Chinese word.
 */
words: number,
/**
 * The share of the texts that ask something. The next three are such shares too.
 */
questions: number, emoji: number, hashtags: number, laughter: number,
/**
 * From 0 for chat to 1 for an essay.
 */
formality: number,
/**
 * From -1 to 1.
 */
sentiment: number, };

/**
 * A survey in one lab, written `q1`.
 */
export type SurveyId = string;

export type SurveyOptions = { name: string | null, questions: Array<SurveyQuestion>,
/**
 * A panel, or the lab's people.
 */
audience: Audience,
/**
 * A table of what real people answered to some of the questions.
 */
real_answers: string | null,
/**
 * Null draws one, which the survey records.
 */
seed: number | null, };

export type SurveyQuestion = {
/**
 * Names it in exports, and in a file of real answers.
 */
id: string, type: QuestionKind, text: string,
/**
 * An open question has none.
 */
options: Array<string>, };

export type SurveySummary = { id: SurveyId,
/**
 * Its first question, unless it has been named.
 */
name: string, note: string, removed: boolean, people: number,
/**
 * One that lacks answers can be resumed.
 */
answers_done: number, answers_planned: number, is_running: boolean, questions: Array<SurveyQuestion>,
/**
 * For each question, what people were taken to agree with by saying yes. Null where its options are no degrees of agreeing.
 */
statements: Array<string | null>,
/**
 * What people are not told of themselves, since it holds their real answers.
 */
hidden_attributes: Array<string>, panel: string | null, targets: Array<Target>, model: string, models: Array<UsedModel>, seed: number,
/**
 * RFC 3339.
 */
created: string, };

export type SurveyView = { summary: SurveySummary,
/**
 * What it can be split by.
 */
attributes: Array<string>, make_up: Array<GroupShare>, results: Array<QuestionResult>,
/**
 * The means over the questions that have real answers.
 */
errors: ShareErrors | null,
/**
 * What is simulated, what is calibrated, and what the intervals do not cover.
 */
caveats: Array<string>, };

export type Tally = { label: string, count: number, };

/**
 * The groups of an attribute that have no target share what the others leave.
 */
export type Target = { by: string, group: string,
/**
 * Above 0, and at most 1.
 */
share: number, };

/**
 * Work that goes on in the background and can be cancelled.
 */
export type Task = { "kind": "run", run: RunId, } | { "kind": "interview", run: RunId, person: PersonId, } | { "kind": "download", model: string, } | { "kind": "bench", model: string, } | { "kind": "job", job: Job, };

/**
 * For each language, the Jinja source of each part.
 */
export type Templates = { [key in Language]?: { [key in string]: string } };

/**
 * How readily the person does each thing, from 0 to 1. An absent tendency counts as 0.5.
 */
export type Tendencies = { ask?: number, sum_up?: number, like?: number, criticise?: number,
/**
 * How readily an argument changes their mind.
 */
reconsider?: number,
/**
 * The chance that they visit a network in any one round. Without it, their id gives one from 0.3 to 1.
 */
visit?: number, };

export type Term = { name: string, meaning: string, };

export type TextQuery = { collection: string, author: string | null,
/**
 * Words that a text must all hold.
 */
search: string, limit: number, };

export type Ties = "changing" | "fixed";

export type Topic = "news" | "entertainment" | "technology" | "daily_life";

export type TrainOptions = {
/**
 * A name for it in the lab, or an absolute path for its folder.
 */
adapter: string, data: TrainingData,
/**
 * Empty takes everybody in the data.
 */
people: Array<PersonId>,
/**
 * Null takes the lab's actor.
 */
model: string | null,
/**
 * An adapter to train further, with its own rank.
 */
from: string | null, settings: TrainSettings,
/**
 * Null draws one.
 */
seed: number | null, };

export type TrainSettings = { rank: number,
/**
 * Null takes twice the rank.
 */
alpha: number | null,
/**
 * The highest, which a warm-up leads to.
 */
learning_rate: number,
/**
 * Examples in a step.
 */
batch: number,
/**
 * Null takes more for a small data set, from 3 to 8.
 */
epochs: number | null, max_steps: number | null,
/**
 * It stops after so many checks without a lower held-out loss.
 */
patience: number,
/**
 * A longer example is left out.
 */
max_tokens: number,
/**
 * The frozen weights keep the precision of their files.
 */
unquantised: boolean, };

export type TrainingData = { "kind": "file", path: string, } | { "kind": "dataset", name: string, reviewed: boolean, };

export type TrainingEstimate = { model: string,
/**
 * Given to the training, it holds out the same items.
 */
seed: number, training_items: number, held_out_items: number,
/**
 * Unless it stops early.
 */
steps: number,
/**
 * Null on a GPU.
 */
seconds: number | null, memory_bytes: number, warnings: Array<string>, };

/**
 * How far a training has got. The adapter's weights are those of its best check.
 */
export type TrainingResult = { status: TrainingStatus, steps_done: number, steps_planned: number, best_step: number, held_out_loss_before: number | null, held_out_loss_after: number | null, tokens_per_second: number | null, };

export type TrainingStatus = "running" | "stopped" | "finished" | "stopped_early" | "diverged";

/**
 * Step 0 is the check before any training.
 */
export type TrainingStep = { step: number,
/**
 * Per token of the step's replies, before it was taken.
 */
loss: number | null,
/**
 * At a check.
 */
held_out_loss: number | null,
/**
 * At a check: what the adapter answers to a held-out post.
 */
sample: string | null, learning_rate: number,
/**
 * The step's examples, by their places among the training items.
 */
items: Array<number>,
/**
 * Of the step's examples, prompts included.
 */
tokens: number,
/**
 * Without the check.
 */
seconds: number, };

/**
 * Each profile reacts to the post alone, on the same seed. Nothing is recorded.
 */
export type Trial = { profiles: Array<Profile>, post: string, action: Action | null,
/**
 * Null draws one.
 */
seed: number | null, };

/**
 * How far a person trusts each of those whom they have read, from -1 to 1.
 */
export type Trust = { [key in PersonId]: number };

export type TuningRow = { yardstick: Yardstick, base: Figure, examples: Figure, adapter: Figure,
/**
 * The adapter less the base, item by item.
 */
over_base: Figure, over_examples: Figure, };

/**
 * A committed turn, as `kith run --json` prints it.
 */
export type Turn = { run: RunId, id: TurnId,
/**
 * The post whose thread this is.
 */
post: PostId,
/**
 * The reply that this turn answers; null under the post itself.
 */
parent: TurnId | null,
/**
 * That reply's author, or in a network the post's.
 */
to: PersonId | null,
/**
 * The user's reply that this turn answers.
 */
answers: PostId | null, cue: Cue,
/**
 * In a network: how the message reached the person.
 */
route?: Route,
/**
 * In a network: the post that first made the claim, where this turn's post only argues about it.
 */
about?: PostId,
/**
 * Whom the person began to follow in this turn.
 */
follows?: PersonId, unfollows?: PersonId, round: number, author: string, person: PersonId, action: Action,
/**
 * Toward the message that this turn answers.
 */
stance: Stance, p_agree: Probability,
/**
 * What there is to be for or against in the post.
 */
sides: Sides,
/**
 * The statement that people take sides on. Null where there is none, or where the post itself was taken for it.
 */
claim: string | null,
/**
 * The chance that the author agrees with that claim: their side in the post's thread.
 */
p_agree_post: Probability,
/**
 * What that chance rests on.
 */
evidence: Evidence,
/**
 * What the reply that this turn answers did to that chance.
 */
persuasion: Persuasion | null,
/**
 * The value that bears most on the post, if any does.
 */
value: string | null, intent: Intent | null, thought: string, reply: string | null,
/**
 * The side that the reply's words take, from -1, plainly against the claim, to 1. Others can tell only this much.
 */
reply_side: number | null,
/**
 * What was still wrong with the reply after the last attempt.
 */
flags: Array<Flag>,
/**
 * What the endpoint said, where its content filter stopped the turn.
 */
refusal: string | null,
/**
 * The others whom the reply names.
 */
mentions: Array<PersonId>,
/**
 * The reply's, from -1 to 1.
 */
sentiment: number | null,
/**
 * In a debate.
 */
referee: Verdict | null, recalled: Array<Recalled>, passages: Array<Passage>, mood_before: Mood, mood: Mood, mood_label: MoodLabel,
/**
 * After the turn.
 */
trust: Trust,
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

export type TurnPage = {
/**
 * In order.
 */
turns: Array<Turn>,
/**
 * Those that they answer and that are not among them: replies, and the turns that started posts.
 */
answered: Array<Turn>,
/**
 * More turns follow the last.
 */
more: boolean, };

/**
 * Which of a run's turns to read.
 */
export type TurnQuery = {
/**
 * Null starts at the first.
 */
after: TurnId | null,
/**
 * At most 1,000.
 */
limit: number,
/**
 * Only those in this post's thread.
 */
post: PostId | null, person: PersonId | null,
/**
 * Only those in which somebody wrote.
 */
written: boolean,
/**
 * Words that the author's name or the reply must all hold.
 */
search: string, };

/**
 * A model that a run has used. Its resumes and forks use the same.
 */
export type UsedModel = { purpose: ModelPurpose, name: string,
/**
 * What the name stood for: an endpoint's own name for the model, or a fingerprint of the weights.
 */
identity: string,
/**
 * The settings, such as `seed`, that an endpoint refused, and that were left out of its requests.
 */
dropped_settings: Array<string>, };

/**
 * A belief: a sentence alone, or a sentence with a strength.
 */
export type Value = string | WeightedValue;

/**
 * The agent, or a lesser one to measure it against.
 */
export type Variant = "full" | "no_decision" | "no_examples" | "no_check" | "plain";

/**
 * How well a reply stays in character, from 1 to 10.
 */
export type Verdict = { score: number,
/**
 * What the same words would score from the opponent. A referee that gives both the same cannot tell them apart.
 */
control: number, };

/**
 * A state that a person's file has had.
 */
export type Version = {
/**
 * From 1 for the oldest.
 */
number: number, saved: string, cause: VersionCause, profile: Profile, };

export type VersionCause = "created" | "saved" | "autosaved" | "outside";

export type Via = "follow" | "share" | "recommended" | "direct" | "everyone";

/**
 * How results are shown.
 */
export type ViewOptions = {
/**
 * The attribute by which a survey or a message test is split.
 */
by: string | null, language: Language, };

export type VoteWord = {
/**
 * As it is first spelt.
 */
word: string, stance: Stance | null, };

export type Warning = { "kind": "language", model: string, language: Language, suggestion: string | null, } | { "kind": "other_language" } | { "kind": "long_post", kept_characters: number, };

/**
 * Searches through the lab's search service, and who may consult what they find.
 */
export type WebOptions = {
/**
 * Empty searches for the start of each post.
 */
queries: Array<string>,
/**
 * Empty for everyone.
 */
people: Array<PersonId>, };

export type WeightedValue = { text: string,
/**
 * From 0 (barely held) to 1 (never given up).
 */
strength?: number, drawn_from?: Source, };

/**
 * Only their ratios count. An aspect of weight 0 is not scored.
 */
export type Weights = { consistency: number, relevance: number, naturalness: number, };

/**
 * A post or a reply.
 */
export type Writing = {
/**
 * The id that it had where it came from.
 */
id: string | null, author: string | null, text: string,
/**
 * The id of the text that it answers.
 */
parent: string | null,
/**
 * The text that it answers.
 */
context: string | null, likes: number | null,
/**
 * In UTC, as in `2026-03-05T08:30:00Z`.
 */
time: string | null, };

export type Yardstick = "loss" | "meaning" | "wording";

export type Commands = {
  lab_folder: { args: Record<string, never>; result: string };
  is_read_only: { args: Record<string, never>; result: boolean };
  back_up: { args: { path: FileToWrite }; result: Backup };
  window_state: { args: { name: string }; result: string | null };
  keep_window_state: { args: { name: string; kept: string | null }; result: null };
  relabel: { args: { record: RecordId; change: LabelChange }; result: null };
  save_report: { args: { record: RecordId; shown: ViewOptions; path: FileToWrite }; result: null };
  bar_chart: { args: { chart: BarChart; options: MapOptions }; result: string };
  save_bar_chart: { args: { chart: BarChart; options: MapOptions; path: FileToWrite }; result: null };
  list_models: { args: Record<string, never>; result: Models };
  add_model: { args: { model: NewModel }; result: Models };
  remove_model: { args: { name: string }; result: Models };
  choose_model: { args: { role: ModelRole; name: string | null }; result: Models };
  download_model: { args: { name: string }; result: Task };
  bench_model: { args: { name: string }; result: Task };
  search_provider: { args: Record<string, never>; result: SearchProvider | null };
  set_search_provider: { args: { provider: NewSearchProvider }; result: SearchProvider };
  turn_search_off: { args: Record<string, never>; result: null };
  try_search: { args: { query: string }; result: Array<FoundPage> };
  list_progress: { args: Record<string, never>; result: Array<Progress> };
  cancel: { args: { task: Task }; result: boolean };
  check_up: { args: Record<string, never>; result: Array<Checked> };
  list_people: { args: Record<string, never>; result: People };
  people_stamp: { args: Record<string, never>; result: string };
  save_person: { args: { profile: Profile; revision: string | null; cause: VersionCause }; result: Person };
  add_people: { args: { profiles: Array<Profile> }; result: Added };
  remove_people: { args: { people: Array<PersonId> }; result: null };
  erase_people: { args: { people: Array<PersonId> }; result: Erased };
  export_people: { args: { people: Array<PersonId>; format: ExportFormat; path: FileToWrite }; result: Array<string> };
  list_versions: { args: { person: PersonId }; result: Array<Version> };
  parse_profile: { args: { text: string }; result: Parsed };
  mood_of: { args: { word: string }; result: Mood | null };
  add_example_people: { args: Record<string, never>; result: People };
  list_panels: { args: Record<string, never>; result: Array<Panel> };
  save_panel: { args: { name: string; membership: Membership; replaces: string | null }; result: Panel };
  join_panel: { args: { name: string; people: Array<PersonId> }; result: Panel };
  remove_panel: { args: { name: string }; result: Panel };
  try_profiles: { args: { trial: Trial }; result: Array<Turn> };
  review: { args: { profile: Profile; download: boolean }; result: Review };
  questionnaire: { args: { language: Language }; result: Array<QuestionnaireItem> };
  answer_questionnaire: { args: { language: Language; name: string; answers: Array<number | null> }; result: Profile };
  draw_portraits: { args: { histories: Array<History> }; result: Array<Portrait> };
  standard_crowd: { args: { language: Language }; result: Recipe };
  map_crowd: { args: { recipe: Recipe; options: MapOptions }; result: PeopleMap };
  add_crowd: { args: { recipe: Recipe }; result: Added };
  map_people: { args: { people: Array<PersonId>; options: MapOptions }; result: PeopleMap };
  list_memories: { args: { query: MemoryQuery }; result: Array<Memory> };
  add_memories: { args: { person: PersonId; contents: Array<MemoryContent> }; result: Array<Memory> };
  import_memories: { args: { person: PersonId; path: FileToRead }; result: Array<string> };
  change_memory: { args: { memory: MemoryId; content: MemoryContent; pinned: boolean }; result: Memory };
  delete_memory: { args: { memory: MemoryId }; result: null };
  preview_import: { args: { request: ImportRequest }; result: Preview };
  import_files: { args: { request: ImportRequest }; result: Imported };
  list_collections: { args: Record<string, never>; result: Array<Collection> };
  remove_collection: { args: { collection: string }; result: null };
  list_authors: { args: { collection: string; search: string; limit: number }; result: Array<Author> };
  list_texts: { args: { query: TextQuery }; result: Array<StoredText> };
  top_posts: { args: { collection: string; count: number }; result: Array<NewPost> };
  list_posts: { args: Record<string, never>; result: Array<PoolPost> };
  preflight: { args: { people: Array<PersonId>; options: RunOptions }; result: Preflight };
  preflight_example: { args: { language: Language }; result: Preflight };
  start_run: { args: { people: Array<PersonId>; options: RunOptions }; result: RunSummary };
  start_example: { args: { language: Language }; result: RunSummary };
  read_scenarios: { args: { path: FileToRead }; result: Scenarios };
  preflight_scenario: { args: { scenario: Scenario }; result: Preflight };
  start_scenario: { args: { scenario: Scenario }; result: RunSummary };
  built_in_templates: { args: Record<string, never>; result: Templates };
  check_templates: { args: { templates: Templates }; result: null };
  read_folder: { args: { folder: FileToRead }; result: FolderContents };
  resume_run: { args: { run: RunId; model: string | null; turns: number | null }; result: RunSummary };
  pause_run: { args: { run: RunId }; result: boolean };
  add_post: { args: { run: RunId; post: NewPost }; result: Post };
  interview: { args: { run: RunId; person: PersonId; earlier: Array<Question>; question: string }; result: Task };
  fork_run: { args: { run: RunId; options: ForkOptions }; result: Comparison };
  comparison: { args: { branch: RunId }; result: Comparison };
  complete_comparison: { args: { branch: RunId }; result: Array<RunSummary> };
  list_runs: { args: Record<string, never>; result: Array<RunSummary> };
  find_runs: { args: { search: string; removed: boolean }; result: Array<RunSummary> };
  list_interviews: { args: { run: RunId }; result: Array<Exchange> };
  remove_interview: { args: { run: RunId; person: PersonId }; result: null };
  open_run: { args: { run: RunId }; result: RunView };
  turn_page: { args: { run: RunId; query: TurnQuery }; result: TurnPage };
  turn_calls: { args: { run: RunId; turn: TurnId }; result: Array<Call> };
  save_scenario: { args: { run: RunId; path: FileToWrite }; result: null };
  chart: { args: { run: RunId; options: ChartOptions }; result: string };
  save_chart: { args: { run: RunId; options: ChartOptions; path: FileToWrite }; result: null };
  network_map: { args: { run: RunId }; result: NetworkMap };
  network_spread: { args: { run: RunId; post: PostId; round: number | null }; result: Spread };
  network_posts: { args: { run: RunId; skip: number; limit: number }; result: PostPage };
  read_questions: { args: { path: FileToRead }; result: [Array<SurveyQuestion>, Array<string>] };
  save_questions: { args: { questions: Array<SurveyQuestion>; path: FileToWrite }; result: null };
  add_survey: { args: { options: SurveyOptions }; result: [SurveySummary, Array<string>] };
  repeat_survey: { args: { survey: SurveyId }; result: [SurveySummary, Array<string>] };
  conduct_survey: { args: { survey: SurveyId }; result: SurveySummary };
  add_real_answers: { args: { survey: SurveyId; path: FileToRead }; result: Array<string> };
  list_surveys: { args: { removed: boolean }; result: Array<SurveySummary> };
  open_survey: { args: { survey: SurveyId; shown: ViewOptions }; result: SurveyView };
  test_messages: { args: { options: PredictOptions; shown: ViewOptions }; result: MessageTestView };
  rerun_test: { args: { test: MessageTestId; shown: ViewOptions }; result: MessageTestView };
  list_message_tests: { args: { removed: boolean }; result: Array<MessageTestSummary> };
  open_message_test: { args: { test: MessageTestId; shown: ViewOptions }; result: MessageTestView };
  predict_replies: { args: { posts: Array<string>; audience: Audience }; result: Array<Turn> };
  backtest: { args: { options: BacktestOptions }; result: StoredBacktest };
  list_backtests: { args: Record<string, never>; result: Array<StoredBacktest> };
  remove_backtest: { args: { backtest: BacktestId }; result: null };
  calibration_chart: { args: { backtest: BacktestId; language: Language; options: MapOptions }; result: string };
  save_calibration_chart: { args: { backtest: BacktestId; language: Language; options: MapOptions; path: FileToWrite }; result: null };
  judge_file: { args: { path: FileToRead; options: JudgeOptions; language: Language }; result: JudgedFile };
  evaluate: { args: { options: EvaluationOptions }; result: EvaluationSummary };
  list_evaluations: { args: Record<string, never>; result: Array<EvaluationSummary> };
  open_evaluation: { args: { evaluation: EvaluationId; language: Language }; result: EvaluationView };
  remove_evaluation: { args: { evaluation: EvaluationId }; result: null };
  export_evaluation: { args: { evaluation: EvaluationId; language: Language; path: FileToWrite }; result: null };
  figure_chart: { args: { evaluation: EvaluationId; options: FigureOptions }; result: string };
  save_figure_chart: { args: { evaluation: EvaluationId; options: FigureOptions; path: FileToWrite }; result: null };
  rerun_with: { args: { run: RunId; remedy: Remedy }; result: RunSummary };
  list_references: { args: Record<string, never>; result: Array<StoredReference> };
  add_references: { args: { source: ReferenceSource }; result: Array<StoredReference> };
  remove_reference: { args: { reference: ReferenceId }; result: null };
  list_studies: { args: Record<string, never>; result: Array<StudySummary> };
  add_study: { args: { options: StudyOptions }; result: StudySummary };
  remove_study: { args: { study: StudyId }; result: null };
  deal: { args: { study: StudyId; rater: string }; result: Deck };
  rate: { args: { study: StudyId; rater: string; scripted: boolean; marks: Array<Mark> }; result: number };
  add_rater_link: { args: { study: StudyId; rater: string }; result: NewRaterLink };
  list_rater_links: { args: { study: StudyId }; result: Array<RaterLink> };
  withdraw_rater_link: { args: { study: StudyId; rater: string }; result: null };
  save_rating_page: { args: { study: StudyId; rater: string; path: FileToWrite }; result: null };
  save_answers: { args: { answers: string; path: FileToWrite }; result: null };
  import_answers: { args: { path: FileToRead }; result: Array<ImportedAnswers> };
  judge_study: { args: { study: StudyId; options: JudgeOptions }; result: null };
  study_results: { args: { study: StudyId; scripted: boolean }; result: StudyResults };
  save_rewrites: { args: { study: StudyId; path: FileToWrite }; result: null };
  list_datasets: { args: Record<string, never>; result: Array<Dataset> };
  add_examples: { args: { dataset: string; source: ExampleSource }; result: AddedExamples };
  list_examples: { args: { dataset: string; status: ExampleStatus; limit: number }; result: Array<StoredExample> };
  review_example: { args: { example: ExampleId; status: ExampleStatus; reply: string | null }; result: StoredExample };
  keep_waiting_examples: { args: { dataset: string }; result: null };
  export_dataset: { args: { dataset: string; path: FileToWrite }; result: null };
  remove_dataset: { args: { dataset: string }; result: null };
  default_train_settings: { args: Record<string, never>; result: TrainSettings };
  estimate_training: { args: { options: TrainOptions }; result: TrainingEstimate };
  train: { args: { options: TrainOptions }; result: AdapterSummary };
  resume_training: { args: { adapter: string }; result: AdapterSummary };
  list_adapters: { args: Record<string, never>; result: Array<AdapterSummary> };
  open_adapter: { args: { adapter: string; language: Language }; result: AdapterView };
  add_adapter: { args: { folder: FileToRead }; result: AdapterSummary };
  export_adapter: { args: { adapter: string; folder: FileToWrite }; result: null };
  assign_adapter: { args: { adapter: string | null; people: Array<PersonId> }; result: null };
  remove_adapter: { args: { adapter: string }; result: null };
  compare_adapter: { args: { adapter: string; replies: number; language: Language }; result: AdapterView };
  study_adapter: { args: { adapter: string }; result: StudySummary };
  loss_chart: { args: { adapter: string; language: Language; options: MapOptions }; result: string };
  save_loss_chart: { args: { adapter: string; language: Language; options: MapOptions; path: FileToWrite }; result: null };
  rater_deck: { args: Record<string, never>; result: Deck };
  rater_rate: { args: { marks: Array<Mark>; scripted: boolean | null }; result: number };
  restore_backup: { args: { path: string; folder: string }; result: string };
  is_file: { args: { path: string }; result: boolean };
  open_window: { args: { folder: string }; result: null };
};
