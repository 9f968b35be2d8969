//! What a person's other votes say of a post, through how votes on each two posts go together.
//!
//! The posts' whole covariance is learnt by expectation maximisation, so it finds a tie between two posts that is too
//! slight to earn an axis.

use nalgebra::{Cholesky, DMatrix, DVector, Dyn};

use crate::matrix::Matrix;

/// The cost grows with the cube of the posts, so only so many, those with most votes, take part.
const POSTS: usize = 128;
/// The covariance is learnt from at most so many people.
const PEOPLE: usize = 400;
const ROUNDS: usize = 5;
/// The prior has every two posts go together this much, and counts as so many people.
const PRIOR_CORRELATION: f64 = 0.1;
const PRIOR_PEOPLE: f64 = 50.0;

pub struct Correlated {
    /// Each post's place among those that take part, and the spread of its votes.
    places: Vec<Option<(usize, f64)>>,
    /// For each person, their expected vote on each of those, in spreads from its mean.
    expected: Vec<DVector<f64>>,
}

impl Correlated {
    pub fn fit(matrix: &Matrix) -> Self {
        let mut posts: Vec<_> = (0..matrix.by_post.len()).filter(|post| matrix.turnout(*post) > 0).collect();
        posts.sort_by_key(|post| std::cmp::Reverse(matrix.by_post[*post].len()));
        posts.truncate(POSTS);
        let (mut places, mut votes) =
            (vec![None; matrix.by_post.len()], vec![Vec::new(); matrix.by_person.len()]);
        for (place, &post) in posts.iter().enumerate() {
            let (signs, count) = (
                || matrix.of_post(post).map(|cell| 2.0 * cell.value - 1.0),
                matrix.by_post[post].len() as f64,
            );
            let mean = signs().sum::<f64>() / (count + 2.0);
            let spread =
                ((signs().map(|sign| (sign - mean).powi(2)).sum::<f64>() + 2.0) / (count + 4.0)).sqrt();
            places[post] = Some((place, spread));
            matrix
                .of_post(post)
                .zip(signs())
                .for_each(|(cell, sign)| votes[cell.person].push((place, (sign - mean) / spread)));
        }
        let prior =
            DMatrix::from_fn(posts.len(), posts.len(), |a, b| if a == b { 1.0 } else { PRIOR_CORRELATION });
        let (mut covariance, learnt_from) =
            (prior.clone(), votes.iter().filter(|own| own.len() > 1).take(PEOPLE).collect::<Vec<_>>());
        for _ in 0..ROUNDS {
            let mut pull = DMatrix::zeros(posts.len(), posts.len());
            for (own, (root, weights)) in
                learnt_from.iter().filter_map(|own| Some((own, solved(&covariance, own)?)))
            {
                let own_pull = &weights * weights.transpose() - root.inverse();
                for (row, (a, _)) in own.iter().enumerate() {
                    own.iter()
                        .enumerate()
                        .for_each(|(column, (b, _))| pull[(*b, *a)] += own_pull[(column, row)]);
                }
            }
            let count = learnt_from.len() as f64;
            covariance = (&covariance * count + &covariance * pull * &covariance + &prior * PRIOR_PEOPLE)
                / (count + PRIOR_PEOPLE);
        }
        let expected = |own: &Vec<(usize, f64)>| {
            let weights = solved(&covariance, own).map_or_else(|| DVector::zeros(0), |(_, weights)| weights);
            own.iter().zip(&weights).fold(DVector::zeros(posts.len()), |sum, ((place, _), weight)| {
                sum + covariance.column(*place) * *weight
            })
        };
        Self { places, expected: votes.iter().map(expected).collect() }
    }

    /// About in log-odds, from what most made of the post. None for a post that takes no part.
    pub fn shift(&self, person: usize, post: usize) -> Option<f64> {
        let (place, spread) = self.places[post]?;
        Some(2.0 * self.expected[person][place] / spread.max(0.6))
    }
}

/// The covariance of a person's posts, factorised, and the weights that their votes get.
fn solved(covariance: &DMatrix<f64>, votes: &[(usize, f64)]) -> Option<(Cholesky<f64, Dyn>, DVector<f64>)> {
    let root =
        DMatrix::from_fn(votes.len(), votes.len(), |a, b| covariance[(votes[a].0, votes[b].0)]).cholesky()?;
    let weights = root.solve(&DVector::from_iterator(votes.len(), votes.iter().map(|(_, vote)| *vote)));
    Some((root, weights))
}
