use std::{
    path::{Path, PathBuf},
    time::Instant,
};

use kith_core::{
    ids::{PersonId, RunId, TurnId},
    language::{Language, shortened},
    profile::Profile,
    turn::Turn,
};
use kith_lab::{
    Lab,
    api::{Event, Preflight, RunStatus, RunSummary, Task, Warning},
};

use super::{
    Error, Result,
    arguments::Thread,
    output::{Output, gigabytes, note, warn, word},
    people,
    watch::Watcher,
};

pub fn react(lab: &Lab, file: &Path, thread: &Thread, output: Output) -> Result {
    match people::read(file)? {
        people if people.len() == 1 => start(lab, &people, 1, thread, output),
        people => Err(Error::Failed(format!(
            "{} holds {} people and `react` takes one. Use `kith run --rounds 1`",
            file.display(),
            people.len()
        ))),
    }
}

pub fn run(
    lab: &Lab,
    paths: &[PathBuf],
    ids: Vec<String>,
    rounds: u32,
    thread: &Thread,
    output: Output,
) -> Result {
    let mut people = lab.profiles(&ids.into_iter().map(PersonId).collect::<Vec<_>>())?;
    for path in paths {
        people.extend(people::read(path)?);
    }
    start(lab, &people, rounds, thread, output)
}

pub fn example(lab: &Lab, language: Language, output: Output) -> Result {
    advise(&lab.preflight_example(language)?);
    let watcher = Watcher::new(lab);
    let summary = lab.start_example(language)?;
    if Language::of(&summary.post) != language {
        warn(&format!("{} cannot write {}, so this is the English example.", summary.model, language.name()));
    }
    follow(lab, &watcher, &summary, output)
}

pub fn resume(lab: &Lab, run: RunId, model: Option<&str>, output: Output) -> Result {
    let watcher = Watcher::new(lab);
    match lab.resume_run(run, model)? {
        RunSummary { status: RunStatus::Finished, .. } => {
            note(&format!("Run {run} has finished already."));
            Ok(())
        }
        summary => follow(lab, &watcher, &summary, output),
    }
}

pub fn list(lab: &Lab, output: Output) -> Result {
    for run in lab.runs()? {
        let (turns, post) = (
            format!("{}/{}", run.turns_done, run.turns_planned),
            shortened(&run.post.replace('\n', " "), 60),
        );
        output.item(&run, || {
            format!("{:<5} {} {:<9} {turns:<7} {post}", run.id.to_string(), run.created, word(&run.status))
        })?;
    }
    Ok(())
}

pub fn export(lab: &Lab, run: RunId, output: Output) -> Result {
    let view = lab.run(run)?;
    let mut models: Vec<_> = view.turns.iter().map(|turn| turn.model.as_str()).collect();
    models.dedup();
    output.heading(&heading(&view.summary.post, &models.join(", then ")))?;
    view.turns.iter().try_for_each(|turn| output.item(turn, || told(turn, &view.summary)))
}

