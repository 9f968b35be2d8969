//! Every file that comes into Kith or goes out of it.

mod error;
mod file;
mod json;
pub mod profile;
mod shape;
pub mod turns;

pub use error::{FormatError, Place};
pub use file::{decode, read_bytes, read_text, write_atomically};

/// What a file held, and what had to be repaired to read it.
#[derive(Debug)]
pub struct Read<T> {
    pub value: T,
    pub warnings: Vec<String>,
}
