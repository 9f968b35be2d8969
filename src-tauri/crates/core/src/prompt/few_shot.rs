//! A question to the model as a reader, after solved examples. It holds no profile, so everybody shares it.

use serde_json::Value;

use super::{
    CHOICE_TOKENS, PromptError, TemplateError, TokenBudget, Wording, YesNoQuestion, fits,
    solved_examples::{NOBODYS_WORDS, common_messages, messages, take_choices},
};
use crate::{
    base::language::Language,
    llm::{LanguageModel, Message, tuning::Caps},
};

/// For a claim in other words.
pub const CLAIM_TOKENS: usize = 48;

pub struct FewShot<'a> {
    pub wording: &'a Wording,
    pub model: &'a dyn LanguageModel,
    pub caps: Caps,
    pub language: Language,
}

impl FewShot<'_> {
    /// `texts` are the template's variables.
    pub fn choice(&self, part: &str, texts: &[(&str, &str)]) -> Result<YesNoQuestion, PromptError> {
        let mut asked = self.fitted(part, texts, CHOICE_TOKENS)?;
        let choices =
            take_choices(&mut asked).ok_or_else(|| TemplateError::without_choices(self.language, part))?;
        let blank: Value = texts.iter().map(|(name, _)| (*name, NOBODYS_WORDS)).collect();
        let fixed_messages =
            common_messages(&asked, &messages(&self.wording.render(self.language, part, &blank)?));
        Ok(YesNoQuestion { asked, fixed_messages, control: None, choices })
    }

    pub fn rewording(&self, part: &str, post: &str) -> Result<Vec<Message>, PromptError> {
        self.fitted(part, &[("post", post)], CLAIM_TOKENS)
    }

    fn fitted(
        &self,
        part: &str,
        texts: &[(&str, &str)],
        answer_tokens: usize,
    ) -> Result<Vec<Message>, PromptError> {
        for room in TokenBudget::within(self.caps) {
            let context: Value = texts.iter().map(|(name, text)| (*name, room.message(text))).collect();
            let mut messages = messages(&self.wording.render(self.language, part, &context)?);
            let solved = messages.len().saturating_sub(2) / 2;
            if solved > room.solved_examples() {
                messages.drain(1 + 2 * room.solved_examples()..1 + 2 * solved);
            }
            if fits(self.model, messages.iter().map(|message| message.content.as_str()), answer_tokens) {
                return Ok(messages);
            }
        }
        Err(PromptError::NoRoom(self.model.context_tokens()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{prompt::solved_examples::CHOICE_PARTS, record::templates::Templates, testing::Script};

    fn asked(templates: &Templates, language: Language, part: &str) -> YesNoQuestion {
        let (wording, model) = (&Wording::new(templates).unwrap(), &Script::default());
        let texts = ["post", "text", "trait"].map(|name| (name, "Private words."));
        FewShot { wording, model, caps: Caps::default(), language }.choice(part, &texts).unwrap()
    }

    #[test]
    fn the_fixed_messages_end_where_anybodys_words_begin() {
        let mut templates = Templates::built_in();
        for (language, part) in
            Language::ALL.into_iter().flat_map(|language| CHOICE_PARTS.map(|part| (language, part)))
        {
            let question = asked(&templates, language, part);
            assert_eq!(question.fixed_messages, question.asked.len() - 1, "{part}");
        }
        let own = "Label it.\nNot like {{ post }}\n=> Chat\nSo?\n=> Debate | Chat";
        templates.0.get_mut(&Language::En).unwrap().insert("sides".into(), own.into());
        assert_eq!(asked(&templates, Language::En, "sides").fixed_messages, 1);
    }
}
