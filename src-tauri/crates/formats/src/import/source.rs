//! What kind of file it is, and its entries in order.

use std::path::Path;

use jsonc_parser::ast;
use kith_core::{base::language::is_blank, persona::profile::Profile};
use serde_json::{Map, Value};

use super::{Contents, Format, Options, Report, columns, folder::has_extension};
use crate::{
    FormatError,
    error::Fault,
    foreign::{self, Converted},
    json::{property, read_nodes},
    profile,
    stream::{Bytes, Text},
    table::{Header, Row, Table, delimited, workbook},
};

/// The files of an X archive are scripts, each of which assigns one JSON list.
const X_ARCHIVE: &str = "window.YTD.";
const OLD_OFFICE: &[u8] = &[0xD0, 0xCF, 0x11, 0xE0];

pub enum Entry {
    /// From a format whose fields are fixed.
    Person(Box<Profile>),
    Row(Row),
    Damaged {
        number: usize,
        problem: String,
    },
}

type Entries = Box<dyn Iterator<Item = Result<Entry, FormatError>>>;
/// Only a table has anything in its header.
type Opened = Result<(Header, Entries), FormatError>;

impl Entry {
    pub fn row(&self) -> Option<&Row> {
        if let Self::Row(row) = self { Some(row) } else { None }
    }

    /// About how many bytes it takes.
    pub fn size(&self) -> usize {
        let cells = self.row().into_iter().flat_map(|row| row.cells.values());
        cells.map(|cell| 100 + cell.as_str().map_or(0, str::len)).sum()
    }
}

pub fn open(bytes: Bytes, file: &Path, options: &Options, report: &mut Report) -> Opened {
    let knows = |name: &str| columns::is_known(name, options);
    if bytes.head.starts_with(foreign::png::SIGNATURE) {
        let card = foreign::png::card_in(&bytes.whole(file)?)
            .map_err(|problem| FormatError::unusable(file, problem))?;
        return documents(&card, file, options, report);
    }
    if bytes.head.starts_with(workbook::SIGNATURE) {
        report.format = Format::Xlsx;
        let (table, sheets) = workbook::read(&bytes.whole(file)?, options.sheet.as_deref(), &knows, file)?;
        report.sheets = sheets;
        return Ok(from_table(table, report));
    }
    if bytes.head.starts_with(OLD_OFFICE) {
        return Err(FormatError::unusable(
            file,
            "it is an old or password-protected workbook. Save it as XLSX or CSV",
        ));
    }
    let is_pdf = bytes.head.starts_with(b"%PDF-");
    let mut text = bytes.text();
    let is_odd =
        |character: &char| *character == '\u{FFFD}' || (character.is_control() && !character.is_whitespace());
    if is_pdf || 16 * text.head.chars().take(4096).filter(is_odd).count() > text.head.len().clamp(32, 4096) {
        return Err(FormatError::unusable(
            file,
            "it is not text, a workbook or a character card. If it should be text, save it as UTF-8",
        ));
    }
    report.warnings.append(&mut text.warnings);
    let is_table = has_extension(file, &["csv", "tsv"]);
    if text.head.trim_start().starts_with(X_ARCHIVE) {
        report.format = Format::Json;
        documents(
            text.whole(file)?.split_once('=').map_or("", |(_, list)| list.trim_end().trim_end_matches(';')),
            file,
            options,
            report,
        )
    } else if has_extension(file, &["json", "json5", "jsonl", "ndjson"])
        || (!is_table && looks_like_json(&text.head))
    {
        report.format = Format::Json;
        if is_rows_in_lines(&text.head, options) {
            Ok(json_lines(text, file))
        } else {
            documents(&text.whole(file)?, file, options, report)
        }
    } else if is_table || delimited::has_header(&text.head, &knows) {
        report.format = Format::Csv;
        Ok(from_table(delimited::read(text, &knows, file)?, report))
    } else if options.contents == Some(Contents::People) {
        documents(&text.whole(file)?, file, options, report)
    } else {
        report.format = Format::Text;
        Ok(plain(text, file, options, report))
    }
}

fn from_table(table: Table, report: &mut Report) -> (Header, Entries) {
    report.warnings.extend(table.warnings);
    (table.header, Box::new(table.rows.map(|row| row.map(Entry::Row))))
}

