//! Tables as people save them: with title rows, empty rows, and columns that have no name or share one.

pub mod delimited;
mod file;
pub mod workbook;

use std::{
    collections::{HashMap, HashSet},
    path::Path,
};

use kith_core::base::language::{is_blank, word_count};
use serde_json::{Map, Value};

use crate::{FormatError, cell, limits::COLUMNS};

/// The header is among so many of the first rows.
pub const SAMPLE_ROWS: usize = 60;
const TOTALS: [&str; 7] = ["total", "totals", "grand total", "合计", "总计", "合計", "總計"];

/// A row's number in its file, and its cells.
pub type Line = (usize, Vec<String>);
pub type Lines = Box<dyn Iterator<Item = Result<Line, FormatError>>>;
/// Whether a cell is a column name that the importer knows.
pub type Knows<'a> = &'a dyn Fn(&str) -> bool;

/// The cells that are not empty, by the name of their column.
pub struct Row {
    pub number: usize,
    pub cells: Map<String, Value>,
}

#[derive(Default)]
pub struct Header {
    pub columns: Vec<String>,
    /// In a survey's export, the wording of each column's question.
    pub questions: HashMap<String, String>,
}

pub struct Table {
    pub header: Header,
    pub rows: Box<dyn Iterator<Item = Result<Row, FormatError>>>,
    pub warnings: Vec<String>,
}

impl Row {
    /// A spreadsheet's row of sums: the word for that, and numbers.
    pub fn is_total(&self) -> bool {
        let mut cells = self
            .cells
            .values()
            .map(|cell| cell.as_str().unwrap_or_default().trim().trim_end_matches([':', '：']));
        let is_headed =
            cells.next().is_some_and(|first| TOTALS.iter().any(|word| first.eq_ignore_ascii_case(word)));
        is_headed && cells.all(|cell| cell.parse::<f64>().is_ok() || cell::count(cell).is_some())
    }
}

impl Table {
    /// `delimiter` is that of a text file, in which an unquoted one splits a cell.
    pub fn new(
        lines: Lines,
        delimiter: Option<char>,
        knows: Knows,
        path: &Path,
    ) -> Result<Self, FormatError> {
        let is_fence = |cells: &[String]| {
            filled(cells) == 1 && cells[0].trim().trim_end_matches(char::is_alphabetic) == "```"
        };
        let mut lines = lines
            .filter(move |line| !line.as_ref().is_ok_and(|(_, cells)| filled(cells) == 0 || is_fence(cells)));
        let mut sample: Vec<_> = lines.by_ref().take(SAMPLE_ROWS).collect::<Result<_, _>>()?;
        let (mut warnings, mut header, wordings) = (Vec::new(), Vec::new(), take_wordings(&mut sample));
        match find_header(&sample, knows) {
            Some(index) => {
                if index > 0 {
                    warnings.push(format!(
                        "what stands above the header in line {} was taken as a title",
                        sample[index].0
                    ));
                }
                header = sample.drain(..=index).next_back().map(|(_, cells)| cells).unwrap_or_default();
            }
            None if sample.is_empty() => return Err(FormatError::unusable(path, "it is empty")),
            None => warnings.push("no row looks like a header, so the columns are numbered".into()),
        }
        // A workbook's row ends with its last filled cell, and a text file's header has a cell for each column.
        let widest = sample.iter().map(|(_, cells)| extent(cells)).max().unwrap_or(0);
        let width =
            if delimiter.is_some() && !header.is_empty() { header.len() } else { header.len().max(widest) };
        if width > COLUMNS {
            return Err(FormatError::unusable(path, format!("it has over {COLUMNS} columns")));
        }
        let (columns, path) = (names(&header, width), path.to_owned());
        let (names, questions) = (columns.clone(), columns.iter().cloned().zip(wordings).collect());
        let is_header = move |cells: &[String]| !header.is_empty() && header.len() > 1 && cells == header;
        let lines = sample
            .into_iter()
            .map(Ok)
            .chain(lines)
            .filter(move |line| !line.as_ref().is_ok_and(|line| is_header(&line.1)));
        let rows = lines.map(move |line| row(line?, &names, delimiter, &path));
        Ok(Self { header: Header { columns, questions }, rows: Box::new(rows), warnings })
    }
}

