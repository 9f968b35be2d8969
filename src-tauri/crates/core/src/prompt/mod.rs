//! The messages that a model reads.
//!
//! A prompt runs from stable to changing: instructions, profile, example replies, what comes to mind, the
//! message, the task. So everyone shares its start, and all of a turn's calls share all but its end.

mod context;
mod conversation;
mod few_shot;
mod scene;
mod solved_examples;
mod templates;
mod working_memory;

pub use context::{TRAINED_POST_CHARACTERS, TokenBudget, of_person};
pub use conversation::{Comment, Conversation, Exchange, Line};
pub use few_shot::{CLAIM_TOKENS, FewShot};
pub use scene::{Scene, Visit};
use serde::Serialize;
use serde_json::{Value, json};
use solved_examples::{NOBODYS_WORDS, common_messages};
pub use templates::{TemplateError, Wording};
pub use working_memory::WorkingMemory;

use crate::{
    base::language::{Language, estimate_tokens, single_spaced},
    llm::{ChoiceRequest, LanguageModel, Message, Role, tuning::Caps},
    persona::{memory::MemoryContent, profile::Profile},
};

/// What a chat template adds to a message.
pub const TOKENS_PER_MESSAGE: usize = 8;
/// For the answer to a question of yes or no.
pub const CHOICE_TOKENS: usize = 8;
/// The parts that others may quote, in the order in which they are rendered.
const QUOTABLE: [&str; 4] = ["setting", "conversation", "message", "opening"];

/// The prompts of one turn. Each is the fullest that leaves room in the model's context for its answer.
pub struct Prompt<'a> {
    scene: &'a Scene<'a>,
    mind: &'a WorkingMemory,
    wording: &'a Wording,
    shows_examples: bool,
    caps: Caps,
    chat_has_examples: bool,
    /// What the turn has settled so far.
    settled: Value,
}

/// A question of yes or no, and its control: the same question about nobody, which shows the model's own leaning.
pub struct YesNoQuestion {
    pub asked: Vec<Message>,
    /// How many of those are the same whatever is asked about.
    pub fixed_messages: usize,
    pub control: Option<Vec<Message>>,
    pub choices: [String; 2],
}

#[derive(Debug, thiserror::Error)]
pub enum PromptError {
    #[error(transparent)]
    Template(#[from] TemplateError),
    #[error(
        "the model has room for {0} tokens, too few for even the shortest prompt. Give it a longer context or a \
         larger cache"
    )]
    NoRoom(usize),
}

type Result<T> = std::result::Result<T, PromptError>;

impl<'a> Prompt<'a> {
    pub fn new(
        scene: &'a Scene<'a>,
        mind: &'a WorkingMemory,
        wording: &'a Wording,
        shows_examples: bool,
        caps: Caps,
    ) -> Self {
        Self { scene, mind, wording, shows_examples, caps, chat_has_examples: true, settled: json!({}) }
    }

    /// Where the reply continues a transcript, the decision and the thought go without the example replies, which the
    /// model would otherwise read twice.
    pub fn for_transcript(self, continues: bool) -> Self {
        Self { chat_has_examples: !continues, ..self }
    }

    /// Gives later prompts one more variable.
    pub fn settle(&mut self, name: &str, value: impl Serialize) {
        self.settled[name] = json!(value);
    }

    pub fn whether_person_agrees(&self, model: &dyn LanguageModel) -> Result<YesNoQuestion> {
        let language = self.scene.language();
        let on_claim = |context: &Value| {
            let mut context = context.clone();
            if context["claim"].is_string() {
                context["post"] = context["claim"].clone();
            }
            context
        };
        let (asked, room) =
            self.fitted(model, CHOICE_TOKENS, |context| self.as_person("decide", &on_claim(context)))?;
        let context = on_claim(&self.context(room)?);
        let nobody = json!({"post": context["post"], "news": context["news"]});
        let control = Some(self.as_person("decide", &nobody)?);
        Ok(YesNoQuestion { asked, fixed_messages: 0, control, choices: self.wording.choices(language)? })
    }

