//! Whom a person begins or ceases to follow, after reading a message.

use crate::{
    base::{ids::PersonId, seed::Seed},
    persona::stance::Stance,
    record::turn::{Action, Turn},
};

/// The chance that somebody who is sure of their side follows an author whom they have liked or shared.
const FOLLOWING: f64 = 0.15;
/// The chance that such a person, when calm, unfollows whoever brought them a message that they disagree with. Anger
/// raises it up to threefold.
const UNFOLLOWING: f64 = 0.06;

/// `follows` tells whether the turn's author follows somebody.
pub fn change(turn: &mut Turn, follows: impl Fn(&PersonId) -> bool) {
    let Some(route) = &turn.route else { return };
    let (draw, conviction) = (Seed::new(turn.seed).of("ties").unit(), turn.p_agree.lean().abs());
    if matches!(turn.action, Action::Like | Action::Share) && draw < FOLLOWING * conviction {
        turn.follows = turn.to.clone().filter(|author| !follows(author));
    }
    if turn.stance == Stance::Disagree && draw < UNFOLLOWING * conviction * (1.0 + 2.0 * turn.mood.anger) {
        turn.unfollows = route.from.clone().filter(&follows);
    }
}
