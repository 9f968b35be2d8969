//! What runs, surveys and message tests share: exports and housekeeping.

use std::{
    io::{self, Write},
    str::FromStr,
};

use kith_core::base::{
    ids::{BadId, RecordId},
    language::Language,
};
use kith_lab::{
    Lab,
    api::{LabelChange, ReportFormat, ViewOptions},
};

use super::{
    arguments::{Export, Housekeeping},
    output::{Output, printable},
};
use crate::error::Result;

pub fn export(
    lab: &Lab,
    record: RecordId,
    Export { file, out, format, by, language }: Export,
    output: Output,
) -> Result {
    let shown = ViewOptions { by, language };
    if let Some(path) = out.or(file) {
        return Ok(lab.reports.save_report(record, format, &shown, &path)?);
    }
    let format = format.unwrap_or(if output.json { ReportFormat::Jsonl } else { ReportFormat::Csv });
    let report = lab.reports.report(record, format, &shown)?;
    Ok(io::stdout().write_all(printable(&String::from_utf8_lossy(&report)).as_bytes())?)
}

/// Returns the id.
pub fn keep_house<Id: FromStr<Err = BadId> + Copy + Send + Sync>(
    lab: &Lab,
    command: Housekeeping<Id>,
    record: fn(Id) -> RecordId,
) -> Result<Id> {
    let (id, change) = match command {
        Housekeeping::Rename { id, name } => (id, LabelChange::Name { name }),
        Housekeeping::Note { id, text } => (id, LabelChange::Note { note: text }),
        Housekeeping::Remove { id } => (id, LabelChange::Remove),
        Housekeeping::Restore { id } => (id, LabelChange::Restore),
    };
    lab.labels.relabel(record(id), change)?;
    Ok(id)
}

pub fn split_by(by: Option<String>) -> ViewOptions {
    ViewOptions { by, language: Language::En }
}

/// What follows a record's name in a list.
pub fn remarks(note: &str, removed: bool) -> String {
    let note = note.lines().map(|line| format!("\n      {line}"));
    removed.then(|| " (removed)".to_owned()).into_iter().chain(note).collect()
}
