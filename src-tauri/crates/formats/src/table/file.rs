//! A file that holds one table.

use std::path::Path;

use super::{Knows, Table, delimited, workbook};
use crate::{FormatError, stream::Bytes};

impl Table {
    /// A workbook, or delimited text.
    pub fn open(path: &Path, knows: Knows) -> Result<Self, FormatError> {
        let bytes = Bytes::open(path)?;
        if bytes.head.starts_with(workbook::SIGNATURE) {
            return Ok(workbook::read(&bytes.whole(path)?, None, knows, path)?.0);
        }
        let mut text = bytes.text();
        let warnings = std::mem::take(&mut text.warnings);
        let mut table = delimited::read(text, knows, path)?;
        table.warnings.extend(warnings);
        Ok(table)
    }
}
