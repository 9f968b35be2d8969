//! The messages that a model reads. Their wording is in one template for each language.
//!
//! A prompt runs from stable to changing: instructions, profile, example replies, memories, the message,
//! the task. So everyone shares its start, and all of a turn's calls share all but its end.

mod context;
mod template;

pub use context::POST_CHARACTERS;
use context::Room;
use serde_json::{Value, json};
use template::render;

use crate::{
    agent::TurnError,
    decision::Decision,
    language::Language,
    memory::Recalled,
    model::{LanguageModel, Message, Role},
    mood::MoodLabel,
    profile::Profile,
    scene::{Exchange, Scene},
};

pub const THOUGHT_TOKENS: usize = 48;
/// For the task at a prompt's end, apart from the value and the conflict principle that it quotes.
const TASK_TOKENS: usize = 120;
/// What a chat template adds to a message.
const TOKENS_PER_MESSAGE: usize = 8;

pub struct Prompt {
    language: Language,
    room: Room,
    /// The system message and the example replies.
    prefix: Vec<Message>,
    context: Value,
}

/// A question of yes or no, and others like it whose mean answer shows the model's own leaning.
pub struct Question {
    pub asked: Vec<Message>,
    pub anchors: Vec<Vec<Message>>,
    pub choices: [String; 2],
}

type Result<T> = std::result::Result<T, TurnError>;

impl Prompt {
    /// The fullest prompt that leaves room in the model's context for the thought and the reply.
    pub fn fitted(scene: &Scene, memories: &[Recalled], model: &dyn LanguageModel) -> Result<Self> {
        let (language, profile) = (scene.language(), &scene.person.profile);
        for room in Room::LARGEST_FIRST {
            let context = context::of_scene(scene, memories, room);
            let prompt = Self { language, room, prefix: prefix(&context, language)?, context };
            let messages = prompt.with_task("situation", &prompt.context)?;
            let quoted = context::longest_quotes(profile, room);
            let texts = messages.iter().map(|message| &message.content).chain([&quoted]);
            let read: usize = texts.map(|text| model.count_tokens(text) + TOKENS_PER_MESSAGE).sum();
            if read + TASK_TOKENS + THOUGHT_TOKENS + reply_tokens(profile) <= model.context_tokens() {
                return Ok(prompt);
            }
        }
        Err(TurnError::NoRoom(model.context_tokens()))
    }

    /// Asked of nobody in particular, so it costs each person only the words of their value.
    pub fn whether_value_sides(&self, value: &str) -> Result<Question> {
        let ask = |context: Value| -> Result<Vec<Message>> {
            let context = json!({"post": self.context["post"], "other": context});
            let lesson = self.part("sides_lesson", &context)?;
            let roles = [Role::System].into_iter().chain([Role::User, Role::Assistant].into_iter().cycle());
            let mut messages: Vec<_> =
                roles.zip(lesson.split("\n\n")).map(|(role, text)| Message::new(role, text)).collect();
            messages.push(Message::new(Role::User, self.part("sides", &context)?));
            Ok(messages)
        };
        let anchors = self
            .part("sides_anchors", &self.context)?
            .lines()
            .map(|line| ask(line.into()))
            .collect::<Result<_>>()?;
        Ok(Question { asked: ask(self.room.field(value).into())?, anchors, choices: self.choices()? })
    }

    /// The anchor puts the same question to a person of whom nothing is known.
    pub fn whether_person_agrees(&self) -> Result<Question> {
        let nobody = json!({"post": self.context["post"]});
        let anchor = vec![
            Message::new(Role::System, self.part("system", &nobody)?),
            Message::new(Role::User, self.part("decide", &nobody)?),
        ];
        Ok(Question {
            asked: self.with_task("decide", &self.context)?,
            anchors: vec![anchor],
            choices: self.choices()?,
        })
    }

    pub fn decided(mut self, decision: &Decision, value: Option<&str>, mood: MoodLabel) -> Self {
        let value = value.map(|value| self.room.field(value));
        self.context["decided"] = json!({
            "stance": decision.stance, "action": decision.action, "intent": decision.intent, "value": value, "mood": mood,
        });
        self
    }

    /// The messages, and the thought's first words. Those state the decided stance, which a small model
    /// would otherwise drift from.
    pub fn to_think(&self) -> Result<(Vec<Message>, String)> {
        Ok((self.with_task("think", &self.context)?, self.part("thought_opening", &self.context)?))
    }

    pub fn to_speak(&self, thought: &str) -> Result<Vec<Message>> {
        let mut context = self.context.clone();
        context["thought"] = thought.into();
        self.with_task("speak", &context)
    }

    fn with_task(&self, part: &str, context: &Value) -> Result<Vec<Message>> {
        Ok([self.prefix.clone(), vec![Message::new(Role::User, self.part(part, context)?)]].concat())
    }

    fn choices(&self) -> Result<[String; 2]> {
        let text = self.part("choices", &self.context)?;
        let (yes, no) = text.split_once('\n').unwrap_or_default();
        Ok([yes, no].map(str::to_owned))
    }

    fn part(&self, part: &str, context: &Value) -> Result<String> {
        render(self.language, part, context)
    }
}

/// The messages that stay the same in all of a person's turns.
pub fn prefix_for(profile: &Profile, language: Language) -> Result<Vec<Message>> {
    prefix(&json!({"person": context::of_person(profile, Room::LARGEST_FIRST[0])}), language)
}

/// An exchange in its author's words. It names the `topic` where it is to be recalled in other threads.
pub fn memory_of(exchange: Exchange, topic: Option<&str>, language: Language) -> Result<String> {
    render(language, "memory", &context::of_exchange(exchange, topic))
}

/// The reply that a text from [`memory_of`] quotes, if it has one.
pub fn reply_in(memory: &str) -> Option<&str> {
    ["said: \"", "我说：“"].into_iter().find_map(|lead| memory.rsplit_once(lead)?.1.strip_suffix(['"', '”']))
}

/// The most tokens that one of this person's replies may take.
pub fn reply_tokens(profile: &Profile) -> usize {
    match profile.behavior_traits.length.as_deref() {
        Some("short") => 56,
        Some("long") => 160,
        _ => 80,
    }
}

fn prefix(context: &Value, language: Language) -> Result<Vec<Message>> {
    let mut messages = vec![Message::new(Role::System, render(language, "system", context)?)];
    for example in context["person"]["examples"].as_array().into_iter().flatten() {
        let asked =
            render(language, "example", &json!({"person": context["person"], "post": example["post"]}))?;
        messages.push(Message::new(Role::User, asked));
        messages.push(Message::new(Role::Assistant, example["reply"].as_str().unwrap_or_default()));
    }
    Ok(messages)
}
