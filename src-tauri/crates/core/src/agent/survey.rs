//! One person's answer to one question of a survey. Nothing in it depends on the order of the options.

use super::{
    Agent, Services, TurnError, decision::Findings, interview, perceive, post_form::is_question, weigh_up,
};
use crate::{
    base::{
        ids::PostId,
        language::{caseless, count_phrases, is_blank, normalised},
    },
    llm::ModelError,
    prompt::Scene,
    record::{
        agreement_scale::AgreementScale,
        evidence::Evidence,
        framing::Sides,
        post::{Post, PostKind},
        survey::{QuestionKind, SurveyAnswer, SurveyQuestion},
    },
};

/// A model is far surer of an option than people are alike.
const OPTION_WEIGHT: f64 = 0.6;
/// In log-odds: people agree with a survey's statement more readily than their views alone would have it.
const ACQUIESCENCE: f64 = 0.2;

#[rustfmt::skip]
const OPINION_WORDS: [&str; 17] = [
    "agree", "support", "favour", "favor", "approve", "think", "believe", "should", "true", "同意", "赞成", "赞同", "支持", "认为",
    "觉得", "应该", "认同",
];
/// A lead-in has no other words than these, and so no opinion of its own.
const LEAD_IN_WORDS: &str = "how far much strongly to what extent degree do would you agree disagree support oppose favor favour or with \
    the this that each following statement statements proposal idea view below please indicate rate say tell us whether of your level";
const LEAD_IN_CHARACTERS: &str =
    "请问您你是否在多大程度上同意不赞成支持认反对还以下列面这个种句话说法观点的吗于";
const BOTH_SIDES: [(&str, &str); 7] = [
    ("agree or disagree", "agree"),
    ("support or oppose", "support"),
    ("favor or oppose", "favor"),
    ("favour or oppose", "favour"),
    ("approve or disapprove", "approve"),
    ("支持还是反对", "是否支持"),
    ("赞成还是反对", "是否赞成"),
];

/// What a person agrees with by answering yes. None unless the options are degrees of agreeing with an opinion.
pub async fn statement_in(
    question: &SurveyQuestion,
    services: &Services<'_>,
) -> Result<Option<String>, TurnError> {
    let Some(text) = AgreementScale::of(&question.options).and(opinion_in(&question.text)) else {
        return Ok(None);
    };
    if !is_question(&text) {
        return Ok(Some(text));
    }
    let post = Post { sides: Some(Sides::Claim), ..Post::new(PostId(1), PostKind::Post, text) };
    Ok(perceive(&post, services, 0).await?.0.claim)
}

/// The scene's post is the question, and its claim is the question's [statement](statement_in), if that has one.
pub async fn answer(
    scene: Scene<'_>,
    question: &SurveyQuestion,
    services: &Services<'_>,
) -> Result<SurveyAnswer, TurnError> {
    let closed = |probabilities| SurveyAnswer { probabilities, ..SurveyAnswer::default() };
    let answer = match AgreementScale::of(&question.options).filter(|_| scene.claim().is_some()) {
        _ if question.kind == QuestionKind::Open => interview(scene, &[], services)
            .await
            .map(|answer| SurveyAnswer { text: answer.text, ..SurveyAnswer::default() }),
        Some(scale) => agreement(scene, services)
            .await
            .map(|found| closed(scale.probabilities(found.log_odds() + ACQUIESCENCE))),
        None => choice(&scene, question, services).await.map(closed),
    };
    match answer {
        Err(TurnError::Model(ModelError::Filtered(cause))) => {
            Ok(SurveyAnswer { refusal: Some(cause), ..SurveyAnswer::default() })
        }
        answer => answer,
    }
}

/// Without a lead-in such as "How far do you agree:", and without a remark such as "(Select one)". None for a question about
/// the person's own life.
fn opinion_in(text: &str) -> Option<String> {
    let is_about_you = |text| count_phrases(text, &["you", "your", "你", "您"]) > 0;
    let asks_opinion = |text| count_phrases(text, &OPINION_WORDS) > 0;
    let is_lead_in = |lead| {
        let is_filler = |word: &str| {
            LEAD_IN_WORDS.split(' ').any(|own| own == word)
                || word.chars().all(|own| LEAD_IN_CHARACTERS.contains(own))
        };
        asks_opinion(lead) && normalised(lead).split_whitespace().all(is_filler)
    };
    let text = text.trim();
    let remarked = text.strip_suffix([')', '）']).and_then(|text| text.rsplit_once(['(', '（']));
    let text = remarked
        .map(|(text, _)| text.trim())
        .filter(|text| text.ends_with(['?', '？', '.', '。']))
        .unwrap_or(text);
    if let Some((_, statement)) = text
        .split_once([':', '：', '?', '？', '.', '。'])
        .filter(|(lead, rest)| is_lead_in(lead) && !is_blank(rest))
    {
        return Some(statement.trim().trim_matches(['"', '“', '”', '\'']).to_owned());
    }
    let text = text.split_inclusive(['?', '？']).next().filter(|first| is_question(first)).unwrap_or(text);
    let is_about_their_life = is_question(text) && is_about_you(text) && !asks_opinion(text);
    (!is_about_their_life)
        .then(|| BOTH_SIDES.iter().fold(text.to_owned(), |text, (both, one)| text.replace(both, one)))
}

/// The decision. Where the model is asked about each trait, its answer as the whole person adds next to nothing, and is
/// all that the people of a panel cannot share.
async fn agreement(scene: Scene<'_>, services: &Services<'_>) -> Result<Evidence, TurnError> {
    let Some((tuning, claim)) = services.tuning.traits.zip(scene.claim()) else {
        return weigh_up(scene, services).await;
    };
    let mut agent = Agent::new(&scene, services);
    let (support, background) =
        (agent.values_on(claim).await?.support, agent.background(claim, Some(tuning)).await?);
    let learnt = services.learnt.get(&(scene.person.id.clone(), scene.post.id)).copied();
    Ok(Evidence::weighed(&scene, Findings { agrees: 0.0, support, background }, services.tuning)
        .with_history(learnt))
}

