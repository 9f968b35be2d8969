//! What each column holds: guessed from its name and its cells, unless the user says.

use std::{
    borrow::Cow,
    collections::{HashMap, HashSet},
};

use kith_core::{
    base::language::{shortened, word_count},
    record::survey::subject_of,
};
use serde_json::Value;

use super::{
    Column, Contents, Options, Report, Role,
    report::listed,
    role::{BOOKKEEPING, BOOKKEEPING_PARTS, names_for},
};
use crate::{
    cell,
    limits::{ATTRIBUTES, COLUMNS},
    records::unguarded,
    table::{Header, Row},
};

/// A column whose cells have this many words on average could hold the texts.
const PROSE_WORDS: f64 = 4.0;
/// A scale of votes has at most so many steps, each of at most so many words.
pub const VOTE_WORDS: usize = 24;
const VOTE_LENGTH: f64 = 6.0;
const ANSWER_WORDS: f64 = 2.0;

pub struct Mapping {
    pub contents: Contents,
    columns: Vec<Mapped>,
    index: HashMap<String, usize>,
    /// The columns in use, the likeliest of each role first.
    used: Vec<usize>,
    /// In a survey's export, the wording of each column's question.
    questions: HashMap<String, String>,
}

struct Mapped {
    name: String,
    role: Role,
    /// Empty while the column has held nothing.
    sample: String,
}

pub fn is_known(name: &str, options: &Options) -> bool {
    name.len() < 400
        && (chosen(name, options).is_some()
            || guess(name, Contents::Texts).or(guess(&subject_of(name), Contents::People)).is_some())
}

/// Whether a column of this name makes its row a person or a text.
pub fn is_essential(name: &str, options: &Options) -> bool {
    let guessed =
        [Contents::Texts, Contents::People].map(|contents| guess(name, contents).map(|(role, _)| role));
    guessed.contains(&Some(Role::Name))
        || guessed.contains(&Some(Role::Text))
        || chosen(name, options).is_some()
}