fn looks_like_json(head: &str) -> bool {
    let mut start = head.chars().filter(|character| !character.is_whitespace());
    matches!(
        (start.next(), start.next()),
        (Some('{'), Some('"' | '“' | '\'' | '/')) | (Some('['), Some('{' | '"'))
    ) || head.lines().take(40).any(|line| line.trim().to_lowercase().starts_with("```json"))
}

/// Lines are read one at a time, so that there can be any number and a damaged one costs only itself.
fn is_rows_in_lines(head: &str, options: &Options) -> bool {
    let lines: Vec<_> = head.lines().filter(|line| !is_blank(line)).take(20).collect();
    let is_row = |line: &&&str| {
        let is_whole = line.starts_with('{') && line.trim_end().ends_with('}');
        let is_row = |nodes: &[&ast::Value], _: &dyn Fn(&ast::Value) -> usize| {
            Ok(matches!(nodes, [node] if fixed_format(node, options).is_none()))
        };
        is_whole && read_nodes(line, None, is_row).is_ok_and(|read| read.value)
    };
    let is_enclosed =
        lines.first().is_some_and(|first| first.trim_start().starts_with(['[', '`']) || first.trim() == "{");
    lines.len() > 1
        && !is_enclosed
        && 2 * lines.iter().filter(is_row).count() >= lines.len()
        && !head.contains("\n```")
}

fn json_lines(text: Text, file: &Path) -> (Header, Entries) {
    let lines = text.lines(file).filter(|line| !line.as_ref().is_ok_and(|(_, line)| is_blank(line)));
    let entries = lines.flat_map(|line| {
        let (number, line) = match line {
            Ok(line) => line,
            Err(error) => return vec![Err(error)],
        };
        let repaired = || {
            read_nodes(&line, None, |nodes, _| Ok(nodes.iter().map(|node| (*node).clone().into()).collect()))
        };
        match serde_json::from_str(&line)
            .map(|value| vec![value])
            .or_else(|_| repaired().map(|read| read.value))
        {
            Ok(values) => values.into_iter().map(|value| Ok(row(number, value))).collect(),
            Err(FormatError::Invalid { problem, .. }) => vec![Ok(Entry::Damaged { number, problem })],
            Err(error) => vec![Err(error)],
        }
    });
    (Header::default(), Box::new(entries))
}

fn documents(text: &str, file: &Path, options: &Options, report: &mut Report) -> Opened {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let read = read_nodes(text, Some(file), |nodes, line_of| {
        let entry = |node: &&ast::Value| {
            let Some(format) = fixed_format(node, options) else {
                return Ok(row(line_of(node), (*node).clone().into()));
            };
            let Converted { profile, unmapped, warnings } = match format {
                Format::Card => foreign::card::read((*node).clone().into(), &stem),
                Format::TinyTroupe => foreign::tinytroupe::read((*node).clone().into(), &stem),
                _ => Converted::whole(profile::person(node)?),
            };
            report.format = format;
            for (known, found) in [(&mut report.unmapped, unmapped), (&mut report.warnings, warnings)] {
                known.extend(found.into_iter().filter(|one| !known.contains(one)).collect::<Vec<_>>());
            }
            Ok(Entry::Person(Box::new(profile::within_limits(profile, node)?)))
        };
        match nodes {
            [] if options.contents == Some(Contents::People) => Err(Fault::new(0, "", profile::NOBODY)),
            _ => unwrapped(nodes, options).iter().map(entry).collect::<Result<Vec<_>, Fault>>(),
        }
    })?;
    report.warnings.extend(read.warnings);
    Ok((Header::default(), Box::new(read.value.into_iter().map(Ok))))
}

