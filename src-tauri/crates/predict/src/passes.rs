//! The chance that a person takes no side.

use crate::{
    logit,
    matrix::{Cell, Matrix},
    sigmoid,
};

/// How often each person passes, and each post is passed, in log-odds.
pub struct Passes {
    overall: f64,
    people: Vec<f64>,
    posts: Vec<f64>,
}

impl Passes {
    /// A rate counts as if it began with so many votes at the overall rate.
    const PRIOR_VOTES: f64 = 8.0;

    pub fn of(matrix: &Matrix) -> Self {
        let rate = |cells: &mut dyn Iterator<Item = &Cell>, prior: f64| {
            let (passed, count) =
                cells.filter(|cell| !cell.is_own).fold((0.0, 0.0), |(passed, count), cell| {
                    (passed + f64::from(cell.value == 0.5), count + 1.0)
                });
            (passed + Self::PRIOR_VOTES * prior) / (count + Self::PRIOR_VOTES)
        };
        let overall = rate(&mut matrix.cells.iter(), 0.0);
        Self {
            overall,
            people: (0..matrix.by_person.len())
                .map(|person| logit(rate(&mut matrix.of_person(person), overall)))
                .collect(),
            posts: (0..matrix.by_post.len())
                .map(|post| logit(rate(&mut matrix.of_post(post), overall)))
                .collect(),
        }
    }

    /// Where nobody ever passed, nobody could.
    pub fn chance(&self, person: usize, post: usize) -> f64 {
        if self.overall == 0.0 {
            0.0
        } else {
            sigmoid(self.people[person] + self.posts[post] - logit(self.overall)).min(0.95)
        }
    }
}