pub fn inspect(lab: &Lab, run: RunId, id: TurnId, output: Output) -> Result {
    let (calls, view) = (lab.calls(run, id)?, lab.run(run)?);
    for turn in view.turns.iter().filter(|turn| turn.id == id) {
        output.item(&serde_json::json!({"turn": turn, "calls": calls}), || {
            let mut text = format!("{}\nThought: {}\n", told(turn, &view.summary), turn.thought);
            text.extend(
                turn.recalled
                    .iter()
                    .map(|memory| format!("Recalled ({}): {}\n", word(&memory.kind), memory.text)),
            );
            text += &format!(
                "Mood before: {}\nMood after:  {}\n",
                serde_json::json!(turn.mood_before),
                serde_json::json!(turn.mood)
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
        })?;
    }
    Ok(())
}

fn start(lab: &Lab, people: &[Profile], rounds: u32, thread: &Thread, output: Output) -> Result {
    let watcher = Watcher::new(lab);
    for post in &thread.posts {
        let options = thread.options(post, rounds);
        let preflight = lab.preflight(people, &options)?;
        if thread.estimate {
            advise(&preflight);
            output.item(&preflight, || estimate(&preflight))?;
        } else {
            let summary = lab.start_run(people.to_vec(), options)?;
            advise(&preflight);
            follow(lab, &watcher, &summary, output)?;
        }
    }
    Ok(())
}

fn follow(lab: &Lab, watcher: &Watcher, summary: &RunSummary, output: Output) -> Result {
    let (run, started, mut first_word, mut turns) = (summary.id, Instant::now(), None, 0);
    output.heading(&heading(&summary.post, &summary.model))?;
    let ended = watcher.follow(&Task::Run { run }, Some(summary), |event| match event {
        Event::Draft { draft } if !draft.thought.is_empty() => {
            first_word.get_or_insert(started.elapsed());
            Ok(())
        }
        Event::Turn { turn } => {
            turns += 1;
            output.item(turn, || told(turn, summary))
        }
        _ => Ok(()),
    });
    let resume = format!("kith resume {run} --lab \"{}\"", lab.folder().display());
    match ended {
        Err(Error::Failed(cause)) => {
            return Err(Error::Failed(format!("{cause}. `{resume}` goes on from here")));
        }
        Err(Error::Interrupted(_)) => {
            return Err(Error::Interrupted(format!("Stopped. `{resume}` goes on from here.")));
        }
        ended => ended?,
    }
    let (seconds, seed) = (started.elapsed().as_secs_f64(), summary.seed);
    let first_word = first_word
        .map(|after| format!(", the first word after {:.1} s", after.as_secs_f64()))
        .unwrap_or_default();
    note(&format!(
        "Run {run}, seed {seed}: {turns} turn{} in {seconds:.1} s{first_word}.",
        if turns == 1 { "" } else { "s" }
    ));
    Ok(())
}

fn advise(preflight: &Preflight) {
    for warning in &preflight.warnings {
        warn(&match warning {
            Warning::Language { model, language, suggestion } => {
                let remedy =
                    suggestion.as_ref().map(|better| format!(" Try --model {better}.")).unwrap_or_default();
                format!(
                    "the post is in {}, which {model} cannot write, so its replies will be poor.{remedy}",
                    language.name()
                )
            }
            Warning::OtherLanguage => {
                "the post is neither English nor Chinese, the only languages that people answer in.".into()
            }
            Warning::LongPost { kept_characters } => {
                format!("people read only the post's first {kept_characters} characters.")
            }
        });
    }
    if preflight.download_bytes > 0 {
        note(&format!(
            "About {} of models must be downloaded first, once.",
            gigabytes(preflight.download_bytes)
        ));
    }
    if preflight.remote {
        note(&estimate(preflight));
    }
}

fn estimate(preflight: &Preflight) -> String {
    format!(
        "{} will read about {} tokens and write about {}.",
        preflight.model, preflight.prompt_tokens, preflight.completion_tokens
    )
}

fn heading(post: &str, model: &str) -> String {
    format!("{post}\n(Everything below is simulated by {model}.)\n")
}

fn told(turn: &Turn, summary: &RunSummary) -> String {
    let author_of = |id: TurnId| summary.people.get((id.0 as usize - 1) % summary.people.len().max(1));
    let target =
        turn.parent.and_then(|id| Some(format!(" → {} ({id})", author_of(id)?.name))).unwrap_or_default();
    let flags: String = turn.flags.iter().map(|flag| format!(" · flagged: {}", word(flag))).collect();
    let body =
        turn.reply.clone().unwrap_or_else(|| format!("({}s)", word(&turn.action))).replace('\n', "\n    ");
    format!(
        "{} {}{target} · {} {:.2} · {}{flags}\n    {body}\n",
        turn.id,
        turn.author,
        word(&turn.stance),
        turn.p_agree.get(),
        word(&turn.mood_label)
    )
}
