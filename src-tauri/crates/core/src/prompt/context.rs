//! What a template is given, cut to fit.

use serde_json::{Value, json};

use super::{Line, Scene, WorkingMemory};
use crate::{
    base::language::{sentences, shortened, single_spaced},
    llm::tuning::Caps,
    persona::profile::Profile,
    record::{post::PostKind, turn::Cue},
};

/// A training example holds no more of a post than this.
pub const TRAINED_POST_CHARACTERS: usize = TokenBudget::LARGEST_FIRST[0].message_characters;
/// Of the post that a memory was about.
const TOPIC_CHARACTERS: usize = 80;

/// How much goes into a prompt.
#[derive(Clone, Copy)]
pub struct TokenBudget {
    examples: usize,
    /// Of each list: values, interests, memories, passages.
    items: usize,
    field_characters: usize,
    message_characters: usize,
    /// Of each list of earlier messages: the path, and the person's exchanges.
    earlier: usize,
    /// Of somebody else's words that only lead up to something.
    quote_characters: usize,
}

impl TokenBudget {
    const LARGE: Self = Self::of([12, 40, 1500, 8000, 6, 1500]);
    /// For a small model, which a long prompt slows and confuses.
    pub const LARGEST_FIRST: [Self; 4] = [
        Self::of([4, 10, 400, 2000, 5, 160]),
        Self::of([2, 4, 200, 800, 3, 120]),
        Self::of([1, 2, 120, 300, 1, 80]),
        Self::of([0, 1, 50, 100, 0, 50]),
    ];

    const fn of(
        [examples, items, field_characters, message_characters, earlier, quote_characters]: [usize; 6],
    ) -> Self {
        Self { examples, items, field_characters, message_characters, earlier, quote_characters }
    }

    /// Those that a model may have, the largest first.
    pub fn within(caps: Caps) -> impl Iterator<Item = Self> {
        let all = [Self::LARGE].into_iter().chain(Self::LARGEST_FIRST);
        all.filter(move |room| room.message_characters <= caps.post_characters)
    }

    /// How many solved examples come before a question to the model.
    pub(super) fn solved_examples(self) -> usize {
        2 * self.examples
    }

    fn quote(self, line: &Line) -> Value {
        json!({"author": self.optional(&line.author), "text": self.excerpt(&line.text)})
    }

    /// Its first sentences. A model that sees texts end in an ellipsis ends its own in one.
    fn excerpt(self, text: &str) -> String {
        let cut = one_line(text, self.quote_characters);
        let unfinished = sentences(&cut).pop().filter(|last| last.ends_with('…') && last.len() < cut.len());
        cut[..cut.len() - unfinished.map_or(0, str::len)].trim_end().to_owned()
    }

    fn latest<T>(self, items: &[T]) -> &[T] {
        &items[items.len().saturating_sub(self.earlier)..]
    }

    pub fn field(self, text: &str) -> String {
        one_line(text, self.field_characters)
    }

    pub fn message(self, text: &str) -> String {
        one_line(text, self.message_characters)
    }

    fn optional(self, text: &Option<String>) -> Option<String> {
        text.as_deref().map(|text| self.field(text)).filter(|text| !text.is_empty())
    }

    fn last<T>(self, items: &[T]) -> &[T] {
        &items[items.len().saturating_sub(self.items)..]
    }

    /// Shortens every text, and keeps the last items of every list.
    fn cut(self, value: &Value) -> Value {
        match value {
            Value::String(text) => self.message(text).into(),
            Value::Array(items) => self.last(items).iter().map(|item| self.cut(item)).collect(),
            Value::Object(fields) => {
                fields.iter().map(|(name, field)| (name.clone(), self.cut(field))).collect()
            }
            other => other.clone(),
        }
    }

    fn list<'a>(self, texts: impl Iterator<Item = &'a str>) -> Vec<String> {
        texts.map(|text| self.field(text)).filter(|text| !text.is_empty()).take(self.items).collect()
    }
}

/// `settled` holds the variables that the turn has added.
pub fn of_scene(
    scene: &Scene,
    mind: &WorkingMemory,
    settled: &Value,
    room: TokenBudget,
    with_examples: bool,
) -> Value {
    let (plan, post) = (scene.plan, scene.post);
    let (path, exchanges) =
        (room.latest(&scene.conversation.path), room.latest(&scene.conversation.exchanges));
    let in_view =
        || path.iter().map(|line| &line.text).chain(exchanges.iter().map(|exchange| &exchange.said));
    let memories = mind.memories.iter().filter(|memory| in_view().all(|text| *text != memory.text));
    let memories: Vec<_> = memories.collect();
    let memories = room.last(&memories).iter().map(|memory| {
        let topic = (memory.topic != post.topic()).then(|| one_line(&memory.topic, TOPIC_CHARACTERS));
        json!({"text": room.field(&memory.text), "said": !memory.topic.is_empty(), "topic": topic, "relevance": memory.relevance})
    });
    let exchanges = exchanges
        .iter()
        .map(|exchange| json!({"heard": room.quote(&exchange.heard), "said": room.field(&exchange.said)}));
    let claim = scene.claim().filter(|claim| post.is_reworded_as(claim.trim()));
    let thread = match scene.is_at_post() {
        true => post.reply_to.as_ref().and_then(|reply_to| plan.post(reply_to.post)),
        false => Some(post),
    };
    let mut context = json!({
        "person": of_person(&scene.person.profile, room, with_examples),
        "post": room.message(&post.text),
        "thread": thread.map(|post| room.message(&post.text)),
        "text": room.message(scene.message()),
        "author": scene.author().map(|name| room.field(name)),
        "sides": scene.framing.sides,
        "claim": claim.map(|claim| room.message(claim)),
        "path": path.iter().map(|line| room.quote(line)).collect::<Vec<_>>(),
        "exchanges": exchanges.collect::<Vec<_>>(),
        "news": scene.is_at_post() && post.kind == PostKind::News,
        "own": scene.cue == Cue::Own,
        "addressed": scene.addressed(),
        "asks": scene.asks(),
        "value": room.optional(&mind.value),
        "memories": memories.collect::<Vec<_>>(),
        "passages": room.list(mind.passages.iter().map(|passage| passage.text.as_str())),
    });
    for (name, value) in settled.as_object().into_iter().flatten() {
        context[name] = room.cut(value);
    }
    context
}

