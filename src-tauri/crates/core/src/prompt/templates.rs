//! The wording of prompts, in named parts that the user can replace. What people wrote goes in as data, and is
//! never a template.

use minijinja::{Environment, syntax::SyntaxConfig, value::Serde};
use serde_json::Value;

use super::solved_examples::{CHOICE_PARTS, messages, take_choices};
use crate::{base::language::Language, record::templates::Templates};

/// Each begins a part in a language's file, and is followed by the part's name.
const MARKER: &str = "{# part: ";
/// Far more than any wording needs, and an end to one that loops.
const FUEL: u64 = 200_000;

/// The parts that word the prompt of a reply or a post as a chat.
const CHAT_PARTS: [&str; 6] = ["example", "setting", "conversation", "message", "speak", "post"];

/// Templates, compiled.
pub struct Wording(Environment<'static>);

#[derive(Debug, thiserror::Error)]
#[error("the {} template \"{part}\" {problem}", language.name())]
pub struct TemplateError {
    language: Language,
    part: String,
    problem: String,
}

impl Templates {
    pub fn built_in() -> Self {
        let parts = |file: &str| {
            let parts = file.split(MARKER).filter_map(|part| part.split_once(" #}\n"));
            parts.map(|(name, source)| (name.to_owned(), source.trim().to_owned())).collect()
        };
        Self(
            [
                (Language::En, parts(include_str!("en.jinja"))),
                (Language::Zh, parts(include_str!("zh.jinja"))),
            ]
            .into(),
        )
    }

    /// These, and the built-in part for each that they lack. An edit to the chat would have no effect on a model that
    /// continues a transcript, so it empties the transcript, unless that is edited too.
    pub fn completed(&self) -> Result<Self, TemplateError> {
        let mut all = Self::built_in();
        for (&language, parts) in &self.0 {
            let known = all.0.entry(language).or_default();
            let is_edited =
                |part: &str| parts.get(part).is_some_and(|source| known.get(part) != Some(source));
            let wants_chat = CHAT_PARTS.into_iter().any(is_edited) && !is_edited("transcript");
            for (part, source) in parts {
                if known.insert(part.clone(), source.clone()).is_none() {
                    let names: Vec<_> =
                        known.keys().filter(|name| *name != part).map(String::as_str).collect();
                    return Err(TemplateError::new(
                        language,
                        part,
                        format!("does not exist. The parts are {}", names.join(", ")),
                    ));
                }
            }
            if wants_chat {
                known.insert("transcript".into(), String::new());
            }
        }
        Ok(all)
    }
}

impl Wording {
    /// Each part is tried on a sample, so that a mistake is found before a run depends on it.
    pub fn new(templates: &Templates) -> Result<Self, TemplateError> {
        let (mut wording, sample) = (Self(Environment::new()), super::context::sample());
        let syntax = SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build();
        wording.0.set_syntax(syntax.unwrap_or_default());
        wording.0.set_fuel(Some(FUEL));
        for (language, parts) in templates.completed()?.0 {
            for (part, source) in parts {
                let added = wording.0.add_template_owned(name(language, &part), source);
                added.map_err(|error| TemplateError::failed(language, &part, &error))?;
                let rendered = wording.render(language, &part, &sample)?;
                if CHOICE_PARTS.contains(&part.as_str()) && take_choices(&mut messages(&rendered)).is_none() {
                    return Err(TemplateError::without_choices(language, &part));
                }
            }
            wording.choices(language)?;
            wording.importance_prompt(language, "Memory.")?;
        }
        Ok(wording)
    }

    pub fn has(&self, language: Language, part: &str) -> bool {
        self.0.get_template(&name(language, part)).is_ok_and(|template| !template.source().trim().is_empty())
    }

    /// Lines are trimmed and empty ones dropped, so a template can be laid out freely.
    pub(super) fn render(
        &self,
        language: Language,
        part: &str,
        context: &Value,
    ) -> Result<String, TemplateError> {
        let text =
            self.0.get_template(&name(language, part)).and_then(|template| template.render(Serde(context)));
        let text = text.map_err(|error| TemplateError::failed(language, part, &error))?;
        Ok(text.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n"))
    }

    /// The lines that rate a memory: an instruction, then quotations and their labels by turns. With them come the
    /// label for what matters and that for what does not, which is the one that the prompt uses first.
    pub(super) fn importance_prompt(
        &self,
        language: Language,
        memory: &str,
    ) -> Result<(String, [String; 2]), TemplateError> {
        let prompt_text = self.render(language, "importance", &serde_json::json!({"memory": memory}))?;
        let mut labels = prompt_text.lines().skip(2).step_by(2);
        let both = labels.next().and_then(|slight| Some([labels.find(|label| *label != slight)?, slight]));
        let problem = "must use two labels: first one for what matters little, then one for what matters";
        let both = both
            .ok_or_else(|| TemplateError::new(language, "importance", problem.into()))?
            .map(str::to_owned);
        Ok((prompt_text, both))
    }

    /// The words for yes and no.
    pub(super) fn choices(&self, language: Language) -> Result<[String; 2], TemplateError> {
        let words: Vec<_> = self
            .render(language, "choices", &Value::Object(Default::default()))?
            .lines()
            .map(str::to_owned)
            .collect();
        words.try_into().map_err(|_| {
            TemplateError::new(language, "choices", "must be two lines: the words for yes and no".into())
        })
    }
}

impl TemplateError {
    pub(super) fn without_choices(language: Language, part: &str) -> Self {
        Self::new(language, part, "must end with two answers, as in \"=> Yes | No\"".into())
    }

    fn new(language: Language, part: &str, problem: String) -> Self {
        Self { language, part: part.to_owned(), problem }
    }

    fn failed(language: Language, part: &str, error: &minijinja::Error) -> Self {
        let line = error.line().map(|line| format!(" at line {line}")).unwrap_or_default();
        let detail = error.detail().map(|detail| format!(": {detail}")).unwrap_or_default();
        Self::new(language, part, format!("fails{line}: {}{detail}", error.kind()))
    }
}

fn name(language: Language, part: &str) -> String {
    format!("{}/{part}", language.name())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_languages_have_the_same_parts() {
        let Templates(all) = Templates::built_in();
        assert!(all[&Language::En].keys().eq(all[&Language::Zh].keys()) && all[&Language::En].len() > 8);
    }

    #[test]
    fn the_importance_prompts_second_label_is_the_important_one() {
        let wording = Wording::new(&Templates::default()).unwrap();
        let labels = Language::ALL.map(|language| wording.importance_prompt(language, "Hm.").unwrap().1);
        assert_eq!(labels, [["Experience", "Opinion"], ["经历", "看法"]]);
    }

    #[test]
    fn a_mistake_is_named_with_its_part_and_line() {
        let endless = "{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}";
        for (part, source, expected) in [
            ("speak", "Hi\n{% if %}", "the English template \"speak\" fails at line 2: syntax error"),
            ("think", "{{ post | shout }}", "\"think\" fails at line 1: unknown filter"),
            ("think", endless, "ran out of fuel"),
            ("choices", "Yes", "must be two lines"),
            ("importance", "Label it.\nRain\nDull\n{{ memory }}", "must use two labels"),
            ("strength", "Is it strong?\n{{ text }}", "must end with two answers"),
            ("speek", "Hi", "\"speek\" does not exist. The parts are choices, conversation, decide,"),
        ] {
            let templates = Templates([(Language::En, [(part.into(), source.into())].into())].into());
            let error = Wording::new(&templates).err().unwrap().to_string();
            assert!(error.contains(expected), "{error}");
        }
    }
}
