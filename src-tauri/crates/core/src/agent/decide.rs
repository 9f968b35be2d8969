//! Gathers the evidence that a decision rests on.

use std::sync::Arc;

use super::{
    Agent, Services, TurnError, ask,
    decision::{self, Background, Decision, Findings, PLAIN_SIDE},
};
use crate::{
    base::probability::rounded,
    llm::LanguageModel,
    prompt::{Prompt, Scene, WorkingMemory},
    record::{
        evidence::Evidence,
        framing::Sides,
        post::PostKind,
        turn::{Persuasion, Step},
    },
};

/// A quick decision stands if its log-odds are this far from even. Otherwise the model reads the whole profile.
const CLOSE_CASE: f64 = 0.5;

/// The first part of a turn alone, which writes nothing.
pub async fn weigh_up(scene: Scene<'_>, services: &Services<'_>) -> Result<Evidence, TurnError> {
    let mut agent = Agent::new(&scene, services);
    let mind = agent.recall().await?;
    let prompt = agent.prompt(&scene, &mind);
    Ok(agent.decide(&prompt, &mind).await?.evidence)
}

impl Agent<'_> {
    /// The models are asked when a person first reads a post. From then on only other people move them.
    pub(super) async fn decide(
        &mut self,
        prompt: &Prompt<'_>,
        mind: &WorkingMemory,
    ) -> Result<Decision, TurnError> {
        let (scene, argument) = (self.scene, self.reason().await?);
        self.begin(Step::Decide);
        let before = match scene.view.filter(|_| !scene.reconsiders) {
            Some(view) => view,
            None => self.weigh(scene, prompt, mind.support).await?,
        };
        let mut on_user_reply = None;
        let takes_no_side = argument.is_some_and(|argument| argument.side.abs() < PLAIN_SIDE);
        if let Some(post) = scene.answer_by_user().filter(|_| takes_no_side) {
            let alone =
                Scene { post, framing: Arc::default(), user_reply: None, view: None, ..scene.clone() };
            let (support, prompt) = (self.values_on(&post.text).await?.support, self.prompt(&alone, mind));
            on_user_reply = Some(self.weigh(&alone, &prompt, support).await?);
        }
        let after = argument
            .map_or(before, |argument| self.parts.decider.sway(before, scene, argument, mind.strength));
        let shift = rounded(after.p_agree().get() - before.p_agree().get());
        let persuasion = argument.map(|argument| Persuasion { shift, ..argument });
        let decision = decision::decide(scene, after, persuasion, on_user_reply, mind);
        self.draft.stance = Some(decision.stance);
        Ok(decision)
    }

    /// What speaks for the person's agreeing with this scene's claim. `support` is that of their values.
    async fn weigh(
        &mut self,
        scene: &Scene<'_>,
        prompt: &Prompt<'_>,
        support: Option<f64>,
    ) -> Result<Evidence, TurnError> {
        let Some(claim) = scene.claim() else { return Ok(Evidence::default()) };
        let Services { model, learnt, tuning, .. } = *self.services;
        let decider = self.parts.decider;
        // A history is of votes on whole posts, and says nothing of which option somebody would pick.
        let learnt = learnt
            .get(&(scene.person.id.clone(), scene.post.id))
            .filter(|_| scene.framing.sides == Sides::Claim);
        let weighed = |agrees, background| {
            decider.weigh(scene, Findings { agrees, support, background }, tuning, learnt.copied())
        };
        // To agree with news is to welcome it, which is not what the model is asked of a trait.
        let reads_traits = decider.reads_traits() && scene.post.kind != PostKind::News;
        if reads_traits && scene.is_quick() {
            let background = self.background(claim, tuning.traits).await?;
            let guess = weighed(background.lift, background);
            let is_close = guess.log_odds().abs() < CLOSE_CASE;
            return Ok(if is_close {
                weighed(self.agrees(scene, prompt, model).await?, background)
            } else {
                guess
            });
        }
        let agrees = self.agrees(scene, prompt, model).await?;
        let background = match tuning.traits.filter(|_| reads_traits) {
            Some(traits) => self.background(claim, Some(traits)).await?,
            None => Background::default(),
        };
        Ok(weighed(agrees, background))
    }

    /// The language model's log-odds as the whole person.
    async fn agrees(
        &mut self,
        scene: &Scene<'_>,
        prompt: &Prompt<'_>,
        model: &dyn LanguageModel,
    ) -> Result<f64, TurnError> {
        let (poll, seed) = (
            self.parts.decider.question(prompt.whether_person_agrees(model)?),
            scene.seed().of("decision").number(),
        );
        let (agrees, calls) = ask::poll(model, poll, Step::Decide, seed, scene.place()).await?;
        self.calls.extend(calls);
        Ok(agrees)
    }
}
