//! Whether a person and a claim lean the same way in politics.
//!
//! A small model knows which side says what far better than it can tell how one trait bears on one claim. A trait's
//! side is also the same for every claim, so a survey asks about it once.

use super::{Agent, TurnError, ask};
use crate::{base::language::Language, llm::tuning::OutlookTuning, record::turn::Step};

/// The first so many of a profile's facts and of its values are placed.
const FACTS_PLACED: usize = 24;
const VALUES_PLACED: usize = 6;
/// No number of traits puts a person further out than this.
const FURTHEST: f64 = 1.25;

impl Agent<'_> {
    /// In log-odds of agreeing.
    pub(super) async fn outlook(
        &mut self,
        claim: &str,
        facts: &[String],
        values: &[String],
        OutlookTuning { weight, centre: [english, chinese], plain }: OutlookTuning,
    ) -> Result<f64, TurnError> {
        let (services, place) = (self.services, self.scene.place());
        let leaning = async |text: &str| {
            ask::label(services, Language::of(text), "outlook", &[("text", text)], Step::Decide, place).await
        };
        let (of_claim, calls) = leaning(claim).await?;
        self.calls.extend(calls);
        let traits: Vec<_> =
            facts.iter().take(FACTS_PLACED).chain(values.iter().take(VALUES_PLACED)).collect();
        let mut position = 0.0;
        let answers = futures::future::try_join_all(traits.iter().map(|text| leaning(text))).await?;
        for (text, (answer, calls)) in traits.iter().zip(answers) {
            // The cube keeps the many traits that hardly lean from outweighing one that does.
            position += ((answer - Language::of(text).either(english, chinese)) / plain).powi(3).tanh() / 2.0;
            self.calls.extend(calls);
        }
        Ok(weight * f64::clamp(position, -FURTHEST, FURTHEST) * (2.0 * of_claim / plain).tanh())
    }
}
