//! Turns as they are exported: each with the texts that it answers and that no other line holds.

use std::collections::HashMap;

use kith_core::{
    base::ids::{PostId, RunId},
    record::{
        fork::Fork,
        post::Post,
        turn::{Action, Turn},
    },
};
use kith_store::TurnFilter;
use serde::Serialize;

use super::log::RunLog;
use crate::Result;

pub struct TurnLines {
    /// A run's posts and then each ancestor's, with the number of turns that come before its own.
    generations: Vec<(u32, Vec<Post>)>,
    /// The texts of the posts that its people have started.
    started: HashMap<PostId, String>,
}

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    turn: &'a Turn,
    post_text: Option<&'a str>,
    answers_text: Option<&'a str>,
    /// On the last line: the posts that were added after it, which no turn has read yet.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    later_posts: Vec<&'a Post>,
}

impl TurnLines {
    /// A turn that a fork took over has the post as its author read it, even if the fork rewords that.
    pub fn line<'a>(&'a self, turn: &'a Turn, is_last: bool) -> impl Serialize + 'a {
        let later = self.posts().iter().filter(|post| is_last && post.after >= turn.id.0);
        let posts = self.generations.iter().find(|(kept, _)| turn.id.0 > *kept).map(|(_, posts)| posts);
        let text = |id: PostId| {
            let given = || Some(&posts?.get((id.0 as usize).checked_sub(1)?)?.text);
            self.started.get(&id).or_else(given).map(String::as_str)
        };
        Line {
            turn,
            post_text: text(turn.post),
            answers_text: turn.answers.and_then(text),
            later_posts: later.collect(),
        }
    }

    /// For a turn that has been played since.
    pub fn take_in(&mut self, turn: &Turn) {
        self.started.extend(turn.started_post().map(|post| (post.id, post.text)));
    }

    pub fn posts(&self) -> &[Post] {
        self.generations.first().map_or(&[], |(_, posts)| posts)
    }
}

impl RunLog {
    pub fn turn_lines(&self, run: RunId) -> Result<TurnLines> {
        let (mut generations, mut next) = (Vec::new(), Some(run));
        while let Some(run) = next {
            let plan = self.store.run(run)?.plan;
            let (parent, kept) = plan.fork.map(|Fork { parent, kept, .. }| (parent, kept)).unzip();
            generations.push((kept.unwrap_or(0), plan.posts));
            next = parent.filter(|parent| *parent < run);
        }
        let (mut lines, posting) = (TurnLines { generations, started: HashMap::new() }, Some(Action::Post));
        let turns = self
            .store
            .find_turns(run, &TurnFilter { action: posting, limit: u32::MAX, ..TurnFilter::default() })?;
        turns.iter().for_each(|turn| lines.take_in(turn));
        Ok(lines)
    }

    pub(crate) fn json_lines(&self, run: RunId) -> Result<String> {
        let (lines, turns) = (self.turn_lines(run)?, self.turns(run)?);
        let last = turns.last().map(|turn| turn.id);
        let lines: Vec<_> = turns.iter().map(|turn| lines.line(turn, Some(turn.id) == last)).collect();
        Ok(kith_formats::records::json_lines(&lines))
    }
}
