//! A low-rank model of people by posts: the population's axes of opinion, and where everyone and everything stands.
//!
//! It is a probit factorisation, fitted by Gibbs sampling. Few votes leave the axes in doubt, and a mean over many draws
//! predicts better than any one fit. So a position or a lean is many draws laid end to end, and their product is that mean.

use nalgebra::{SMatrix, SVector};
use rand::{Rng, SeedableRng};
use rand_distr::{Exp1, StandardNormal};
use rand_xoshiro::Xoshiro256PlusPlus as Draws;

use crate::matrix::{Cell, Matrix};

const AXES: usize = 12;
/// The axes, and then a bias.
const WIDTH: usize = AXES + 1;
/// The sweeps that are thrown away. Those after them are averaged in blocks, within which the axes hardly turn.
const WARM_UP: usize = 50;
const BLOCKS: usize = 20;
const BLOCK_SWEEPS: usize = 8;
/// A person takes a side only when their feeling is this far from zero, and passes at zero.
const THRESHOLD: f64 = 0.25;
/// The prior variance of a post's lean on each axis, a person's bias and a post's bias.
const VARIANCES: [f64; 3] = [0.15, 0.15, 0.5];
/// Those priors count as so many people or posts.
const PRIOR_COUNT: f64 = 4.0;
/// Turns the probit scale into log-odds.
const TO_LOG_ODDS: f64 = 1.7;

pub type Lean = SVector<f64, { AXES * BLOCKS }>;
type Vector = SVector<f64, WIDTH>;
type Square = SMatrix<f64, WIDTH, WIDTH>;

/// Whoever and whatever has no vote stands in the middle.
pub struct Factors {
    /// A position and a habit for each person, and a lean and an appeal for each post.
    people: Vec<(Lean, f64)>,
    posts: Vec<(Lean, f64)>,
    /// The appeal of the usual post.
    pub usual: f64,
    /// The axis on which posts differ most.
    main_axis: Lean,
}

/// People or posts, in the current draw.
struct Side<'a> {
    cells: &'a [Vec<usize>],
    rows: Vec<Vector>,
    mean: Vector,
    precision: Vector,
}

impl Factors {
    pub fn fit(matrix: &Matrix) -> Self {
        let (mut people, mut posts, mut draws) =
            (Side::new(&matrix.by_person), Side::new(&matrix.by_post), Draws::seed_from_u64(0));
        let blank = |side: &Side| vec![(Lean::zeros(), 0.0); side.rows.len()];
        let mut factors =
            Self { people: blank(&people), posts: blank(&posts), usual: 0.0, main_axis: Lean::zeros() };
        for sweep in 0..WARM_UP + BLOCKS * BLOCK_SWEEPS {
            let feeling = |cell: &Cell| {
                let (person, post) = (&people.rows[cell.person], &posts.rows[cell.post]);
                let (expected, side) = (
                    person.fixed_rows::<AXES>(0).dot(&post.fixed_rows::<AXES>(0)) + person[AXES] + post[AXES],
                    2.0 * cell.value - 1.0,
                );
                if side == 0.0 {
                    0.0
                } else {
                    expected + side * normal_above(THRESHOLD - side * expected, &mut draws)
                }
            };
            let feelings: Vec<_> = matrix.cells.iter().map(feeling).collect();
            posts.draw(&people, |index| (matrix.cells[index].person, feelings[index]), &mut draws);
            people.draw(&posts, |index| (matrix.cells[index].post, feelings[index]), &mut draws);
            posts
                .learn_prior(Vector::from_fn(|axis, _| VARIANCES[if axis < AXES { 0 } else { 2 }]), |post| {
                    matrix.turnout(post) > 0
                });
            people.precision[AXES] = people.precision_about(
                &Vector::zeros(),
                Vector::repeat(VARIANCES[1]),
                &people.present().collect::<Vec<_>>(),
            )[AXES];
            if let Some(kept) = sweep.checked_sub(WARM_UP) {
                factors.add(&people, &posts, kept / BLOCK_SWEEPS);
            }
        }
        factors.posts.iter_mut().for_each(|(_, appeal)| *appeal += factors.usual);
        factors.main_axis = factors
            .posts
            .iter()
            .map(|(lean, _)| lean)
            .max_by(|a, b| a.norm().total_cmp(&b.norm()))
            .copied()
            .unwrap_or_else(Lean::zeros);
        for _ in 0..20 {
            let pulled: Lean =
                factors.posts.iter().map(|(lean, _)| lean * lean.dot(&factors.main_axis)).sum();
            factors.main_axis = pulled.try_normalize(1e-12).unwrap_or_else(Lean::zeros);
        }
        factors
    }

