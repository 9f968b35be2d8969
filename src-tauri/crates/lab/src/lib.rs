//! Kith's use cases. The window and the command line call this, and know nothing below it but `kith_core`'s types.
//!
//! Each group of use cases is a service that holds only the services below it that it needs. [`Lab`] builds them.

mod adapters;
pub mod api;
mod doctor;
mod error;
mod evaluate;
mod examples;
mod history;
mod import;
mod lab;
mod models;
mod options;
mod people;
mod predict;
mod rater_links;
mod rating;
mod reports;
mod runs;
mod runtime;
mod search;
mod studio;
mod support;
mod surveys;
mod training;
mod upkeep;

pub use adapters::NO_ADAPTER;
pub use doctor::check_up;
pub use error::{LabError, Result};
pub use evaluate::judge::read_samples;
pub use examples::{example_people, example_posts};
pub use lab::Lab;
pub use models::Perplexity;
pub use options::LabOptions;
pub use people::{parse_profile, read_profiles};
pub use predict::letter;
pub use reports::bar_chart;
pub use runs::{lines::TurnLines, plan::check_templates};
pub use runtime::{files::read_text, finding::gigabytes};
pub use studio::{answer_questionnaire, questionnaire, standard_crowd};
pub use support::new_token;
pub use surveys::read_questions;
pub use upkeep::backup::restore;
