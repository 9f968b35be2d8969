//! A private question to a person, which changes nothing in them or in the thread.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use super::{Agent, Services, TurnError, decision::stance_of, tone::set_the_tone, write::Aim};
use crate::{
    persona::stance::Stance,
    prompt::Scene,
    record::{knowledge::Passage, memory::Recalled, turn::Flag},
};

/// One that has been asked and answered.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct Question {
    pub question: String,
    pub answer: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, TS)]
pub struct Answer {
    pub text: String,
    pub flags: Vec<Flag>,
    pub recalled: Vec<Recalled>,
    pub passages: Vec<Passage>,
}

/// The scene's post is the question.
pub async fn interview(
    scene: Scene<'_>,
    earlier: &[Question],
    services: &Services<'_>,
) -> Result<Answer, TurnError> {
    let mut agent = Agent::new(&scene, services);
    let mind = agent.recall().await?;
    let mut prompt = agent.prompt(&scene, &mind);
    set_the_tone(&scene, &mut prompt, scene.mood, false, mind.sentiment);
    prompt.settle("earlier", earlier);
    if let Some(last) = scene.recent.last()
        && let Some(thread) = last.claim.as_ref().or(scene.plan.post(last.post).map(|post| &post.text))
    {
        prompt.settle("thread", thread);
        prompt.settle("decided", json!({"side": stance_of(last.p_agree_post)}));
    }
    let last_answer = earlier.last().map_or("", |question| &question.answer);
    let open =
        Aim { stance: Stance::Neutral, side: Stance::Neutral, conviction: 0.0, story: None, asks: false };
    let speech = agent.speak(&prompt, "interview", &mind, last_answer, open).await?;
    Ok(Answer { text: speech.text, flags: speech.flags, recalled: mind.memories, passages: mind.passages })
}
