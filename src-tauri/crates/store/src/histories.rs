//! Reading what was imported, and what simulated people have written.

use kith_core::{
    base::ids::PersonId,
    persona::{
        history::{ReactionsBuilder, Vote, Writing},
        profile::Account,
        stance::Stance,
    },
    record::turn::Turn,
    studio::portrait::{Passage, Record},
};
use rusqlite::{Row, params};

use crate::{CollectionRow, Result, Store, json::Json, labels::REMOVED_RUNS};

/// A reply's post is the text that the file gave for it, or else its parent's.
const CONTEXT: &str = "coalesce(context, (SELECT text FROM texts AS parents
    WHERE parents.collection = texts.collection AND parents.source_id = texts.parent))";
/// The name of that post's author.
const CONTEXT_AUTHOR: &str = "(SELECT name FROM texts AS parents JOIN authors ON authors.id = parents.author
    WHERE parents.collection = texts.collection AND parents.source_id = texts.parent)";
const AUTHOR: &str = "(SELECT name FROM authors WHERE authors.id = texts.author)";
const AUTHOR_COLUMNS: &str = "id, name, is_pseudonym, texts, votes";

#[derive(Clone, Debug)]
pub struct AuthorRow {
    pub id: i64,
    pub name: String,
    pub is_pseudonym: bool,
    pub texts: u32,
    pub votes: u32,
}

pub struct StoredWriting {
    /// Its number in the lab.
    pub number: i64,
    pub writing: Writing,
    /// Who wrote the text that it answers.
    pub context_author: Option<String>,
}

impl CollectionRow {
    pub fn account(&self, author: String) -> Account {
        Account { collection: self.name.clone(), author }
    }
}

#[derive(Default)]
pub struct TextFilter<'a> {
    pub author: Option<i64>,
    /// A text must hold them all, in any case of their Latin letters.
    pub words: &'a [&'a str],
    /// Leaves out replies to other texts.
    pub only_posts: bool,
    /// Leaves out texts that nobody voted on and no voter wrote.
    pub only_voted: bool,
    pub most_liked_first: bool,
    pub limit: u32,
}

impl Store {
    /// Those whose name holds `search`, with most texts and then most votes first.
    pub fn authors(&self, collection: i64, search: &str, limit: u32) -> Result<Vec<AuthorRow>> {
        let select = format!(
            "SELECT {AUTHOR_COLUMNS} FROM authors WHERE collection = ?1 AND instr(lower(name), lower(?2)) > 0
            ORDER BY texts DESC, votes DESC, id LIMIT ?3"
        );
        let connection = self.connection();
        Ok(connection
            .prepare(&select)?
            .query_map(params![collection, search, limit], author)?
            .collect::<Result<_, _>>()?)
    }

    /// By their name in the lab, or by the digest of their account's.
    pub fn author(&self, collection: i64, name: &str, account: i64) -> Result<Option<AuthorRow>> {
        let select = format!(
            "SELECT {AUTHOR_COLUMNS} FROM authors WHERE collection = ?1 AND (name = ?2 OR account = ?3)"
        );
        let connection = self.connection();
        Ok(connection
            .prepare(&select)?
            .query_map(params![collection, name, account], author)?
            .next()
            .transpose()?)
    }

    /// They come in the order of import unless the filter says otherwise.
    pub fn texts(&self, collection: i64, filter: &TextFilter) -> Result<Vec<StoredWriting>> {
        let among = if filter.author.is_some() {
            "author = ?2 AND +collection = ?1"
        } else {
            "?2 IS NULL AND +collection = ?1"
        };
        let order = if filter.most_liked_first { "likes DESC, id" } else { "id" };
        let select = format!(
            "SELECT id, nullif(source_id, ''), {AUTHOR}, text, parent, {CONTEXT}, likes, time, {CONTEXT_AUTHOR}
            FROM texts WHERE id IN (
                SELECT id FROM texts WHERE {among} AND NOT (?3 AND parent IS NOT NULL)
                 AND (NOT ?6 OR source_id IN (SELECT target FROM votes WHERE collection = ?1)
                     OR author IN (SELECT id FROM authors WHERE collection = ?1 AND votes > 0))
                AND NOT EXISTS (SELECT 1 FROM json_each(?4) WHERE instr(lower(text), lower(value)) = 0)
                ORDER BY {order} LIMIT ?5
            ) ORDER BY {order}"
        );
        let connection = self.connection();
        let values = params![
            collection,
            filter.author,
            filter.only_posts,
            Json(filter.words),
            filter.limit,
            filter.only_voted
        ];
        let mut select = connection.prepare(&select)?;
        let rows = select.query_map(values, |row| {
            let (id, author, text, parent) = (row.get(1)?, row.get(2)?, row.get(3)?, row.get(4)?);
            let writing = Writing {
                id,
                author,
                text,
                parent,
                context: row.get(5)?,
                likes: row.get(6)?,
                time: row.get(7)?,
            };
            Ok(StoredWriting { number: row.get(0)?, writing, context_author: row.get(8)? })
        });
        Ok(rows?.collect::<Result<_, _>>()?)
    }