/// A context in which every variable has a value.
pub fn sample() -> Value {
    json!({
        "person": of_person(&Profile::default(), TokenBudget::LARGEST_FIRST[0], true),
        "post": "Post.", "thread": "Post.", "text": "Reply?", "author": "Ann", "news": false, "own": false, "addressed": true, "asks": true,
        "story": "Memory.", "value": "Value.", "memories": [{"text": "Memory.", "said": true, "topic": "Topic.", "relevance": 0.5}], "passages": ["Passage."],
        "sides": "claim", "claim": "Claim.", "trait": "Trait.", "options": [{"letter": "A", "text": "Option."}],
        "path": [{"author": "Bo", "text": "Earlier."}],
        "exchanges": [{"heard": {"author": "Bo", "text": "Heard."}, "said": "Said."}], "conversation": "Conversation.",
        "setting": "Setting.", "message": "Message.", "opening": "Opening",
        "decided": {"stance": "disagree", "side": "agree", "intent": "ask"},
        "feeling": {"mood": "angry", "provoked": true, "trust": "low"},
        "manner": {"emoji": true, "hashtag": true, "slang": "word", "sum_up": true, "words": 20},
        "thought": "Thought.", "reply": "Reply.", "memory": "Memory.", "earlier": [{"question": "Why?", "answer": "So."}],
    })
}

pub fn of_person(profile: &Profile, room: TokenBudget, with_examples: bool) -> Value {
    let (identity, behavior) = (&profile.core_identity, &profile.behavior_traits);
    let examples =
        profile.example_replies.iter().filter(|example| with_examples && !example.reply.trim().is_empty());
    let examples = examples.map(|example| {
        let quote = example.post.as_deref().map(|post| room.excerpt(post));
        json!({"post": room.optional(&example.post), "quote": quote, "reply": room.field(&example.reply)})
    });
    let attributes: Vec<_> = profile.attributes().map(|(name, value)| format!("{name}: {value}")).collect();
    json!({
        "name": room.field(&identity.name),
        "age": identity.age,
        "occupation": room.optional(&identity.occupation),
        "region": room.optional(&identity.region),
        "interests": room.list(identity.interests.iter().map(String::as_str)),
        "about": room.optional(&identity.about),
        "attributes": room.list(attributes.iter().map(String::as_str)),
        "beliefs": room.list(profile.values.iter().map(|value| value.text())),
        "formality": room.optional(&behavior.formality),
        "humor": room.optional(&behavior.humor),
        "argument_style": room.optional(&behavior.argument_style),
        "conflict_principle": room.optional(&behavior.conflict_principle),
        "length": room.optional(&behavior.length),
        "emoji": room.optional(&behavior.emoji),
        "hashtags": room.optional(&behavior.hashtags),
        "slang": room.list(behavior.slang.iter().map(String::as_str)),
        "examples": examples.take(room.examples).collect::<Vec<_>>(),
    })
}

/// Line breaks would let a text pass for a part of the prompt.
fn one_line(text: &str, characters: usize) -> String {
    shortened(&single_spaced(text), characters)
}

#[test]
fn a_tight_prompt_keeps_the_memories_that_matter_most() {
    use crate::{
        record::memory::{MemoryKind, Recalled},
        testing::{board, plan},
    };
    let memory = |text: &str| Recalled {
        kind: MemoryKind::Pinned,
        text: text.into(),
        topic: String::new(),
        run: None,
        relevance: None,
        turn: None,
    };
    let (plan, mind) = (
        plan(&[("Ann", "")], 1),
        WorkingMemory { memories: ["least", "less", "most"].map(memory).into(), ..WorkingMemory::default() },
    );
    let board = board(&plan, &[]);
    let scene = board.aside(&plan.people[0].id, &plan.posts[0]).unwrap();
    let shown = of_scene(&scene, &mind, &Value::Null, TokenBudget::LARGEST_FIRST[2], true);
    assert_eq!([&shown["memories"][0]["text"], &shown["memories"][1]["text"]], ["less", "most"]);
}