    /// Asks which of the options answers the post, as the person or as nobody. The answers are the options' letters.
    pub fn which_option(
        &self,
        model: &dyn LanguageModel,
        options: &[&str],
        as_person: bool,
    ) -> Result<ChoiceRequest> {
        let choices: Vec<_> = ('A'..='Z').take(options.len()).map(String::from).collect();
        let lettered = choices.iter().zip(options);
        let lettered: Value =
            lettered.map(|(letter, text)| json!({"letter": letter, "text": single_spaced(text)})).collect();
        let (messages, _) = self.fitted(model, CHOICE_TOKENS, |context| {
            let mut context = if as_person { context.clone() } else { json!({"post": context["post"]}) };
            context["options"] = lettered.clone();
            self.as_person("survey", &context)
        })?;
        Ok(ChoiceRequest {
            messages,
            fixed_messages: 0,
            choices,
            seed: self.scene.seed().of("option").number(),
            place: self.scene.place(),
        })
    }

    /// Whether the settled `reply` could be this person's.
    pub fn whether_in_character(
        &self,
        model: &dyn LanguageModel,
        profile: &Profile,
    ) -> Result<YesNoQuestion> {
        let language = self.scene.language();
        let ask = |context: &Value, person: Value| {
            let mut context = context.clone();
            context["person"] = person;
            Ok(vec![Message::new(Role::User, self.wording.render(language, "referee", &context)?)])
        };
        let mut rooms = TokenBudget::within(self.caps);
        let (asked, room) = self.fitted(model, CHOICE_TOKENS, |context| {
            ask(context, rooms.next().map(|room| context::of_person(profile, room, true)).into())
        })?;
        Ok(YesNoQuestion {
            asked,
            fixed_messages: 0,
            control: Some(ask(&self.context(room)?, Value::Null)?),
            choices: self.wording.choices(language)?,
        })
    }

    /// The messages, and the thought's first words if the user's template gives any.
    pub fn to_think(&self, model: &dyn LanguageModel) -> Result<(Vec<Message>, String)> {
        let (messages, room) =
            self.fitted(model, self.caps.thought_tokens, |context| self.as_person("think", context))?;
        Ok((messages, self.context(room)?["opening"].as_str().unwrap_or_default().to_owned()))
    }

    /// `part` is the task: `speak`, `post`, `plain` or `interview`.
    pub fn to_speak(&self, model: &dyn LanguageModel, part: &str) -> Result<Vec<Message>> {
        Ok(self.fitted(model, self.reply_tokens(), |context| self.as_person(part, context))?.0)
    }

    /// The messages that ask for the person's posts, and those posts up to where their new reply begins. The template
    /// has the request and the posts, with a line of `===` between them. None if it is empty.
    pub fn transcript(&self, model: &dyn LanguageModel) -> Result<Option<(Vec<Message>, String)>> {
        let language = self.scene.language();
        let render = |context: &Value| {
            let text = self.wording.render(language, "transcript", context)?;
            let (request, posts) = text.split_once("\n===\n").unwrap_or(("", &text));
            let system = system(self.wording, language, &context["person"])?;
            Ok(vec![system, Message::new(Role::User, request), Message::new(Role::Assistant, posts)])
        };
        let (mut messages, _) = self.fitted(model, self.reply_tokens(), render)?;
        Ok(messages.pop().filter(|posts| !posts.content.is_empty()).map(|posts| (messages, posts.content)))
    }

    pub fn reply_tokens(&self) -> usize {
        reply_tokens(&self.scene.person.profile, self.caps)
    }

    /// As a small model with room enough gets it.
    pub fn fullest(&self, part: &str) -> Result<Vec<Message>> {
        self.as_person(part, &self.context(TokenBudget::LARGEST_FIRST[0])?)
    }

