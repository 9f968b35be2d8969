//! What the log of a run stores.

pub mod evidence;
pub mod fork;
pub mod framing;
pub mod knowledge;
pub mod memory;
pub mod options;
pub mod post;
pub mod run;
pub mod templates;
pub mod turn;
