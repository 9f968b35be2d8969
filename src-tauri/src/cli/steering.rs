//! Going on with a run, adding to it, and talking to its people.

use std::io::{self, IsTerminal};

use kith_core::{
    agent::Question,
    base::ids::{PersonId, RunId},
    record::options::NewPost,
};
use kith_lab::{
    Lab,
    api::{Event, RunStatus, RunSummary},
};

use super::{
    output::{Output, note},
    render, runs,
    watch::Watcher,
};
use crate::error::{Error, Result};

pub fn resume(lab: &Lab, run: RunId, model: Option<&str>, turns: Option<u32>, output: Output) -> Result {
    let watcher = Watcher::new(lab);
    match lab.player.resume_run(run, model, turns)? {
        RunSummary { status: RunStatus::Finished, .. } => {
            note(&format!("Run {run} has finished already."));
            Ok(())
        }
        summary => runs::follow(lab, &watcher, &summary, output),
    }
}

pub fn pause(lab: &Lab, run: RunId) -> Result {
    note(&match lab.player.pause_run(run)? {
        true => format!("Run {run} is pausing."),
        false => format!("Run {run} is not running."),
    });
    Ok(())
}

pub fn add_post(lab: &Lab, run: RunId, post: NewPost, output: Output) -> Result {
    let post = lab.player.add_post(run, post)?;
    output.item(&post, || render::post(&post))?;
    if lab.runs.summary(run)?.status != RunStatus::Running {
        note(&format!("`kith resume {run}` lets people answer."));
    }
    Ok(())
}

/// Without `questions`, reads one from each line of stdin.
pub fn interview(lab: &Lab, run: RunId, person: PersonId, questions: Vec<String>, output: Output) -> Result {
    let (watcher, mut earlier) = (Watcher::new(lab), Vec::new());
    let typed = questions.is_empty().then(|| {
        if io::stdin().is_terminal() {
            note(&format!("Type a question for {person} on each line. Ctrl-D ends the interview, which is kept with the run."));
        }
        io::stdin().lines().filter(|line| !line.as_ref().is_ok_and(|line| line.trim().is_empty()))
    });
    for question in questions.into_iter().map(Ok).chain(typed.into_iter().flatten()) {
        let question =
            question.map_err(|error| Error::Failed(format!("cannot read the question: {error}")))?;
        let task = lab.player.interview(run, person.clone(), earlier.clone(), question.clone())?;
        watcher.follow(&[task], &[], |event| {
            let Event::Answer { answer, done: true, .. } = event else { return Ok(()) };
            earlier.push(Question { question: question.clone(), answer: answer.text.clone() });
            let mut line = serde_json::json!(answer);
            (line["question"], line["simulated"]) = (question.as_str().into(), true.into());
            output
                .item(&line, || format!("{question}\n    {}{}\n", answer.text, render::flags(&answer.flags)))
        })?;
    }
    Ok(())
}
