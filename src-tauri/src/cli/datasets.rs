//! Filling and reviewing data sets.

use std::io;

use kith_core::{
    base::ids::{ExampleId, PersonId},
    dataset::training_example::{ExampleStatus, Provenance, StoredExample},
};
use kith_lab::{
    Lab,
    api::{Dataset, ExampleSource, Job},
};

use super::{
    arguments::{DatasetsCommand, Source},
    output::{Output, note, warn, word},
    profiles::chosen,
    watch::Watcher,
};
use crate::error::Result;

const POOL_POSTS: u32 = 24;

pub fn datasets(lab: &Lab, command: Option<DatasetsCommand>, output: Output) -> Result {
    let print = |item: &StoredExample| output.item(item, || render(item));
    let mark = |items: &[ExampleId], status| {
        items.iter().try_for_each(|item| print(&lab.datasets.review_example(*item, status, None)?))
    };
    match command.unwrap_or(DatasetsCommand::List) {
        DatasetsCommand::List => lab.datasets.list()?.iter().try_for_each(
            |dataset @ Dataset { name, waiting, kept, dropped, .. }| {
                output.item(dataset, || format!("{name}: {waiting} waiting, {kept} kept, {dropped} dropped"))
            },
        ),
        DatasetsCommand::Add { dataset, mut source } => {
            source.people = chosen(lab, source.panel.as_deref(), source.people)?
                .into_iter()
                .map(|person| person.0)
                .collect();
            let found = Watcher::new(lab)
                .attend(Job::Lessons, |lab| lab.datasets.add_examples(&dataset, source.into()))?;
            found.warnings.iter().for_each(|warning| warn(warning));
            output.item(&found, || {
                format!("{}: {} new items, and {} duplicates", found.dataset, found.added, found.duplicates)
            })
        }
        DatasetsCommand::Show { dataset, status } => {
            lab.datasets.examples(&dataset, status, u32::MAX)?.iter().try_for_each(print)
        }
        DatasetsCommand::Review { dataset } => review(lab, &dataset, output),
        DatasetsCommand::Keep { items, all } => {
            if let Some(dataset) = &all {
                let waiting = lab.datasets.examples(dataset, Some(ExampleStatus::Waiting), u32::MAX)?;
                lab.datasets.keep_waiting_examples(dataset)?;
                for item in waiting {
                    print(&StoredExample { status: ExampleStatus::Kept, ..item })?;
                }
            }
            mark(&items, ExampleStatus::Kept)
        }
        DatasetsCommand::Edit { item, reply } => {
            print(&lab.datasets.review_example(item, ExampleStatus::Kept, Some(&reply))?)
        }
        DatasetsCommand::Drop { items } => mark(&items, ExampleStatus::Dropped),
        DatasetsCommand::Export { dataset, file } => {
            Watcher::new(lab).attend(Job::Lessons, |lab| lab.datasets.export_dataset(&dataset, &file))
        }
        DatasetsCommand::Remove { dataset } => Ok(lab.datasets.remove_dataset(&dataset)?),
    }
}

/// Each answer is saved before the next item shows.
fn review(lab: &Lab, dataset: &str, output: Output) -> Result {
    let (waiting, mut lines) =
        (lab.datasets.examples(dataset, Some(ExampleStatus::Waiting), u32::MAX)?, io::stdin().lines());
    note(&format!(
        "{} items are waiting. k keeps, d drops, Enter skips, q quits, and any other text is a better reply.",
        waiting.len()
    ));
    for item in waiting {
        output.item(&item, || render(&item))?;
        match lines.next().transpose()?.as_deref().map(str::trim) {
            None | Some("q" | "Q") => break,
            Some("") => continue,
            Some("k" | "K") => lab.datasets.review_example(item.id, ExampleStatus::Kept, None),
            Some("d" | "D") => lab.datasets.review_example(item.id, ExampleStatus::Dropped, None),
            reply => lab.datasets.review_example(item.id, ExampleStatus::Kept, reply),
        }?;
    }
    Ok(())
}

fn render(StoredExample { id, example, origin, status, original }: &StoredExample) -> String {
    let rater = |name: &str, scripted: bool| format!("{name}{}", if scripted { " (scripted)" } else { "" });
    let origin = match origin {
        Provenance::Teacher { model, run, turn } => format!("written by {model} in {run} {turn}"),
        Provenance::Debate { model, run, turn, score } => {
            format!("written by {model} in {run} {turn}, refereed {score:.1}")
        }
        Provenance::Liked { study, rater: name, scripted } => {
            format!("liked by {} in {study}", rater(name, *scripted))
        }
        Provenance::Rewritten { study, rater: name, scripted } => {
            format!("rewritten by {} in {study}", rater(name, *scripted))
        }
        Provenance::History { collection } => format!("real, from {collection}"),
        Provenance::File { name } => format!("from {name}"),
    };
    let edited = if original.is_some() { ", edited" } else { "" };
    format!(
        "{id} {} ({}, {origin}{edited})\n    > {}\n    {}",
        example.profile.name(),
        word(status),
        example.post,
        example.reply
    )
}

impl From<Source> for ExampleSource {
    fn from(Source { people, posts, pool, run, study, collection, authors, file, .. }: Source) -> Self {
        let given = (run.map(|run| Self::Run { run }))
            .or(study.map(|study| Self::Study { study }))
            .or(collection.map(|collection| Self::Collection { collection, authors }))
            .or(file.map(|path| Self::File { path }));
        let pool = pool.unwrap_or(if posts.is_empty() { POOL_POSTS } else { 0 });
        given.unwrap_or(Self::Teacher {
            model: None,
            people: people.into_iter().map(PersonId::new).collect(),
            posts,
            pool,
        })
    }
}
