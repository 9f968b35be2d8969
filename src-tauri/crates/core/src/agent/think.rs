//! The hidden thought, which gives the reason for the stance.

use super::{
    Agent, TurnError, check,
    write::{Aim, WARMER_EACH_ATTEMPT},
};
use crate::{
    base::language::{is_han, normalised, word_count},
    prompt::{Prompt, WorkingMemory},
    record::turn::Step,
};

/// A thought gives a reason, which bears on the post less plainly than a reply does.
const THOUGHT_LEEWAY: f64 = 2.5;

impl Agent<'_> {
    /// One sentence, which gives the reason for the stance.
    pub(super) async fn think(
        &mut self,
        prompt: &Prompt<'_>,
        mind: &WorkingMemory,
        aim: Aim<'_>,
    ) -> Result<String, TurnError> {
        let ((messages, opening), mut best) =
            (prompt.to_think(self.services.model)?, (f64::MAX, String::new()));
        let (caps, checker) = (self.services.tuning.caps, self.parts.checker);
        let attempts = checker.attempts(caps.thought_attempts);
        for attempt in 0..attempts {
            let mut request = self.request(messages.clone(), mind, caps.thought_tokens, "thought", attempt);
            (request.opening, request.stop) = (opening.clone(), ["\n", ". ", "。"].map(str::to_owned).into());
            request.sampling.temperature = request
                .sampling
                .temperature
                .min(caps.thought_temperature + WARMER_EACH_ATTEMPT * attempt as f64);
            request.banned.extend(checker.banned(check::preambles(self.scene.author()).collect()));
            let mut thought =
                checker.edited(self.write(Step::Think, request).await?, &self.scene.person.profile);
            if let Some(last) = thought.chars().next_back().filter(|last| last.is_alphanumeric()) {
                thought.push(if is_han(last) { '。' } else { '.' });
            }
            if attempts == 1 {
                best.1 = thought;
                break;
            }
            let leaning =
                self.own_leaning(thought.strip_prefix(&opening).unwrap_or(&thought).trim(), aim.side).await?;
            let error = if is_reason(&thought) { aim.wrongness(leaning) } else { f64::MAX / 2.0 };
            if error < best.0 {
                best = (error, thought);
            }
            if best.0 <= aim.tolerance() + THOUGHT_LEEWAY {
                break;
            }
        }
        self.draft.thought.clone_from(&best.1);
        Ok(best.1)
    }
}

/// A bare "No." or "Yes, agreed." gives the reply nothing to go on.
fn is_reason(thought: &str) -> bool {
    const VERDICT_WORDS: f64 = 3.0;
    let is_bare_verdict = check::verdict(thought).is_some() && word_count(thought) <= VERDICT_WORDS;
    !thought.is_empty()
        && !is_bare_verdict
        && !["no", "yes", "是", "否", "不", "对"].contains(&normalised(thought).as_str())
}
