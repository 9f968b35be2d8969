//! Gathers the evidence that a decision rests on.

use super::{Agent, Mind, TurnError, ask};
use crate::{
    decision::{self, Decision, Evidence},
    prompt::Prompt,
    turn::Step,
};

impl Agent<'_> {
    /// The models are asked when a person first reads a post. From then on only other people move them.
    pub(super) async fn decide(&mut self, prompt: &Prompt<'_>, mind: &Mind) -> Result<Decision, TurnError> {
        self.begin(Step::Decide);
        let (scene, model) = (self.scene, self.services.model);
        let evidence = match scene.view.filter(|_| !scene.reconsiders) {
            Some(view) => view,
            None => {
                let (poll, seed) =
                    (prompt.whether_person_agrees(model)?, scene.seed().of("decision").number());
                let (agrees, calls) = ask::poll(model, poll, Step::Decide, seed, scene.place()).await?;
                self.calls.extend(calls);
                Evidence::weighed(scene, agrees, mind.support)
            }
        };
        let decision = decision::decide(scene, evidence.swayed(scene, mind.strength), mind.story.is_some());
        self.draft.stance = Some(decision.stance);
        Ok(decision)
    }
}
