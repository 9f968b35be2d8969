//! What writing a thought and writing a reply share.

use super::{Agent, TurnError, check};
use crate::{
    llm::{Message, Role, TextRequest},
    persona::stance::Stance,
    prompt::WorkingMemory,
    record::turn::{Call, Step},
};

/// A reply that failed is not likely to pass at the same temperature, least of all at zero.
pub const WARMER_EACH_ATTEMPT: f64 = 0.1;

/// A text that is not this far on its own side of the post leaves the side in doubt.
const CLEAR: f64 = 3.0;

/// What a thought and a reply are to get across.
#[derive(Clone, Copy)]
pub struct Aim<'a> {
    /// Toward the message.
    pub stance: Stance,
    /// Toward the post.
    pub side: Stance,
    /// How far they are on that side, from 0 to 1.
    pub conviction: f64,
    /// A memory to tell.
    pub story: Option<&'a str>,
    /// The reply is to put a question.
    pub asks: bool,
}

impl Aim<'_> {
    /// How far a text with this leaning is on the other side of the claim from its author.
    pub fn wrongness(self, leaning: Option<f64>) -> f64 {
        leaning.map_or(-CLEAR, |leaning| if self.side == Stance::Agree { -leaning } else { leaning })
    }

    /// The wrongness that passes. A person makes their side as plain as they are sure of it.
    pub fn tolerance(self) -> f64 {
        const SURE: f64 = 0.5;
        -CLEAR * (self.conviction / SURE).min(1.0)
    }
}

impl Agent<'_> {
    /// How a text of their own leans toward the claim. None where they have no side to make plain.
    pub(super) async fn own_leaning(&mut self, text: &str, side: Stance) -> Result<Option<f64>, TurnError> {
        let is_on_a_side = side != Stance::Neutral && !text.is_empty() && !self.scene.asks();
        let Some(claim) = self.scene.claim().filter(|_| is_on_a_side) else { return Ok(None) };
        Ok(Some(self.leaning(claim, text, Step::Check).await?))
    }

    pub(super) fn request(
        &self,
        messages: Vec<Message>,
        mind: &WorkingMemory,
        max_tokens: usize,
        purpose: &str,
        attempt: u64,
    ) -> TextRequest {
        let (scene, mut sampling) = (self.scene, self.scene.plan.sampling);
        sampling.temperature = (sampling.temperature + WARMER_EACH_ATTEMPT * attempt as f64).min(2.0);
        sampling.temperature *= scene.language().either(1.0, self.services.tuning.chinese_temperature);
        let copiable = self.copiable(mind);
        let banned = check::assistant_phrases(&self.about())
            .chain(check::abuse_foreign_to(&scene.person.profile))
            .chain(check::openings(&copiable));
        TextRequest {
            messages,
            transcript: String::new(),
            opening: String::new(),
            adapter: None,
            max_tokens,
            enough_tokens: None,
            sampling,
            seed: scene.seed().of(purpose).at(attempt).number(),
            stop: vec!["\n\n".into()],
            banned: self.parts.checker.banned(banned.collect()),
            place: scene.place(),
        }
    }

    pub(super) async fn write(&mut self, step: Step, request: TextRequest) -> Result<String, TurnError> {
        self.begin(step);
        let begun =
            (!request.transcript.is_empty()).then(|| Message::new(Role::Assistant, &request.transcript));
        let messages = request.messages.iter().cloned().chain(begun).collect();
        let (draft, on_draft) = (&mut self.draft, self.services.on_draft);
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

    pub(super) fn about(&self) -> String {
        format!("{} {}", self.scene.post.text, self.scene.message())
    }

    /// What the model has before it, and so is tempted to say again. A fact of the person's life may be retold.
    pub(super) fn copiable<'b>(&self, mind: &'b WorkingMemory) -> Vec<&'b str>
    where
        Self: 'b,
    {
        let scene = self.scene;
        let examples = scene.person.profile.example_texts();
        let said =
            mind.memories.iter().filter(|memory| memory.run.is_some()).map(|memory| memory.text.as_str());
        let (path, exchanges) = (&scene.conversation.path, &scene.conversation.exchanges);
        let earlier = path.iter().map(|line| line.text.as_str()).rev();
        let own = exchanges.iter().map(|exchange| exchange.said.as_str()).rev();
        [scene.message()].into_iter().chain(said).chain(examples).chain(own).chain(earlier).collect()
    }
}
