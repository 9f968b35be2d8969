//! How far posts travel in a network, and what that does to opinion.

mod layout;
mod reading;
mod spread;

pub use layout::layout;
pub use reading::Reading;
pub use spread::{Reader, RoundFigures, Society, Spread, Tally};
