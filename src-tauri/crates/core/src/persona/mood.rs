//! A person's mood and their trust in others, and how an exchange moves them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::base::probability::{Probability, rounded};

/// Zero in every dimension is calm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(default)]
pub struct Mood {
    /// From -1 to 1.
    #[schemars(range(min = -1, max = 1))]
    pub pleasure: f64,
    /// From 0 to 1.
    #[schemars(range(min = 0, max = 1))]
    pub arousal: f64,
    /// From -1 to 1.
    #[schemars(range(min = -1, max = 1))]
    pub approval: f64,
    /// From 0 to 1.
    #[schemars(range(min = 0, max = 1))]
    pub anger: f64,
    /// From 0 to 1.
    #[schemars(range(min = 0, max = 1))]
    pub surprise: f64,
    /// From -1 to 1.
    #[schemars(range(min = -1, max = 1))]
    pub trust: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum MoodLabel {
    Calm,
    Engaged,
    Cheerful,
    Surprised,
    Wary,
    Gloomy,
    Irritated,
    Angry,
}

/// What a person has just read.
#[derive(Clone, Copy, Debug)]
pub struct Appraisal {
    pub p_agree: Probability,
    /// The message's, from -1 to 1.
    pub sentiment: f64,
    /// The message is meant for them.
    pub addressed: bool,
    /// Likes less dislikes that their replies have had since their last turn.
    pub applause: i32,
}

/// The share of its distance from the baseline that a mood keeps from one turn to the next.
const PERSISTENCE: f64 = 0.7;

impl Appraisal {
    pub(super) fn weight(self) -> f64 {
        if self.addressed { 1.5 } else { 1.0 }
    }

    /// Ill feeling from the other side, from 0 to 1. An ally's anger at something else is no offence.
    pub(super) fn hostility(self) -> f64 {
        (-self.sentiment).max(0.0) * (1.0 - self.p_agree.get())
    }
}

impl Mood {
    /// Each dimension's name and lowest value. The highest is 1.
    pub const DIMENSIONS: [(&str, f64); 6] = [
        ("pleasure", -1.0),
        ("arousal", 0.0),
        ("approval", -1.0),
        ("anger", 0.0),
        ("surprise", 0.0),
        ("trust", -1.0),
    ];

    /// A step back toward `baseline`, which every turn begins with.
    pub fn faded(self, baseline: Mood) -> Mood {
        baseline.pushed(self.pushed_freely(baseline, -1.0), PERSISTENCE)
    }

    pub fn after_reading(self, appraisal: Appraisal) -> Mood {
        let (lean, sentiment) = (appraisal.p_agree.lean(), appraisal.sentiment);
        let push = Mood {
            pleasure: 0.08 * lean + 0.12 * sentiment,
            arousal: 0.08 * lean.abs() + 0.05 * sentiment.abs(),
            approval: 0.2 * lean,
            anger: 0.2 * appraisal.hostility() - if lean < 0.0 { 0.08 * lean } else { 0.05 * lean },
            surprise: 0.4 * (-lean * self.approval).max(0.0),
            trust: 0.06 * lean - 0.08 * appraisal.hostility(),
        };
        let applause =
            Mood { pleasure: 0.06 * f64::from(appraisal.applause.clamp(-3, 3)), ..Mood::default() };
        self.pushed(push, appraisal.weight()).pushed(applause, 1.0)
    }

    /// Harsh words keep anger up and warm ones cool it. Having had one's say lowers arousal.
    pub fn after_saying(self, sentiment: f64) -> Mood {
        self.pushed(
            Mood { pleasure: 0.08 * sentiment, arousal: -0.03, anger: -0.05 * sentiment, ..Mood::default() },
            1.0,
        )
    }

    /// The first dimension that is outside its range, with its lowest value.
    pub fn out_of_range(self) -> Option<(&'static str, f64)> {
        let mut dimensions = Self::DIMENSIONS.into_iter().zip(self.to_array());
        dimensions
            .find(|((_, lowest), amount)| !(*lowest..=1.0).contains(amount))
            .map(|(dimension, _)| dimension)
    }

    pub fn label(self) -> MoodLabel {
        match self {
            Self { anger: 0.6.., .. } => MoodLabel::Angry,
            Self { anger: 0.3.., .. } => MoodLabel::Irritated,
            Self { surprise: 0.5.., .. } => MoodLabel::Surprised,
            Self { pleasure: ..=-0.4, .. } => MoodLabel::Gloomy,
            Self { pleasure: 0.4.., .. } => MoodLabel::Cheerful,
            Self { trust: ..=-0.4, .. } => MoodLabel::Wary,
            Self { arousal: 0.3.., .. } => MoodLabel::Engaged,
            _ => MoodLabel::Calm,
        }
    }

