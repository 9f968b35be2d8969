//! What the fronts send to a lab and get back. The window's TypeScript types are generated from these.

mod events;
mod forks;
mod models;
mod people;
mod runs;
mod sources;

pub use events::*;
pub use forks::*;
pub use kith_core::options::RunOptions;
pub use kith_eval::{Measure, chart::ChartOptions, contrast::Contrast};
pub use models::*;
pub use people::*;
pub use runs::*;
pub use sources::*;
