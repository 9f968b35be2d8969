//! A run's turns so far, and what each person sees of them.

use super::attention;
use crate::{
    ids::{RunId, TurnId},
    memory::SHORT_TERM,
    run::Plan,
    scene::{Exchange, Scene},
    turn::{Action, Turn},
};

/// How many rounds back a reply can still be answered, or an exchange be fresh in mind.
const OPEN_ROUNDS: usize = 3;
/// How many of the latest replies a new one is compared with.
const NEARBY_REPLIES: usize = 24;

/// Everyone has one turn in each round, so a turn's id gives its round and its author's seat.
pub struct Thread<'a> {
    pub run: RunId,
    pub plan: &'a Plan,
    pub turns: Vec<Turn>,
}

impl Thread<'_> {
    /// A scene for each turn that the current round still lacks.
    pub fn rest_of_round(&self) -> Vec<Scene<'_>> {
        let seats = self.plan.people.len();
        let rounds_done = self.turns.len() / seats;
        let open = &self.turns[rounds_done.saturating_sub(OPEN_ROUNDS) * seats..rounds_done * seats];
        let exchanges: Vec<_> =
            open.iter().map(|turn| Exchange { turn, target: self.parent(turn) }).collect();
        let nearby: Vec<_> =
            open.iter().rev().filter_map(|turn| turn.reply.as_deref()).take(NEARBY_REPLIES).collect();
        let mut chosen = Vec::new();
        let scenes = self.plan.people.iter().enumerate().map(|(seat, person)| {
            let own = || exchanges.iter().copied().skip(seat).step_by(seats);
            let mut recent: Vec<_> =
                own().filter(|exchange| exchange.turn.action != Action::Ignore).collect();
            recent.drain(..recent.len().saturating_sub(SHORT_TERM));
            let mut scene = Scene {
                run: self.run,
                id: TurnId((rounds_done * seats + seat + 1) as u32),
                round: rounds_done as u32 + 1,
                plan: self.plan,
                person,
                target: None,
                addressed: false,
                previous: own().next_back().map(|exchange| exchange.turn),
                recent,
                nearby: nearby.clone(),
            };
            if let Some(target) = attention::choose(&scene, &exchanges, &chosen) {
                (scene.target, scene.addressed) = (Some(target.turn), attention::answers(target, &person.id));
                chosen.push(target.turn.id);
            }
            scene
        });
        // Seats that have played choose again too, so that a resumed round equals the unbroken one.
        scenes.collect::<Vec<_>>().split_off(self.turns.len() % seats)
    }

    fn parent(&self, turn: &Turn) -> Option<&Turn> {
        self.turns.get((turn.parent?.0 as usize).checked_sub(1)?)
    }
}