/// In lower case, without separators and without a remark in brackets.
pub fn folded(name: &str) -> String {
    let name = name.split(['(', '（']).next().filter(|start| !start.is_empty()).unwrap_or(name);
    name.chars().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl Mapping {
    pub fn new(Header { columns: header, questions }: &Header, rows: &[&Row], options: &Options) -> Self {
        let mut mapping = Self {
            contents: Contents::Texts,
            columns: Vec::new(),
            index: HashMap::new(),
            used: Vec::new(),
            questions: questions.clone(),
        };
        for (name, cell) in
            header.iter().map(|name| (name, &Value::Null)).chain(rows.iter().flat_map(|row| &row.cells))
        {
            mapping.see(name, cell);
        }
        mapping.contents = mapping.likely_contents(options);
        let rank = |column: &Mapped| match chosen(&column.name, options) {
            Some(role) => Some((role, None)),
            None if mapping.contents == Contents::People => {
                mapping.personal_role(&column.name).map(|(role, rank)| (role, Some(rank)))
            }
            None => guess(&column.name, mapping.contents).map(|(role, rank)| (role, Some(rank))),
        };
        let mut ranked: Vec<_> = (mapping.columns.iter().enumerate())
            .filter_map(|(index, column)| Some((rank(column)?, index)))
            .collect();
        ranked.sort_by_key(|&((role, rank), index)| {
            (rank.map(|rank| if role.repeats() && role != Role::About { 0 } else { rank }), index)
        });
        for ((role, rank), index) in ranked {
            let role = if rank.is_some() { mapping.confirmed(role, index, rows) } else { role };
            mapping.assign(index, if role.belongs_to(mapping.contents) { role } else { Role::Ignore });
        }
        // Beside a title, as in Xiaohongshu's notes, a description is the body.
        if mapping.has(Role::Title) && !mapping.has(Role::Text) {
            mapping.assign_where(Role::Text, options, |name| {
                ["desc", "description"].contains(&folded(name).as_str())
            });
        }
        if mapping.contents == Contents::Texts
            && ![Role::Text, Role::Title, Role::Vote].into_iter().any(|role| mapping.has(role))
        {
            let prose = mapping.prose(rows, options);
            let only =
                if mapping.columns.len() == 1 && options.columns.is_empty() { &[0][..] } else { &prose };
            let are_questions =
                only.iter().all(|index| questions.contains_key(&mapping.columns[*index].name));
            if only.len() == 1 || are_questions {
                only.iter().for_each(|index| mapping.assign(*index, Role::Text));
            }
        }
        if mapping.contents == Contents::People {
            mapping.assign_attributes(rows, options);
        }
        mapping
    }

    /// Whether its rows are respondents who go by their numbers.
    pub fn is_nameless(&self) -> bool {
        !self.has(Role::Name) && !self.has(Role::Id) && self.demographics() > 0
    }

    /// A survey's question says more than its number.
    pub fn attribute_name(&self, column: &str) -> String {
        let wording = self.questions.get(column).filter(|_| guess(column, Contents::People).is_none());
        subject_of(&unguarded(wording.filter(|wording| !wording.is_empty()).map_or(column, String::as_str)))
    }

    /// Takes in the columns that first appear in this row.
    pub fn learn(&mut self, row: &Row, options: &Options) {
        for (name, cell) in &row.cells {
            if let Some(index) = self.see(name, cell) {
                let guessed = || Some(self.confirmed(guess(name, self.contents)?.0, index, &[row]));
                self.assign(index, chosen(name, options).or_else(guessed).unwrap_or(Role::Ignore));
            }
        }
    }

    pub fn has(&self, role: Role) -> bool {
        self.names(role).next().is_some()
    }

    pub fn has_column(&self, wanted: &str) -> bool {
        self.columns.iter().any(|column| folded(&column.name) == wanted)
    }

    pub fn names(&self, role: Role) -> impl Iterator<Item = &str> {
        self.used
            .iter()
            .map(|index| &self.columns[*index])
            .filter(move |column| column.role == role)
            .map(|column| column.name.as_str())
    }

    /// The row's filled cells of this role, with the names of their columns.
    pub fn cells<'a>(&'a self, row: &'a Row, role: Role) -> impl Iterator<Item = (&'a str, &'a Value)> {
        self.names(role)
            .filter_map(|name| Some((name, row.cells.get(name).filter(|cell| !cell::is_empty(cell))?)))
    }

    pub fn role_of(&self, name: &str) -> Role {
        self.index.get(name).map_or(Role::Ignore, |index| self.columns[*index].role)
    }

    /// For a format in which a column's place says more than its name.
    pub fn assign_where(&mut self, role: Role, options: &Options, applies: impl Fn(&str) -> bool) {
        for index in 0..self.columns.len() {
            let Mapped { name, role: own, .. } = &self.columns[index];
            if *own == Role::Ignore && applies(name) && chosen(name, options).is_none() {
                self.assign(index, role);
            }
        }
    }

    pub fn describe(&self, report: &mut Report) {
        if self.columns.is_empty() {
            return;
        }
        let column = |Mapped { name, role, sample }: &Mapped| Column {
            name: name.clone(),
            role: *role,
            sample: sample.clone(),
        };
        report.contents = self.contents;
        report.columns = self.columns.iter().map(column).collect();
        let unmapped =
            self.columns.iter().filter(|column| column.role == Role::Ignore && !column.sample.is_empty());
        report.unmapped = unmapped.map(|column| column.name.clone()).collect();
    }

    pub fn check(&self, options: &Options) -> Result<(), String> {
        let columns = listed(&self.columns.iter().map(|column| &column.name).collect::<Vec<_>>());
        let lacking = |what: &str, role: &str| {
            Err(format!(
                "no column is known to hold {what}. Say which does (on the command line, --map COLUMN={role}). The columns are {columns}"
            ))
        };
        let stray = options.columns.iter().find(|(name, role)| {
            **role != Role::Ignore && !self.columns.iter().any(|column| is_same(&column.name, name))
        });
        match self.contents {
            _ if let Some((name, _)) = stray => {
                Err(format!("it has no column \"{name}\". The columns are {columns}"))
            }
            Contents::People if !self.has(Role::Name) && !self.has(Role::Id) && !self.is_nameless() => {
                lacking("the names", "name")
            }
            Contents::Texts if self.has(Role::Vote) && !self.has(Role::Author) => {
                lacking("who voted", "author")
            }
            Contents::Texts
                if ![Role::Text, Role::Title, Role::Vote].into_iter().any(|role| self.has(role)) =>
            {
                lacking("the texts", "text")
            }
            _ => Ok(()),
        }
    }

    /// Each column of plain values that has no other use.
    fn assign_attributes(&mut self, rows: &[&Row], options: &Options) {
        let is_attribute = |index: &usize| {
            let Mapped { name, role, .. } = &self.columns[*index];
            let (plain, mut cells) =
                (folded(&self.attribute_name(name)), rows.iter().filter_map(|row| row.cells.get(name)));
            let is_bookkeeping = BOOKKEEPING.split(' ').any(|known| known == plain || known == folded(name))
                || BOOKKEEPING_PARTS.iter().any(|part| plain.contains(part))
                || name.strip_prefix("column ").is_some_and(|number| number.parse::<u32>().is_ok())
                || self.personal_role(name).is_some_and(|(role, _)| matches!(role, Role::Name | Role::Id));
            *role == Role::Ignore
                && chosen(name, options).is_none()
                && !is_bookkeeping
                && cells.all(|cell| !cell.is_array() && !cell.is_object())
        };
        let found: Vec<_> = (0..self.columns.len()).filter(is_attribute).take(ATTRIBUTES).collect();
        found.into_iter().for_each(|index| self.assign(index, Role::Attribute));
    }

    /// By its name, or by the question that it answers.
    fn personal_role(&self, column: &str) -> Option<(Role, usize)> {
        guess(column, Contents::People).or_else(|| guess(&self.attribute_name(column), Contents::People))
    }

    /// How many columns have names such as age, gender and party.
    fn demographics(&self) -> usize {
        let roles = self.columns.iter().filter_map(|column| self.personal_role(&column.name));
        roles
            .filter(|(role, _)| matches!(role, Role::Age | Role::Occupation | Role::Region | Role::Attribute))
            .count()
    }

    /// Returns the index of a column that is new.
    fn see(&mut self, name: &str, cell: &Value) -> Option<usize> {
        let known = self.index.get(name).copied();
        let index = known.or_else(|| {
            (self.columns.len() < COLUMNS).then(|| {
                self.index.insert(name.into(), self.columns.len());
                self.columns.push(Mapped { name: name.into(), role: Role::Ignore, sample: String::new() });
                self.columns.len() - 1
            })
        })?;
        if self.columns[index].sample.is_empty() && !cell::is_empty(cell) {
            self.columns[index].sample =
                shortened(&cell::text(cell).unwrap_or_else(|| cell.to_string().into()), 80);
        }
        known.is_none().then_some(index)
    }

    fn assign(&mut self, index: usize, role: Role) {
        self.columns[index].role = role;
        self.used.extend((role != Role::Ignore).then_some(index));
    }

    /// A guess stands unless the cells belie it, or a likelier column of the role is filled in the same rows.
    fn confirmed(&self, role: Role, index: usize, rows: &[&Row]) -> Role {
        let name = &self.columns[index].name;
        let filled: Vec<_> = rows
            .iter()
            .filter_map(|row| Some((*row, row.cells.get(name).filter(|cell| !cell::is_empty(cell))?)))
            .collect();
        let is_second = filled.iter().any(|(row, _)| self.cells(row, role).next().is_some());
        let mut texts = filled.iter().filter_map(|(_, cell)| cell::datum(cell));
        match role {
            // As in a table of posts and the replies to them.
            Role::Text if is_second && folded(name).starts_with("post") && !self.has(Role::Context) => {
                Role::Context
            }
            // As a survey's "Opinion: Agree", "Background: Urban" or "Interest: 4".
            Role::Value | Role::About | Role::Interests | Role::Length | Role::Humor
                if are_answers(role, texts.clone().collect()) =>
            {
                Role::Attribute
            }
            _ if is_second && !role.repeats() => Role::Ignore,
            Role::Vote if !self.may_be_votes(texts.clone().collect()) => Role::Ignore,
            Role::Text | Role::Author | Role::Name if !filled.is_empty() && texts.next().is_none() => {
                Role::Ignore
            }
            role => role,
        }
    }

    /// Most cells are known votes, or they are a few words, said by somebody, whose meanings the user can give.
    fn may_be_votes(&self, cells: Vec<Cow<str>>) -> bool {
        let unknown: Vec<_> = cells
            .iter()
            .filter(|text| cell::vote(text).is_none())
            .map(|text| cell::vote_word(text))
            .collect();
        let is_author = |column: &Mapped| {
            guess(&column.name, Contents::Texts).is_some_and(|(role, _)| role == Role::Author)
        };
        let has_voter = self.has(Role::Author) || self.columns.iter().any(is_author);
        2 * unknown.len() <= cells.len()
            || (has_voter
                && unknown.iter().all(|word| word_count(word) <= VOTE_LENGTH)
                && unknown.iter().collect::<HashSet<_>>().len() <= VOTE_WORDS)
    }

    /// People have a name and some more that only people have, or a name and nothing like a text. Respondents need no name.
    fn likely_contents(&self, options: &Options) -> Contents {
        let only_for =
            |own, other| options.columns.values().any(|role| role.belongs_to(own) && !role.belongs_to(other));
        let has = |contents, wanted: &[Role]| {
            self.columns
                .iter()
                .filter_map(|column| guess(&column.name, contents))
                .any(|(role, _)| wanted.contains(&role))
        };
        let is_personal = has(
            Contents::People,
            &[Role::Age, Role::Occupation, Role::About, Role::Value, Role::Interests, Role::Example],
        );
        let is_prose = self.columns.iter().any(|column| word_count(&column.sample) >= PROSE_WORDS);
        match options.contents {
            Some(contents) => contents,
            None if only_for(Contents::Texts, Contents::People) => Contents::Texts,
            None if only_for(Contents::People, Contents::Texts) => Contents::People,
            // A vote with nobody to cast it and nothing to be on is an answer.
            None if self.demographics() > 1
                && !has(Contents::Texts, &[Role::Text, Role::Title, Role::Author, Role::Parent]) =>
            {
                Contents::People
            }
            None if has(Contents::Texts, &[Role::Text, Role::Vote])
                || (has(Contents::Texts, &[Role::Title]) && has(Contents::Texts, &[Role::Likes])) =>
            {
                Contents::Texts
            }
            None if self.demographics() > usize::from(is_prose) => Contents::People,
            None if !has(Contents::People, &[Role::Name]) => Contents::Texts,
            None if is_personal || !is_prose => Contents::People,
            None => Contents::Texts,
        }
    }

    fn prose(&self, rows: &[&Row], options: &Options) -> Vec<usize> {
        let is_prose = |index: &usize| {
            let column = &self.columns[*index];
            let texts = rows.iter().filter_map(|row| row.cells.get(&column.name)?.as_str());
            let lengths: Vec<_> =
                texts.take(200).filter(|text| cell::date::read(text).is_none()).map(word_count).collect();
            column.role == Role::Ignore
                && chosen(&column.name, options).is_none()
                && lengths.iter().sum::<f64>() >= PROSE_WORDS * lengths.len().max(1) as f64
        };
        (0..self.columns.len()).filter(is_prose).collect()
    }
}

