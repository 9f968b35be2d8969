//! A person's mood, and how an exchange moves it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::probability::{Probability, rounded};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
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
    /// The message answers one of their own.
    pub addressed: bool,
}

/// The share of its distance from the baseline that a mood keeps from one turn to the next.
const PERSISTENCE: f64 = 0.75;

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

    /// The mood after reading a message: a step back toward `baseline`, then a push from the message.
    pub fn after(self, appraisal: Appraisal, baseline: Mood) -> Mood {
        let lean = appraisal.p_agree.lean();
        let weight = if appraisal.addressed { 1.5 } else { 1.0 };
        let push = Mood {
            pleasure: 0.2 * lean,
            arousal: 0.15 * lean.abs(),
            approval: 0.3 * lean,
            anger: if lean < 0.0 { -0.2 * lean } else { -0.05 * lean },
            surprise: 0.15 * (-lean * self.approval).max(0.0),
            trust: 0.1 * lean,
        };
        let (now, rest, push) = (self.to_array(), baseline.to_array(), push.to_array());
        Self::from_array(std::array::from_fn(|i| {
            let moved = rest[i] + PERSISTENCE * (now[i] - rest[i]) + weight * push[i];
            rounded(moved.clamp(Self::DIMENSIONS[i].1, 1.0))
        }))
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

    fn to_array(self) -> [f64; 6] {
        [self.pleasure, self.arousal, self.approval, self.anger, self.surprise, self.trust]
    }

    fn from_array([pleasure, arousal, approval, anger, surprise, trust]: [f64; 6]) -> Self {
        Self { pleasure, arousal, approval, anger, surprise, trust }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_reading(mood: Mood, p_agree: f64, times: usize) -> Mood {
        let appraisal = Appraisal { p_agree: Probability::new(p_agree), addressed: true };
        (0..times).fold(mood, |mood, _| mood.after(appraisal, Mood::default()))
    }

    #[test]
    fn being_contradicted_angers_and_the_anger_fades() {
        let once = after_reading(Mood::default(), 0.0, 1);
        assert_eq!((once.anger, once.pleasure, once.label()), (0.3, -0.3, MoodLabel::Irritated));
        let often = after_reading(once, 0.0, 20);
        assert_eq!((often.anger, often.approval, often.label()), (1.0, -1.0, MoodLabel::Angry));
        assert_eq!(after_reading(often, 0.5, 8).label(), MoodLabel::Calm);
    }

    #[test]
    fn each_label_names_a_mood_with_that_label() {
        for word in ["calm", "engaged", "cheerful", "surprised", "wary", "gloomy", "irritated", "angry"] {
            assert_eq!(serde_json::to_value(Mood::from_word(word).unwrap().label()).unwrap(), word);
        }
    }
}
