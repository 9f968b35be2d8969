//! What there is to be for or against in a post.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Sides {
    /// There is nothing to be for or against, so people simply react.
    None,
    /// One claim, which may stand behind a question or sarcasm.
    #[default]
    Claim,
    /// A choice of two. The claim is that the first is right.
    Options,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Framing {
    pub sides: Sides,
    /// None where there are no sides.
    pub claim: Option<String>,
}

impl Framing {
    pub const NO_SIDES: Self = Self { sides: Sides::None, claim: None };

    pub fn new(sides: Sides, claim: &str) -> Self {
        Self { sides, claim: (sides != Sides::None).then(|| claim.trim().to_owned()) }
    }
}
