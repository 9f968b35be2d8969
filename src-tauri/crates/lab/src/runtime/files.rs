//! Writing files for the user. A path's extension chooses the format.

use std::{fs, path::Path, sync::Arc};

use kith_eval::chart::to_png;
use kith_formats::{FormatError, records, write_atomically};
use kith_store::Store;
use serde_json::{Map, Value};

use crate::{LabError, LabOptions, Result, support::service};

/// It tells Kith's own images and pages from the user's.
const MARK: &str = "Made by Kith";
/// Two files of one kind agree in this many bytes, or up to their first colon, equals sign or line break.
const OPENING_BYTES: usize = 32;

/// What may be written over unasked, besides an empty file and one with the same contents.
#[derive(Clone, Copy, PartialEq)]
pub enum Replace {
    /// The file that is there may be the only copy of something.
    Nothing,
    /// An earlier chart, report or the like, which can be made again.
    SameKind,
}

service! {
    /// Writes exports, and replaces nothing that may be an only copy.
    pub struct FileWriter {
        store: Arc<Store>,
        options: Arc<LabOptions>,
    }
}

impl FileWriter {
    /// As SVG or PNG.
    pub fn write_chart(&self, svg: String, path: &Path) -> Result<()> {
        let format = format_of(path, &["svg", "png"])?;
        self.write_file(
            path,
            &if format == "png" { to_png(&svg, MARK)? } else { marked(svg) },
            Replace::SameKind,
        )
    }

    pub(crate) fn write_records(
        &self,
        all: &[Map<String, Value>],
        path: &Path,
        replace: Replace,
    ) -> Result<()> {
        let bytes = match format_of(path, &["csv", "jsonl"])? {
            "csv" => {
                records::csv(all).map_err(|source| FormatError::Write { path: path.to_owned(), source })?
            }
            _ => records::json_lines(all).into_bytes(),
        };
        self.write_file(path, &bytes, replace)
    }

    pub(crate) fn write_file(&self, path: &Path, bytes: &[u8], replace: Replace) -> Result<()> {
        self.check_target(path, |old| {
            old == bytes || (replace == Replace::SameKind && is_same_kind(old, bytes))
        })?;
        Ok(write_atomically(path, bytes)?)
    }

    /// Refuses a file of the lab's own, and unless the user has allowed it, any other that `may_go` does not accept.
    pub(crate) fn check_target(&self, path: &Path, may_go: impl FnOnce(&[u8]) -> bool) -> Result<()> {
        if self.store.is_own_file(path) {
            return Err(LabError::input(format!(
                "{} is a part of the lab itself. Choose another place",
                path.display()
            )));
        }
        let is_taken = !self.options.may_replace
            && path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0);
        if is_taken && !kith_formats::read_bytes(path).is_ok_and(|old| may_go(&old)) {
            return Err(LabError::Exists(path.to_owned()));
        }
        Ok(())
    }
}

/// SVG or HTML that a later file of its kind may replace.
pub fn marked(markup: String) -> Vec<u8> {
    (markup + &format!("<!-- {MARK} -->\n")).into_bytes()
}

pub fn is_same_kind(old: &[u8], new: &[u8]) -> bool {
    // A table with other columns has been worked on.
    if new.starts_with("\u{FEFF}".as_bytes()) {
        return old.split(|byte| *byte == b'\n').next() == new.split(|byte| *byte == b'\n').next();
    }
    let opening = new.iter().take(OPENING_BYTES).take_while(|byte| !b":=\n".contains(byte)).count();
    let is_marked = |bytes: &[u8]| bytes.windows(MARK.len()).any(|window| window == MARK.as_bytes());
    opening > 0 && old.starts_with(&new[..opening]) && is_marked(old) == is_marked(new)
}

pub fn format_of(path: &Path, offered: &[&'static str]) -> Result<&'static str> {
    let found =
        offered.iter().find(|format| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(format)));
    found.copied().ok_or_else(|| {
        LabError::input(format!(
            "the name {} must end in .{}, which chooses its format",
            path.display(),
            offered.join(" or .")
        ))
    })
}

pub fn check_folder_of(file: &Path) -> Result<()> {
    if file.parent().is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
        return Err(LabError::input(format!("there is no folder for {}. Make it first", file.display())));
    }
    Ok(())
}

pub fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(|source| FormatError::Write { path: path.to_owned(), source }.into())
}

/// A text file in whatever encoding it was saved.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(kith_formats::read_text(path)?)
}
