//! One person's turn: recall, decide, think, speak, update.

mod decide;
mod recall;
mod speak;

use crate::{
    language::{self, shortened},
    memory::{LongTermMemory, MemoryError, NewMemory},
    model::{Embedder, LanguageModel, ModelError},
    mood::Appraisal,
    profile::Profile,
    prompt::{self, Prompt},
    scene::{Exchange, Scene},
    turn::{Action, Call, Draft, Step, Turn},
};

const TOPIC_CHARACTERS: usize = 120;

/// What a turn works with.
pub struct Services<'a> {
    pub model: &'a dyn LanguageModel,
    pub embedder: &'a dyn Embedder,
    pub memory: &'a dyn LongTermMemory,
    /// Hears of each step and each new piece of text.
    pub on_draft: &'a (dyn Fn(&Draft) + Sync),
}

/// All that a turn leaves behind, to be committed together.
#[derive(Clone, Debug)]
pub struct TurnRecord {
    pub turn: Turn,
    pub calls: Vec<Call>,
    pub memory: Option<NewMemory>,
}

#[derive(Debug, thiserror::Error)]
pub enum TurnError {
    #[error(transparent)]
    Model(#[from] ModelError),
    #[error(transparent)]
    Memory(#[from] MemoryError),
    #[error("the prompt template failed: {0}")]
    Template(#[from] minijinja::Error),
    #[error(
        "the model has room for {0} tokens, too few for even the shortest prompt. Give it a longer context or a \
         larger cache"
    )]
    NoRoom(usize),
}

/// A turn under way.
struct Agent<'a> {
    scene: &'a Scene<'a>,
    services: &'a Services<'a>,
    /// What the person said in the exchanges that they have recalled.
    own_words: Vec<String>,
    draft: Draft,
    calls: Vec<Call>,
}

pub async fn take_turn(scene: Scene<'_>, services: &Services<'_>) -> Result<TurnRecord, TurnError> {
    let (person, mut agent) = (scene.person, Agent::new(&scene, services));
    let recall = agent.recall().await?;
    let prompt = Prompt::fitted(&scene, &recall.memories, services.model)?;
    let decision = agent.decide(&prompt, recall.value).await?;
    let appraisal = Appraisal { p_agree: decision.p_agree, addressed: scene.addressed };
    let mood = scene.mood().after(appraisal, person.profile.baseline_mood());
    let prompt = prompt.decided(&decision, recall.value.and_then(|value| value.if_relevant()), mood.label());
    let thought = agent.think(&prompt).await?;
    let speech = match decision.action {
        Action::Reply => Some(agent.speak(&prompt, &thought, decision.stance).await?),
        _ => None,
    };
    let (reply, flags) = speech.map_or((None, Vec::new()), |speech| (Some(speech.reply), speech.flags));
    let turn = Turn {
        run: scene.run,
        id: scene.id,
        parent: scene.target.map(|turn| turn.id),
        round: scene.round,
        author: person.profile.name().to_owned(),
        person: person.id.clone(),
        action: decision.action,
        stance: decision.stance,
        p_agree: decision.p_agree,
        p_agree_post: decision.p_agree_post,
        intent: decision.intent,
        thought,
        reply,
        flags,
        recalled: recall.memories,
        mood_before: scene.mood(),
        mood,
        mood_label: mood.label(),
        profile_version: person.profile_version.clone(),
        model: scene.plan.model.clone(),
        adapter: None,
        seed: scene.seed().number(),
        simulated: true,
    };
    let memory = agent.remember(&turn).await?;
    Ok(TurnRecord { turn, calls: agent.calls, memory })
}

/// About how many tokens a model without a prefix cache reads and writes for one reply.
pub fn estimate_tokens(profile: &Profile, post: &str) -> Result<(usize, usize), TurnError> {
    /// Memories, the reply that is answered, and the instruction.
    const SITUATION_TOKENS: usize = 230;
    let prefix = prompt::prefix_for(profile, language::Language::of(post))?;
    let prefix: usize = prefix.iter().map(|message| language::estimate_tokens(&message.content)).sum();
    let post = language::estimate_tokens(&shortened(post, prompt::POST_CHARACTERS));
    // Deciding, thinking and speaking each read the prompt, and most answers end well before their limit.
    Ok((
        3 * (prefix + post + SITUATION_TOKENS),
        (prompt::THOUGHT_TOKENS + prompt::reply_tokens(profile)) * 2 / 3,
    ))
}

impl<'a> Agent<'a> {
    fn new(scene: &'a Scene<'a>, services: &'a Services<'a>) -> Self {
        let draft = Draft {
            run: scene.run,
            id: scene.id,
            parent: scene.target.map(|turn| turn.id),
            round: scene.round,
            author: scene.person.profile.name().to_owned(),
            person: scene.person.id.clone(),
            step: Step::Recall,
            stance: None,
            thought: String::new(),
            reply: String::new(),
        };
        Self { scene, services, own_words: Vec::new(), draft, calls: Vec::new() }
    }

    fn begin(&mut self, step: Step) {
        self.draft.step = step;
        (self.services.on_draft)(&self.draft);
    }

    /// What was ignored leaves no memory.
    async fn remember(&self, turn: &Turn) -> Result<Option<NewMemory>, TurnError> {
        if turn.action == Action::Ignore {
            return Ok(None);
        }
        let (post, exchange) = (&self.scene.plan.post, Exchange { turn, target: self.scene.target });
        let text = prompt::memory_of(exchange, Some(post), self.scene.language())?;
        let embedding = self.services.embedder.embed(vec![text.clone()]).await?.pop().unwrap_or_default();
        Ok(Some(NewMemory { text, topic: shortened(post, TOPIC_CHARACTERS), stance: turn.stance, embedding }))
    }
}

#[cfg(test)]
mod tests;
