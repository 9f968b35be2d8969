//! A question of yes or no to the language model, and what its answer is worth.

use futures::TryFutureExt;

use super::{Services, TurnError};
use crate::{
    base::language::Language,
    llm::{ChoiceRequest, LanguageModel},
    prompt::YesNoQuestion,
    record::turn::{Call, Step},
};

/// The log-odds of yes, less those of the control.
pub async fn poll(
    model: &dyn LanguageModel,
    poll: YesNoQuestion,
    step: Step,
    seed: u32,
    place: u32,
) -> Result<(f64, Vec<Call>), TurnError> {
    let YesNoQuestion { asked, fixed_messages, control, choices } = poll;
    // The control is the same for everybody, and so is asked once.
    let control = control.map(|messages| (messages, 0));
    let answers = [(asked, seed)].into_iter().chain(control).map(async |(messages, seed)| {
        let request = ChoiceRequest {
            messages: messages.clone(),
            fixed_messages,
            choices: choices.to_vec(),
            seed,
            place,
        };
        let answer = model.choose(request).await?;
        let [yes, no] =
            [0, 1].map(|index| answer.probabilities.get(index).map_or(0.5, |chance| chance.max(1e-6)));
        let output = format!("{} {yes:.3}, {} {no:.3}", choices[0], choices[1]);
        Ok::<_, TurnError>((
            (yes / no).ln(),
            Call { step, messages, rendered: answer.rendered_prompt, output },
        ))
    });
    let (log_odds, calls): (Vec<_>, _) = futures::future::try_join_all(answers).await?.into_iter().unzip();
    Ok((log_odds[0] - log_odds.get(1).unwrap_or(&0.0), calls))
}

/// The same for a template with solved examples, whose variables are `texts`. It is nobody's own, so it has no seed.
pub async fn label(
    services: &Services<'_>,
    language: Language,
    part: &str,
    texts: &[(&str, &str)],
    step: Step,
    place: u32,
) -> Result<(f64, Vec<Call>), TurnError> {
    let ask = async {
        poll(services.model, services.few_shot(language).choice(part, texts)?, step, 0, place).await
    };
    match services.shared {
        // No turn records it, since which of them asks first is a matter of timing.
        Some(shared) => {
            Ok((shared.answer((language, part, texts), ask.map_ok(|(answer, _)| answer)).await?, Vec::new()))
        }
        None => ask.await,
    }
}
