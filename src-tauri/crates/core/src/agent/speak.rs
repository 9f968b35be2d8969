//! The hidden thought, and the reply that follows from it.

use super::{Agent, TurnError};
use crate::{
    check::{self, Context},
    language::is_han,
    model::{Message, TextRequest},
    prompt::{self, Prompt},
    turn::{Call, Flag, Stance, Step},
};

/// How many replies are written before the least faulty is kept and flagged.
const ATTEMPTS: u64 = 3;
/// A reply that failed is not likely to pass at the same temperature, least of all at zero.
const WARMER_EACH_ATTEMPT: f64 = 0.15;
/// A thought should be sound rather than surprising.
const MAX_THOUGHT_TEMPERATURE: f64 = 0.5;

pub struct Speech {
    pub reply: String,
    pub flags: Vec<Flag>,
}

impl Agent<'_> {
    /// One sentence, which gives the reason for the stance.
    pub(super) async fn think(&mut self, prompt: &Prompt) -> Result<String, TurnError> {
        let (messages, opening) = prompt.to_think()?;
        let stop = ["\n", ". ", "。"].map(str::to_owned).into();
        let mut request =
            TextRequest { opening, stop, ..self.request(messages, prompt::THOUGHT_TOKENS, "thought", 0) };
        request.sampling.temperature = request.sampling.temperature.min(MAX_THOUGHT_TEMPERATURE);
        let mut thought = self.write(Step::Think, request).await?;
        if let Some(last) = thought.chars().next_back().filter(|last| last.is_alphanumeric()) {
            thought.push(if is_han(last) { '。' } else { '.' });
        }
        self.draft.thought.clone_from(&thought);
        Ok(thought)
    }

    pub(super) async fn speak(
        &mut self,
        prompt: &Prompt,
        thought: &str,
        stance: Stance,
    ) -> Result<Speech, TurnError> {
        let (scene, mut best) = (self.scene, Speech { reply: String::new(), flags: vec![Flag::Empty] });
        let others = scene.plan.people.iter().map(|person| person.profile.name());
        let others = others.filter(|name| *name != scene.person.profile.name()).collect();
        let earlier: Vec<_> =
            self.in_prompt().into_iter().chain(scene.nearby.clone()).map(str::to_owned).collect();
        let context = Context { stance, others, earlier: earlier.iter().map(String::as_str).collect() };
        for attempt in 0..ATTEMPTS {
            self.draft.reply.clear();
            let max_tokens = prompt::reply_tokens(&scene.person.profile);
            let mut request = self.request(prompt.to_speak(thought)?, max_tokens, "reply", attempt);
            request.banned.extend(check::openings(&[thought]).chain(check::phrases_against(stance)));
            let reply = self.write(Step::Speak, request).await?;
            let flags = check::faults(&reply, &context);
            if !reply.is_empty() && (best.reply.is_empty() || flags.len() < best.flags.len()) {
                best = Speech { reply, flags };
            }
            if best.flags.is_empty() {
                break;
            }
        }
        Ok(best)
    }

    fn request(&self, messages: Vec<Message>, max_tokens: usize, purpose: &str, attempt: u64) -> TextRequest {
        let mut sampling = self.scene.plan.sampling;
        sampling.temperature = (sampling.temperature + WARMER_EACH_ATTEMPT * attempt as f64).min(2.0);
        TextRequest {
            messages,
            opening: String::new(),
            max_tokens,
            sampling,
            seed: self.scene.seed().of(purpose).at(attempt).number(),
            stop: vec!["\n\n".into()],
            banned: check::assistant_phrases()
                .chain(check::obscenities_foreign_to(&self.scene.person.profile))
                .chain(check::openings(&self.in_prompt()))
                .collect(),
            place: self.scene.id.0,
        }
    }

    async fn write(&mut self, step: Step, request: TextRequest) -> Result<String, TurnError> {
        self.begin(step);
        let (draft, on_draft, messages) = (&mut self.draft, self.services.on_draft, request.messages.clone());
        let (name, mut written) = (self.scene.person.profile.name(), String::new());
        let on_text = Box::new(|piece: &str| {
            written.push_str(piece);
            let shown = if step == Step::Think { &mut draft.thought } else { &mut draft.reply };
            let so_far = check::unlabelled(&written, name);
            if shown != so_far {
                *shown = so_far.to_owned();
                on_draft(draft);
            }
        });
        let text = self.services.model.text(request, on_text).await?;
        let tidy = check::tidied(&text.text, name, text.truncated);
        self.calls.push(Call { step, messages, rendered: text.rendered_prompt, output: text.text });
        Ok(tidy)
    }

    /// The texts that the model has before it, and so is tempted to copy.
    fn in_prompt(&self) -> Vec<&str> {
        let scene = self.scene;
        let examples = scene.person.profile.example_replies.iter().map(|example| example.reply.as_str());
        let recent = scene.recent.iter().filter_map(|exchange| exchange.turn.reply.as_deref());
        [scene.message()]
            .into_iter()
            .chain(recent)
            .chain(self.own_words.iter().map(String::as_str))
            .chain(examples)
            .collect()
    }
}
