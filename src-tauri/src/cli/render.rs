//! Turns and posts as text for a terminal.

use std::collections::HashSet;

use kith_core::record::{
    framing::Sides,
    knowledge::Passage,
    memory::Recalled,
    network::{Route, Via},
    post::{Post, PostKind},
    run::MemoryMode,
    turn::{Call, Cue, Flag, Persuasion, Turn},
};
use kith_core::{base::ids::TurnId, sim::turn_order::TurnOrder};
use kith_lab::{
    Lab, TurnLines,
    api::{RunStatus, RunSummary},
};
use serde_json::json;

use super::output::{Output, word};
use crate::error::Result;

/// Prints a run's turns. As text, each post comes before the first turn that could see it.
pub struct Transcript {
    run: RunSummary,
    lines: TurnLines,
    output: Output,
    framings_told: HashSet<String>,
    /// The posts that come before so many turns have been told.
    told: Option<u32>,
}

impl Transcript {
    pub fn begin(lab: &Lab, run: RunSummary, models: &str, output: Output) -> Result<Self> {
        let carried = if run.memory == MemoryMode::Carry { " People recall earlier runs." } else { "" };
        output.heading(&format!("{}\n(Every turn below is simulated by {models}.{carried})\n", run.post))?;
        Ok(Self {
            lines: lab.runs.turn_lines(run.id)?,
            run,
            output,
            framings_told: HashSet::new(),
            told: None,
        })
    }

    /// Takes in the posts that were added meanwhile.
    pub fn catch_up(&mut self, lab: &Lab) -> Result {
        (self.run, self.lines) = (lab.runs.summary(self.run.id)?, lab.runs.turn_lines(self.run.id)?);
        Ok(())
    }

    pub fn tell(&mut self, next: &Turn) -> Result {
        self.lines.take_in(next);
        let since = self.told.replace(next.id.0).unwrap_or(if next.round == 1 { 0 } else { next.id.0 - 1 });
        self.tell_posts_after(since..next.id.0)?;
        let post = self.lines.posts().get(next.post.0 as usize - 1);
        let is_reworded =
            post.zip(next.claim.as_ref()).is_some_and(|(post, claim)| post.is_reworded_as(claim));
        let is_plain = next.sides == Sides::Claim && !is_reworded;
        let framing = format!("({}: {})\n", next.post, claim(next));
        if !is_plain && next.cue != Cue::Nothing && self.framings_told.insert(framing.clone()) {
            self.output.heading(&framing)?;
        }
        self.output.item(
            &self.lines.line(next, next.id.0 == self.run.turns_done && self.run.status != RunStatus::Running),
            || turn(next, &self.run),
        )
    }

    /// The posts that come after any of these numbers of turns.
    pub fn tell_posts_after(&self, turns: std::ops::Range<u32>) -> Result {
        let mut due = self.lines.posts().iter().skip(1).filter(|post| turns.contains(&post.after));
        due.try_for_each(|new| self.output.heading(&post(new)))
    }
}

pub fn post(post: &Post) -> String {
    let label = match (post.kind, &post.author) {
        (_, Some(author)) if post.by.is_some() => author.clone(),
        (PostKind::User, author) => author.clone().unwrap_or_else(|| "You".into()),
        (kind, _) => format!("({})", word(&kind)),
    };
    let target =
        post.reply_to.as_ref().map(|to| format!(" → {} ({})", to.person, to.turn)).unwrap_or_default();
    format!("{} {label}{target}\n    {}\n", post.id, post.text.replace('\n', "\n    "))
}

