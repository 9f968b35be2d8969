//! What each fact and value of a profile suggests of a person's side. A small model that reads a whole profile misses
//! most of what it says, so it is asked about one trait at a time.

use super::{Agent, TurnError, ask, decision::Background, value_alignment::as_sentence};
use crate::{
    base::language::{Language, sentences},
    llm::{nearest, tuning::TraitTuning},
    persona::profile::Profile,
    record::turn::Step,
};

/// Of the facts, and of the values, so many are asked about: those nearest the claim in meaning.
const FACTS_ASKED: usize = 6;
const VALUES_ASKED: usize = 5;
/// How much a trait's say grows with its nearness.
const NEARNESS_WEIGHT: f64 = 4.0;

impl Agent<'_> {
    pub(super) async fn background(
        &mut self,
        claim: &str,
        tuning: Option<TraitTuning>,
    ) -> Result<Background, TurnError> {
        let (services, profile, language) = (self.services, &self.scene.person.profile, Language::of(claim));
        let values: Vec<_> = profile.values.iter().map(|value| as_sentence(value.text())).collect();
        let (facts, mut traits) = (facts(profile, language, self.scene.is_quick()), Vec::new());
        for (texts, count) in [(&facts, FACTS_ASKED), (&values, VALUES_ASKED)] {
            let near = nearest(services.embedder, claim, texts, count).await?;
            traits.extend(near.into_iter().map(|(index, nearness)| (texts[index].clone(), nearness)));
        }

        let place = self.scene.place();
        let poll = async |text: &str| {
            ask::label(services, language, "trait", &[("post", claim), ("trait", text)], Step::Decide, place)
                .await
        };
        // The others begin as this one does, and so find most of their prompt in the cache.
        let (ordinary, calls) = poll("").await?;
        self.calls.extend(calls);
        let answers = futures::future::try_join_all(traits.iter().map(|(text, _)| poll(text))).await?;
        let (mut sum, mut total) = (0.0, f64::MIN_POSITIVE);
        for ((_, nearness), (answer, calls)) in traits.iter().zip(answers) {
            let say = (NEARNESS_WEIGHT * nearness).exp();
            (sum, total) = (sum + say * (answer - ordinary), total + say);
            self.calls.extend(calls);
        }
        let lift = sum / total;
        let Some(tuning) = tuning else { return Ok(Background { lift, ..Background::default() }) };
        let [english, chinese] = tuning.prior_offset;
        Ok(Background {
            lift,
            prior: tuning.prior_weight * ordinary + language.either(english, chinese),
            traits: tuning.weight * sum / total,
            outlook: match tuning.outlook {
                Some(tuning) => self.outlook(claim, &facts, &values, tuning).await?,
                None => 0.0,
            },
        })
    }
}

/// A quick decision leaves the age out, so that all people with one occupation share its answers.
fn facts(profile: &Profile, language: Language, is_quick: bool) -> Vec<String> {
    let identity = &profile.core_identity;
    let age = identity.age.filter(|_| !is_quick).map(|age| format!("{age}{}", language.either("", "岁")));
    let work = identity.occupation.iter().map(|work| {
        age.iter().chain([work]).map(String::as_str).collect::<Vec<_>>().join(language.either(", ", "，"))
    });
    let attributes = profile.attributes().map(|(name, value)| format!("{name}: {value}"));
    let about = sentences(identity.about.as_deref().unwrap_or_default()).into_iter().map(str::to_owned);
    attributes.chain(about).chain(work).map(|fact| as_sentence(&fact)).collect()
}
