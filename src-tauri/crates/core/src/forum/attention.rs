//! Which reply catches a person's eye.

use crate::{
    ids::{PersonId, TurnId},
    scene::{Exchange, Scene},
};

const ANSWERS_ME: f64 = 1.5;
/// For a reply from the far side of the argument, to a person who is quick to criticise.
const OPPOSITION: f64 = 1.5;
/// Lost for each round of age.
const STALENESS: f64 = 0.8;
/// Lost for each person who has picked the reply in this round.
const CROWDING: f64 = 0.7;
/// Lost for going back to the person just answered, so that two do not hold the floor for ever.
const SAME_PARTNER: f64 = 0.9;
const CHANCE: f64 = 1.0;

/// The most appealing of the others' replies that the person has not yet reacted to.
pub fn choose<'a>(scene: &Scene, open: &[Exchange<'a>], chosen: &[TurnId]) -> Option<Exchange<'a>> {
    let me = &scene.person.id;
    let own: Vec<_> = open.iter().filter(|exchange| exchange.turn.person == *me).collect();
    let partner = own.last().and_then(|exchange| exchange.target).map(|turn| &turn.person);
    let criticise = scene.person.profile.behavior_traits.tendencies.criticise.unwrap_or(0.5);
    let appeal = |exchange: &Exchange| {
        let turn = exchange.turn;
        let opposed = scene.side().is_some_and(|side| side.lean() * turn.p_agree_post.lean() < 0.0);
        ANSWERS_ME * f64::from(answers(*exchange, me))
            + OPPOSITION * f64::from(opposed) * (0.5 + 0.5 * criticise)
            - STALENESS * f64::from(scene.round - turn.round)
            - CROWDING * chosen.iter().filter(|id| **id == turn.id).count() as f64
            - SAME_PARTNER * f64::from(partner == Some(&turn.person))
            + CHANCE * scene.seed().of("attention").at(turn.id.0.into()).unit()
    };
    let is_open = |Exchange { turn, .. }: &&Exchange| {
        turn.person != *me
            && turn.reply.as_ref().is_some_and(|reply| !reply.is_empty())
            && own.iter().all(|mine| mine.turn.parent != Some(turn.id))
    };
    let scored = open.iter().filter(is_open).map(|exchange| (*exchange, appeal(exchange)));
    scored.max_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(exchange, _)| exchange)
}

pub fn answers(exchange: Exchange, person: &PersonId) -> bool {
    exchange.target.is_some_and(|turn| turn.person == *person)
}
