//! What every step of a turn works with.

use std::collections::HashMap;

use super::{
    Parts,
    knowledge::KnowledgeBase,
    memory::{LongTermMemory, MemoryError, VectorSearch},
    shared_answers::SharedAnswers,
};
use crate::{
    base::{
        coverage::Coverage,
        ids::{PersonId, PostId},
        language::Language,
    },
    llm::{Embedder, LanguageModel, ModelError, Nli, memo::Memo, sentiment::Sentiment, tuning::Tuning},
    persona::history::HistoryEvidence,
    prompt::{FewShot, Prompt, PromptError, Scene, TemplateError, Wording, WorkingMemory},
    record::turn::{Call, Draft, Step, Turn},
};

/// What a turn works with.
pub struct Services<'a> {
    pub model: &'a dyn LanguageModel,
    pub tuning: Tuning,
    /// Scores the turns of a debate.
    pub referee: &'a dyn LanguageModel,
    pub embedder: &'a dyn Embedder,
    pub nli: &'a dyn Nli,
    /// What that inference model reads.
    pub coverage: Coverage,
    pub sentiment: &'a Sentiment,
    pub wording: &'a Wording,
    pub memory: &'a dyn LongTermMemory,
    pub library: &'a dyn KnowledgeBase,
    /// What real people's histories say of the run's posts.
    pub learnt: &'a HashMap<(PersonId, PostId), HistoryEvidence>,
    pub search: &'a dyn VectorSearch,
    /// Where a crowd decides quickly.
    pub shared: Option<&'a SharedAnswers>,
    /// Hears of each step and each new piece of text.
    pub on_draft: &'a (dyn Fn(&Draft) + Sync),
}

#[derive(Debug, thiserror::Error)]
pub enum TurnError {
    #[error(transparent)]
    Model(#[from] ModelError),
    #[error(transparent)]
    Memory(#[from] MemoryError),
    #[error(transparent)]
    Prompt(#[from] PromptError),
    #[error("the model wrote nothing in any attempt at a reply. Choose another model")]
    Mute,
}

impl From<TemplateError> for TurnError {
    fn from(error: TemplateError) -> Self {
        Self::Prompt(error.into())
    }
}

/// A turn under way.
pub struct Agent<'a> {
    pub scene: &'a Scene<'a>,
    pub services: &'a Services<'a>,
    pub parts: Parts,
    pub draft: Draft,
    pub calls: Vec<Call>,
}

impl<'a> Services<'a> {
    pub fn memo(&self) -> Memo<'a> {
        Memo::new(self.model, self.embedder, self.nli)
    }

    /// The same, with models that are asked nothing twice.
    pub fn through<'b>(&self, memo: &'b Memo<'a>) -> Services<'b> {
        Services { model: memo, embedder: memo, nli: memo, ..*self }
    }

    pub(super) fn few_shot(&self, language: Language) -> FewShot<'_> {
        FewShot { wording: self.wording, model: self.model, caps: self.tuning.caps, language }
    }

    pub(super) async fn embed(&self, text: &str) -> Result<Vec<f32>, TurnError> {
        Ok(self.embedder.embed(vec![text.to_owned()]).await?.pop().unwrap_or_default())
    }
}

impl<'a> Agent<'a> {
    pub(super) fn new(scene: &'a Scene<'a>, services: &'a Services<'a>) -> Self {
        let Turn { run, id, post, parent, answers, round, author, person, .. } = scene.silence();
        let (thought, reply) = Default::default();
        let draft = Draft {
            run,
            id,
            post,
            parent,
            answers,
            round,
            author,
            person,
            step: Step::Recall,
            stance: None,
            thought,
            reply,
        };
        Self { scene, services, parts: Parts::of(scene.plan.agent), draft, calls: Vec::new() }
    }

    pub(super) fn prompt<'b>(&self, scene: &'b Scene<'b>, mind: &'b WorkingMemory) -> Prompt<'b>
    where
        'a: 'b,
    {
        Prompt::new(scene, mind, self.services.wording, self.parts.examples, self.services.tuning.caps)
            .for_transcript(self.continues_transcript())
    }

    /// An adapter has learnt to answer the chat.
    pub(super) fn continues_transcript(&self) -> bool {
        let Services { tuning, wording, .. } = self.services;
        tuning.transcript
            && self.scene.person.profile.adapter.is_none()
            && wording.has(self.scene.language(), "transcript")
    }

    pub(super) fn begin(&mut self, step: Step) {
        self.draft.step = step;
        if !self.scene.is_silent() {
            (self.services.on_draft)(&self.draft);
        }
    }
}
