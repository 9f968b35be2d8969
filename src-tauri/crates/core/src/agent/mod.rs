//! One person's turn. `cycle` calls the steps, each of which has a file.

mod action;
mod ask;
pub mod check;
mod context;
mod cost;
mod cycle;
mod decide;
mod decider;
pub mod decision;
mod intent;
mod interview;
pub mod knowledge;
pub mod memory;
mod outlook;
mod parts;
mod perceive;
mod persuasion;
mod post_form;
mod reason;
mod recall;
mod referee;
mod register;
mod rehearse;
mod remember;
mod shared_answers;
mod speak;
mod style_cues;
pub mod survey;
mod think;
mod tone;
mod traits;
mod update;
pub mod value_alignment;
mod write;

pub use action::likely_actions;
use context::Agent;
pub use context::{Services, TurnError};
pub use cost::estimate_tokens;
pub use cycle::{TurnRecord, take_turn};
pub use decide::weigh_up;
pub use interview::{Answer, Question, interview};
pub use parts::Parts;
pub use perceive::perceive;
pub use rehearse::{KnownReply, rehearse, stance_in};
pub use remember::impression;
pub use shared_answers::SharedAnswers;
pub use tone::HOSTILE;

#[cfg(test)]
mod tests;
