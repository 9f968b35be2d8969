//! What the fronts send to a lab and get back. The window's TypeScript types are generated from these.

mod collections;
mod evaluations;
mod events;
mod forks;
mod models;
mod network;
mod panels;
mod people;
mod predictions;
mod records;
mod runs;
mod search;
mod sources;
mod studies;
mod studio;
mod surveys;
mod training;
mod upkeep;

pub use collections::*;
pub use evaluations::*;
pub use events::*;
pub use forks::*;
pub use kith_core::record::options::RunOptions;
pub use kith_eval::{
    Measure,
    chart::{ChartOptions, bars::BarChart, map::MapOptions},
    contrast::Contrast,
    variety::Variety,
};
pub use kith_formats::import::{Contents, DateOrder, Options as ReadOptions, Report, Role, VoteWord};
pub use models::*;
pub use network::*;
pub use panels::*;
pub use people::*;
pub use predictions::*;
pub use records::*;
pub use runs::*;
pub use search::*;
pub use sources::*;
pub use studies::*;
pub use studio::*;
pub use surveys::*;
pub use training::*;
pub use upkeep::*;
