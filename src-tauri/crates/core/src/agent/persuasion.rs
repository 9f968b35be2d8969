//! How far an argument moves a person. It calls no model.

use crate::{
    base::probability::rounded,
    prompt::Scene,
    record::{evidence::Evidence, turn::Persuasion},
};

/// The log-odds by which a plain, strong and new argument moves a wholly open person. It is set by a real
/// experiment, in which one message moved people by about seven points in a hundred.
const PUSH: f64 = 0.8;
/// The most log-odds by which any number of arguments move that person.
const MAX_DRIFT: f64 = 2.5;
/// How firmly a view is held that rests on no value.
const BARE_CONVICTION: f64 = 0.35;

impl Evidence {
    /// After reading an argument. `conviction` is the strength of the value at stake.
    pub fn persuaded(self, scene: &Scene, argument: Persuasion, conviction: Option<f64>) -> Self {
        let reconsiders = scene.person.profile.behavior_traits.tendencies.reconsider.unwrap_or(0.5);
        let openness = (1.0 - conviction.unwrap_or(BARE_CONVICTION)) * 2.0 * reconsiders;
        let trust = 1.0 + scene.trust_in_author().unwrap_or(0.0);
        let push = PUSH * openness * trust * argument.side * argument.strength * argument.novelty;
        if push == 0.0 {
            return self;
        }
        let room = (1.0 - push.signum() * self.peers / (MAX_DRIFT * openness)).clamp(0.0, 1.0);
        Self { peers: rounded(self.peers + room * push), ..self }
    }
}