    fn fitted(
        &self,
        model: &dyn LanguageModel,
        answer_tokens: usize,
        mut messages: impl FnMut(&Value) -> Result<Vec<Message>>,
    ) -> Result<(Vec<Message>, TokenBudget)> {
        for room in TokenBudget::within(self.caps) {
            let context = self.context(room)?;
            let messages = messages(&context)?;
            let texts =
                messages.iter().map(|message| message.content.as_str()).chain(context["opening"].as_str());
            if fits(model, texts, answer_tokens) {
                return Ok((messages, room));
            }
        }
        Err(PromptError::NoRoom(model.context_tokens()))
    }

    fn context(&self, room: TokenBudget) -> Result<Value> {
        let mut context = context::of_scene(self.scene, self.mind, &self.settled, room, self.shows_examples);
        for part in QUOTABLE {
            context[part] = self.wording.render(self.scene.language(), part, &context)?.into();
        }
        Ok(context)
    }

    fn as_person(&self, part: &str, context: &Value) -> Result<Vec<Message>> {
        let language = self.scene.language();
        let task = Message::new(Role::User, self.wording.render(language, part, context)?);
        let mut messages = prefix(self.wording, language, &context["person"])?;
        if !self.chat_has_examples && ["decide", "survey", "think"].contains(&part) {
            messages.truncate(1);
        }
        messages.push(task);
        Ok(messages)
    }
}

/// The messages that stay the same in all of a person's turns.
pub fn prefix_for(
    profile: &Profile,
    language: Language,
    wording: &Wording,
    caps: Caps,
) -> Result<Vec<Message>> {
    let person = TokenBudget::within(caps).next().map(|room| context::of_person(profile, room, true));
    prefix(wording, language, &person.into())
}

/// A small model calls nearly everything important, but it can tell an experience from an opinion.
pub fn whether_important(content: &MemoryContent, wording: &Wording) -> Result<YesNoQuestion> {
    let about = |memory: &str| -> Result<(Vec<_>, _)> {
        let (prompt_text, choices) = wording.importance_prompt(Language::of(&content.view), memory)?;
        let roles = [Role::System].into_iter().chain([Role::User, Role::Assistant].into_iter().cycle());
        Ok((roles.zip(prompt_text.lines()).map(|(role, line)| Message::new(role, line)).collect(), choices))
    };
    let (asked, choices) = about(&TokenBudget::LARGEST_FIRST[2].field(&content.view))?;
    Ok(YesNoQuestion {
        fixed_messages: common_messages(&asked, &about(NOBODYS_WORDS)?.0),
        asked,
        control: None,
        choices,
    })
}

/// The most tokens that one of this person's replies may take. There is room for one as long as their longest example.
pub fn reply_tokens(profile: &Profile, Caps { reply_tokens: usual, .. }: Caps) -> usize {
    let longest =
        profile.example_replies.iter().map(|example| estimate_tokens(&example.reply)).max().unwrap_or(0);
    match profile.behavior_traits.length.as_deref() {
        Some("short") => usual * 7 / 10,
        Some("long") => 2 * usual,
        _ => (longest * 5 / 4).clamp(usual, 2 * usual),
    }
}

/// Whether messages of these texts leave room in the model's context for the answer.
fn fits<'a>(model: &dyn LanguageModel, texts: impl Iterator<Item = &'a str>, answer_tokens: usize) -> bool {
    let read: usize = texts.map(|text| model.count_tokens(text) + TOKENS_PER_MESSAGE).sum();
    read + answer_tokens <= model.context_tokens()
}

fn system(wording: &Wording, language: Language, person: &Value) -> Result<Message> {
    Ok(Message::new(Role::System, wording.render(language, "system", &json!({"person": person}))?))
}

fn prefix(wording: &Wording, language: Language, person: &Value) -> Result<Vec<Message>> {
    let mut messages = vec![system(wording, language, person)?];
    for example in person["examples"].as_array().into_iter().flatten() {
        let asked =
            wording.render(language, "example", &json!({"person": person, "post": example["post"]}))?;
        messages.push(Message::new(Role::User, asked));
        messages.push(Message::new(Role::Assistant, example["reply"].as_str().unwrap_or_default()));
    }
    Ok(messages)
}
