use std::{collections::BTreeMap, path::PathBuf};

use kith_core::persona::{history::Writing, profile::Profile};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{ReadOptions, Report};

#[derive(Clone, Debug, Default, Deserialize, JsonSchema, TS)]
#[serde(default)]
pub struct ImportRequest {
    /// A file, or a folder of them.
    #[schemars(extend("format" = "path"))]
    pub path: PathBuf,
    pub options: ReadOptions,
    /// Takes the place of `options` for the file with that path.
    #[schemars(extend("propertyNames" = {"format": "path"}))]
    pub file_options: BTreeMap<String, ReadOptions>,
    /// Where texts and votes go. Null takes the collection that they went into before, or a new one.
    pub collection: Option<String>,
    /// Keeps account names, instead of giving their owners pseudonyms.
    pub keep_names: bool,
    /// The people join this panel, which is made if it is not there.
    pub panel: Option<String>,
}

/// What an import would read. A large file is read only in part.
#[derive(Clone, Debug, Default, Serialize, JsonSchema, TS)]
pub struct Preview {
    pub files: Vec<Report>,
    /// About a folder as a whole.
    pub warnings: Vec<String>,
    pub collection: String,
    /// The first few.
    pub people: Vec<Profile>,
    pub texts: Vec<Writing>,
}

#[derive(Clone, Debug, Default, Serialize, JsonSchema, TS)]
pub struct Imported {
    pub files: Vec<Report>,
    pub warnings: Vec<String>,
    /// Null where there were only people.
    pub collection: Option<String>,
    /// Null where none was asked for, or there were no people.
    pub panel: Option<String>,
    pub new: Counts,
    /// What the lab had already, or the files had twice.
    pub known: Counts,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema, TS)]
pub struct Counts {
    pub people: u64,
    pub texts: u64,
    pub votes: u64,
}

/// Imported texts and votes whose ids and authors belong together.
#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Collection {
    pub name: String,
    pub texts: u32,
    pub votes: u32,
    pub authors: u32,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct Author {
    pub name: String,
    pub texts: u32,
    pub votes: u32,
}

#[derive(Clone, Debug, Deserialize, JsonSchema, TS)]
pub struct TextQuery {
    pub collection: String,
    pub author: Option<String>,
    /// Words that a text must all hold.
    pub search: String,
    pub limit: u32,
}

#[derive(Clone, Debug, Serialize, JsonSchema, TS)]
pub struct StoredText {
    /// Its number in the lab, by which a value names its source.
    pub number: i64,
    #[serde(flatten)]
    pub writing: Writing,
}
