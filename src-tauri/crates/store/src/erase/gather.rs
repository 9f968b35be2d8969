//! Collecting all that some people wrote and were called.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use kith_core::{
    agent::value_alignment::as_sentence,
    base::{
        ids::{PersonId, RunId},
        language::single_spaced,
    },
    persona::profile::{Account, Profile, Value},
    record::post::Post,
};
use rusqlite::{Connection, Params};

use super::{
    ERASED, Traces,
    names::Names,
    texts::{Gathered, Texts},
    traces::source_of,
};
use crate::{Result, Store, StoreError, json::Json, sql::column};

/// Somebody who is to be erased.
pub struct ErasureTarget {
    pub id: PersonId,
    /// Every profile that they have had.
    pub profiles: Vec<Profile>,
    /// The rows of the imported authors whom they were drawn from.
    pub authors: Vec<i64>,
    /// Every name that those have gone by.
    pub accounts: Vec<Account>,
}

/// All the leavers together.
struct Group<'a> {
    ids: Json<Vec<&'a PersonId>>,
    authors: Vec<i64>,
    accounts: HashSet<Account>,
}

/// Whether the column `person` is among the ids in `?1`.
const IS_THEIRS: &str = "person IN (SELECT value FROM json_each(?1))";

impl Store {
    /// `others` are the profiles in other people's files. A run that is being played with a leaver is refused.
    pub fn traces(&self, leavers: &[ErasureTarget], others: &[&Profile]) -> Result<Traces> {
        let accounts = leavers
            .iter()
            .flat_map(|target| target.accounts.iter().cloned().chain([Account::simulated(&target.id)]));
        let group = Group {
            ids: Json(leavers.iter().map(|target| &target.id).collect()),
            authors: leavers.iter().flat_map(|target| target.authors.iter().copied()).collect(),
            accounts: accounts.collect(),
        };
        let (new_ids, connection) = (self.new_ids(leavers)?, self.connection());
        let runs =
            column(&connection, &format!("SELECT run FROM participants WHERE {IS_THEIRS}"), [&group.ids])?;
        let runs: BTreeSet<_> = runs.into_iter().map(RunId).collect();
        if let Some(run) = runs.iter().find(|run| self.is_running(**run)) {
            return Err(StoreError::Busy(*run));
        }
        let mut gathered = Gathered::default();
        group.gather(&connection, leavers.iter().flat_map(|target| &target.profiles), &mut gathered)?;
        group.drop_shared(&connection, others, &mut gathered)?;
        let (texts, names) = Texts::new(gathered)
            .ok()
            .zip(Names::new(names_of(leavers)).ok())
            .ok_or(StoreError::TooMuchToErase)?;

        let collections: Vec<Json<(i64, String)>> =
            column(&connection, "SELECT json_array(id, name) FROM collections", [])?;
        let is_named_after = |name: &str| {
            group
                .accounts
                .iter()
                .any(|account| account.collection == name && account.author.eq_ignore_ascii_case(name))
                || names.replaced(name, false) != name
        };
        let collections = collections.into_iter().filter(|Json((_, name))| is_named_after(name));
        let new_collections =
            collections.map(|Json((id, name))| (name, format!("erased-collection-{id}"))).collect();
        Ok(Traces {
            new_ids,
            new_collections,
            accounts: group.accounts,
            authors: group.authors,
            runs,
            texts,
            names,
        })
    }

    fn new_ids(&self, leavers: &[ErasureTarget]) -> Result<BTreeMap<String, String>> {
        let (mut new_ids, mut number) = (BTreeMap::new(), 1);
        for target in leavers {
            while self.is_id_used(&format!("erased-{number}"))? {
                number += 1;
            }
            new_ids.insert(target.id.0.clone(), format!("erased-{number}"));
            number += 1;
        }
        Ok(new_ids)
    }
}

