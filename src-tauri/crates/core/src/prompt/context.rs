//! What a template is given, cut to fit.

use serde_json::{Value, json};

use crate::{
    language::shortened,
    memory::Recalled,
    profile::Profile,
    scene::{Exchange, Scene},
};

/// People read no more of a post than this.
pub const POST_CHARACTERS: usize = 2000;
/// Of each text that a memory quotes.
const QUOTE_CHARACTERS: usize = 110;

/// How much goes into a prompt.
#[derive(Clone, Copy)]
pub struct Room {
    examples: usize,
    /// Of each list: values, interests, slang, memories.
    items: usize,
    field_characters: usize,
    message_characters: usize,
}

impl Room {
    pub const LARGEST_FIRST: [Self; 4] = [
        Self { examples: 4, items: 10, field_characters: 400, message_characters: POST_CHARACTERS },
        Self { examples: 2, items: 4, field_characters: 200, message_characters: 800 },
        Self { examples: 1, items: 2, field_characters: 120, message_characters: 300 },
        Self { examples: 0, items: 1, field_characters: 50, message_characters: 100 },
    ];

    pub fn field(self, text: &str) -> String {
        one_line(text, self.field_characters)
    }

    fn message(self, text: &str) -> String {
        one_line(text, self.message_characters)
    }

    fn optional(self, text: &Option<String>) -> Option<String> {
        text.as_deref().map(|text| self.field(text)).filter(|text| !text.is_empty())
    }

    fn list<'a>(self, texts: impl Iterator<Item = &'a str>) -> Vec<String> {
        texts.map(|text| self.field(text)).filter(|text| !text.is_empty()).take(self.items).collect()
    }
}

pub fn of_scene(scene: &Scene, memories: &[Recalled], room: Room) -> Value {
    json!({
        "person": of_person(&scene.person.profile, room),
        "memories": room.list(memories.iter().map(|memory| memory.text.as_str())),
        "post": room.message(&scene.plan.post),
        "target": scene.target.map(|turn| json!({
            "author": room.field(&turn.author), "text": room.message(scene.message()), "addressed": scene.addressed,
        })),
    })
}

pub fn of_person(profile: &Profile, room: Room) -> Value {
    let (identity, behavior) = (&profile.core_identity, &profile.behavior_traits);
    let examples = profile.example_replies.iter().filter(|example| !example.reply.trim().is_empty());
    let examples = examples
        .map(|example| json!({"post": room.optional(&example.post), "reply": room.field(&example.reply)}));
    json!({
        "name": room.field(&identity.name),
        "age": identity.age,
        "occupation": room.optional(&identity.occupation),
        "region": room.optional(&identity.region),
        "interests": room.list(identity.interests.iter().map(String::as_str)),
        "beliefs": room.list(profile.values.iter().map(|value| value.text())),
        "formality": room.optional(&behavior.formality),
        "humor": room.optional(&behavior.humor),
        "argument_style": room.optional(&behavior.argument_style),
        "conflict_principle": room.optional(&behavior.conflict_principle),
        "length": room.optional(&behavior.length),
        "emoji": room.optional(&behavior.emoji),
        "slang": room.list(behavior.slang.iter().map(String::as_str)),
        "examples": examples.take(room.examples).collect::<Vec<_>>(),
    })
}

pub fn of_exchange(Exchange { turn, target }: Exchange, topic: Option<&str>) -> Value {
    let quote = |text: &str| one_line(text, QUOTE_CHARACTERS);
    json!({
        "topic": topic.map(quote),
        "author": target.map(|turn| quote(&turn.author)),
        "stance": turn.stance,
        "action": turn.action,
        "reply": turn.reply.as_deref().map(quote),
    })
}

/// The most that a task may quote from the profile.
pub fn longest_quotes(profile: &Profile, room: Room) -> String {
    let value = profile.values.iter().map(|value| room.field(value.text())).max_by_key(String::len);
    [value, room.optional(&profile.behavior_traits.conflict_principle)].into_iter().flatten().collect()
}

/// Line breaks would let a text pass for a part of the prompt.
fn one_line(text: &str, characters: usize) -> String {
    shortened(&text.split_whitespace().collect::<Vec<_>>().join(" "), characters)
}
