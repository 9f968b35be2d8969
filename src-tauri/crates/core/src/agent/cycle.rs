//! One person's turn: recall, reason, decide, think, speak, update.

use super::{Agent, Services, TurnError, tone::set_the_tone, write::Aim};
use crate::{
    llm::ModelError,
    persona::{memory::MemoryContent, stance::Stance},
    prompt::Scene,
    record::{
        memory::MemoryFeatures,
        turn::{Action, Call, Cue, Flag, Intent, Turn},
    },
};

/// All that a turn leaves behind, to be committed together.
#[derive(Clone, Debug)]
pub struct TurnRecord {
    pub turn: Turn,
    pub calls: Vec<Call>,
    pub memory: Option<(MemoryContent, MemoryFeatures)>,
}

/// A turn that a content filter stops is lost, and says why. The run goes on.
pub async fn take_turn(scene: Scene<'_>, services: &Services<'_>) -> Result<TurnRecord, TurnError> {
    let silent = |turn| Ok(TurnRecord { turn, calls: Vec::new(), memory: None });
    if scene.cue == Cue::Nothing {
        return silent(scene.silence());
    }
    match Agent::new(&scene, services).react().await {
        Err(TurnError::Model(ModelError::Filtered(cause))) => {
            silent(Turn { flags: vec![Flag::Filtered], refusal: Some(cause), ..scene.silence() })
        }
        taken => taken,
    }
}

impl Agent<'_> {
    async fn react(mut self) -> Result<TurnRecord, TurnError> {
        let mind = self.recall().await?;
        let mut prompt = self.prompt(self.scene, &mind);

        let decision = self.decide(&prompt, &mind).await?;
        let mut turn = self.after_reading(&decision, &mind);
        if self.scene.is_silent() {
            turn.mood_label = turn.mood.label();
            return Ok(TurnRecord { turn, calls: self.calls, memory: None });
        }
        let story = mind.story.as_deref().filter(|_| decision.intent == Some(Intent::Story));
        let aim = Aim {
            stance: decision.stance,
            side: decision.side,
            conviction: decision.p_agree_post.lean().abs(),
            story,
            asks: decision.intent == Some(Intent::Ask),
        };
        self.parts.decider.announce(&decision, &mut prompt);
        set_the_tone(self.scene, &mut prompt, turn.mood, aim.stance == Stance::Disagree, mind.sentiment);
        prompt.settle("story", story);

        if self.parts.thinks {
            turn.thought = self.think(&prompt, &mind, aim).await?;
            prompt.settle("thought", &turn.thought);
        }
        if matches!(turn.action, Action::Reply | Action::Post) {
            let speech = self.reply(&prompt, &mind, &turn.thought, aim).await?;
            prompt.settle("reply", &speech.text);
            turn = self.after_saying(turn, speech).await?;
            turn.referee = self.refereed(&prompt, &turn).await?;
        }

        turn.mood_label = turn.mood.label();
        let memory = self.remember(&turn, decision.side).await?;
        Ok(TurnRecord { turn, calls: self.calls, memory })
    }
}