/// The model reads the options in an order of Kith's own. Its liking for a place in the list is found by asking as nobody,
/// in that order and in reverse.
async fn choice(
    scene: &Scene<'_>,
    question: &SurveyQuestion,
    services: &Services<'_>,
) -> Result<Vec<f64>, TurnError> {
    let mut agent = Agent::new(scene, services);
    let mind = agent.recall().await?;
    let (prompt, order) = (agent.prompt(scene, &mind), fixed_order(question));
    let reversed: Vec<_> = order.iter().rev().copied().collect();
    let mut scores = vec![0.0; order.len()];
    for (order, as_person, weight) in [(&order, true, 1.0), (&order, false, -0.5), (&reversed, false, 0.5)] {
        let options: Vec<_> = order.iter().map(|place| question.options[*place].as_str()).collect();
        let chosen = services.model.choose(prompt.which_option(services.model, &options, as_person)?).await?;
        for (place, chance) in order.iter().zip(chosen.probabilities) {
            scores[*place] += OPTION_WEIGHT * weight * chance.max(1e-6).ln();
        }
    }
    let total: f64 = order.iter().map(|place| scores[*place].exp()).sum();
    Ok(scores.iter().map(|score| score.exp() / total).collect())
}

/// The options' places: a choice's in the order of their words, and a scale's from whichever end sorts first.
fn fixed_order(question: &SurveyQuestion) -> Vec<usize> {
    let (mut order, word) =
        (Vec::from_iter(0..question.options.len()), |place: &usize| caseless(&question.options[*place]));
    match question.kind {
        QuestionKind::Scale if order.first().map(word) > order.last().map(word) => order.reverse(),
        QuestionKind::Scale => {}
        _ => order.sort_by_key(word),
    }
    order
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::{
        llm::tuning::{OutlookTuning, TraitTuning},
        record::framing::Framing,
        testing::{Script, plan},
    };

    fn question(kind: QuestionKind, options: &[&str]) -> SurveyQuestion {
        let options = options.iter().copied().map(str::to_owned).collect();
        SurveyQuestion { id: "q".into(), kind, text: "More trams now.".into(), options }
    }

    /// For two people who like trams and one who hates them.
    fn answers(script: &Script, question: &SurveyQuestion) -> Vec<Vec<f64>> {
        let plan = plan(&[("Ann", "likes trams"), ("Bo", "hates trams"), ("Cy", "likes trams")], 1);
        script.serve(&plan, async |services| {
            let memo = services.memo();
            let (services, mut found) = (services.through(&memo), Vec::new());
            let claim = statement_in(question, &services).await.unwrap();
            let framing =
                Arc::new(claim.map_or(Framing::NO_SIDES, |claim| Framing::new(Sides::Claim, &claim)));
            for person in &plan.people {
                let scene =
                    Scene { framing: framing.clone(), ..Scene::opening(&plan, person, &plan.posts[0]) };
                found.push(answer(scene, question, &services).await.unwrap().probabilities);
            }
            found
        })
    }

    #[test]
    fn the_order_of_the_options_changes_nothing() {
        for kind in [QuestionKind::Choice, QuestionKind::Scale] {
            for options in [["Disagree", "Not sure", "Agree"], ["Tram", "Bus", "Car"]] {
                let [a, b, c] = options;
                let mut reversed = answers(&Script::default(), &question(kind, &[c, b, a]));
                reversed.iter_mut().for_each(|chances| chances.reverse());
                assert_eq!(answers(&Script::default(), &question(kind, &options)), reversed);
            }
        }
    }

    #[test]
    fn people_answer_by_their_values_and_share_the_work_on_a_trait() {
        let mut script = Script::default();
        let outlook = Some(OutlookTuning { weight: 1.0, centre: [2.2; 2], plain: 1.0 });
        script.tuning.traits =
            Some(TraitTuning { weight: 0.3, prior_weight: 0.0, prior_offset: [0.0; 2], outlook });
        let found = answers(&script, &question(QuestionKind::Choice, &["Yes", "No"]));
        assert!(found[0][0] > 0.8 && found[1][0] < 0.2 && found[0] == found[2], "{found:?}");
        // An ordinary adult and two traits, and the outlook of the claim and of those two.
        assert_eq!(*script.choices.lock().unwrap(), 6);
    }

    #[test]
    fn the_opinion_is_taken_out_of_its_lead_in() {
        for (text, expected) in [
            ("Libraries should charge a fee.", Some("Libraries should charge a fee.")),
            ("How far do you agree or disagree: “Zoos are cruel.”", Some("Zoos are cruel.")),
            ("Do you agree with this statement? Zoos are cruel.", Some("Zoos are cruel.")),
            ("您是否同意：动物园很残忍。", Some("动物园很残忍。")),
            ("Do you support or oppose a sugar tax?", Some("Do you support a sugar tax?")),
            ("Do you think zoos are cruel? Answer honestly.", Some("Do you think zoos are cruel?")),
            ("Do you support a sugar tax? (Select one)", Some("Do you support a sugar tax?")),
            ("您是否支持征收糖税？（单选）", Some("您是否支持征收糖税？")),
            (
                "Do you agree that shops should shut at 7:30?",
                Some("Do you agree that shops should shut at 7:30?"),
            ),
            ("Do you own a car?", None),
            ("你有孩子吗？", None),
        ] {
            assert_eq!(opinion_in(text).as_deref(), expected);
        }
    }
}
