//! Gathers the evidence that a decision rests on.

use super::{Agent, Mind, Services, TurnError, ask};
use crate::{
    decision::{self, Decision, Evidence},
    prompt::Prompt,
    scene::Scene,
    turn::Step,
};

/// The first part of a turn alone, which writes nothing.
pub async fn weigh_up(scene: Scene<'_>, services: &Services<'_>) -> Result<Evidence, TurnError> {
    let mut agent = Agent::new(&scene, services);
    let mind = agent.recall().await?;
    Ok(agent.decide(&Prompt::new(&scene, &mind, services.wording), &mind).await?.evidence)
}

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
                let learnt = self
                    .services
                    .learnt
                    .get(&(scene.person.id.clone(), scene.post.id))
                    .filter(|_| scene.plan.agent.decides());
                Evidence::weighed(scene, agrees, mind.support).with_history(learnt.copied())
            }
        };
        let decision = decision::decide(scene, evidence.swayed(scene, mind.strength), mind.story.is_some());
        self.draft.stance = Some(decision.stance);
        Ok(decision)
    }
}
