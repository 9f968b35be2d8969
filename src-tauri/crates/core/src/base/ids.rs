//! Names for what a lab holds.

use std::{fmt, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{language::composed, limits::POSTS};

#[derive(Debug, thiserror::Error)]
#[error("\"{text}\" is not a {what} id; they look like {prefix}12")]
pub struct BadId {
    text: String,
    what: &'static str,
    prefix: char,
}

macro_rules! numbered_id {
    ($(#[$doc:meta])* $name:ident, $what:literal, $prefix:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, TS)]
        #[serde(into = "String", try_from = "String")]
        #[ts(type = "string")]
        pub struct $name(pub u32);

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(formatter, "{}{}", $prefix, self.0)
            }
        }

        impl FromStr for $name {
            type Err = BadId;

            fn from_str(text: &str) -> Result<Self, BadId> {
                let digits = text.strip_prefix($prefix).unwrap_or(text);
                digits.parse().map(Self).map_err(|_| BadId { text: text.into(), what: $what, prefix: $prefix })
            }
        }

        impl From<$name> for String {
            fn from(id: $name) -> Self {
                id.to_string()
            }
        }

        impl TryFrom<String> for $name {
            type Error = BadId;

            fn try_from(text: String) -> Result<Self, BadId> {
                text.parse()
            }
        }
    };
}

numbered_id!(
    /// A run in one lab, written `r1`.
    RunId, "run", 'r'
);
numbered_id!(
    /// A turn's place in its run, written `t1`.
    TurnId, "turn", 't'
);
numbered_id!(
    /// A post's place in its run, written `p1`.
    PostId, "post", 'p'
);
numbered_id!(
    /// A memory in one lab, written `m1`.
    MemoryId, "memory", 'm'
);
numbered_id!(
    /// A reference text in one lab, written `x1`.
    ReferenceId, "reference", 'x'
);
numbered_id!(
    /// An evaluation in one lab, written `e1`.
    EvaluationId, "evaluation", 'e'
);
numbered_id!(
    /// A rating study in one lab, written `s1`.
    StudyId, "study", 's'
);
numbered_id!(
    /// A backtest in one lab, written `b1`.
    BacktestId, "backtest", 'b'
);
numbered_id!(
    /// An item of a data set in one lab, written `i1`.
    ExampleId, "data set item", 'i'
);

numbered_id!(
    /// A survey in one lab, written `q1`.
    SurveyId, "survey", 'q'
);
numbered_id!(
    /// A message test in one lab, written `w1`.
    MessageTestId, "message test", 'w'
);

/// A post that one of a run's people starts is numbered after its turn, above all of the user's posts. So it has the same
/// id in every fork.
impl PostId {
    pub fn started_in(turn: TurnId) -> Self {
        Self(turn.0.saturating_add(POSTS as u32))
    }

    /// The turn in which one of the run's people started it.
    pub fn turn(self) -> Option<TurnId> {
        self.0.checked_sub(POSTS as u32).filter(|turn| *turn > 0).map(TurnId)
    }
}

/// Whatever has a report. A bare number is a run's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema, TS)]
#[serde(into = "String", try_from = "String")]
#[ts(type = "string")]
pub enum RecordId {
    Run(RunId),
    Survey(SurveyId),
    MessageTest(MessageTestId),
    Backtest(BacktestId),
    Study(StudyId),
}

impl fmt::Display for RecordId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Run(id) => id.fmt(formatter),
            Self::Survey(id) => id.fmt(formatter),
            Self::MessageTest(id) => id.fmt(formatter),
            Self::Backtest(id) => id.fmt(formatter),
            Self::Study(id) => id.fmt(formatter),
        }
    }
}

impl FromStr for RecordId {
    type Err = BadId;

    fn from_str(text: &str) -> Result<Self, BadId> {
        text.parse().map(Self::Run).or_else(|not_a_run| {
            (text.parse().map(Self::Survey))
                .or_else(|_| text.parse().map(Self::MessageTest))
                .or_else(|_| text.parse().map(Self::Backtest))
                .or_else(|_| text.parse().map(Self::Study))
                .map_err(|_| not_a_run)
        })
    }
}

impl From<RecordId> for String {
    fn from(id: RecordId) -> Self {
        id.to_string()
    }
}

impl TryFrom<String> for RecordId {
    type Error = BadId;

    fn try_from(text: String) -> Result<Self, BadId> {
        text.parse()
    }
}

/// Whose memories are whose: a profile's `id`, or its name where it has none. [`PersonId::new`] makes one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, TS)]
#[serde(from = "String")]
pub struct PersonId(pub String);

impl PersonId {
    /// "é" is one character on most systems and two in a Mac's file names, and both give the same id.
    pub fn new(id: impl AsRef<str>) -> Self {
        Self(composed(id.as_ref()))
    }
}

impl From<String> for PersonId {
    fn from(id: String) -> Self {
        Self::new(id)
    }
}

impl fmt::Display for PersonId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0)
    }
}
