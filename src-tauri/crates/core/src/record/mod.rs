//! What the log of a run or a survey stores.

pub mod agreement_scale;
pub mod evidence;
pub mod fork;
pub mod framing;
pub mod knowledge;
pub mod memory;
pub mod network;
pub mod options;
pub mod post;
pub mod run;
pub mod survey;
pub mod templates;
pub mod turn;
