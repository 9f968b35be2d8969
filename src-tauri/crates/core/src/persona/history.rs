//! What real people wrote and how they voted.

use std::collections::{BTreeMap, HashMap};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::stance::Stance;
use crate::base::language::composed;

/// A post or a reply.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Writing {
    /// The id that it had where it came from.
    pub id: Option<String>,
    pub author: Option<String>,
    pub text: String,
    /// The id of the text that it answers.
    pub parent: Option<String>,
    /// The text that it answers.
    pub context: Option<String>,
    pub likes: Option<i64>,
    /// In UTC, as in `2026-03-05T08:30:00Z`.
    pub time: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Vote {
    pub author: String,
    /// The id of the text that it is on.
    pub on: String,
    pub stance: Stance,
    pub time: Option<String>,
}

/// All that is known of how some people took some posts. Votes and texts refer to both by their indices.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reactions {
    pub people: Vec<Voter>,
    pub posts: Vec<Statement>,
    /// At most one for each person and post.
    pub votes: Vec<Cast>,
    pub texts: Vec<Own>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Voter {
    pub id: String,
    /// Such as their age group, under the name of its column.
    pub traits: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Statement {
    pub id: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cast {
    pub person: usize,
    pub post: usize,
    pub stance: Stance,
    /// In UTC, as in `2026-03-05T08:30:00Z`.
    pub time: Option<String>,
}

/// A text that a person wrote.
#[derive(Clone, Debug, PartialEq)]
pub struct Own {
    pub person: usize,
    pub text: String,
    /// What it answers, and that post's index if it is one of the posts.
    pub context: Option<String>,
    pub post: Option<usize>,
}

/// Builds [`Reactions`] from ids, in the order in which they first come.
#[derive(Debug, Default)]
pub struct ReactionsBuilder {
    pub reactions: Reactions,
    people: HashMap<String, usize>,
    posts: HashMap<String, usize>,
    votes: HashMap<(usize, usize), usize>,
}

impl ReactionsBuilder {
    /// From an import. A text is a post if it was voted on or answered, and a vote on an unknown text is left out.
    pub fn of(writings: Vec<Writing>, votes: Vec<Vote>) -> Self {
        let mut ledger = Self::default();
        let texts: HashMap<_, _> = writings
            .iter()
            .filter_map(|writing| Some((writing.id.as_deref()?, writing.text.as_str())))
            .collect();
        for Vote { author, on, stance, time } in votes {
            if let Some(text) = texts.get(on.as_str()) {
                let (person, post) = (ledger.person(&author), ledger.post(&on, text));
                ledger.cast(Cast { person, post, stance, time });
            }
        }
        let has_votes = !ledger.votes.is_empty();
        for Writing { author, text, parent, context, .. } in &writings {
            // Where there are votes, somebody who cast none is nobody to predict.
            let Some(author) = author.as_ref().filter(|author| !has_votes || ledger.knows(author).is_some())
            else {
                continue;
            };
            let answered = parent.as_deref().and_then(|parent| Some((parent, *texts.get(parent)?)));
            let (person, post) = (ledger.person(author), answered.map(|(id, text)| ledger.post(id, text)));
            let context = context.clone().or(answered.map(|(_, text)| text.to_owned()));
            ledger.reactions.texts.push(Own { person, text: text.clone(), context, post });
        }
        ledger
    }

    pub fn knows(&self, person: &str) -> Option<usize> {
        self.people.get(&composed(person)).copied()
    }

    pub fn stance(&self, person: usize, post: usize) -> Option<Stance> {
        self.votes.get(&(person, post)).map(|index| self.reactions.votes[*index].stance)
    }

    pub fn person(&mut self, id: &str) -> usize {
        let people = &mut self.reactions.people;
        *self.people.entry(composed(id)).or_insert_with(|| {
            people.push(Voter { id: id.to_owned(), ..Voter::default() });
            people.len() - 1
        })
    }

    /// A post keeps the first text that it is given.
    pub fn post(&mut self, id: &str, text: &str) -> usize {
        let posts = &mut self.reactions.posts;
        let index = *self.posts.entry(id.to_owned()).or_insert_with(|| {
            posts.push(Statement { id: id.to_owned(), text: String::new() });
            posts.len() - 1
        });
        if posts[index].text.is_empty() {
            posts[index].text = text.to_owned();
        }
        index
    }

    /// The post that has these words, or else a new one.
    pub fn post_saying(&mut self, text: &str) -> usize {
        let words = crate::base::language::normalised(text);
        let known = self
            .reactions
            .posts
            .iter()
            .position(|post| crate::base::language::normalised(&post.text) == words);
        known.unwrap_or_else(|| self.post(&format!("\0{text}"), text))
    }

    /// Of two votes by one person on one post, the later stands: by time, or else by order. Returns the other's stance.
    pub fn cast(&mut self, mut vote: Cast) -> Option<Stance> {
        let votes = &mut self.reactions.votes;
        let index = *self.votes.entry((vote.person, vote.post)).or_insert(votes.len());
        let Some(earlier) = votes.get_mut(index) else {
            votes.push(vote);
            return None;
        };
        if vote.time.is_none() || vote.time >= earlier.time {
            std::mem::swap(earlier, &mut vote);
        }
        Some(vote.stance)
    }
}

/// What a person's history says of their agreeing with a post.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HistoryEvidence {
    pub log_odds: f64,
    /// How many of their votes and texts it rests on.
    pub history: u32,
}
