//! The prompt after which a person would give a known reply: the one that a turn would have built.

use serde_json::json;

use super::{TurnError, check, recall, tone::set_the_tone, value_alignment::side_taken};
use crate::{
    base::{ids::PostId, probability::Probability},
    llm::{Embedder, Message, ModelResult, Nli, sentiment::Sentiment, tuning::Caps},
    persona::{mood::Appraisal, profile::Profile, stance::Stance},
    prompt::{Prompt, Scene, Wording, WorkingMemory},
    record::{
        post::{Post, PostKind},
        run::{Participant, Plan},
    },
};

/// A reply that is not this far on either side takes none.
const LEANING: f64 = 1.0;

/// A reply that a person gave, and what they were answering.
pub struct KnownReply<'a> {
    pub profile: &'a Profile,
    pub post: &'a str,
    /// Who wrote the post, and under which opening post, where it is itself a reply.
    pub author: Option<&'a str>,
    pub thread: Option<&'a str>,
    pub stance: Stance,
    pub thought: Option<&'a str>,
}

/// By the reply's own verdict if it gives one, and else by inference.
pub async fn stance_in(post: &str, reply: &str, nli: &dyn Nli) -> ModelResult<Stance> {
    if let Some(stance) = check::verdict(reply) {
        return Ok(stance);
    }
    let leaning = side_taken(nli, post, reply).await?;
    Ok(match leaning {
        LEANING.. => Stance::Agree,
        _ if leaning <= -LEANING => Stance::Disagree,
        _ => Stance::Neutral,
    })
}

/// It asks for no habit and no intent, so those are learnt at the rate at which the replies show them.
pub async fn rehearse(
    KnownReply { profile, post, author, thread, stance, thought }: KnownReply<'_>,
    embedder: &dyn Embedder,
    sentiment: &Sentiment,
    wording: &Wording,
) -> Result<Vec<Message>, TurnError> {
    let person =
        Participant { id: profile.person_id(), profile: profile.clone(), profile_version: String::new() };
    let post =
        Post { author: author.map(str::to_owned), ..Post::new(PostId(1), PostKind::Post, post.into()) };
    let plan = Plan::default();
    let scene = Scene::opening(&plan, &person, &post);
    let message = embedder.embed(vec![post.text.clone()]).await?.pop().unwrap_or_default();
    let (memories, _) = recall::arranged(&scene, recall::from_profile(&scene, embedder, &message).await?);
    let mind = WorkingMemory { memories, sentiment: sentiment.of(&message), ..WorkingMemory::default() };
    let p_agree = Probability::new(match stance {
        Stance::Agree => 0.8,
        Stance::Neutral => 0.5,
        Stance::Disagree => 0.2,
    });
    let appraisal = Appraisal { p_agree, sentiment: mind.sentiment, addressed: false, applause: 0 };
    let mut prompt = Prompt::new(&scene, &mind, wording, true, Caps::default());
    set_the_tone(
        &scene,
        &mut prompt,
        scene.silence().mood.after_reading(appraisal),
        stance == Stance::Disagree,
        mind.sentiment,
    );
    prompt.settle("manner", json!({}));
    prompt.settle("decided", json!({"stance": stance, "side": stance}));
    prompt.settle("thread", thread);
    prompt.settle("thought", thought);
    Ok(prompt.fullest("speak")?)
}