    /// Up to `limit` of the author's latest texts, and of the statements that they agreed with and fewest others did.
    pub fn record(&self, collection: &CollectionRow, author: i64, limit: u32) -> Result<Record> {
        let connection = self.connection();
        let passages = |select: &str| {
            let passage = |row: &Row| {
                let place = format!("{} #{}", collection.name, row.get::<_, i64>(0)?);
                let account = |index: usize| {
                    row.get::<_, Option<_>>(index).map(|name| name.map(|name| collection.account(name)))
                };
                Ok(Passage {
                    text: row.get(1)?,
                    context: row.get(2)?,
                    by: account(3)?,
                    context_by: account(4)?,
                    place,
                })
            };
            connection
                .prepare(select)?
                .query_map(params![author, limit], passage)?
                .collect::<Result<Vec<_>, _>>()
        };
        let written = passages(&format!(
            "SELECT id, text, {CONTEXT}, {AUTHOR}, {CONTEXT_AUTHOR} FROM texts WHERE author = ?1 ORDER BY time DESC, id LIMIT ?2"
        ))?;
        // The ten votes for each statement are a prior: one that hardly anybody saw tells little.
        let endorsed = passages(&format!(
            "SELECT id, text, NULL, {AUTHOR}, NULL FROM votes JOIN texts ON texts.collection = votes.collection AND source_id = target
            WHERE votes.author = ?1 AND vote = 1 AND texts.author IS NOT ?1
            ORDER BY (
                SELECT (sum(vote) + 10.0) / (count(*) + 10) FROM votes AS cast_on
                WHERE cast_on.collection = votes.collection AND cast_on.target = votes.target
            ), id LIMIT ?2"
        ))?;
        let select = "SELECT count(*) FILTER (WHERE vote = 1), count(*) FILTER (WHERE vote = -1) FROM votes WHERE author = ?1";
        let (agreed, disagreed) =
            connection.query_row(select, [author], |row| Ok((row.get(0)?, row.get(1)?)))?;
        Ok(Record { written, endorsed, agreed, disagreed })
    }

    /// All of its votes, with the texts that were voted on or that a voter wrote. Without votes, the first `limit` texts.
    pub fn reactions(&self, collection: &CollectionRow, limit: u32) -> Result<ReactionsBuilder> {
        let filter = TextFilter {
            only_voted: collection.votes > 0,
            limit: if collection.votes > 0 { u32::MAX } else { limit },
            ..TextFilter::default()
        };
        let writings = self.texts(collection.id, &filter)?.into_iter().map(|stored| stored.writing).collect();
        let connection = self.connection();
        let mut select = connection.prepare("SELECT name, target, vote, time FROM votes JOIN authors ON authors.id = author WHERE votes.collection = ?1 ORDER BY author, target")?;
        let votes = select.query_map([collection.id], |row| {
            let stance = match row.get(2)? {
                1 => Stance::Agree,
                -1 => Stance::Disagree,
                _ => Stance::Neutral,
            };
            Ok(Vote { author: row.get(0)?, on: row.get(1)?, stance, time: row.get(3)? })
        });
        Ok(ReactionsBuilder::of(writings, votes?.collect::<Result<_, _>>()?))
    }

    /// The names of each author who has replied to another, and of that other.
    pub fn repliers(&self, collection: &CollectionRow) -> Result<Vec<[String; 2]>> {
        let select = format!(
            "SELECT DISTINCT json_array(own, other) FROM (SELECT {AUTHOR} AS own, {CONTEXT_AUTHOR} AS other FROM texts
                WHERE collection = ?1 AND parent IS NOT NULL) WHERE own != other"
        );
        Ok(crate::sql::column(&self.connection(), &select, [collection.id])?
            .into_iter()
            .map(|Json(pair)| pair)
            .collect())
    }

    /// The person's latest turns in which they did something, leaving out forks, which repeat their parents' turns.
    pub fn turns_of(&self, person: &PersonId, limit: u32) -> Result<Vec<Turn>> {
        let connection = self.connection();
        let mut select = connection.prepare(&format!(
            "SELECT turn FROM turns WHERE run NOT IN ({REMOVED_RUNS}) AND run IN (
                SELECT run FROM participants JOIN runs ON runs.id = run WHERE person = ?1 AND plan ->> 'fork' IS NULL
            ) AND turn ->> 'person' = ?1 AND turn ->> 'action' != 'ignore' ORDER BY run DESC, id DESC LIMIT ?2",
        ))?;
        Ok(select
            .query_map(params![person.0, limit], |row| Ok(row.get::<_, Json<_>>(0)?.0))?
            .collect::<Result<_, _>>()?)
    }
}

fn author(row: &Row) -> rusqlite::Result<AuthorRow> {
    Ok(AuthorRow {
        id: row.get(0)?,
        name: row.get(1)?,
        is_pseudonym: row.get(2)?,
        texts: row.get(3)?,
        votes: row.get(4)?,
    })
}
