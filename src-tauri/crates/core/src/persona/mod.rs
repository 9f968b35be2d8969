//! A person: their profile, mood, style and memories, and what a real one wrote and voted.

pub mod groups;
pub mod history;
pub mod limits;
pub mod memory;
pub mod mood;
pub mod names;
pub mod profile;
pub mod stance;
pub mod style;
pub mod trust;
pub mod usage_rate;
