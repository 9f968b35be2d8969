//! Who follows whom: edge lists and imported profiles in, and GraphML out.

mod edges;
pub mod graphml;
mod imported;

pub use edges::read_edges;
pub use imported::imported_follows;