fn row(
    (number, mut cells): Line,
    names: &[String],
    delimiter: Option<char>,
    path: &Path,
) -> Result<Row, FormatError> {
    match (delimiter, extent(&cells)) {
        (Some(delimiter), 2..) if names.len() == 1 => cells = vec![cells.join(&delimiter.to_string())],
        (Some(delimiter), found) if found > names.len() => {
            let problem = format!(
                "it has {found} cells and the header has {}. Put a text that holds {delimiter:?} in double quotes",
                names.len()
            );
            return Err(FormatError::at(path, number, "", problem));
        }
        _ => {}
    }
    let name = |index: usize| names.get(index).cloned().unwrap_or_else(|| numbered(index));
    let cells = cells.into_iter().enumerate().filter(|(_, cell)| !is_blank(cell));
    Ok(Row { number, cells: cells.map(|(index, cell)| (name(index), cell.into())).collect() })
}

/// Under its header, Qualtrics puts a row of the questions' wordings, and in a CSV file a row of its own ids. Takes
/// both out, and returns the first.
fn take_wordings(sample: &mut Vec<Line>) -> Vec<String> {
    sample.retain(|(_, cells)| !cells.iter().any(|cell| cell.starts_with(r#"{"ImportId":"#)));
    let find =
        |cells: &[String], name: &str| cells.iter().position(|cell| crate::schema::same_key(cell, name));
    let is_worded = |[(_, header), (_, next)]: &[Line; 2]| {
        let date =
            find(header, "RecordedDate").or(find(header, "StartDate")).and_then(|column| next.get(column));
        find(header, "ResponseId").is_some()
            && date.is_some_and(|date| !is_blank(date) && !date.contains(char::is_numeric))
    };
    let wordings = sample.array_windows().position(is_worded).map(|header| sample.remove(header + 1).1);
    wordings.iter().flatten().map(|wording| wording.trim().to_owned()).collect()
}

/// Of the rows that are about as full as the table, the one with most known names. Failing any, the first of them
/// if it reads like names. A title row is narrower, or holds fewer such names.
fn find_header(sample: &[Line], knows: Knows) -> Option<usize> {
    let mut fills: Vec<_> = sample.iter().map(|(_, cells)| filled(cells)).collect();
    fills.sort_unstable();
    let usual = *fills.get(fills.len() * 3 / 4)?;
    let known = |cells: &[String]| cells.iter().filter(|cell| knows(cell)).count();
    let is_wide = |cells: &[String]| 2 * filled(cells) > usual;
    // One known name in a row of its own heads a single column, whose texts may hold the delimiter.
    let may_head = |cells: &[String]| is_wide(cells) || known(cells) == filled(cells);
    let rows = || sample.iter().map(|(_, cells)| cells.as_slice()).enumerate();
    let best = rows().rev().filter(|(_, cells)| may_head(cells)).max_by_key(|(_, cells)| known(cells));
    let first_wide = rows().find(|(_, cells)| is_wide(cells));
    let is_name = |cell: &String| {
        cell::count(cell).is_none() && cell::date::read(cell).is_none() && word_count(cell) <= 4.0
    };
    let are_names =
        |cells: &[String]| cells.iter().all(|cell| is_name(cell) && !cell.ends_with(['.', '!', '。', '！']));
    // A single known word further down is a cell's content, not a header.
    let is_stray = |index: usize, cells: &[String]| {
        known(cells) == 1
            && first_wide.is_some_and(|(first, above)| first < index && filled(above) >= filled(cells).max(2))
    };
    let best = best.filter(|&(index, cells)| known(cells) > 0 && !is_stray(index, cells));
    best.or(first_wide.filter(|(_, cells)| are_names(cells) && sample.len() > 1)).map(|(index, _)| index)
}

fn names(header: &[String], width: usize) -> Vec<String> {
    let mut taken = HashSet::new();
    let name = |index: usize| {
        let given = header.get(index).map(|name| name.split_whitespace().collect::<Vec<_>>().join(" "));
        let name = given.filter(|name| !is_blank(name)).unwrap_or_else(|| numbered(index));
        if taken.insert(name.clone()) { name } else { format!("{name} ({})", numbered(index)) }
    };
    (0..width).map(name).collect()
}

fn numbered(index: usize) -> String {
    format!("column {}", index + 1)
}

fn filled(cells: &[String]) -> usize {
    cells.iter().filter(|cell| !is_blank(cell)).count()
}

/// Up to the last cell that is filled.
fn extent(cells: &[String]) -> usize {
    cells.iter().rposition(|cell| !is_blank(cell)).map_or(0, |last| last + 1)
}
