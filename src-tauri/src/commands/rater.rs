//! All that a rater's link allows. The link names the study and the rater, so a request cannot.

use kith_lab::api::{Deck, Mark};

use super::declare::commands;

commands! { Rater rater => {
    /// Gives this rater's deck, with their ratings so far.
    rater_deck() -> Deck = rater.lab.studies.deck(rater.link.study, &rater.link.name);
    /// Saves this rater's ratings, and tells how many were new or newer. They are on disk when it answers.
    rater_rate(marks: Vec<Mark>, scripted: Option<bool>) -> u32 = rater.lab.studies.rate(rater.link.study, &rater.link.name, scripted.unwrap_or_default(), marks);
}}
