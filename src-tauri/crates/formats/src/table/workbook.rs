//! One sheet of an XLSX workbook.

use std::{
    io::{self, Cursor, Read as _},
    path::Path,
};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::{Knows, Line, Table};
use crate::{
    FormatError,
    cell::date,
    limits::{COLUMNS, WORKBOOK_BYTES},
    panic_guard::guarded,
};

/// A workbook is a ZIP file.
pub const SIGNATURE: &[u8] = b"PK\x03\x04";

/// A row's number, and its filled cells with their columns.
type SparseLine = (usize, Vec<(usize, String)>);

struct Sheet {
    name: String,
    lines: Vec<SparseLine>,
}

/// Without a name, takes the first sheet that has known column names, or else the first that holds anything. With
/// the table come the names of all the sheets.
pub fn read(
    bytes: &[u8],
    wanted: Option<&str>,
    knows: Knows,
    path: &Path,
) -> Result<(Table, Vec<String>), FormatError> {
    let read = guarded(|| sheets(bytes)).unwrap_or_else(|| Err("it is a damaged workbook".into()));
    let mut sheets = read.map_err(|problem| FormatError::unusable(path, problem))?;
    let names: Vec<_> = sheets.iter().map(|sheet| sheet.name.clone()).collect();
    let has_header = |sheet: &Sheet| {
        sheet.lines.iter().take(super::SAMPLE_ROWS).flat_map(|line| &line.1).any(|cell| knows(&cell.1))
    };
    let index = match wanted {
        Some(wanted) => {
            names.iter().position(|name| name.to_lowercase() == wanted.to_lowercase()).ok_or_else(|| {
                FormatError::unusable(
                    path,
                    format!("it has no sheet \"{wanted}\", only {}", names.join(", ")),
                )
            })?
        }
        None if sheets.is_empty() => return Err(FormatError::unusable(path, "it is empty")),
        None => sheets.iter().position(has_header).unwrap_or(0),
    };
    let lines = sheets.swap_remove(index).lines.into_iter().map(|line| Ok(dense(line)));
    let mut table = Table::new(Box::new(lines), None, knows, path)?;
    if names.len() > 1 {
        table.warnings.push(format!("of the sheets {}, only {} was read", names.join(", "), names[index]));
    }
    Ok((table, names))
}

/// Those that hold anything, the hidden ones last.
fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, String> {
    let damaged = |error: &dyn std::error::Error| {
        format!("it is not a whole XLSX workbook ({error}). Unpack any other archive first")
    };
    let too_large = || format!("it unpacks to over {} MB. Save the sheet as CSV", WORKBOOK_BYTES >> 20);
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
    // The sizes that an archive states may be lies.
    let mut room = WORKBOOK_BYTES;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|error| damaged(&error))?;
        let size = io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(|error| damaged(&error))?;
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
    let (mut listed, mut sheets, mut room) =
        (workbook.sheets_metadata().to_vec(), Vec::new(), WORKBOOK_BYTES);
    listed.sort_by_key(|sheet| sheet.visible != SheetVisible::Visible);
    for sheet in listed.into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
        let mut cells = workbook.worksheet_cells_reader(&sheet.name).map_err(|error| damaged(&error))?;
        let mut lines: Vec<SparseLine> = Vec::new();
        while let Some(cell) = cells.next_cell().map_err(|error| damaged(&error))? {
            let ((row, column), text) = (cell.get_position(), shown(cell.get_value()));
            // Many cells may share one long string.
            room = room.checked_sub(text.len() as u64).ok_or_else(too_large)?;
            let (number, cell) = (row as usize + 1, ((column as usize).min(COLUMNS), text));
            match lines.last_mut() {
                _ if cell.1.is_empty() => {}
                Some((last, cells)) if *last == number => cells.push(cell),
                _ => lines.push((number, vec![cell])),
            }
        }
        sheets.extend((!lines.is_empty()).then_some(Sheet { name: sheet.name, lines }));
    }
    Ok(sheets)
}

fn shown(cell: &DataRef) -> String {
    match cell {
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(holds) => holds.to_string(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.replace("\r\n", "\n")
        }
        DataRef::SharedString(text) => text.replace("\r\n", "\n"),
        DataRef::DateTime(time) => {
            time.as_datetime().map_or_else(|| time.as_f64().to_string(), date::written)
        }
        DataRef::Error(error) => error.to_string(),
        DataRef::Empty => String::new(),
    }
}

fn dense((number, filled): SparseLine) -> Line {
    let mut cells = vec![String::new(); filled.iter().map(|(column, _)| column + 1).max().unwrap_or(0)];
    filled.into_iter().for_each(|(column, text)| cells[column] = text);
    (number, cells)
}
