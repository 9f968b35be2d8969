//! How strictly an agent holds what the model writes to the checks.

use super::{abuse::without_foreign_abuse, tidy::without_foreign_emoji};
use crate::persona::profile::Profile;

pub trait Checker: Sync {
    /// How many of the `allowed` thoughts or replies are written before the best is kept.
    fn attempts(&self, allowed: u64) -> u64;

    /// Those of the unwanted phrases that the model is kept from writing.
    fn banned(&self, unwanted: Vec<String>) -> Vec<String>;

    fn edited(&self, reply: String, profile: &Profile) -> String;

    /// Whether a reply is given the capitals and punctuation of the person's examples.
    fn follows_typing(&self) -> bool;

    /// Whether a model that writes nothing at all may go on.
    fn accepts_silence(&self) -> bool;
}

pub struct Checked;

impl Checker for Checked {
    fn attempts(&self, allowed: u64) -> u64 {
        allowed
    }

    fn banned(&self, unwanted: Vec<String>) -> Vec<String> {
        unwanted
    }

    fn edited(&self, reply: String, profile: &Profile) -> String {
        without_foreign_abuse(&without_foreign_emoji(&reply, profile), profile)
    }

    fn follows_typing(&self) -> bool {
        true
    }

    fn accepts_silence(&self) -> bool {
        false
    }
}

/// Keeps the first text as it is. Its faults are still flagged.
pub struct Unchecked;

impl Checker for Unchecked {
    fn attempts(&self, _: u64) -> u64 {
        1
    }

    fn banned(&self, _: Vec<String>) -> Vec<String> {
        Vec::new()
    }

    fn edited(&self, reply: String, _: &Profile) -> String {
        reply
    }

    fn follows_typing(&self) -> bool {
        false
    }

    fn accepts_silence(&self) -> bool {
        true
    }
}