    /// The mood that a common English or Chinese word names.
    pub fn from_word(word: &str) -> Option<Mood> {
        Some(Self::from_array(match word.trim().to_lowercase().as_str() {
            "calm" | "neutral" | "relaxed" | "平静" | "冷静" => [0.0; 6],
            "engaged" | "curious" | "interested" | "投入" | "好奇" => [0.2, 0.5, 0.1, 0.0, 0.1, 0.1],
            "cheerful" | "happy" | "excited" | "开心" | "愉快" | "兴奋" => {
                [0.6, 0.5, 0.3, 0.0, 0.0, 0.2]
            }
            "surprised" | "shocked" | "惊讶" => [0.0, 0.6, 0.0, 0.0, 0.7, 0.0],
            "wary" | "skeptical" | "sceptical" | "anxious" | "警惕" | "怀疑" | "焦虑" => {
                [-0.2, 0.3, -0.2, 0.0, 0.0, -0.5]
            }
            "gloomy" | "sad" | "tired" | "低落" | "难过" | "疲惫" => [-0.5, 0.0, -0.1, 0.0, 0.0, 0.0],
            "irritated" | "annoyed" | "frustrated" | "烦躁" => [-0.3, 0.4, -0.3, 0.4, 0.0, -0.1],
            "angry" | "furious" | "生气" | "愤怒" => [-0.6, 0.8, -0.5, 0.8, 0.0, -0.3],
            _ => return None,
        }))
    }

    fn pushed(self, push: Mood, weight: f64) -> Mood {
        let moved = self.pushed_freely(push, weight).to_array();
        Self::from_array(std::array::from_fn(|i| rounded(moved[i].clamp(Self::DIMENSIONS[i].1, 1.0))))
    }

    fn pushed_freely(self, push: Mood, weight: f64) -> Mood {
        let (now, push) = (self.to_array(), push.to_array());
        Self::from_array(std::array::from_fn(|i| now[i] + weight * push[i]))
    }

    /// In the order of [`Self::DIMENSIONS`].
    pub fn to_array(self) -> [f64; 6] {
        [self.pleasure, self.arousal, self.approval, self.anger, self.surprise, self.trust]
    }

    fn from_array([pleasure, arousal, approval, anger, surprise, trust]: [f64; 6]) -> Self {
        Self { pleasure, arousal, approval, anger, surprise, trust }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::ids::PersonId;
    use crate::persona::profile::Profile;
    use crate::persona::trust::Trust;

    fn message(p_agree: f64, sentiment: f64) -> Appraisal {
        Appraisal { p_agree: Probability::new(p_agree), sentiment, addressed: true, applause: 0 }
    }

    #[test]
    fn an_insult_angers_more_than_polite_dissent_or_an_allys_rage() {
        let anger = |p_agree, sentiment| Mood::default().after_reading(message(p_agree, sentiment)).anger;
        assert_eq!([anger(0.0, -1.0), anger(0.0, 0.5), anger(1.0, -1.0)], [0.42, 0.12, 0.0]);
    }

    #[test]
    fn what_is_said_and_applause_move_the_mood() {
        let said = Mood { arousal: 0.5, ..Mood::default() }.after_saying(-1.0);
        assert_eq!((said.pleasure, said.arousal, said.anger), (-0.08, 0.47, 0.05));
        let liked = Mood::default().after_reading(Appraisal { applause: 9, ..message(0.5, 0.0) });
        assert_eq!(liked, Mood { pleasure: 0.18, ..Mood::default() });
    }

    #[test]
    fn a_mood_stays_in_range_and_fades_to_the_baseline() {
        let baseline = Mood { pleasure: 0.5, anger: 0.1, ..Mood::default() };
        let angry = (0..20).fold(baseline, |mood, _| mood.faded(baseline).after_reading(message(0.0, -1.0)));
        assert_eq!((angry.anger, angry.label(), angry.out_of_range()), (1.0, MoodLabel::Angry, None));
        assert_eq!(angry.faded(baseline).anger, 0.73);
        let rested = (0..40).fold(angry, |mood, _| mood.faded(baseline));
        assert!(rested.to_array().iter().zip(baseline.to_array()).all(|(a, b)| (a - b).abs() < 1e-3));
    }

    #[test]
    fn trust_is_kept_for_each_person() {
        let (own, [ally, foe, stranger]) = (Profile::default(), ["a", "f", "s"].map(PersonId::new));
        let trust = Trust::default().after_reading(&ally, message(1.0, 0.0), &own);
        let trust = trust.after_reading(&foe, message(0.0, -1.0), &own);
        assert_eq!([ally, foe, stranger].map(|other| trust.of(&other, &own)), [0.18, -0.48, 0.0]);
    }

    #[test]
    fn each_label_names_a_mood_with_that_label() {
        for word in ["calm", "engaged", "cheerful", "surprised", "wary", "gloomy", "irritated", "angry"] {
            assert_eq!(serde_json::to_value(Mood::from_word(word).unwrap().label()).unwrap(), word);
        }
    }
}
