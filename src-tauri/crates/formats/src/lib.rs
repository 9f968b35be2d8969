//! Every file that comes into Kith or goes out of it.

pub mod cases;
mod cell;
pub mod document;
mod error;
mod file;
pub mod foreign;
pub mod import;
mod json;
mod limits;
pub mod memories;
pub mod profile;
pub mod rating;
pub mod reactions;
pub mod records;
pub mod scenario;
mod shape;
mod shelter;
mod stream;
mod table;

pub use error::{FormatError, Place};
pub use file::{decode, read_bytes, read_text, write_atomically};

/// What a file held, and what had to be repaired to read it.
#[derive(Debug)]
pub struct Read<T> {
    pub value: T,
    pub warnings: Vec<String>,
}

impl<T> Read<T> {
    /// Names the file in each warning.
    fn about(mut self, file: Option<&std::path::Path>) -> Self {
        for (warning, file) in self.warnings.iter_mut().zip(file.into_iter().cycle()) {
            *warning = format!("{}: {warning}", file.display());
        }
        self
    }
}