/// The list in a file such as `{"posts": […]}`.
fn unwrapped<'a, 'b>(nodes: &[&'a ast::Value<'b>], options: &Options) -> Vec<&'a ast::Value<'b>> {
    if let [node @ ast::Value::Object(wrapper)] = nodes
        && fixed_format(node, &Options::default()).is_none()
    {
        let is_records = |list: &&ast::Array| {
            !list.elements.is_empty() && list.elements.iter().all(|item| item.as_object().is_some())
        };
        let lists: Vec<_> =
            wrapper.properties.iter().filter_map(|field| field.value.as_array()).filter(is_records).collect();
        let is_own = |field: &ast::ObjectProp| {
            field.value.as_array().is_none() && columns::is_essential(field.name.as_str(), options)
        };
        if let ([list], false) = (lists.as_slice(), wrapper.properties.iter().any(is_own)) {
            return list.elements.iter().collect();
        }
    }
    nodes.to_vec()
}

fn fixed_format(node: &ast::Value, options: &Options) -> Option<Format> {
    let has = |key| property(node, key).is_some();
    let has_object = |key| property(node, key).is_some_and(|value| value.as_object().is_some());
    let is = |key, start| {
        property(node, key)
            .and_then(ast::Value::as_string_lit)
            .is_some_and(|text| text.value.to_lowercase().starts_with(start))
    };
    let is_nameless = || {
        node.as_object().is_none_or(|object| {
            !object.properties.iter().any(|field| columns::is_essential(field.name.as_str(), options))
        })
    };
    if has("core_identity") || (has_object("profile") && is_nameless()) {
        Some(Format::Kith)
    } else if is("spec", "chara_card") || has("mes_example") || has("first_mes") || has("char_persona") {
        Some(Format::Card)
    } else if is("type", "tinyperson") || has_object("persona") {
        Some(Format::TinyTroupe)
    } else {
        // Kith's own reader says best what such a profile lacks.
        (options.contents == Some(Contents::People) && is_nameless()).then_some(Format::Kith)
    }
}

/// A field that is an object gives a column for each of its own, such as `meta.score`.
fn row(number: usize, value: Value) -> Entry {
    let cells = match value {
        // As X wraps each post in `{"tweet": …}`.
        Value::Object(mut fields)
            if fields.len() == 1 && fields.get("tweet").is_some_and(Value::is_object) =>
        {
            return row(number, fields.remove("tweet").unwrap_or_default());
        }
        Value::Object(fields) if fields.values().any(Value::is_object) => {
            let mut flat = Map::new();
            for (key, field) in fields {
                match field {
                    Value::Object(inner) => {
                        flat.extend(inner.into_iter().map(|(own, cell)| (format!("{key}.{own}"), cell)))
                    }
                    cell => drop(flat.insert(key, cell)),
                }
            }
            flat
        }
        Value::Object(fields) => fields,
        text @ Value::String(_) => Map::from_iter([("text".into(), text)]),
        other => {
            return Entry::Damaged { number, problem: format!("expected an object in {{ }}, found {other}") };
        }
    };
    Entry::Row(Row { number, cells })
}

/// A text whose empty lines part it into short blocks has a post in each block, and any other a post on each line.
fn plain(text: Text, file: &Path, options: &Options, report: &mut Report) -> (Header, Entries) {
    let lines: Vec<_> = text.head.lines().take(2000).collect();
    let blocks: Vec<_> =
        lines.split(|line| is_blank(line)).map(<[_]>::len).filter(|length| *length > 0).collect();
    let is_in_blocks = blocks.len() >= 3 && blocks.iter().sum::<usize>() <= 5 * blocks.len();
    let paragraphs = options.paragraphs.unwrap_or(is_in_blocks);
    if options.paragraphs.is_none() && blocks.len() > 1 && blocks.iter().any(|length| *length > 1) {
        let unit = if paragraphs { "block between empty lines" } else { "line" };
        report.warnings.push(format!("each {unit} was taken as a post"));
    }
    let mut lines = text.lines(file).peekable();
    let posts = std::iter::from_fn(move || {
        let is_empty =
            |line: &Result<(usize, String), FormatError>| line.as_ref().is_ok_and(|(_, line)| is_blank(line));
        Some(lines.find(|line| !is_empty(line))?.map(|(number, mut post)| {
            let has_room = |post: &String| paragraphs && post.len() < crate::limits::ROW_BYTES;
            while let Some(Ok((_, line))) =
                lines.next_if(|line| has_room(&post) && line.is_ok() && !is_empty(line))
            {
                post.extend(["\n", &line]);
            }
            row(number, post.into())
        }))
    });
    (Header::default(), Box::new(posts))
}
