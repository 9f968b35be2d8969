//! Predicts from all of a history, with the weights that a study of it gives.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use kith_core::{
    history::{Learnt, Reactions},
    model::{Embedder, ModelError, Nli},
};

use crate::{
    evidence::{Clue, FOR_KNOWN, Witness},
    factors::Factors,
    inference::anchors,
    passes::Passes,
    study::{Study, summed},
};

/// Inference that has earned less weight than this is not worth its time.
const LEAST_WEIGHT: f64 = 0.1;

pub struct Learner<'a> {
    pub embedder: &'a dyn Embedder,
    pub nli: Option<&'a dyn Nli>,
    /// Evidence to do without, for measuring what it adds.
    pub without: &'a [Clue],
    /// Hears how many texts have been read, and of how many. It answers whether to go on.
    pub on_progress: &'a (dyn Fn(u64, u64) -> bool + Sync),
}

#[derive(Debug, thiserror::Error)]
pub enum PredictError {
    #[error(transparent)]
    Model(#[from] ModelError),
    #[error("it was stopped")]
    Stopped,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Forecast {
    /// In log-odds of agreeing rather than disagreeing. They add up.
    pub clues: BTreeMap<Clue, f64>,
    /// The chance of taking no side.
    pub passes: f64,
    /// How many votes and texts of theirs it rests on.
    pub history: u32,
    /// Where they stand on the main axis of opinion.
    pub position: f64,
    pub precedents: Vec<Precedent>,
}

/// An earlier text that bears on a post, and what the person made of it.
#[derive(Clone, Debug, PartialEq, serde::Serialize, ts_rs::TS)]
pub struct Precedent {
    pub text: String,
    pub agreed: bool,
    /// They wrote it.
    pub is_own: bool,
    /// Above zero where the post bears it out, and below where it contradicts it. Null where inference was not asked.
    pub verdict: Option<f64>,
}

impl Forecast {
    pub fn log_odds(&self) -> f64 {
        self.clues.values().sum()
    }

    pub fn learnt(&self) -> Learnt {
        Learnt { log_odds: self.log_odds(), history: self.history }
    }
}

impl Learner<'_> {
    /// A forecast for each person and post, given by their indices. None depends on what else is asked.
    pub async fn forecast(
        &self,
        history: &Reactions,
        asked: &[(usize, usize)],
    ) -> Result<Vec<Forecast>, PredictError> {
        let posts: BTreeSet<_> = asked.iter().map(|(_, post)| *post).collect();
        let mut study = Study::new(self, history, &posts).await?;
        let (known, new): (Vec<_>, Vec<_>) =
            posts.into_iter().partition(|post| study.matrix.turnout(*post) > 0);
        let (factors, passes) = (Factors::fit(&study.matrix), Passes::of(&study.matrix));
        let for_known = (!known.is_empty()).then(|| study.fit_known()).transpose()?;
        let for_new = if new.is_empty() { None } else { Some(study.fit_new(&factors).await?) };

        let infers = for_new.as_ref().is_some_and(|fit| fit.weight_of(Clue::Inference) >= LEAST_WEIGHT);
        let mut inferred = HashMap::new();
        for post in new.into_iter().filter(|_| infers) {
            let anchors = anchors(post, usize::MAX, &study.matrix, &factors, &study.texts);
            inferred.insert(post, study.infer(post, &anchors, &factors).await?);
        }
        let (matrix, mut by_post) = (&study.matrix, BTreeMap::<_, Vec<_>>::new());
        let witness = Witness::new(matrix, &factors);
        let for_known = for_known.map(|blend| (blend, witness.peers()));
        asked
            .iter()
            .enumerate()
            .for_each(|(place, (person, post))| by_post.entry(*post).or_default().push((place, *person)));
        let mut forecasts = BTreeMap::new();
        for (post, people) in by_post {
            let relatives = study.texts.relatives(post, matrix);
            let reading = witness.read(post, &relatives, inferred.remove(&post).unwrap_or_default());
            for (place, person) in people {
                let clues = match (for_known.as_ref().filter(|_| matrix.turnout(post) > 0), &for_new) {
                    (Some((blend, peers)), _) => summed(
                        &FOR_KNOWN,
                        blend,
                        &witness.on_known(person, &reading, peers),
                        1.0,
                        blend.intercept,
                    ),
                    (None, Some(fit)) => {
                        fit.clues(&witness.on_new(person, &reading), factors.usual, reading.appeal)
                    }
                    (None, None) => BTreeMap::new(),
                };
                let (history, position) =
                    (matrix.by_person[person].len() as u32, factors.on_main_axis(factors.position(person)));
                let precedents = study.precedents(person, &relatives, &reading);
                forecasts.insert(
                    place,
                    Forecast { clues, passes: passes.chance(person, post), history, position, precedents },
                );
            }
        }
        Ok(forecasts.into_values().collect())
    }

    pub(crate) fn priors(&self, kinds: &[(Clue, f64)]) -> Vec<Option<f64>> {
        kinds.iter().map(|(clue, prior)| self.uses(*clue).then_some(*prior)).collect()
    }

    pub(crate) fn uses(&self, clue: Clue) -> bool {
        !self.without.contains(&clue) && (clue != Clue::Inference || self.nli.is_some())
    }
}
