//! Asks the model for the evidence that a decision rests on.

use super::{Agent, TurnError, recall::ValueAtStake};
use crate::{
    decision::{self, Decision, Evidence},
    model::ChoiceRequest,
    prompt::{Prompt, Question},
    turn::{Call, Step},
};

impl Agent<'_> {
    /// A person takes a side on the opening post once, and keeps it through the thread.
    pub(super) async fn decide(
        &mut self,
        prompt: &Prompt,
        value: Option<ValueAtStake<'_>>,
    ) -> Result<Decision, TurnError> {
        self.begin(Step::Decide);
        let side = match self.scene.side() {
            Some(side) => side,
            None => self.evidence(prompt, value).await?.p_agree(),
        };
        let decision = decision::decide(self.scene, side);
        self.draft.stance = Some(decision.stance);
        Ok(decision)
    }

    async fn evidence(
        &mut self,
        prompt: &Prompt,
        value: Option<ValueAtStake<'_>>,
    ) -> Result<Evidence, TurnError> {
        let mut evidence = Evidence::default();
        if let Some(value) = value {
            evidence.value_sides = self.calibrated(prompt.whether_value_sides(value.text)?).await?;
            evidence.value_relevance = value.relevance;
        }
        evidence.person_agrees = self.calibrated(prompt.whether_person_agrees()?).await?;
        Ok(evidence)
    }

    /// The question's log-odds, less the mean of its anchors'.
    async fn calibrated(&mut self, question: Question) -> Result<f64, TurnError> {
        let Question { asked, anchors, choices } = question;
        let (seed, place) = (self.scene.seed().of("decision").number(), self.scene.id.0);
        let prompts = [vec![asked], anchors].concat();
        let requests = prompts.iter().map(|messages| ChoiceRequest {
            messages: messages.clone(),
            choices: choices.to_vec(),
            seed,
            place,
        });
        let answers =
            futures::future::try_join_all(requests.map(|request| self.services.model.choose(request)))
                .await?;
        let mut log_odds = Vec::new();
        for (messages, answer) in prompts.into_iter().zip(answers) {
            let [yes, no] =
                [0, 1].map(|index| answer.probabilities.get(index).map_or(0.5, |chance| chance.max(1e-6)));
            let output = format!("{} {yes:.3}, {} {no:.3}", choices[0], choices[1]);
            self.calls.push(Call { step: Step::Decide, messages, rendered: answer.rendered_prompt, output });
            log_odds.push((yes / no).ln());
        }
        Ok(log_odds[0] - log_odds[1..].iter().sum::<f64>() / log_odds[1..].len().max(1) as f64)
    }
}
