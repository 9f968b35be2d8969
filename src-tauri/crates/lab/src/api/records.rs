use kith_core::base::language::Language;
use schemars::JsonSchema;
use serde::Deserialize;
use ts_rs::TS;

/// A change to how a run, a survey or a message test is listed.
#[derive(Clone, Debug, Deserialize, JsonSchema, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum LabelChange {
    /// A blank one brings back the name that it began with.
    Name {
        name: String,
    },
    Note {
        note: String,
    },
    /// It is hidden, and nothing of it is deleted.
    Remove,
    Restore,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum ReportFormat {
    Html,
    Csv,
    /// The records of the CSV, or a run's whole turns.
    Jsonl,
    /// A run's transcript.
    Md,
    /// A network's people and follows.
    Graphml,
}

/// How results are shown.
#[derive(Clone, Debug, Deserialize, JsonSchema, TS)]
pub struct ViewOptions {
    /// The attribute by which a survey or a message test is split.
    pub by: Option<String>,
    #[serde(default = "english")]
    pub language: Language,
}

fn english() -> Language {
    Language::En
}