pub fn turn(turn: &Turn, run: &RunSummary) -> String {
    if turn.cue == Cue::Nothing {
        return format!("{} {} has nothing new to read\n", turn.id, turn.author);
    }
    if let Some(refusal) = &turn.refusal {
        return format!("{} {} loses this turn: {refusal}\n", turn.id, turn.author);
    }
    let author_of = |turn: TurnId| run.people.get(TurnOrder::new(run.people.len()).slot(turn).seat);
    let answered = turn.parent.and_then(author_of);
    let target = match answered.zip(turn.parent) {
        Some((person, parent)) => format!(" → {} ({parent})", person.name),
        None if turn.cue == Cue::Own => format!(" posts {}", turn.post),
        None if run.posts > 1 || turn.route.is_some() => format!(" → {}", turn.answers.unwrap_or(turn.post)),
        None => String::new(),
    };
    let verdict = turn.referee.as_ref().map(|verdict| {
        format!(" · in character {:.1} (as the opponent {:.1})", verdict.score, verdict.control)
    });
    let body =
        turn.reply.clone().unwrap_or_else(|| format!("({}s)", word(&turn.action))).replace('\n', "\n    ");
    format!(
        "{} {}{target}{} · {} {:.2} · {}{}{}\n    {body}\n",
        turn.id,
        turn.author,
        ties(turn),
        word(&turn.stance),
        turn.p_agree.get(),
        word(&turn.mood_label),
        verdict.unwrap_or_default(),
        flags(&turn.flags),
    )
}

/// How the message came, and whom its reader then followed or unfollowed.
fn ties(turn: &Turn) -> String {
    let came = turn.route.as_ref().map(|Route { via, from, .. }| match (via, from) {
        (Via::Share, Some(sharer)) => format!(" · shared by {sharer}"),
        (Via::Follow, Some(author)) => format!(" · from {author}"),
        (Via::Recommended, _) => " · recommended".into(),
        _ => String::new(),
    });
    let changes = [("follows", &turn.follows), ("unfollows", &turn.unfollows)];
    came.into_iter()
        .chain(changes.into_iter().filter_map(|(verb, other)| Some(format!(" · {verb} {}", other.as_ref()?))))
        .collect()
}

fn claim(turn: &Turn) -> String {
    match (turn.sides, &turn.claim) {
        (Sides::None, _) => "there is nothing to be for or against".into(),
        (_, Some(claim)) => format!("people are for or against \"{claim}\""),
        (_, None) => "people are for or against the post".into(),
    }
}

fn persuasion(turn: &Turn) -> Option<String> {
    let Persuasion { side, strength, novelty, shift } = turn.persuasion?;
    let message = turn.parent.map(|turn| turn.to_string()).or(turn.answers.map(|post| post.to_string()))?;
    Some(format!(
        "Moved by {message}: {shift:+.3} to {:.3} (side {side:+.2}, strength {strength:.2}, novelty {novelty:.2})\n",
        turn.p_agree_post.get()
    ))
}

pub fn flags(flags: &[Flag]) -> String {
    flags.iter().map(|flag| format!(" · flagged: {}", word(flag))).collect()
}

pub fn sources(recalled: &[Recalled], passages: &[Passage]) -> String {
    let memories =
        recalled.iter().map(|memory| format!("Recalled ({}): {}\n", word(&memory.kind), memory.text));
    let passages = passages.iter().map(|Passage { file, page, text, .. }| {
        format!(
            "Consulted ({file}{}): {text}\n",
            page.map(|page| format!(", page {page}")).unwrap_or_default()
        )
    });
    memories.chain(passages).collect()
}

/// All that lies behind a turn.
pub fn inside(turn: &Turn, calls: &[Call]) -> String {
    let mut text = format!("Thought: {}\nEvidence: {}\n", turn.thought, json!(turn.evidence));
    text += &format!("Sides: {}\n", claim(turn));
    text.extend(persuasion(turn));
    text.extend(turn.value.iter().map(|value| format!("Value at stake: {value}\n")));
    text += &sources(&turn.recalled, &turn.passages);
    text += &format!(
        "Mood before: {}\nMood after:  {}\nTrust: {}\n",
        json!(turn.mood_before),
        json!(turn.mood),
        json!(turn.trust)
    );
    text.extend(calls.iter().map(|call| {
        let messages = || {
            call.messages
                .iter()
                .map(|message| format!("[{}] {}\n", word(&message.role), message.content))
                .collect()
        };
        format!(
            "\n--- {} ---\n{}=> {}\n",
            word(&call.step),
            call.rendered.clone().unwrap_or_else(messages),
            call.output
        )
    }));
    text
}
