//! What a file was found to hold, and what of it could not be used.

use std::path::Path;

use kith_core::{base::language::shortened, persona::stance::Stance};
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::{Item, Role, role::Contents};

const NAMES_LISTED: usize = 12;

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
#[schemars(rename = "FileReport")]
#[ts(rename = "FileReport")]
pub struct Report {
    pub file: String,
    pub format: Format,
    pub contents: Contents,
    pub people: u64,
    pub texts: u64,
    pub votes: u64,
    /// False where the reading stopped early, so that the counts are of the file's start.
    pub is_whole: bool,
    /// Empty for a format whose fields are fixed.
    pub columns: Vec<Column>,
    /// Columns and fields that hold something and have no place in Kith. A person keeps theirs under `imported`.
    pub unmapped: Vec<String>,
    pub omissions: Vec<Omission>,
    /// The different votes in it. It cannot be imported while one has no stance.
    pub vote_words: Vec<VoteWord>,
    /// A workbook's.
    pub sheets: Vec<String>,
    /// Some dates could have their day or their month first.
    pub has_doubtful_dates: bool,
    pub warnings: Vec<String>,
    /// Why the file cannot be imported as it is mapped.
    pub problem: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "FileFormat")]
#[ts(rename = "FileFormat")]
pub enum Format {
    Unknown,
    Kith,
    Card,
    TinyTroupe,
    Oasis,
    Reddit,
    ConvoKit,
    Polis,
    Csv,
    Xlsx,
    Json,
    Text,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Column {
    pub name: String,
    pub role: Role,
    /// The start of its first value.
    pub sample: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, TS)]
pub struct VoteWord {
    /// As it is first spelt.
    pub word: String,
    pub stance: Option<Stance>,
}

/// Rows, or cells of one column, that were left out for one reason.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, TS)]
pub struct Omission {
    pub reason: Reason,
    pub column: String,
    pub count: u64,
    /// The first of them.
    pub line: usize,
    pub example: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "OmissionReason")]
#[ts(rename = "OmissionReason")]
pub enum Reason {
    NoText,
    NoName,
    /// It lacks who voted, on what, or how.
    NoVote,
    Deleted,
    /// Written by the platform, such as Discord's note that somebody joined.
    Notice,
    /// By a moderator of Polis.
    Rejected,
    Damaged,
    /// A spreadsheet's row of sums.
    Total,
    /// The row was kept without the cell.
    BadCell,
    /// The text was kept, with marks where its bytes were not of the file's encoding.
    Garbled,
}

impl Format {
    pub(super) fn has_columns(self) -> bool {
        !matches!(self, Self::Unknown | Self::Kith | Self::Card | Self::TinyTroupe)
    }
}

impl Report {
    /// The warnings, the unmapped columns and the omissions, each as a message that names the file.
    pub fn remarks(&self) -> Vec<String> {
        let fate = if self.contents == Contents::People {
            "kept under \"imported\", and not used"
        } else {
            "not imported"
        };
        let unmapped = (!self.unmapped.is_empty()).then(|| format!("{fate}: {}", listed(&self.unmapped)));
        let all = self
            .warnings
            .iter()
            .cloned()
            .chain(unmapped)
            .chain(self.omissions.iter().map(Omission::to_string));
        all.map(|remark| format!("{}: {remark}", self.file)).collect()
    }

    pub(super) fn new(file: &Path) -> Self {
        let (columns, unmapped, omissions, sheets, warnings) = Default::default();
        Self {
            file: file.display().to_string(),
            format: Format::Unknown,
            contents: Contents::Texts,
            people: 0,
            texts: 0,
            votes: 0,
            is_whole: false,
            has_doubtful_dates: false,
            problem: None,
            vote_words: Vec::new(),
            columns,
            unmapped,
            omissions,
            sheets,
            warnings,
        }
    }

    /// Returns the items of a row that is left out: none.
    pub(super) fn omit(&mut self, reason: Reason, line: usize, column: &str, example: &str) -> Vec<Item> {
        match self.omissions.iter_mut().find(|known| known.reason == reason && known.column == column) {
            Some(known) => known.count += 1,
            None => self.omissions.push(Omission {
                reason,
                column: column.into(),
                count: 1,
                line,
                example: shortened(example, 80),
            }),
        }
        Vec::new()
    }

    pub(super) fn count(&mut self, items: &[Item]) {
        for item in items {
            *match item {
                Item::Person(_) => &mut self.people,
                Item::Text(_) => &mut self.texts,
                Item::Vote(_) => &mut self.votes,
            } += 1;
        }
    }

    pub(super) fn check_vote_words(&self) -> Result<(), String> {
        let unknown = self.vote_words.iter().filter(|word| word.stance.is_none());
        let unknown: Vec<_> = unknown.map(|word| format!("\"{}\"", word.word)).collect();
        let Some(first) = unknown.first() else { return Ok(()) };
        Err(format!(
            "Kith does not know what these votes mean: {}. Say which of agree, disagree and pass each is (on the command \
             line, `kith import --vote {first}=agree`), or have their column ignored",
            listed(&unknown)
        ))
    }

    pub(super) fn check_not_empty(&self) -> Result<(), String> {
        match self.omissions.first() {
            _ if self.people + self.texts + self.votes > 0 || !self.is_whole => Ok(()),
            Some(omission) => Err(format!("none of its rows can be used: {omission}")),
            None => Err("it holds no people and no texts".into()),
        }
    }
}

impl std::fmt::Display for Omission {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { reason, column, count, line, example } = self;
        let what = match reason {
            Reason::NoText => "left out for having no text".into(),
            Reason::NoName => "left out for having no name".into(),
            Reason::NoVote => "left out for lacking who voted, on what, or how".into(),
            Reason::Deleted => "left out as deleted or removed".into(),
            Reason::Notice => "left out as a notice of the platform".into(),
            Reason::Rejected => "left out as rejected by a moderator".into(),
            Reason::Total => "left out as a row of totals".into(),
            Reason::Damaged => "left out as damaged".into(),
            Reason::BadCell => format!("kept without an unreadable \"{column}\""),
            Reason::Garbled => "kept with � for bytes that are not of the file's encoding".into(),
        };
        let example = if example.is_empty() { String::new() } else { format!(": {example}") };
        match count {
            1 => write!(formatter, "1 row was {what} (line {line}{example})"),
            _ => write!(formatter, "{count} rows were {what} (first in line {line}{example})"),
        }
    }
}

pub(crate) fn listed(names: &[impl AsRef<str>]) -> String {
    let shown: Vec<_> = names.iter().take(NAMES_LISTED).map(|name| shortened(name.as_ref(), 40)).collect();
    match names.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
