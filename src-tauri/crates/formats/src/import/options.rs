//! What the user tells an import.

use std::collections::BTreeMap;

use kith_core::persona::stance::Stance;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Role, role::Contents};
use crate::cell::date::DateOrder;

/// Each part that is absent is worked out from the file.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, TS)]
#[serde(default)]
#[schemars(rename = "ReadOptions")]
#[ts(rename = "ReadOptions")]
pub struct Options {
    pub contents: Option<Contents>,
    /// By the column's name, in any letter case.
    pub columns: BTreeMap<String, Role>,
    /// What each word in a column of votes means, in any letter case.
    pub votes: BTreeMap<String, Stance>,
    pub dates: Option<DateOrder>,
    pub sheet: Option<String>,
    /// Whether the posts in a plain text are parted by empty lines, rather than one to a line.
    pub paragraphs: Option<bool>,
}
