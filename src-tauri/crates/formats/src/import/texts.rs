//! A row as texts or votes, with the particulars of Reddit, ConvoKit and Polis.

use std::path::{Path, PathBuf};

use kith_core::history::{Vote, Writing};
use serde_json::Value;

use super::{
    Contents, DateOrder, Format, Item, Options, Reason, Report, Role,
    columns::{Mapping, folded},
};
use crate::{
    FormatError,
    cell::{self, date},
    table::Row,
};

const GONE: [&str; 3] = ["[deleted]", "[removed]", "[ Removed by Reddit ]"];

pub struct Reader {
    file: PathBuf,
    format: Format,
    /// As the user gave it.
    given_order: Option<DateOrder>,
    /// As a date that can be read in one order only shows it.
    shown_order: Option<DateOrder>,
    /// Polis's table of a row for each voter and a column for each comment.
    is_matrix: bool,
}

impl Reader {
    /// Also names the format, where the columns give it away.
    pub fn new(
        mapping: &mut Mapping,
        rows: &[&Row],
        options: &Options,
        report: &mut Report,
        file: &Path,
    ) -> Self {
        let has = |names: &[&str]| names.iter().any(|name| mapping.has_column(name));
        let is_matrix =
            has(&["participant"]) && has(&["nvotes", "groupid"]) && mapping.contents == Contents::Texts;
        report.format = match mapping.contents {
            Contents::People if has(&["userchar"]) || (has(&["persona"]) && has(&["bio"])) => Format::Oasis,
            Contents::Texts if has(&["createdutc"]) => Format::Reddit,
            Contents::Texts if has(&["speaker", "user"]) && has(&["conversationid", "root"]) => {
                Format::ConvoKit
            }
            Contents::Texts if is_matrix || (has(&["commentid"]) && has(&["commentbody", "voterid"])) => {
                Format::Polis
            }
            _ => report.format,
        };
        if is_matrix {
            mapping.assign_where(Role::Vote, |name| name.parse::<u32>().is_ok());
        }
        let times = rows
            .iter()
            .flat_map(|row| mapping.cells(row, Role::Time))
            .filter_map(|(_, cell)| date::read(&cell::datum(cell)?));
        let times: Vec<_> = times.collect();
        let shown_order = times.iter().find_map(|time| time.telling());
        report.has_doubtful_dates =
            shown_order.is_none() && times.iter().any(|time| time.day_first != time.month_first);
        Self {
            file: file.to_owned(),
            format: report.format,
            given_order: options.dates,
            shown_order,
            is_matrix,
        }
    }

    pub fn read(
        &mut self,
        row: &Row,
        mapping: &Mapping,
        report: &mut Report,
    ) -> Result<Vec<Item>, FormatError> {
        let id = |role| mapping.cells(row, role).find_map(|(_, cell)| cell::id(cell));
        let author = id(Role::Author).filter(|author| !GONE.contains(&author.as_str()));
        if self.is_matrix {
            return Ok(matrix_votes(row, author, mapping, report));
        }
        if self.format == Format::Polis
            && row.cells.get("moderated").and_then(cell::id).is_some_and(|state| state == "-1")
        {
            return Ok(report.omit(Reason::Rejected, row.number, "", ""));
        }
        let mut writing = Writing {
            id: id(Role::Id),
            author,
            text: String::new(),
            parent: id(Role::Parent),
            context: mapping.cells(row, Role::Context).find_map(|(_, cell)| cell::text(cell)).map(Into::into),
            likes: typed(row, mapping, Role::Likes, report, cell::count).map(|(_, likes)| likes),
            time: self.time(row, mapping, report)?,
        };
        let texts = self.texts(row, mapping);
        if self.format == Format::Reddit {
            let kind = if mapping.cells(row, Role::Title).next().is_some() { "t3_" } else { "t1_" };
            writing.id = writing.id.map(|id| if id.starts_with(kind) { id } else { format!("{kind}{id}") });
        }
        if mapping.has(Role::Vote) && mapping.has_column("reply") && mapping.has_column("post") {
            return Ok(reaction(row, writing, texts, mapping, report));
        }
        if mapping.has(Role::Vote) {
            return Ok(vote(row, writing, texts.into_iter().next().map(|(_, text)| text), mapping, report));
        }
        if texts.is_empty() {
            let is_gone = mapping
                .cells(row, Role::Text)
                .any(|(_, cell)| cell::text(cell).is_some_and(|text| GONE.contains(&text.as_ref())));
            return Ok(report.omit(
                if is_gone { Reason::Deleted } else { Reason::NoText },
                row.number,
                "",
                "",
            ));
        }
        if texts.iter().any(|(_, text)| text.contains('\u{FFFD}')) {
            report.omit(Reason::Garbled, row.number, "", "");
        }
        // In a survey's table each question is a column.
        let is_survey = self.format != Format::Reddit
            && mapping.names(Role::Text).nth(1).is_some()
            && !mapping.has(Role::Context);
        let item = |(column, text): (&str, String)| {
            let is_question = is_survey && column.split_whitespace().nth(2).is_some();
            let context = if is_question { Some(column.to_owned()) } else { writing.context.clone() };
            Item::Text(Writing { text, context, ..writing.clone() })
        };
        Ok(texts.into_iter().map(item).collect())
    }

