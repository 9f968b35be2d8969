//! A survey's questions, and the answers to them.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::base::{
    language::{caseless, is_blank},
    limits::{self, LABEL_CHARACTERS, OPTIONS, QUESTIONS},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
pub struct SurveyQuestion {
    /// Names it in exports, and in a file of real answers.
    pub id: String,
    #[serde(rename = "type")]
    pub kind: QuestionKind,
    pub text: String,
    /// An open question has none.
    pub options: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum QuestionKind {
    /// One of several options.
    Choice,
    /// One of several options that are in order.
    Scale,
    Open,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SurveyAnswer {
    /// Of each option, in the question's order. They add up to 1.
    pub probabilities: Vec<f64>,
    /// For an open question.
    pub text: String,
    /// What an endpoint said, where its content filter stopped the answer. There is then no other.
    pub refusal: Option<String>,
}

/// Returns the problem, with the place of the question that has it.
pub fn check_questions(questions: &[SurveyQuestion]) -> Result<(), (usize, String)> {
    if questions.is_empty() {
        return Err((0, "a survey needs at least one question".into()));
    }
    limits::check_count("the survey", questions.len(), "questions", QUESTIONS)
        .map_err(|error| (QUESTIONS, error.to_string()))?;
    let mut ids = HashSet::new();
    questions.iter().enumerate().try_for_each(|(place, question)| {
        let checked = match ids.insert(caseless(&question.id)) {
            true => question.check(),
            false => Err(format!("two questions have the id \"{}\"; give each its own", question.id)),
        };
        checked.map_err(|problem| (place, problem))
    })
}

/// What a question or a column is about, in lower case: "3. What is your age?" gives "age".
pub fn subject_of(heading: &str) -> String {
    let heading = caseless(heading);
    let is_number = |start: &str| start.trim_start_matches('q').parse::<u32>().is_ok();
    let numbered = heading
        .split_once(['.', '、', ')', ':', '．'])
        .filter(|(start, rest)| is_number(start) && !rest.starts_with(char::is_numeric));
    let openings = ["what is your ", "what's your ", "what’s your ", "your ", "请问", "您的", "你的"];
    let subject =
        openings.iter().fold(numbered.map_or(heading.as_str(), |(_, rest)| rest.trim()), |rest, opening| {
            rest.trim_start_matches(opening)
        });
    let subject = subject.trim_end_matches(['?', '？', '.', '。', ':', '：', '*', ' ']);
    match if heading.contains("的") { subject.trim_end_matches('是') } else { subject } {
        "how old are you" => "age".into(),
        "" => heading,
        subject => subject.into(),
    }
}

impl SurveyQuestion {
    /// The place of the option that a text names, in any letter case.
    pub fn option_named(&self, text: &str) -> Option<usize> {
        let text = caseless(text);
        self.options.iter().position(|option| caseless(option) == text)
    }

    fn check(&self) -> Result<(), String> {
        let Self { id, kind, text, options } = self;
        let within = |subject: &str, label: &String| {
            limits::check_count(subject, label.chars().count(), "characters", LABEL_CHARACTERS)
        };
        (within("a question's id", id).and(limits::check_text("the question", text)))
            .and(limits::check_count(&format!("the question \"{id}\""), options.len(), "options", OPTIONS))
            .and_then(|()| options.iter().try_for_each(|option| within("an option", option)))
            .map_err(|error| error.to_string())?;
        let twice =
            options.iter().enumerate().find(|(place, option)| self.option_named(option) != Some(*place));
        Err(match kind {
            _ if is_blank(id) => "a question needs an id".into(),
            _ if is_blank(text) => format!("the question \"{id}\" has no text"),
            QuestionKind::Open if options.is_empty() => return Ok(()),
            QuestionKind::Open => format!("the question \"{id}\" is open, so it takes no options"),
            _ if options.len() < 2 || options.iter().any(|option| is_blank(option)) => {
                format!("the question \"{id}\" needs at least two options, and none that is empty")
            }
            _ if let Some((_, option)) = twice => {
                format!("the question \"{id}\" has the option \"{option}\" twice")
            }
            _ => return Ok(()),
        })
    }
}
