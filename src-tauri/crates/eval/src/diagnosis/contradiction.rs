//! Replies that go against their author's profile.

use kith_core::{
    agent::value_alignment::{as_sentence, side_taken, value_alignment},
    base::{
        coverage::Coverage,
        language::{Language, sentences},
    },
    llm::{ModelResult, Nli, nearest},
    persona::profile::Profile,
};

use crate::{metrics::Meter, reply::Reply};

/// For how far the reply itself bears the value out, beside how far the two are on one side of the claim.
const DIRECT_WEIGHT: f64 = 0.5;
/// Below this accord, a value and a reply are opposed. The multilingual inference model is less sure a guide.
const OPPOSED: f64 = -0.5;
const OPPOSED_MULTILINGUAL: f64 = -3.0;
/// A value or a fact that is less near a text than this has nothing to do with it.
const RELATED: f64 = 0.25;
/// So many of the nearest statements are held against the reply itself.
const STATEMENTS_ASKED: usize = 2;
/// How likely the reply must be to contradict a statement, and the statement the reply.
const CONTRADICTS: [f64; 2] = [0.9, 0.5];

/// The value or the fact that the reply contradicts, by the side that it takes or in so many words.
pub async fn of_profile(
    reply: &Reply<'_>,
    meter: &Meter<'_>,
    nli: Option<&dyn Nli>,
) -> ModelResult<Option<String>> {
    let Some(nli) = nli else { return Ok(None) };
    let values: Vec<_> = reply.profile.values.iter().map(|value| value.text().to_owned()).collect();
    if let Some(claim) = reply.claim()
        && let Some(index) = value_alignment(meter.embedder, Some(nli), reply.profile, claim).await?.value
    {
        let value = as_sentence(&values[index]);
        let both = side_taken(nli, claim, &value).await? * side_taken(nli, claim, reply.text).await?;
        let accord =
            both.signum() * both.abs().sqrt() + DIRECT_WEIGHT * side_taken(nli, &value, reply.text).await?;
        let opposed = match Coverage::of([claim, reply.text]) {
            Coverage::English => OPPOSED,
            Coverage::Multilingual => OPPOSED_MULTILINGUAL,
        };
        if accord < opposed {
            return Ok(Some(values[index].clone()));
        }
    }
    let statements = [values, facts(reply.profile, Language::of(reply.text))].concat();
    let near = nearest(meter.embedder, reply.text, &statements, STATEMENTS_ASKED).await?;
    for (index, _) in near.into_iter().filter(|(_, nearness)| *nearness >= RELATED) {
        let statement = &statements[index];
        let (said, held) = (reply.text.to_owned(), as_sentence(statement));
        let both_ways = nli.infer(vec![(said.clone(), held.clone()), (held, said)]).await?;
        if both_ways.iter().zip(CONTRADICTS).all(|(inference, least)| inference.contradicts >= least) {
            return Ok(Some(statement.clone()));
        }
    }
    Ok(None)
}

/// As the person would state them.
fn facts(profile: &Profile, language: Language) -> Vec<String> {
    let identity = &profile.core_identity;
    let fields = [
        identity.age.map(|age| language.either(format!("I am {age} years old"), format!("我今年{age}岁"))),
        identity
            .occupation
            .as_ref()
            .map(|work| language.either(format!("My occupation is {work}"), format!("我是{work}"))),
        identity
            .region
            .as_ref()
            .map(|place| language.either(format!("I live in {place}"), format!("我住在{place}"))),
    ];
    let attributes = profile.attributes().map(|(name, value)| {
        language.either(format!("My {name} is {value}"), format!("我的{name}是{value}"))
    });
    let about = sentences(identity.about.as_deref().unwrap_or_default()).into_iter().map(str::to_owned);
    fields.into_iter().flatten().chain(attributes).chain(about).collect()
}
