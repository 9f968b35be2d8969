//! What the fronts send to a lab and get back. The window's TypeScript types are generated from these.

mod events;
mod models;
mod people;
mod runs;

pub use events::*;
pub use models::*;
pub use people::*;
pub use runs::*;