impl Group<'_> {
    fn gather<'a>(
        &self,
        connection: &Connection,
        profiles: impl Iterator<Item = &'a Profile>,
        gathered: &mut Gathered,
    ) -> Result<()> {
        let select = format!(
            "SELECT text FROM reference_texts WHERE {IS_THEIRS} AND origin ->> 'kind' != 'model'
            UNION SELECT text FROM texts WHERE author IN (SELECT value FROM json_each(?2))"
        );
        for_each_text(connection, &select, (&self.ids, Json(&self.authors)), |text| {
            gathered.add_written(text)
        })?;
        let select = format!(
            "SELECT said.value FROM participants JOIN turns USING (run), json_each(json_array(turn ->> 'reply', turn ->> 'thought')) AS said
                WHERE {IS_THEIRS} AND turn ->> 'person' = person AND said.value IS NOT NULL
            UNION SELECT turn ->> 'claim' FROM participants JOIN turns USING (run)
                WHERE {IS_THEIRS} AND turn ->> 'person' = person AND turn ->> 'action' = 'post'
                AND turn ->> 'about' = turn ->> 'post' AND turn ->> 'claim' IS NOT NULL
            UNION SELECT view FROM memories WHERE {IS_THEIRS}
            UNION SELECT lesson ->> 'reply' FROM lessons WHERE {IS_THEIRS}"
        );
        for_each_text(connection, &select, [&self.ids], |text| {
            _ = gathered.said.insert(single_spaced(text))
        })?;
        for profile in profiles {
            gathered.held.extend(held_in(profile).map(single_spaced));
            let sources = profile
                .values
                .iter()
                .filter_map(source_of)
                .filter(|source| source.by.as_ref().is_some_and(|by| self.accounts.contains(by)));
            sources.for_each(|source| _ = gathered.said.insert(single_spaced(&source.text)));
            profile.example_replies.iter().for_each(|example| gathered.add_written(&example.reply));
        }
        let select = "SELECT value FROM runs, json_each(plan, '$.posts') UNION SELECT post FROM added_posts";
        let posts = column::<Json<Post>>(connection, select, [])?.into_iter().map(|post| post.0);
        let (own, others): (Vec<_>, Vec<_>) =
            posts.partition(|post| post.written_by.as_ref().is_some_and(|by| self.accounts.contains(by)));
        let (in_their_name, others): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|post| post.by.as_ref().is_some_and(|by| self.ids.0.contains(&by)));
        gathered.said.extend(in_their_name.iter().map(|post| single_spaced(&post.text)));
        // A model may repeat a post word for word, and the user may post one text in several people's names.
        others.iter().for_each(|post| _ = gathered.said.remove(&single_spaced(&post.text)));
        own.iter().for_each(|post| gathered.add_written(&post.text));
        Ok(())
    }

    /// A text that somebody else has too tells nothing of who wrote it: a crowd shares its stock values, and a voter
    /// holds statements that others wrote.
    fn drop_shared(
        &self,
        connection: &Connection,
        others: &[&Profile],
        gathered: &mut Gathered,
    ) -> Result<()> {
        let select = format!(
            "SELECT turn ->> 'reply' FROM participants JOIN turns USING (run)
                WHERE NOT {IS_THEIRS} AND turn ->> 'person' = person AND turn ->> 'reply' IS NOT NULL
                AND run IN (SELECT run FROM participants WHERE {IS_THEIRS})"
        );
        for_each_text(connection, &select, [&self.ids], |text| {
            _ = gathered.said.remove(&single_spaced(text))
        })?;
        let select =
            "SELECT text FROM texts WHERE ifnull(author, 0) NOT IN (SELECT value FROM json_each(?1))";
        for_each_text(connection, select, [Json(&self.authors)], |text| {
            gathered.remove(&single_spaced(text))
        })?;
        let select = format!(
            "SELECT profile FROM versions WHERE NOT {IS_THEIRS}
            UNION ALL SELECT profile FROM profiles WHERE version IN (SELECT profile_version FROM participants WHERE NOT {IS_THEIRS})"
        );
        let stored: Vec<Json<Profile>> = column(connection, &select, [&self.ids])?;
        let is_copy = |profile: &Profile| {
            profile.portrait_of.as_ref().is_some_and(|account| self.accounts.contains(account))
        };
        for profile in stored
            .iter()
            .map(|profile| &profile.0)
            .chain(others.iter().copied())
            .filter(|profile| !is_copy(profile))
        {
            let replies = profile.example_texts();
            held_in(profile).chain(replies).for_each(|text| gathered.remove(&single_spaced(text)));
            // In a network, a value is raised as a claim.
            held_in(profile).for_each(|text| _ = gathered.said.remove(&as_sentence(&single_spaced(text))));
        }
        Ok(())
    }
}

/// A drawn value counts through its source instead.
fn held_in(profile: &Profile) -> impl Iterator<Item = &str> {
    let told =
        profile.core_identity.about.iter().chain(&profile.memory.short_term).chain(&profile.memory.long_term);
    told.map(String::as_str)
        .chain(profile.values.iter().filter(|value| source_of(value).is_none()).map(Value::text))
}

/// Each with whether others called them by it and it may identify them: an account's name, a full name, or a name that
/// is their id.
fn names_of(leavers: &[ErasureTarget]) -> Vec<(String, bool)> {
    let mut names = BTreeSet::new();
    for ErasureTarget { id, profiles, accounts, .. } in leavers {
        let authors =
            accounts.iter().flat_map(|account| [account.author.clone(), account.author.replace(' ', "-")]);
        names.extend(authors.map(|name| (name, true)));
        names.extend(
            profiles
                .iter()
                .map(Profile::name)
                .map(|name| (name.to_owned(), name == id.0 || name.contains(' '))),
        );
        names.insert((id.0.clone(), false));
    }
    names.into_iter().filter(|(name, _)| !name.is_empty() && name != ERASED).collect()
}

/// Hands over the first column of each row.
fn for_each_text(
    connection: &Connection,
    select: &str,
    values: impl Params,
    mut take: impl FnMut(&str),
) -> Result<()> {
    for text in connection.prepare(select)?.query_map(values, |row| row.get::<_, String>(0))? {
        take(&text?);
    }
    Ok(())
}
