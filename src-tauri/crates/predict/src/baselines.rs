//! The simple predictors that the learner must beat.

use std::collections::{BTreeMap, HashMap};

use kith_core::persona::history::Reactions;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    factors::Factors,
    matrix::{Cell, Matrix, Neighbours},
    sigmoid,
    texts::Wording,
};

/// A group counts as if it had so many more votes, all at the usual rate.
const PRIOR_VOTES: f64 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Predictor {
    Kith,
    /// The overall share of agreement.
    Majority,
    Habit,
    Popularity,
    /// The person's votes on posts with similar wording.
    Tfidf,
    /// Similar people and a low-rank model, half and half.
    Collaborative,
    /// How people with the same traits voted.
    Demographics,
    /// Kith, with somebody else's history.
    WrongPerson,
}

/// Each baseline's chance of agreement for each person and post. Demographics is there only if people have traits.
pub fn chances(history: &Reactions, asked: &[(usize, usize)]) -> BTreeMap<Predictor, Vec<f64>> {
    let matrix = Matrix::new(
        Cell::all_of(history).into_iter().filter(Cell::takes_side).collect(),
        history.people.len(),
        history.posts.len(),
    );
    let (factors, neighbours) = (Factors::fit(&matrix), Neighbours::new(&matrix));
    let wordings =
        Wording::all(&history.posts.iter().map(|post| post.text.as_str()).collect::<Vec<_>>(), |post| {
            matrix.turnout(post) > 0
        });
    let mut cosines = HashMap::new();
    let mut by_wording = |person: usize, post: usize| {
        let (sum, weights) = matrix.of_person(person).fold((0.0, 0.2), |(sum, weights), cell| {
            let weight = 0.02
                + *cosines
                    .entry((post, cell.post))
                    .or_insert_with(|| wordings[post].cosine(&wordings[cell.post]));
            (sum + weight * matrix.residual(cell), weights + weight)
        });
        sum / weights
    };
    // The residuals of each trait's holders on each post, and under None on all posts.
    let mut groups = HashMap::<_, (f64, f64)>::new();
    for cell in &matrix.cells {
        for key in
            history.people[cell.person].traits.iter().flat_map(|held| [(held, Some(cell.post)), (held, None)])
        {
            let (sum, count) = groups.entry(key).or_default();
            (*sum, *count) = (*sum + matrix.residual(cell), *count + 1.0);
        }
    }
    let by_traits = |person: usize, post: usize| {
        let traits = &history.people[person].traits;
        let shift = |held| {
            groups
                .get(&(held, (matrix.turnout(post) > 0).then_some(post)))
                .map_or(0.0, |(sum, count)| sum / (count + PRIOR_VOTES))
        };
        traits.iter().map(shift).sum::<f64>() / (traits.len().max(1) as f64).sqrt()
    };
    let (has_traits, mut all) =
        (history.people.iter().any(|person| !person.traits.is_empty()), BTreeMap::<_, Vec<_>>::new());
    for &(person, post) in asked {
        let popularity = matrix.popularity[post];
        let found = [
            (Predictor::Majority, matrix.overall),
            (Predictor::Habit, matrix.habit(person)),
            (Predictor::Popularity, popularity),
            (Predictor::Tfidf, popularity + by_wording(person, post)),
            (
                Predictor::Collaborative,
                (popularity + neighbours.shift(person, post) + sigmoid(factors.log_odds(person, post))) / 2.0,
            ),
        ];
        for (predictor, chance) in found
            .into_iter()
            .chain(has_traits.then(|| (Predictor::Demographics, popularity + by_traits(person, post))))
        {
            all.entry(predictor).or_default().push(chance.clamp(0.0, 1.0));
        }
    }
    all
}
