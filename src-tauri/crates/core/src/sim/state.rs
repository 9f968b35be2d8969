//! The forum's state, which follows from its turns.
//!
//! A turn changes its author at once, and reaches the others when the order of play allows. Only the latest turns
//! are kept, so a long run costs no more for each turn than a short one.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, VecDeque},
    ops::RangeInclusive,
    sync::Arc,
};

use super::{
    feed::Feed,
    modes::{self, ForumMode},
    turn_order::Slot,
};
use crate::{
    base::ids::{PersonId, PostId, TurnId},
    persona::names::Names,
    record::{
        evidence::Evidence,
        run::Plan,
        turn::{Action, Cue, Turn},
    },
};

/// How many of the latest replies can be come across, and must not be repeated.
const OPEN_REPLIES: usize = 128;

/// For how many rounds a reply can be answered, and an exchange stays fresh in mind.
pub const OPEN_ROUNDS: u32 = 3;

/// A person has from three to five of their last exchanges in view. The oldest go three at a time, so that the start of
/// their prompt stays the same in most turns.
const EXCHANGES: RangeInclusive<usize> = 3..=5;

/// For so many replies of a thread, a person knows a point that they have read before.
const REMEMBERED_REPLIES: usize = 12;

/// What has reached whom, and what each has seen.
pub struct ForumState<'a> {
    pub plan: &'a Plan,
    pub mode: &'static dyn ForumMode,
    pub seats: Vec<Seat>,
    pub seat_of: HashMap<&'a PersonId, usize>,
    pub names: Arc<Names>,
    /// The latest replies that have reached everyone.
    pub open: VecDeque<Arc<Turn>>,
    /// The round in which each post came, once that round is over.
    pub arrivals: HashMap<PostId, u32>,
    pub feed: Feed,
}

/// What one person has seen, and what waits for them.
#[derive(Default)]
pub struct Seat {
    /// Their turns of the last few rounds, oldest first.
    pub turns: VecDeque<Arc<Turn>>,
    /// Their last turns with a reply, oldest first.
    pub exchanges: VecDeque<Arc<Turn>>,
    /// The posts that have come before them, the user's replies among them.
    pub met: BTreeSet<PostId>,
    /// Where they stand in each thread.
    pub views: BTreeMap<PostId, View>,
    /// Replies that answer or mention them.
    pub inbox: Vec<Arc<Turn>>,
    pub applause: i32,
}

pub struct View {
    pub evidence: Evidence,
    /// When they were last in the post's thread.
    pub turn: TurnId,
    pub has_replied: bool,
    /// The last replies that they have read there, oldest first.
    pub read: Vec<Place>,
}

/// A message under a post: a person's reply, or else the user's. With neither, it is the post.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub reply: Option<TurnId>,
    pub user_reply: Option<PostId>,
}

impl Place {
    pub fn answered_by(turn: &Turn) -> Self {
        Self { reply: turn.parent, user_reply: turn.answered_post() }
    }
}

impl<'a> ForumState<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        Self {
            plan,
            mode: modes::of(plan.mode),
            seats: plan.people.iter().map(|_| Seat::default()).collect(),
            seat_of: plan.people.iter().map(|person| &person.id).zip(0..).collect(),
            names: plan.names().into(),
            open: VecDeque::new(),
            arrivals: HashMap::new(),
            feed: Feed::default(),
        }
    }

    pub fn end_round(&mut self, last: Slot) {
        for post in self.plan.posts.iter().filter(|post| post.is_visible_in(last.id)) {
            self.arrivals.entry(post.id).or_insert(last.round);
        }
    }

    pub fn deliver(&mut self, turn: Arc<Turn>) {
        self.feed.count(&turn);
        if let Some(&author) = turn.to.as_ref().and_then(|person| self.seat_of.get(person)) {
            self.seats[author].applause += match turn.action {
                Action::Like | Action::Share => 1,
                Action::Dislike => -1,
                Action::Reply | Action::Ignore | Action::Post => 0,
            };
        }
        if turn.reply.as_ref().is_none_or(String::is_empty) {
            return;
        }
        for seat in turn.to.iter().chain(&turn.mentions).filter_map(|person| self.seat_of.get(person)) {
            self.seats[*seat].inbox.push(turn.clone());
        }
        self.open.push_back(turn);
        self.open.drain(..self.open.len().saturating_sub(OPEN_REPLIES));
    }
}

impl Seat {
    pub fn take_in(&mut self, turn: &Arc<Turn>) {
        if turn.cue != Cue::Nothing {
            self.met.extend(turn.answers.into_iter().chain([turn.post]));
        }
        if turn.has_decided() {
            let (had_replied, mut read) = self
                .views
                .remove(&turn.subject())
                .map(|view| (view.has_replied, view.read))
                .unwrap_or_default();
            let has_replied = had_replied || turn.action == Action::Reply;
            read.extend(turn.persuasion.map(|_| Place::answered_by(turn)));
            read.drain(..read.len().saturating_sub(REMEMBERED_REPLIES));
            self.views
                .insert(turn.subject(), View { evidence: turn.evidence, turn: turn.id, has_replied, read });
            self.applause = 0;
        }
        self.exchanges.extend(
            turn.reply
                .iter()
                .filter(|reply| !reply.is_empty() && turn.action == Action::Reply)
                .map(|_| turn.clone()),
        );
        if self.exchanges.len() > *EXCHANGES.end() {
            self.exchanges.drain(..self.exchanges.len() - EXCHANGES.start());
        }
        self.inbox.retain(|reply| Some(reply.id) != turn.parent && reply.round + OPEN_ROUNDS > turn.round);
        self.turns.push_back(turn.clone());
        self.turns.drain(..self.turns.len().saturating_sub(OPEN_ROUNDS as usize));
    }
}
