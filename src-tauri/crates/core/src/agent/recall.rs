//! What comes to a person's mind: recent exchanges, older memories, and the value most at stake.

use super::{Agent, TurnError};
use crate::{
    memory::{self, Candidate, LONG_TERM, MemoryKind, Recalled, SHORT_TERM},
    model::similarity,
    prompt,
    turn::Step,
};

/// More than are kept, because recency reorders them and some are in mind already.
const CANDIDATES: usize = 2 * (SHORT_TERM + LONG_TERM);
const MIN_VALUE_RELEVANCE: f64 = 0.2;

pub struct Recall<'a> {
    pub memories: Vec<Recalled>,
    pub value: Option<ValueAtStake<'a>>,
}

/// The value that bears most on the opening post.
#[derive(Clone, Copy)]
pub struct ValueAtStake<'a> {
    pub text: &'a str,
    pub relevance: f64,
}

impl<'a> ValueAtStake<'a> {
    /// Stressing a value that has nothing to do with the post would lead the thought away from it.
    pub fn if_relevant(self) -> Option<&'a str> {
        (self.relevance >= MIN_VALUE_RELEVANCE).then_some(self.text)
    }
}

impl<'a> Agent<'a> {
    pub(super) async fn recall(&mut self) -> Result<Recall<'a>, TurnError> {
        self.begin(Step::Recall);
        let (scene, profile) = (self.scene, &self.scene.person.profile);
        let texts = [scene.plan.post.as_str(), scene.message()]
            .into_iter()
            .chain(profile.values.iter().map(|value| value.text()))
            .chain(profile.memory.long_term.iter().map(String::as_str));
        let mut vectors = self.services.embedder.embed(texts.map(str::to_owned).collect()).await?.into_iter();
        let (post, message) = (vectors.next().unwrap_or_default(), vectors.next().unwrap_or_default());

        let values = profile.values.iter().zip(vectors.by_ref()).map(|(value, vector)| {
            (ValueAtStake { text: value.text(), relevance: similarity(&vector, &post) }, value.strength())
        });
        let weight = |(value, strength): &(ValueAtStake, f64)| value.relevance + 0.1 * strength;
        let value = values.max_by(|a, b| weight(a).total_cmp(&weight(b))).map(|(value, _)| value);

        let mut candidates = self.services.memory.nearest(&scene.person.id, &message, CANDIDATES).await?;
        candidates.retain(|old| scene.recent.iter().all(|new| old.origin != Some((scene.run, new.turn.id))));
        candidates.extend(profile.memory.long_term.iter().zip(vectors).map(|(text, vector)| Candidate {
            text: text.clone(),
            origin: None,
            similarity: similarity(&vector, &message),
            age: u32::MAX,
        }));
        let long_term = memory::select(candidates);
        let exchanges = long_term.iter().filter(|memory| memory.run.is_some());
        self.own_words =
            exchanges.filter_map(|memory| Some(prompt::reply_in(&memory.text)?.to_owned())).collect();
        let memories = [self.short_term()?, long_term].concat();
        Ok(Recall { memories, value })
    }

    /// What the profile has on the person's mind, until exchanges push it out.
    fn short_term(&self) -> Result<Vec<Recalled>, TurnError> {
        let scene = self.scene;
        let recalled =
            |text, run, turn| Recalled { kind: MemoryKind::ShortTerm, text, run, turn, relevance: None };
        let written = scene.person.profile.memory.short_term.iter();
        let mut memories: Vec<_> = written.map(|text| recalled(text.clone(), None, None)).collect();
        for exchange in &scene.recent {
            let text = prompt::memory_of(*exchange, None, scene.language())?;
            memories.push(recalled(text, Some(scene.run), Some(exchange.turn.id)));
        }
        Ok(memories.split_off(memories.len().saturating_sub(SHORT_TERM)))
    }
}