/// Numbers, or else a few short words that recur where a profile would have sentences.
fn are_answers(role: Role, cells: Vec<Cow<str>>) -> bool {
    let is_recurring = cells.iter().collect::<HashSet<_>>().len() < cells.len();
    let are_numbers = !cells.is_empty() && cells.iter().all(|cell| cell.parse::<f64>().is_ok());
    are_numbers
        || (matches!(role, Role::Value | Role::About)
            && is_recurring
            && cells.iter().all(|cell| word_count(cell) <= ANSWER_WORDS))
}

fn chosen(name: &str, options: &Options) -> Option<Role> {
    let alike = || options.columns.iter().find(|(given, _)| is_same(name, given)).map(|(_, role)| role);
    options.columns.get(name).or_else(alike).copied()
}

fn is_same(column: &str, given: &str) -> bool {
    let plain = |name: &str| name.to_lowercase().replace(['_', '-', ' '], "");
    plain(column) == plain(given)
}

/// The role, and how unlikely the name is for it. `meta.score` is a score too, and `value 2` a value.
fn guess(name: &str, contents: Contents) -> Option<(Role, usize)> {
    let (whole, last) = (folded(name), folded(name.rsplit('.').next().unwrap_or(name)));
    let find = |wanted: &str, handicap: usize| {
        names_for(contents).iter().find_map(|(role, names)| {
            Some((*role, handicap + names.split(' ').position(|name| name == wanted)?))
        })
    };
    let numbered = || {
        find(last.trim_end_matches(|digit: char| digit.is_ascii_digit()), 100)
            .filter(|(role, _)| role.repeats())
    };
    let nested = || {
        find(&last, 100)
            .filter(|(role, _)| contents == Contents::People || matches!(role, Role::Likes | Role::Time))
    };
    // Weibo's "@用户" lists who is mentioned.
    (!whole.is_empty() && !name.starts_with("@用"))
        .then(|| find(&whole, 0).or_else(nested).or_else(numbered))
        .flatten()
}