    /// A lean is kept less the usual one, whose effect on a person is a part of their habit.
    fn add(&mut self, people: &Side, posts: &Side, block: usize) {
        let (of_all, of_block) = (TO_LOG_ODDS / (BLOCKS * BLOCK_SWEEPS) as f64, 1.0 / BLOCK_SWEEPS as f64);
        let add = |(axes, bias): &mut (Lean, f64), row: Vector, scale: f64, own_bias: f64| {
            axes.fixed_rows_mut::<AXES>(block * AXES).axpy(
                of_block * scale / (BLOCKS as f64).sqrt(),
                &row.fixed_rows::<AXES>(0),
                1.0,
            );
            *bias += of_all * own_bias;
        };
        for person in people.present() {
            let row = people.rows[person];
            add(
                &mut self.people[person],
                row,
                1.0,
                row[AXES] + row.fixed_rows::<AXES>(0).dot(&posts.mean.fixed_rows::<AXES>(0)),
            );
        }
        for post in posts.present() {
            let row = posts.rows[post] - posts.mean;
            add(&mut self.posts[post], row, TO_LOG_ODDS, row[AXES]);
        }
        self.usual += of_all * posts.mean[AXES];
    }

    /// How much more readily than others the person agrees with anything, in log-odds.
    pub fn habit(&self, person: usize) -> f64 {
        self.people[person].1
    }

    pub fn appeal(&self, post: usize) -> f64 {
        self.posts[post].1
    }

    pub fn position(&self, person: usize) -> &Lean {
        &self.people[person].0
    }

    pub fn lean(&self, post: usize) -> &Lean {
        &self.posts[post].0
    }

    /// Where a position or a lean is on the main axis.
    pub fn on_main_axis(&self, place: &Lean) -> f64 {
        place.dot(&self.main_axis)
    }

    pub fn log_odds(&self, person: usize, post: usize) -> f64 {
        self.habit(person) + self.appeal(post) + self.position(person).dot(self.lean(post))
    }
}

impl<'a> Side<'a> {
    fn new(cells: &'a [Vec<usize>]) -> Self {
        Self {
            cells,
            rows: vec![Vector::zeros(); cells.len()],
            mean: Vector::zeros(),
            precision: Vector::repeat(1.0),
        }
    }

    /// Only these take draws, so that asking about somebody or something else changes nothing.
    fn present(&self) -> impl Iterator<Item = usize> + use<'a> {
        self.cells.iter().enumerate().filter(|(_, cells)| !cells.is_empty()).map(|(index, _)| index)
    }

    /// Each row from its posterior, with the other side held still. `seen` gives a cell's other row and its feeling.
    fn draw(&mut self, others: &Side, seen: impl Fn(usize) -> (usize, f64), draws: &mut Draws) {
        for index in self.present() {
            let (mut precision, mut pull) =
                (Square::from_diagonal(&self.precision), self.precision.component_mul(&self.mean));
            for (other, feeling) in self.cells[index].iter().map(|cell| seen(*cell)) {
                let mut factor = others.rows[other];
                let rest = feeling - std::mem::replace(&mut factor[AXES], 1.0);
                precision += factor * factor.transpose();
                pull += factor * rest;
            }
            if let Some(root) = precision.cholesky() {
                let noise = Vector::from_fn(|_, _| draws.sample(StandardNormal));
                self.rows[index] =
                    root.solve(&pull) + root.l_dirty().tr_solve_lower_triangular(&noise).unwrap_or_default();
            }
        }
    }

    fn learn_prior(&mut self, variances: Vector, counts: impl Fn(usize) -> bool) {
        let counted: Vec<_> = self.present().filter(|index| counts(*index)).collect();
        self.mean = counted.iter().map(|index| self.rows[*index]).sum::<Vector>()
            / (counted.len() as f64 + PRIOR_COUNT);
        self.precision = self.precision_about(&self.mean, variances, &counted);
    }

    fn precision_about(&self, mean: &Vector, variances: Vector, counted: &[usize]) -> Vector {
        let squares =
            counted.iter().map(|index| (self.rows[*index] - mean).map(|apart| apart * apart)).sum::<Vector>();
        (squares + variances * PRIOR_COUNT).map(|squares| (counted.len() as f64 + PRIOR_COUNT) / squares)
    }
}

/// A standard normal draw above `least`. Far out, Robert's exponential proposal takes the place of trying again.
fn normal_above(least: f64, draws: &mut Draws) -> f64 {
    let rate = (least + (least * least + 4.0).sqrt()) / 2.0;
    loop {
        let draw: f64 = if least > 0.0 {
            least + draws.sample::<f64, _>(Exp1) / rate
        } else {
            draws.sample(StandardNormal)
        };
        let is_kept = if least > 0.0 {
            draws.sample::<f64, _>(Exp1) >= (draw - rate).powi(2) / 2.0
        } else {
            draw >= least
        };
        if is_kept || !least.is_finite() {
            return draw;
        }
    }
}

#[test]
fn truncated_draws_have_the_mean_that_the_tables_give() {
    let mut draws = Draws::seed_from_u64(1);
    for (least, mean) in [(-1.0, 0.2876), (0.0, 0.7979), (2.0, 2.3732)] {
        let found = (0..40_000).map(|_| normal_above(least, &mut draws)).sum::<f64>() / 40_000.0;
        assert!((found - mean).abs() < 0.015, "{found} above {least}");
    }
}
