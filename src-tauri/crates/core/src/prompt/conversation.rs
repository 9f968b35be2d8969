//! Other people's replies as a reader sees them: names and words, and nothing of what their authors think.

use crate::base::ids::{PersonId, PostId, TurnId};

/// A simulated person's reply.
#[derive(Debug)]
pub struct Comment {
    pub id: TurnId,
    pub person: PersonId,
    pub line: Line,
    /// The reply that it answers.
    pub parent: Option<TurnId>,
    /// The user's reply that it answers.
    pub answers: Option<PostId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// None for a post without a name.
    pub author: Option<String>,
    pub text: String,
}

/// A message, and the person's own reply to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exchange {
    pub heard: Line,
    pub said: String,
}

/// What a person has read and written before the message. Each list has its oldest first.
#[derive(Clone, Debug, Default)]
pub struct Conversation {
    /// The last replies on the way from the post to the message.
    pub path: Vec<Line>,
    /// Their last few, in any thread.
    pub exchanges: Vec<Exchange>,
    /// The last replies that they have read in this thread.
    pub read: Vec<String>,
}
