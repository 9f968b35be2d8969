//! A post's readers, and the figures of each round.

use std::collections::{BTreeMap, HashMap};

use kith_core::{
    base::{
        ids::{PostId, TurnId},
        probability::rounded,
    },
    persona::stance::Stance,
    record::{
        network::{Edge, Via},
        turn::Action,
    },
    sim::turn_order::TurnOrder,
};
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::Reading;
use crate::{Measure, stats::mean_of};

/// A network run, as far as it has got.
#[derive(Clone, Copy)]
pub struct Society<'a> {
    pub people: usize,
    /// In the order of their turns.
    pub readings: &'a [Reading],
}

/// Where one post has got by the end of a round.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, TS)]
pub struct Spread {
    pub post: PostId,
    /// From the first round to that one.
    pub rounds: Vec<RoundFigures>,
    /// For each seat, the chance of agreeing with the post's claim. Null for somebody who has not met the claim.
    pub stances: Vec<Option<f64>>,
    /// Its cascade, in the order of the turns.
    pub readers: Vec<CascadeReader>,
    /// The follows that have begun since the start of the run, and those that have ended.
    pub followed: Vec<Edge>,
    pub unfollowed: Vec<Edge>,
}

/// At the end of a round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, JsonSchema, TS)]
pub struct RoundFigures {
    pub round: u32,
    /// How many people have read the post.
    pub reach: u32,
    /// The most steps that it has taken from its author.
    pub depth: u32,
    /// How many have a stance on its claim, from any post about that.
    pub decided: u32,
    /// Their mean chance of agreeing.
    pub agreement: Option<f64>,
    /// Twice the standard deviation of those chances: 0 if all are alike, and 1 for two equal camps that are sure.
    pub polarisation: Option<f64>,
    /// How many messages were read in this round, under any post, that their readers agreed or disagreed with.
    pub sided: u32,
    /// The share of those that they disagreed with.
    pub exposure: Option<f64>,
}

/// Somebody who has read a post.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema, TS)]
pub struct CascadeReader {
    pub turn: TurnId,
    pub seat: u32,
    pub round: u32,
    pub via: Via,
    /// The turn of the reader whose share brought it. Null for those at the root of the tree.
    pub share: Option<TurnId>,
    pub depth: u32,
    pub action: Action,
    /// Toward the post.
    pub stance: Stance,
}

/// What people have done about a post.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, JsonSchema, TS)]
pub struct Tally {
    pub reach: u32,
    pub depth: u32,
    pub likes: u32,
    pub dislikes: u32,
    pub shares: u32,
    /// Anywhere in its thread.
    pub replies: u32,
}

impl Society<'_> {
    pub fn spread(self, post: PostId, subject: PostId, rounds: u32) -> Spread {
        let (order, mut stances) = (TurnOrder::new(self.people), vec![None; self.people]);
        let (mut figures, mut readers, mut ties) = (Vec::new(), Vec::new(), BTreeMap::<Edge, i32>::new());
        let (mut readings, mut deepest) = (self.readings.iter().peekable(), 0);
        for round in 1..=rounds {
            let (mut sided, mut opposed) = (0, 0);
            while let Some(reading) = readings.next_if(|reading| order.slot(reading.turn).round <= round) {
                let Reading { turn, share, depth, action, stance, .. } = *reading;
                let seat = order.slot(turn).seat as u32;
                if let Some(own) = stances.get_mut(seat as usize).filter(|_| reading.subject == subject) {
                    *own = reading.p_agree.or(*own);
                }
                for (other, change) in [(reading.follows, 1), (reading.unfollows, -1)] {
                    other.into_iter().for_each(|other| *ties.entry([seat, other]).or_default() += change);
                }
                let Some(via) = reading.via else { continue };
                sided += u32::from(stance != Stance::Neutral);
                opposed += u32::from(stance == Stance::Disagree);
                if reading.post == post && reading.is_at_post {
                    readers.push(CascadeReader { turn, seat, round, via, share, depth, action, stance });
                    deepest = depth.max(deepest);
                }
            }
            let known = || stances.iter().flatten().copied();
            let agreement = mean_of(known());
            let variance = agreement.and_then(|mean| mean_of(known().map(|own| (own - mean).powi(2))));
            let decided = known().count() as u32;
            figures.push(RoundFigures {
                round,
                reach: readers.len() as u32,
                depth: deepest,
                decided,
                agreement: agreement.map(rounded),
                polarisation: variance.filter(|_| decided > 1).map(|variance| rounded(2.0 * variance.sqrt())),
                sided,
                exposure: (sided > 0).then(|| rounded(f64::from(opposed) / f64::from(sided))),
            });
        }
        let changed =
            |by: i32| ties.iter().filter(|(_, change)| **change == by).map(|(edge, _)| *edge).collect();
        Spread { post, rounds: figures, stances, readers, followed: changed(1), unfollowed: changed(-1) }
    }

    /// Of each post that anybody has read.
    pub fn tallies(self) -> HashMap<PostId, Tally> {
        let mut tallies = HashMap::<_, Tally>::new();
        for reading in self.readings.iter().filter(|reading| reading.via.is_some()) {
            let tally = tallies.entry(reading.post).or_default();
            tally.replies += u32::from(reading.action == Action::Reply);
            if reading.is_at_post {
                (tally.reach, tally.depth) = (tally.reach + 1, tally.depth.max(reading.depth));
                tally.likes += u32::from(reading.action == Action::Like);
                tally.dislikes += u32::from(reading.action == Action::Dislike);
                tally.shares += u32::from(reading.action == Action::Share);
            }
        }
        tallies
    }
}

