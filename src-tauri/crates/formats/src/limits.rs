//! The most that Kith reads. `docs/limits.md` lists these.

/// Of a file that is read at once: one JSON document, a workbook, an image.
pub const WHOLE_FILE_BYTES: u64 = 64 << 20;
/// Of one line or row in a file that is read as a stream.
pub const ROW_BYTES: usize = 8 << 20;
pub const NESTING: usize = 64;
pub const COLUMNS: usize = 16_384;
/// What a workbook may unpack to.
pub const WORKBOOK_BYTES: u64 = 256 << 20;
/// What the character in a PNG may unpack to.
pub const CARD_BYTES: u64 = 16 << 20;
/// How many times its size a compressed file may grow, once it has given `UNSUSPECTED_BYTES`.
pub const EXPANSION: u64 = 1000;
pub const UNSUSPECTED_BYTES: u64 = 32 << 20;
/// Each person is a file, and the gallery holds them all.
pub const PEOPLE: u64 = kith_core::base::limits::PEOPLE as u64;
/// Of a file of profiles, memories, scenarios, replies or answers.
pub const RECORDS: usize = 100_000;
/// Of a folder that is imported.
pub const FILES: usize = 20_000;
/// Of a table's columns, so many become attributes by themselves.
pub const ATTRIBUTES: usize = 200;
