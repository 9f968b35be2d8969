//! How one text bears on another, and a person's values on a text, by inference and nearness in meaning.

use super::check::without_verdict;
use crate::{
    llm::{Embedder, ModelResult, Nli, nearest},
    persona::profile::Profile,
};

/// The accord with a post at which a text is as likely to be for it as against it.
const EVEN_ACCORD: f64 = -4.5;
/// Beliefs that bear on next to nothing. How they seem to bear on a text is the inference model's own leaning.
const IDLE_BELIEFS: [&str; 3] =
    ["Good manners cost nothing.", "Likes long walks.", "Music makes life better."];
/// The share of that leaning that is taken out, and what is added for the model's readiness to see contradiction.
const IDLE_SHARE: f64 = 0.5;
const CONTRADICTION_BIAS: f64 = 2.0;
/// Inference is slow, so only the values that are nearest in meaning are asked about.
const VALUES_ASKED: usize = 5;
/// How much a value's say grows with its nearness in meaning, and with its strength.
const NEARNESS_WEIGHT: f64 = 7.0;
const STRENGTH_WEIGHT: f64 = 2.0;
/// A value that is neither this near a text nor this clear about it has nothing to do with it.
const MIN_NEARNESS: f64 = 0.25;
const MIN_CLEARNESS: f64 = 6.0;
/// The share of their support that counts where no value is near the text at all.
const LEAST_SHARE: f64 = 0.3;

/// How a person's values bear on a text.
#[derive(Default)]
pub struct ValueAlignment {
    /// Above zero where they support it. None without an inference model or without values.
    pub support: Option<f64>,
    /// The index of the value that has most to say.
    pub value: Option<usize>,
}

/// `nli` is the inference model, where it is to be asked.
pub async fn value_alignment(
    embedder: &dyn Embedder,
    nli: Option<&dyn Nli>,
    profile: &Profile,
    text: &str,
) -> ModelResult<ValueAlignment> {
    let values = &profile.values;
    let texts: Vec<_> = values.iter().map(|value| value.text()).collect();
    let near = nearest(embedder, text, &texts, VALUES_ASKED).await?;
    let nli = nli.filter(|_| !near.is_empty());
    let supports = match nli {
        Some(nli) => {
            let asked = near.iter().map(|(index, _)| as_sentence(values[*index].text()));
            let found = accord(
                nli,
                text,
                &IDLE_BELIEFS.map(str::to_owned).into_iter().chain(asked).collect::<Vec<_>>(),
            )
            .await?;
            let idle = found.iter().take(IDLE_BELIEFS.len()).sum::<f64>() / IDLE_BELIEFS.len() as f64;
            found
                .iter()
                .skip(IDLE_BELIEFS.len())
                .map(|accord| accord - IDLE_SHARE * idle + CONTRADICTION_BIAS)
                .collect()
        }
        None => vec![0.0; near.len()],
    };
    let voices = near.iter().zip(supports).map(|(&(index, nearness), support): (_, f64)| {
        let say = NEARNESS_WEIGHT * nearness + STRENGTH_WEIGHT * values[index].strength();
        (say.exp(), support, (nearness >= MIN_NEARNESS || support.abs() >= MIN_CLEARNESS).then_some(index))
    });
    let voices: Vec<_> = voices.collect();
    let total: f64 = voices.iter().map(|(say, ..)| say).sum();
    let share = near.first().map_or(0.0, |(_, nearness)| nearness / MIN_NEARNESS).clamp(0.0, 1.0);
    let share = LEAST_SHARE + (1.0 - LEAST_SHARE) * share;
    Ok(ValueAlignment {
        support: nli.map(|_| voices.iter().map(|(say, support, _)| share * say / total * support).sum()),
        value: voices.iter().max_by(|a, b| a.0.total_cmp(&b.0)).and_then(|(.., index)| *index),
    })
}

/// Above zero where the text is for the post, and below where it is against.
pub async fn side_taken(nli: &dyn Nli, post: &str, text: &str) -> ModelResult<f64> {
    let found = accord(nli, post, &[without_verdict(text).to_owned()]).await?;
    Ok(found.first().map_or(0.0, |accord| accord - EVEN_ACCORD))
}

/// For each of the `others`, the log-odds that it entails the text rather than contradicts it, plus the same
/// the other way round.
async fn accord(nli: &dyn Nli, text: &str, others: &[String]) -> ModelResult<Vec<f64>> {
    let pairs =
        others.iter().flat_map(|other| [(other.clone(), text.to_owned()), (text.to_owned(), other.clone())]);
    let inferences = nli.infer(pairs.collect()).await?;
    let both = inferences.chunks(2);
    Ok(both.map(|both| both.iter().map(crate::llm::Inference::accord).sum()).collect())
}

pub fn as_sentence(text: &str) -> String {
    if text.ends_with(|last: char| last.is_ascii_alphanumeric()) {
        format!("{text}.")
    } else {
        text.to_owned()
    }
}
