//! Writing files for the user. A path's extension chooses the format.

use std::{fs, path::Path};

use kith_eval::chart::to_png;
use kith_formats::{FormatError, records, write_atomically};
use serde_json::{Map, Value};

use crate::{LabError, Result};

/// As SVG or PNG.
pub fn write_chart(svg: String, path: &Path) -> Result<()> {
    let format = format_of(path, &["svg", "png"])?;
    Ok(write_atomically(path, &if format == "png" { to_png(&svg)? } else { svg.into_bytes() })?)
}

pub fn write_records(all: &[Map<String, Value>], path: &Path) -> Result<()> {
    let bytes = match format_of(path, &["csv", "jsonl"])? {
        "csv" => records::csv(all).map_err(|source| FormatError::Write { path: path.to_owned(), source })?,
        _ => records::json_lines(all).into_bytes(),
    };
    Ok(write_atomically(path, &bytes)?)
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

pub fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(|source| FormatError::Write { path: path.to_owned(), source }.into())
}
