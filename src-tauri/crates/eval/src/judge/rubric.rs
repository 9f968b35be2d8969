//! What a judging model reads. The worked cases come first, so they are read once for all replies.

use kith_core::{
    case::Case,
    language::Language,
    model::{LanguageModel, Message, Role},
    prompt::{Room, TOKENS_PER_MESSAGE, of_person},
};
use minijinja::{Environment, syntax::SyntaxConfig, value::Serde};
use serde_json::json;

use super::{Aspect, JudgeError};

/// The fullest messages that leave room for the answer. With a `rating`, they go on to ask for its reason.
pub fn messages(
    model: &dyn LanguageModel,
    aspect: Aspect,
    case: &Case,
    rating: Option<u32>,
    answer_tokens: usize,
) -> Result<Vec<Message>, JudgeError> {
    let mut environment = Environment::new();
    environment.set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build()?);
    let source = Language::of(&case.reply).either(include_str!("en.jinja"), include_str!("zh.jinja"));
    for room in Room::LARGEST_FIRST {
        let (person, post, reply) =
            (of_person(&case.profile, room, true), room.message(&case.post), room.message(&case.reply));
        let context =
            json!({"aspect": aspect, "person": person, "post": post, "reply": reply, "rating": rating});
        let text = environment.render_str(source, Serde(&context))?;
        let roles = [Role::System].into_iter().chain([Role::User, Role::Assistant].into_iter().cycle());
        let messages: Vec<_> =
            roles.zip(text.split("\n---\n")).map(|(role, text)| Message::new(role, text.trim())).collect();
        let read: usize =
            messages.iter().map(|message| model.count_tokens(&message.content) + TOKENS_PER_MESSAGE).sum();
        if read + answer_tokens <= model.context_tokens() {
            return Ok(messages);
        }
    }
    Err(JudgeError::NoRoom(model.context_tokens()))
}
