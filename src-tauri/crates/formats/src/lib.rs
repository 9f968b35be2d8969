//! Every file that comes into Kith or goes out of it.

mod cell;
pub mod document;
mod error;
mod file;
pub mod foreign;
pub mod import;
mod json;
mod limits;
pub mod memories;
pub mod network;
mod panic_guard;
pub mod profile;
pub mod rating;
pub mod reactions;
mod read;
pub mod records;
pub mod samples;
pub mod scenario;
mod schema;
mod stream;
pub mod survey;
mod table;
pub mod transcript;

pub use error::{FormatError, Place};
pub use file::{decode, read_bytes, read_text, write_atomically};
pub use read::Read;
