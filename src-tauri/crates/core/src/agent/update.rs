//! What reading and speaking do to a person's mood and trust.

use super::{Agent, TurnError, decision::Decision, speak::Speech};
use crate::{persona::mood::Appraisal, prompt::WorkingMemory, record::turn::Turn};

impl Agent<'_> {
    /// The turn as it stands once the person has decided, and before they write.
    pub(super) fn after_reading(&self, decision: &Decision, mind: &WorkingMemory) -> Turn {
        let (scene, mut turn) = (self.scene, self.scene.silence());
        let Decision { evidence, persuasion, p_agree, p_agree_post, stance, action, intent, .. } = *decision;
        let appraisal = Appraisal {
            p_agree,
            sentiment: mind.sentiment,
            addressed: scene.addressed(),
            applause: scene.applause,
        };
        turn.mood = turn.mood.after_reading(appraisal);
        if let Some(author) = &turn.to {
            turn.trust = turn.trust.after_reading(author, appraisal, &scene.person.profile);
        }
        let (value, recalled, passages) = (mind.value.clone(), mind.memories.clone(), mind.passages.clone());
        Turn {
            action,
            stance,
            p_agree,
            p_agree_post,
            evidence,
            persuasion,
            value,
            intent,
            recalled,
            passages,
            ..turn
        }
    }

    pub(super) async fn after_saying(
        &mut self,
        turn: Turn,
        Speech { text, flags, leaning }: Speech,
    ) -> Result<Turn, TurnError> {
        let sentiment = self.services.sentiment.of(&self.services.embed(&text).await?);
        let mut mentions = self.scene.names.mentioned(&text);
        mentions.retain(|person| *person != self.scene.person.id);
        let mood = turn.mood.after_saying(sentiment);
        let reply_side = self.reply_side(&text, leaning).await?;
        Ok(Turn { reply: Some(text), reply_side, flags, mentions, sentiment: Some(sentiment), mood, ..turn })
    }
}
