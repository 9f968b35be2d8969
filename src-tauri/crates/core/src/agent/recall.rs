//! What comes to a person's mind: their own last words, older memories, passages, and the value most at stake.

use super::{
    Agent, TurnError, knowledge,
    memory::{self, Candidate, PROFILE_IMPORTANCE},
    value_alignment::{ValueAlignment, value_alignment},
};
use crate::{
    base::coverage::Coverage,
    llm::{Embedder, similarity},
    persona::{memory::MemoryContent, profile::Value},
    prompt::{Scene, WorkingMemory},
    record::{
        memory::{MemoryKind, Recalled},
        post::Post,
        turn::Step,
    },
};

/// Many more than are kept, because importance reorders them and a long thread's own exchanges crowd the nearest.
const CANDIDATES: usize = 24;
/// All of a thread's exchanges are near all of its messages, so one must be this near to come to mind.
const SAME_THREAD_SIMILARITY: f64 = 0.85;
/// A memory this near the message is worth telling unasked.
const STORY_SIMILARITY: f64 = 0.4;
/// The multilingual inference model sees support too readily, and is wrong more often than the English one.
const MULTILINGUAL_BIAS: f64 = 2.0;
const MULTILINGUAL_SHARE: f64 = 0.45;

impl Agent<'_> {
    pub(super) async fn recall(&mut self) -> Result<WorkingMemory, TurnError> {
        self.begin(Step::Recall);
        let (scene, services) = (self.scene, self.services);
        let message = services.embed(scene.message()).await?;
        let mind = WorkingMemory {
            memories: Vec::from_iter(self.short_term()),
            sentiment: services.sentiment.of(&message),
            ..WorkingMemory::default()
        };
        if !self.parts.long_term_memory {
            return Ok(mind);
        }
        let alignment = match scene.claim() {
            Some(claim) => self.values_on(claim).await?,
            None => ValueAlignment::default(),
        };
        let value = alignment.value.map(|index| &scene.person.profile.values[index]);
        let mind = WorkingMemory {
            value: value.map(|value| value.text().to_owned()),
            strength: value.map(Value::strength),
            support: alignment.support,
            ..mind
        };
        if scene.is_quick() && scene.is_silent() {
            return Ok(mind);
        }
        let (long_term, story) = arranged(scene, self.candidates(&message, &mind.memories).await?);
        let passages = services.library.consult(&scene.person.id, &message, knowledge::CANDIDATES).await?;
        Ok(WorkingMemory {
            memories: [mind.memories, long_term].concat(),
            story,
            passages: knowledge::select(passages, scene.message()),
            ..mind
        })
    }

    pub(super) async fn values_on(&self, claim: &str) -> Result<ValueAlignment, TurnError> {
        let (services, profile) = (self.services, &self.scene.person.profile);
        let mut alignment =
            value_alignment(services.embedder, self.parts.decider.inference(services.nli), profile, claim)
                .await?;
        if services.coverage == Coverage::Multilingual {
            alignment.support =
                alignment.support.map(|support| MULTILINGUAL_SHARE * (support - MULTILINGUAL_BIAS));
        }
        Ok(alignment)
    }

    async fn candidates(&self, message: &[f32], in_mind: &[Recalled]) -> Result<Vec<Candidate>, TurnError> {
        let scene = self.scene;
        let mut candidates = self.services.memory.nearest(&scene.person.id, message, CANDIDATES).await?;
        candidates.extend(from_profile(scene, self.services.embedder, message).await?);
        // What came to mind in this thread's last turns has been told, and telling it again would be a rut.
        let lately = scene
            .recent
            .iter()
            .filter(|turn| turn.subject() == scene.post.id)
            .flat_map(|turn| &turn.recalled);
        let (told, topic): (Vec<_>, _) =
            (lately.chain(in_mind).map(|memory| &memory.text).collect(), scene.post.topic());
        candidates.retain(|Candidate { content, origin, similarity, pinned, .. }| {
            let is_from_thread = origin.is_some_and(|(run, _)| run == scene.run) && content.topic == topic;
            *pinned
                || !(told.contains(&&content.view)
                    || (is_from_thread && *similarity < SAME_THREAD_SIMILARITY))
        });
        Ok(candidates)
    }

    /// To a person who is addressed, the reply that is being answered, or else their last. A small model that is
    /// always shown its last words says them again.
    fn short_term(&self) -> Option<Recalled> {
        let scene = self.scene;
        let answered = match &scene.target {
            Some(reply) => reply.parent,
            None => scene.user_reply.unwrap_or(scene.post).reply_to.as_ref().map(|reply_to| reply_to.turn),
        };
        let own = scene.recent.iter().find(|turn| Some(turn.id) == answered).or(scene.recent.last());
        let turn = own.filter(|turn| scene.addressed() && !turn.view().is_empty())?;
        Some(Recalled {
            kind: MemoryKind::ShortTerm,
            text: turn.view().to_owned(),
            topic: scene.plan.post(turn.subject()).map(Post::topic).or(turn.claim.clone())?,
            run: Some(scene.run),
            turn: Some(turn.id),
            relevance: None,
        })
    }
}

/// The memories that the person's profile holds.
pub async fn from_profile(
    scene: &Scene<'_>,
    embedder: &dyn Embedder,
    message: &[f32],
) -> Result<Vec<Candidate>, TurnError> {
    let written = &scene.person.profile.memory;
    let written = (written.short_term.iter().map(|text| (text, 0)))
        .chain(written.long_term.iter().map(|text| (text, u32::MAX)));
    let vectors = embedder.embed(written.clone().map(|(text, _)| text.clone()).collect()).await?;
    let candidates = written.zip(vectors).map(|((text, age), vector)| Candidate {
        origin: None,
        content: MemoryContent { view: text.clone(), ..MemoryContent::default() },
        similarity: similarity(&vector, message),
        importance: PROFILE_IMPORTANCE,
        pinned: false,
        age,
    });
    Ok(candidates.collect())
}

/// Those that come to mind, with the one that matters most last, and the one that is worth telling.
pub fn arranged(scene: &Scene, candidates: Vec<Candidate>) -> (Vec<Recalled>, Option<String>) {
    let mut long_term = memory::select(candidates);
    let least = if scene.asks() { 0.0 } else { STORY_SIMILARITY };
    let story = long_term.iter().find(|memory| {
        let is_apt = |least| memory.relevance.is_some_and(|relevance| relevance >= least);
        memory.run != Some(scene.run)
            && memory.topic != scene.post.topic()
            && is_apt(if memory.kind == MemoryKind::Pinned { STORY_SIMILARITY } else { least })
    });
    let (story, fresh) = (story.map(|memory| memory.text.clone()), &scene.person.profile.memory.short_term);
    long_term.reverse();
    for memory in long_term.iter_mut().filter(|memory| fresh.contains(&memory.text)) {
        memory.kind = MemoryKind::ShortTerm;
    }
    (long_term, story)
}
