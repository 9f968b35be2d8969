//! An evaluation as files. A path's extension chooses the format.

use std::path::Path;

use kith_core::{ids::EvaluationId, language::Language};
use kith_eval::{
    chart::{figures, to_png},
    evaluation,
};
use kith_formats::{FormatError, records, write_atomically};
use serde_json::{Map, Value};

use crate::{Lab, LabError, Result, api::FigureOptions, write_text};

impl Lab {
    /// The report as HTML, or a record for each reply as CSV or JSON Lines.
    pub fn export_evaluation(&self, id: EvaluationId, language: Language, path: &Path) -> Result<()> {
        let view = self.evaluation(id, language)?;
        match format_of(path, &["html", "csv", "jsonl"])? {
            "html" => write_text(path, &evaluation::html(&view.evaluation, &view.summary.name, language)?),
            _ => write_records(&view.evaluation.records(), path),
        }
    }

    /// An SVG image.
    pub fn figure_chart(&self, id: EvaluationId, options: FigureOptions) -> Result<String> {
        Ok(figures::draw(&self.0.store.evaluation(id)?, options)?)
    }

    pub fn save_figure_chart(&self, id: EvaluationId, options: FigureOptions, path: &Path) -> Result<()> {
        write_chart(self.figure_chart(id, options)?, path)
    }
}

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

fn format_of(path: &Path, offered: &[&'static str]) -> Result<&'static str> {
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
