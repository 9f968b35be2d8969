//! What a turn will cost, before it is played.

use super::TurnError;
use crate::{
    base::language::{self, shortened},
    llm::tuning::Caps,
    persona::profile::Profile,
    prompt::{self, Wording},
};

/// About how many tokens a model without a prefix cache reads and writes for one reply.
pub fn estimate_tokens(
    profile: &Profile,
    post: &str,
    wording: &Wording,
    caps: Caps,
) -> Result<(usize, usize), TurnError> {
    /// Memories, the conversation, the reply that is answered, and the instruction.
    const SITUATION_TOKENS: usize = 400;
    /// A thought and a reply of the usual length.
    const WRITTEN_TOKENS: usize = 90;
    let prefix = prompt::prefix_for(profile, profile.language_for(post), wording, caps)?;
    let prefix: usize = prefix.iter().map(|message| language::estimate_tokens(&message.content)).sum();
    let post = language::estimate_tokens(&shortened(post, caps.post_characters));
    // Deciding or judging the reply, thinking and speaking each read about this much.
    Ok((3 * (prefix + post + SITUATION_TOKENS), WRITTEN_TOKENS))
}