impl RoundFigures {
    /// Those that a network has.
    pub const MEASURES: [Measure; 5] =
        [Measure::Reach, Measure::Depth, Measure::Stance, Measure::Polarisation, Measure::Exposure];

    pub fn of(self, measure: Measure) -> Option<f64> {
        match measure {
            Measure::Reach => Some(self.reach.into()),
            Measure::Depth => Some(self.depth.into()),
            Measure::Stance => self.agreement,
            Measure::Polarisation => self.polarisation,
            Measure::Exposure => self.exposure,
            _ => None,
        }
    }
}

impl Spread {
    /// The readers, each followed by those whom their share reached.
    pub fn tree(&self) -> Vec<CascadeReader> {
        let mut reached = HashMap::<_, Vec<_>>::new();
        self.readers.iter().rev().for_each(|reader| reached.entry(reader.share).or_default().push(*reader));
        let (mut waiting, mut ordered) = (reached.remove(&None).unwrap_or_default(), Vec::new());
        while let Some(reader) = waiting.pop() {
            waiting.extend(reached.remove(&Some(reader.turn)).unwrap_or_default());
            ordered.push(reader);
        }
        ordered
    }

    /// As it stands at the end. Exposure is over all the rounds after the first `skipped`.
    pub fn outcome(&self, measure: Measure, skipped: u32) -> Option<f64> {
        if measure != Measure::Exposure {
            return self.rounds.last()?.of(measure);
        }
        let rounds = || {
            self.rounds
                .iter()
                .skip(skipped as usize)
                .filter_map(|round| Some((round.exposure?, f64::from(round.sided))))
        };
        let sided: f64 = rounds().map(|(_, sided)| sided).sum();
        (sided > 0.0).then(|| rounded(rounds().map(|(share, sided)| share * sided).sum::<f64>() / sided))
    }

    /// The follows at its end, in order.
    pub fn follows(&self, at_start: &[Edge]) -> Vec<Edge> {
        let kept = at_start.iter().filter(|edge| self.unfollowed.binary_search(edge).is_err());
        let mut all: Vec<_> = kept.chain(&self.followed).copied().collect();
        all.sort_unstable();
        all
    }
}

#[test]
fn the_figures_follow_the_readings_round_by_round() {
    let read = |turn, share: Option<u32>, action, p_agree: f64| Reading {
        turn: TurnId(turn),
        post: PostId(1),
        subject: PostId(1),
        is_at_post: true,
        via: Some(share.map_or(Via::Follow, |_| Via::Share)),
        share: share.map(TurnId),
        depth: 1 + u32::from(share.is_some()),
        action,
        stance: if p_agree > 0.5 { Stance::Agree } else { Stance::Disagree },
        p_agree: Some(p_agree),
        follows: None,
        unfollows: None,
    };
    let readings = [
        read(2, None, Action::Share, 0.9),
        Reading { unfollows: Some(1), ..read(7, Some(2), Action::Dislike, 0.1) },
        // A post about the same claim gives a stance, and adds nothing to the first post's reach.
        Reading { post: PostId(2), follows: Some(0), ..read(12, None, Action::Like, 0.8) },
    ];
    let society = Society { people: 4, readings: &readings };
    let spread = society.spread(PostId(1), PostId(1), 4);
    let rows =
        spread.rounds.iter().map(|row| (row.reach, row.depth, row.agreement, row.polarisation, row.exposure));
    assert_eq!(
        Vec::from_iter(rows),
        [
            (1, 1, Some(0.9), None, Some(0.0)),
            (2, 2, Some(0.5), Some(0.8), Some(1.0)),
            (2, 2, Some(0.6), Some(0.7118), Some(0.0)),
            (2, 2, Some(0.6), Some(0.7118), None)
        ]
    );
    assert_eq!(spread.stances, [None, Some(0.9), Some(0.1), Some(0.8)]);
    assert_eq!(spread.follows(&[[1, 0], [2, 1]]), [[1, 0], [3, 0]]);
    assert_eq!(society.spread(PostId(1), PostId(1), 1).readers.len(), 1);
    assert_eq!(
        society.tallies()[&PostId(1)],
        Tally { reach: 2, depth: 2, dislikes: 1, shares: 1, ..Tally::default() }
    );
}