    /// Each with its column. A title comes before the first.
    fn texts<'a>(&self, row: &'a Row, mapping: &'a Mapping) -> Vec<(&'a str, String)> {
        let content = |(column, cell): (&'a str, &'a Value)| {
            let text = cell::text(cell).filter(|text| !GONE.contains(&text.as_ref()))?;
            let unescaped = || text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&");
            Some((
                column,
                if self.format == Format::Reddit && text.contains('&') {
                    unescaped()
                } else {
                    text.to_string()
                },
            ))
        };
        let mut texts: Vec<_> = mapping.cells(row, Role::Text).filter_map(content).collect();
        match (mapping.cells(row, Role::Title).find_map(content), texts.first_mut()) {
            (Some((_, title)), Some((_, text))) => *text = format!("{title}\n\n{text}"),
            (title, _) => texts.extend(title),
        }
        texts
    }

    fn time(
        &mut self,
        row: &Row,
        mapping: &Mapping,
        report: &mut Report,
    ) -> Result<Option<String>, FormatError> {
        let Some((column, readings)) = typed(row, mapping, Role::Time, report, date::read) else {
            return Ok(None);
        };
        self.shown_order = self.shown_order.or(readings.telling());
        let time = match self.given_order.or(self.shown_order) {
            Some(DateOrder::DayFirst) => readings.day_first,
            Some(DateOrder::MonthFirst) => readings.month_first,
            None => readings.day_first.filter(|_| readings.day_first == readings.month_first),
        };
        let problem = || {
            let written = row.cells.get(column).and_then(cell::text).unwrap_or_default();
            let problem = match readings.telling() {
                None => format!(
                    "\"{written}\" could have its day or its month first. Say which (on the command line, --dates day_first or month_first)"
                ),
                Some(_) => format!(
                    "\"{written}\" has its day and month in another order than the other dates. Write it as 2026-03-16"
                ),
            };
            FormatError::at(&self.file, row.number, column, problem)
        };
        Ok(Some(date::written(time.ok_or_else(problem)?)))
    }
}

/// The first cell of the role, and its column. One that cannot be read is reported.
fn typed<'a, T>(
    row: &'a Row,
    mapping: &'a Mapping,
    role: Role,
    report: &mut Report,
    read: fn(&str) -> Option<T>,
) -> Option<(&'a str, T)> {
    let (column, cell) = mapping.cells(row, role).next()?;
    let text =
        if cell.is_string() || cell.is_number() { cell::datum(cell)? } else { cell.to_string().into() };
    let value = read(&text);
    if value.is_none() {
        report.omit(Reason::BadCell, row.number, column, &text);
    }
    Some((column, value?))
}

/// The row's author is who voted. Its text, if it has one, is what they voted on.
fn vote(
    row: &Row,
    writing: Writing,
    text: Option<String>,
    mapping: &Mapping,
    report: &mut Report,
) -> Vec<Item> {
    let Writing { id, author, parent, time, .. } = writing;
    let stance = mapping
        .cells(row, Role::Vote)
        .find_map(|(_, cell)| cell::vote(&cell::text(cell).unwrap_or_else(|| cell.to_string().into())));
    let (Some(author), Some(on), Some(stance)) = (author, parent.or(id).or(text.clone()), stance) else {
        return report.omit(Reason::NoVote, row.number, "", "");
    };
    let text = text.map(|text| Item::Text(Writing { id: Some(on.clone()), text, ..Writing::default() }));
    text.into_iter().chain([Item::Vote(Vote { author, on, stance, time })]).collect()
}

/// A row of a history: a stance on a post, a reply to it, or both.
fn reaction(
    row: &Row,
    writing: Writing,
    texts: Vec<(&str, String)>,
    mapping: &Mapping,
    report: &mut Report,
) -> Vec<Item> {
    let of = |wanted: &str| {
        texts.iter().find(|(column, _)| folded(column) == wanted).map(|(_, text)| text.clone())
    };
    let (post, parent) =
        (of("post").or(writing.context.clone()), writing.parent.clone().or(writing.id.clone()));
    let reply = of("reply")
        .map(|text| Item::Text(Writing { id: None, text, parent, context: post.clone(), ..writing.clone() }));
    let has_stance = reply.is_none() || mapping.cells(row, Role::Vote).next().is_some();
    has_stance.then(|| vote(row, writing, post, mapping, report)).into_iter().flatten().chain(reply).collect()
}

fn matrix_votes(row: &Row, author: Option<String>, mapping: &Mapping, report: &mut Report) -> Vec<Item> {
    let Some(author) = author else { return report.omit(Reason::NoVote, row.number, "", "") };
    let cast = row.cells.iter().filter(|(column, _)| mapping.role_of(column) == Role::Vote);
    let votes = cast.filter_map(|(column, cell)| {
        let text = cell::datum(cell)?;
        let stance = cell::vote(&text);
        if stance.is_none() {
            report.omit(Reason::BadCell, row.number, column, &text);
        }
        Some(Item::Vote(Vote { author: author.clone(), on: column.clone(), stance: stance?, time: None }))
    });
    votes.collect()
}
