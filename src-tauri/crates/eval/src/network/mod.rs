//! How far posts travel in a network, and what that does to opinion.

mod layout;
mod reading;
mod spread;

pub use layout::layout;
pub use reading::Reading;
pub use spread::{CascadeReader, RoundFigures, Society, Spread, Tally};
