//! The ways in which an agent can come by its stance.

use serde_json::json;

use super::decision::{Decision, Findings};
use crate::{
    base::probability::rounded,
    llm::{Nli, tuning::Tuning},
    persona::history::HistoryEvidence,
    prompt::{Prompt, Scene, YesNoQuestion},
    record::{evidence::Evidence, turn::Persuasion},
};

pub trait Decider: Sync {
    /// The inference model, if the person's values are to be weighed with it.
    fn inference<'a>(&self, nli: &'a dyn Nli) -> Option<&'a dyn Nli>;

    /// As much of the question as the language model is asked.
    fn question(&self, question: YesNoQuestion) -> YesNoQuestion;

    /// Whether the language model is also asked about each of the person's traits.
    fn reads_traits(&self) -> bool;

    fn weigh(
        &self,
        scene: &Scene,
        findings: Findings,
        tuning: Tuning,
        history: Option<HistoryEvidence>,
    ) -> Evidence;

    /// After reading an argument. `conviction` is the strength of the value at stake.
    fn sway(
        &self,
        evidence: Evidence,
        scene: &Scene,
        argument: Persuasion,
        conviction: Option<f64>,
    ) -> Evidence;

    /// Tells the thought and the reply what was decided.
    fn announce(&self, decision: &Decision, prompt: &mut Prompt);
}

/// Weighs the model's answer with the person's values, habits, mood, history and peers.
pub struct WeighedEvidence;

impl Decider for WeighedEvidence {
    fn inference<'a>(&self, nli: &'a dyn Nli) -> Option<&'a dyn Nli> {
        Some(nli)
    }

    fn question(&self, question: YesNoQuestion) -> YesNoQuestion {
        question
    }

    fn reads_traits(&self) -> bool {
        true
    }

    fn weigh(
        &self,
        scene: &Scene,
        findings: Findings,
        tuning: Tuning,
        history: Option<HistoryEvidence>,
    ) -> Evidence {
        Evidence::weighed(scene, findings, tuning).with_history(history)
    }

    fn sway(
        &self,
        evidence: Evidence,
        scene: &Scene,
        argument: Persuasion,
        conviction: Option<f64>,
    ) -> Evidence {
        evidence.persuaded(scene, argument, conviction)
    }

    fn announce(&self, Decision { stance, side, intent, .. }: &Decision, prompt: &mut Prompt) {
        prompt.settle("decided", json!({"stance": stance, "side": side, "intent": intent}));
    }
}

/// Takes the model's answer as it is, and leaves the thought and the reply to find their own side.
pub struct ModelAlone;

impl Decider for ModelAlone {
    fn inference<'a>(&self, _: &'a dyn Nli) -> Option<&'a dyn Nli> {
        None
    }

    fn question(&self, question: YesNoQuestion) -> YesNoQuestion {
        YesNoQuestion { control: None, ..question }
    }

    fn reads_traits(&self) -> bool {
        false
    }

    fn weigh(&self, _: &Scene, findings: Findings, _: Tuning, _: Option<HistoryEvidence>) -> Evidence {
        Evidence { model: rounded(findings.agrees), ..Evidence::default() }
    }

    fn sway(&self, evidence: Evidence, _: &Scene, _: Persuasion, _: Option<f64>) -> Evidence {
        evidence
    }

    fn announce(&self, _: &Decision, _: &mut Prompt) {}
}
