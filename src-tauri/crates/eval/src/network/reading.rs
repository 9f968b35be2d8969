//! The little of a turn that a network's figures need, so that a long run fits in memory.

use kith_core::{
    base::ids::{PostId, TurnId},
    persona::stance::Stance,
    record::{network::Via, turn::Action},
};

/// It names people by their seats, which outlast an erasure.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    pub turn: TurnId,
    pub post: PostId,
    /// The post whose claim `p_agree` is about.
    pub subject: PostId,
    /// The message was the post itself, and no reply under it.
    pub is_at_post: bool,
    /// None in a turn that starts a post.
    pub via: Option<Via>,
    pub share: Option<TurnId>,
    pub depth: u32,
    pub action: Action,
    /// Toward the message.
    pub stance: Stance,
    /// None where the claim has no sides, or a content filter stopped the turn.
    pub p_agree: Option<f64>,
    pub follows: Option<u32>,
    pub unfollows: Option<u32>,
}
