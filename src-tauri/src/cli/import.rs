//! Importing, and looking at what was imported.

use kith_core::{base::language::shortened, persona::history::Writing};
use kith_lab::{
    Lab,
    api::{Contents, Counts, ImportRequest, Job, Preview, ReadOptions, Report, TextQuery, VoteWord},
};

use super::{
    arguments::{CollectionsCommand, Import},
    output::{Output, warn, word},
    profiles,
    watch::Watcher,
};
use crate::error::Result;

/// A Polis table has a column for each of up to thousands of comments.
const COLUMNS_SHOWN: usize = 60;

pub fn import(lab: &Lab, arguments: Import, output: Output) -> Result {
    let Import { path, preview, contents, columns, votes, dates, sheet, paragraphs, into, panel, keep_names } =
        arguments;
    let options = ReadOptions {
        contents: contents.or((panel.is_some() && path.is_file()).then_some(Contents::People)),
        columns: columns.into_iter().collect(),
        votes: votes.into_iter().collect(),
        dates,
        sheet,
        paragraphs,
    };
    let request =
        ImportRequest { path, options, collection: into, panel, keep_names, ..ImportRequest::default() };
    if preview {
        let preview = lab.imports.preview_import(&request)?;
        output.item(&preview, || previewed(&preview))?;
        warn_of(&preview.warnings, &preview.files);
        return Ok(());
    }
    let imported = Watcher::new(lab).attend(Job::Import, |lab| lab.imports.import(request))?;
    warn_of(&imported.warnings, &imported.files);
    output.item(&imported, || {
        let place = imported
            .collection
            .as_ref()
            .map(|name| format!(" to the collection \"{name}\""))
            .unwrap_or_default();
        let known = (imported.known != Counts::default())
            .then(|| format!(" Already there: {}.", counted(imported.known)));
        let panel = imported.panel.as_ref().map(|name| format!(" The people are in the panel \"{name}\"."));
        format!(
            "Added {}{place}.{}{}",
            counted(imported.new),
            known.unwrap_or_default(),
            panel.unwrap_or_default()
        )
    })
}

pub fn collections(lab: &Lab, command: Option<CollectionsCommand>, output: Output) -> Result {
    match command.unwrap_or(CollectionsCommand::List) {
        CollectionsCommand::List => {}
        CollectionsCommand::Remove { collection } => lab.collections.remove_collection(&collection)?,
        CollectionsCommand::Texts { collection, author, search, limit } => {
            let texts = lab.collections.texts(&TextQuery { collection, author, search, limit })?;
            return texts.iter().try_for_each(|text| {
                output.item(text, || format!("#{} {}", text.number, written(&text.writing)))
            });
        }
        CollectionsCommand::Authors { collection, search, limit } => {
            return lab.collections.authors(&collection, &search, limit)?.iter().try_for_each(|author| {
                output.item(author, || {
                    format!("{:>6} texts {:>6} votes  {}", author.texts, author.votes, author.name)
                })
            });
        }
    }
    let all = lab.collections.list()?;
    for one in &all {
        output.item(one, || {
            format!("{:>8} texts {:>8} votes {:>7} authors  {}", one.texts, one.votes, one.authors, one.name)
        })?;
    }
    if all.is_empty() {
        output.heading("This lab has no collection. `kith import FILE` makes one.")
    } else {
        Ok(())
    }
}

fn warn_of(warnings: &[String], files: &[Report]) {
    let problems = files.iter().filter_map(|file| Some(format!("not imported: {}", file.problem.as_ref()?)));
    let remarks = files.iter().filter(|file| file.problem.is_none()).flat_map(Report::remarks);
    warnings.iter().cloned().chain(remarks).chain(problems).for_each(|warning| warn(&warning));
}

fn previewed(preview: &Preview) -> String {
    let mut text = String::new();
    for file in &preview.files {
        let counts = counted(Counts { people: file.people, texts: file.texts, votes: file.votes });
        let part = if file.is_whole || file.problem.is_some() { "" } else { " in its first part" };
        text += &format!("{} ({}): {counts}{part}\n", file.file, word(&file.format));
        for column in file.columns.iter().take(COLUMNS_SHOWN) {
            let sample = shortened(&column.sample.replace('\n', " "), 50);
            text += &format!("  {:<28} → {:<10} {sample}\n", shortened(&column.name, 27), word(&column.role));
        }
        for VoteWord { word: written, stance } in &file.vote_words {
            let meaning =
                stance.map_or("not known".into(), |stance| word(&stance).replace("neutral", "pass"));
            text += &format!("  {:<28} → {meaning}\n", format!("vote \"{}\"", shortened(written, 20)));
        }
        text += "\n";
    }
    text.extend(preview.people.iter().take(3).map(|person| profiles::described(person) + "\n"));
    text.extend(preview.texts.iter().map(written));
    text.trim_end().into()
}

fn written(Writing { author, text, likes, time, .. }: &Writing) -> String {
    let facts: Vec<_> = [author.clone(), time.clone(), likes.map(|likes| format!("likes: {likes}"))]
        .into_iter()
        .flatten()
        .collect();
    format!("{}\n    {}\n", facts.join(" · "), text.replace('\n', "\n    "))
}

fn counted(Counts { people, texts, votes }: Counts) -> String {
    let kinds = [(people, "person", "people"), (texts, "text", "texts"), (votes, "vote", "votes")];
    let present = kinds.into_iter().filter(|(count, ..)| *count > 0);
    let parts: Vec<_> = present
        .map(|(count, one, many)| format!("{count} {}", if count == 1 { one } else { many }))
        .collect();
    if parts.is_empty() { "nothing".into() } else { parts.join(" and ") }
}
