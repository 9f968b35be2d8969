//! How a template writes solved examples.
//!
//! The first line of such a template is the instruction. A line that begins with `=>` is an example's answer, or at the
//! end gives the two answers to choose from.

use crate::llm::{Message, Role};

/// The parts that end in two answers.
pub const CHOICE_PARTS: [&str; 6] = ["sides", "sarcasm", "trait", "outlook", "side", "strength"];

pub fn messages(rendered: &str) -> Vec<Message> {
    let mut messages = Vec::<Message>::new();
    for line in rendered.lines() {
        match (line.strip_prefix("=>"), messages.last_mut()) {
            (_, None) => messages.push(Message::new(Role::System, line)),
            (Some(answer), _) => messages.push(Message::new(Role::Assistant, answer.trim())),
            (None, Some(last)) if last.role == Role::User => last.content += &format!("\n{line}"),
            (None, _) => messages.push(Message::new(Role::User, line)),
        }
    }
    messages
}

pub fn take_choices(messages: &mut Vec<Message>) -> Option<[String; 2]> {
    let last = messages.pop().filter(|last| last.role == Role::Assistant)?;
    let (yes, no) = last.content.split_once('|')?;
    Some([yes, no].map(|choice| choice.trim().to_owned()))
}

/// Stands for every variable, to find the messages in which a template uses none.
pub const NOBODYS_WORDS: &str = "\u{FFFC}";

pub fn common_messages(a: &[Message], b: &[Message]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}
