//! Starting runs, and following them.

use std::{
    path::{Path, PathBuf},
    time::Instant,
};

use kith_core::{
    base::{ids::PersonId, language::Language},
    llm::Sampling,
    persona::profile::Profile,
    record::{
        knowledge::WebOptions,
        options::{Knowledge, NewPost},
        templates::Templates,
    },
    sim::{modes, turn_order::TurnOrder},
};
use kith_lab::{
    Lab,
    api::{Event, Job, Preflight, RunOptions, RunStatus, RunSummary, Scenario, Task, Warning},
};

use super::{
    arguments::{Forum, Thread},
    output::{Output, gigabytes, note, warn},
    profiles, render, search,
    watch::Watcher,
};
use crate::error::{Error, Result};

pub fn react(lab: &Lab, file: &Path, thread: &Thread, output: Output) -> Result {
    match profiles::read_into(lab, file)? {
        people if people.len() == 1 => {
            start(lab, &people, &Forum { rounds: Some(1), ..Forum::default() }, thread, output)
        }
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
    ids: &[PersonId],
    forum: &Forum,
    thread: &Thread,
    output: Output,
) -> Result {
    let mut people = lab.people.profiles(ids)?;
    for path in paths {
        people.extend(profiles::read_into(lab, path)?);
    }
    let idle = [
        (
            forum.referee.is_some() && !modes::of(forum.mode).has_referee(),
            "--referee has no effect outside a debate.",
        ),
        (
            modes::of(forum.mode)
                .fixed_action()
                .zip(thread.action)
                .is_some_and(|(fixed, asked)| fixed != asked),
            "--action has no effect in a debate, where everyone replies.",
        ),
        (
            modes::of(forum.mode).fixed_rounds(&[], TurnOrder::new(1)).is_some()
                && forum.rounds.is_some_and(|rounds| rounds > 1),
            "--rounds has no effect in a broadcast, which has one for each post.",
        ),
    ];
    idle.into_iter().filter(|(holds, _)| *holds).for_each(|(_, warning)| warn(warning));
    start(lab, &people, forum, thread, output)
}

pub fn scenarios(lab: &Lab, file: &Path, estimate: bool, output: Output) -> Result {
    let (read, watcher) = (lab.scenarios.read_scenarios(file)?, Watcher::new(lab));
    read.warnings.iter().for_each(|warning| warn(warning));
    read.scenarios.into_iter().try_for_each(|scenario| play(lab, &watcher, scenario, estimate, output))
}

pub fn example(lab: &Lab, language: Language, output: Output) -> Result {
    advise(&lab.examples.preflight_example(language)?);
    let watcher = Watcher::new(lab);
    let summary = lab.examples.start_example(language)?;
    if Language::of(&summary.post) != language {
        warn(&format!("{} cannot write {}, so this is the English example.", summary.model, language.name()));
    }
    follow(lab, &watcher, &summary, output)
}

pub fn follow(lab: &Lab, watcher: &Watcher, summary: &RunSummary, output: Output) -> Result {
    let (run, started, mut first_word, mut turns) = (summary.id, Instant::now(), None, 0);
    let mut transcript = render::Transcript::begin(lab, summary.clone(), &summary.model, output)?;
    let ended = watcher.follow(&[Task::Run { run }], std::slice::from_ref(summary), |event| match event {
        Event::Draft { draft } if !draft.thought.is_empty() => {
            first_word.get_or_insert(started.elapsed());
            Ok(())
        }
        Event::Run { run } if run.posts != summary.posts => transcript.catch_up(lab),
        Event::Turn { turn } => {
            turns += 1;
            transcript.tell(turn)
        }
        _ => Ok(()),
    });
    let resume = format!("kith resume {run} --lab \"{}\"", lab.folder().display());
    ended.map_err(|error| error.with_way_on(&resume))?;
    let (seconds, seed) = (started.elapsed().as_secs_f64(), summary.seed);
    let first_word = first_word
        .map(|after| format!(", the first word after {:.1} s", after.as_secs_f64()))
        .unwrap_or_default();
    note(&format!(
        "Run {run}, seed {seed}: {turns} turn{} in {seconds:.1} s{first_word}.",
        if turns == 1 { "" } else { "s" }
    ));
    if modes::of(summary.mode).has_network() {
        note(&format!("`kith spread {run}` shows how far the post has travelled."));
    }
    if lab.runs.summary(run)?.status != RunStatus::Finished {
        note(&format!("Paused. `{resume}` goes on from here."));
    }
    Ok(())
}

fn start(lab: &Lab, people: &[Profile], forum: &Forum, thread: &Thread, output: Output) -> Result {
    let (watcher, readers) = (Watcher::new(lab), thread.readers.iter().cloned().map(PersonId::new));
    let source = |folder: &PathBuf| Knowledge {
        folder: folder.display().to_string(),
        people: readers.clone().collect(),
    };
    let options = RunOptions {
        rounds: forum.rounds,
        mode: forum.mode,
        network: forum.network.options(),
        feed: forum.network.feed,
        order: forum.order,
        referee: forum.referee.clone(),
        action: thread.action,
        memory: thread.memory,
        knowledge: thread.knowledge.iter().map(source).collect(),
        web: (thread.web || !thread.queries.is_empty())
            .then(|| WebOptions { queries: thread.queries.clone(), people: readers.clone().collect() }),
        agent: thread.agent,
        adapter: thread.adapter.clone(),
        sampling: Sampling {
            temperature: thread.temperature,
            top_p: thread.top_p,
            repetition_penalty: thread.repetition_penalty,
        },
        templates: templates(&thread.templates)?,
        ..RunOptions::default()
    };
    let mut posts: Vec<_> = thread
        .posts
        .iter()
        .map(|text| NewPost { sides: thread.sides, claim: thread.claim.clone(), ..NewPost::of(text) })
        .collect();
    if let Some(collection) = &thread.posts_from {
        posts.extend(lab.collections.top_posts(collection, thread.top)?);
    }
    posts.iter_mut().for_each(|post| post.by = forum.network.by.as_ref().map(PersonId::new));
    posts.chunks(if modes::of(forum.mode).ranks_posts() { usize::MAX } else { 1 }).try_for_each(|posts| {
        let options = RunOptions { posts: posts.to_vec(), ..options.clone() };
        play(lab, &watcher, Scenario { people: people.to_vec(), options }, thread.estimate, output)
    })
}

fn play(
    lab: &Lab,
    watcher: &Watcher,
    Scenario { people, options }: Scenario,
    only_estimate: bool,
    output: Output,
) -> Result {
    let preflight = lab.planner.preflight(&people, &options)?;
    advise(&preflight);
    for knowledge in &options.knowledge {
        lab.knowledge
            .read_folder(Path::new(&knowledge.folder))?
            .problems
            .iter()
            .for_each(|problem| warn(problem));
    }
    if only_estimate {
        return output.item(&preflight, || estimate(&preflight));
    }
    let summary = match preflight.search {
        Some(_) => watcher.attend(Job::Search, |lab| lab.player.start_run(people, options))?,
        None => lab.player.start_run(people, options)?,
    };
    follow(lab, watcher, &summary, output)
}

fn templates(flags: &[String]) -> Result<Templates> {
    let mut templates = Templates::default();
    for flag in flags {
        let parts = flag.split_once('=').and_then(|(name, file)| Some((name.split_once('.')?, file)));
        let named = parts.and_then(|((language, part), file)| Some((Language::named(language)?, part, file)));
        let (language, part, file) = named.ok_or_else(|| {
            Error::Failed(format!(
                "--template takes a language, a part and a file, as in en.speak=speak.jinja, not \"{flag}\""
            ))
        })?;
        templates
            .0
            .entry(language)
            .or_default()
            .insert(part.to_owned(), kith_lab::read_text(Path::new(file))?);
    }
    Ok(templates)
}

fn advise(preflight: &Preflight) {
    for warning in &preflight.warnings {
        warn(&match warning {
            Warning::Language { model, language, suggestion } => {
                let remedy =
                    suggestion.as_ref().map(|better| format!(" Try --model {better}.")).unwrap_or_default();
                format!(
                    "people would answer in {}, which {model} cannot write, so its replies will be poor.{remedy}",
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
            "About {} of models must be downloaded first, once: {}.",
            gigabytes(preflight.download_bytes),
            preflight.downloads.iter().map(|download| download.name.as_str()).collect::<Vec<_>>().join(", ")
        ));
    }
    preflight.search.iter().for_each(search::announce);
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
