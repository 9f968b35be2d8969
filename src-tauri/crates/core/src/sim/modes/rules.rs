//! What a mode may decide. Each method's default is what a thread does.

use crate::{
    record::{
        post::Post,
        run::{Order, Plan},
        turn::{Action, Turn},
    },
    sim::turn_order::{Slot, TurnOrder},
};

/// A reply that a person could answer next.
pub struct Reply<'a> {
    pub turn: &'a Turn,
    /// Its author is on the other side from the reader.
    pub is_opposed: bool,
    /// How much it catches the reader's eye in a thread.
    pub appeal: f64,
}

pub trait ForumMode: Sync {
    /// The number of rounds, where the mode leaves the user no choice.
    fn fixed_rounds(&self, _posts: &[Post], _order: TurnOrder) -> Option<u32> {
        None
    }

    fn fixed_order(&self) -> Option<Order> {
        None
    }

    fn fixed_action(&self) -> Option<Action> {
        None
    }

    /// Why the plan cannot be played in this mode.
    fn problem(&self, _plan: &Plan) -> Option<&'static str> {
        None
    }

    /// People see each other's replies.
    fn shows_replies(&self) -> bool {
        true
    }

    /// Posts compete for attention in a ranked feed. Otherwise everyone reads each one as it comes.
    fn ranks_posts(&self) -> bool {
        false
    }

    /// The person whose slot it is answers whatever has most.
    fn appeal(&self, reply: Reply, _slot: Slot) -> f64 {
        reply.appeal
    }

    /// The plan has a network, whose feeds take the place of the forum.
    fn has_network(&self) -> bool {
        false
    }

    /// A referee scores each reply against an opponent's.
    fn has_referee(&self) -> bool {
        false
    }
}
