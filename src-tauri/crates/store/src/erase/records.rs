//! Erasing from collections, studies and the other records beside runs.

use std::collections::HashSet;

use kith_core::{
    base::ids::{RunId, TurnId},
    persona::profile::{Account, Profile},
};
use rusqlite::{Connection, params};
use serde_json::{Value, json};

use super::{
    ERASED, Traces, blank_profile,
    runs::{Changed, clean_memories},
};
use crate::{
    Result,
    json::{Json, items_of, rewrite},
    sql::column,
};

/// Returns how many memories they had.
pub fn delete_own(connection: &Connection, traces: &Traces) -> Result<usize> {
    let ids = Json(traces.new_ids.keys().collect::<Vec<_>>());
    let delete = |table: &str, column: &str| {
        connection.execute(
            &format!("DELETE FROM {table} WHERE {column} IN (SELECT value FROM json_each(?1))"),
            [&ids],
        )
    };
    for table in ["versions", "reference_texts", "lessons", "namesakes"] {
        delete(table, "person")?;
    }
    // An adapter is often named after its person.
    delete("run_models", "name")?;
    // It is kept under digests, so their entries cannot be told from anybody's.
    connection.execute("DELETE FROM cache", [])?;
    Ok(delete("memories", "person")?)
}

/// Returns how many texts they had.
pub fn clean_collections(connection: &Connection, traces: &Traces) -> Result<usize> {
    let (authors, is_theirs) = ([Json(&traces.authors)], "IN (SELECT value FROM json_each(?1))");
    let select = format!(
        "SELECT id FROM texts WHERE (collection, parent) IN (SELECT collection, source_id FROM texts WHERE author {is_theirs})"
    );
    let answers: HashSet<i64> = column(connection, &select, [&authors[0]])?.into_iter().collect();
    connection.execute(
        &format!(
            "UPDATE collections SET texts = texts - gone.written, votes = votes - gone.voted
            FROM (SELECT collection, sum(texts) AS written, sum(votes) AS voted FROM authors WHERE id {is_theirs} GROUP BY collection) AS gone
            WHERE id = gone.collection"
        ),
        [&authors[0]],
    )?;
    let deleted =
        connection.execute(&format!("DELETE FROM texts WHERE author {is_theirs}"), [&authors[0]])?;
    connection.execute(&format!("DELETE FROM authors WHERE id {is_theirs}"), authors)?;

    let (mut select, mut changes) =
        (connection.prepare("SELECT id, parent, context, text FROM texts")?, Vec::new());
    for row in select.query_map([], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?, row.get(3)?)))? {
        let (id, parent, context, text): (i64, Option<String>, Option<String>, String) = row?;
        let answers_them =
            answers.contains(&id) || context.as_ref().is_some_and(|context| traces.wrote(context, None));
        let cleaned = (
            parent.as_deref().map(|parent| traces.names.replaced(parent, false)),
            context.as_deref().filter(|_| !answers_them).map(|context| traces.without(context, false)),
            traces.without(&text, answers_them),
        );
        changes.extend((cleaned != (parent, context, text)).then_some((id, cleaned)));
    }
    for (id, (parent, context, text)) in changes {
        connection.execute(
            "UPDATE texts SET (parent, context, text) = (?2, ?3, ?4) WHERE id = ?1",
            params![id, parent, context, text],
        )?;
    }
    // An id may be an address with their name in it, and a path may be named after them.
    for target in column::<String>(connection, "SELECT DISTINCT target FROM votes", [])? {
        if traces.names.replaced(&target, false) != target {
            connection.execute("DELETE FROM votes WHERE target = ?1", [target])?;
        }
    }
    for origin in column::<String>(connection, "SELECT origin FROM origins", [])?
        .into_iter()
        .filter(|origin| traces.names.are_in(origin))
    {
        connection.execute("DELETE FROM origins WHERE origin = ?1", [origin])?;
    }
    Ok(deleted)
}

pub fn rename_collections(connection: &Connection, traces: &Traces) -> Result<()> {
    for (old, new) in &traces.new_collections {
        connection.execute("UPDATE collections SET name = ?2 WHERE name = ?1", [old, new])?;
    }
    let naming = [
        ("versions", "profile"),
        ("profiles", "profile"),
        ("runs", "plan"),
        ("added_posts", "post"),
        ("studies", "study"),
        ("lessons", "lesson"),
        ("lessons", "origin"),
        ("reference_texts", "origin"),
        ("reference_texts", "post_by"),
        ("backtests", "backtest"),
        ("respondents", "respondent"),
        ("message_tests", "test"),
    ];
    for (table, name) in naming.into_iter().filter(|_| !traces.new_collections.is_empty()) {
        rewrite(connection, table, name, &format!("{name} IS NOT NULL"), |_, record| {
            traces.rename_collections(record);
            Ok(())
        })?;
    }
    Ok(())
}

/// Returns how many there were.
pub fn delete_evaluations(connection: &Connection, traces: &Traces, changed: &Changed) -> Result<usize> {
    let mut deleted = 0;
    for id in column::<u32>(connection, "SELECT id FROM evaluations", [])? {
        let select = "SELECT options -> 'runs', evaluation FROM evaluations WHERE id = ?1";
        let (Json::<Vec<RunId>>(runs), Json(evaluation)) =
            connection.query_row(select, [id], |row| Ok((row.get(0)?, row.get(1)?)))?;
        if runs.iter().any(|run| changed.runs.contains(run)) || traces.may_be_in(&evaluation, false) {
            deleted += connection.execute("DELETE FROM evaluations WHERE id = ?1", [id])?;
        }
    }
    Ok(deleted)
}

/// The raters' choices stay. Their notes and rewrites on an erased person's replies do not.
pub fn clean_studies(connection: &Connection, traces: &Traces, changed: &Changed) -> Result<()> {
    rewrite(connection, "studies", "study", "TRUE", |id, study| {
        let (before, mut seats) = (study.clone(), Vec::new());
        for (seat, profile) in items_of(&mut study["people"]).enumerate() {
            let person =
                serde_json::from_value::<Profile>(profile.clone()).ok().map(|found| found.person_id());
            match person.and_then(|person| traces.new_ids.get(&person.0)) {
                Some(new_id) => {
                    *profile = json!(blank_profile(new_id));
                    seats.push(json!(seat));
                }
                None => traces.clean(profile),
            }
        }
        for (place, item) in (0_u32..).zip(items_of(&mut study["items"])) {
            if clean_item(traces, changed, item, &seats) {
                connection.execute(
                    "UPDATE ratings SET rating = json_set(rating, '$.note', '', '$.rewrite', '')
                    WHERE item = ?2 AND rater IN (SELECT id FROM raters WHERE study = ?1)",
                    params![id, place],
                )?;
            }
        }
        // A study without a name of its own is called after its runs and their first post.
        if let Some((runs, _)) = study["name"]
            .as_str()
            .and_then(|name| name.split_once(" · "))
            .filter(|(_, post)| traces.wrote(post, None) || traces.texts.is_passage(post))
        {
            study["name"] = runs.to_owned().into();
        }
        ["name", "groups"].into_iter().for_each(|field| traces.clean(&mut study[field]));
        if *study != before {
            connection.execute("UPDATE studies SET judge = NULL, judged = NULL WHERE id = ?1", [id])?;
        }
        Ok(())
    })
}

/// Returns whether a reply in it was theirs, or was shown as theirs.
fn clean_item(traces: &Traces, changed: &Changed, item: &mut Value, seats: &[Value]) -> bool {
    let (is_shown_as_theirs, mut is_theirs, mut answers_them, mut is_their_thread) =
        (seats.contains(&item["people"][0]), false, false, false);
    for reply in items_of(&mut item["replies"]) {
        let place = &reply["source"][1];
        let place = serde_json::from_value::<(RunId, TurnId)>(json!([place["run"], place["turn"]])).ok();
        let text = reply["text"].as_str().unwrap_or_default();
        let is_own = place.map_or(is_shown_as_theirs, |place| changed.own_turns.contains(&place));
        is_their_thread |= place.is_some_and(|(run, _)| traces.runs.contains(&run));
        reply["text"] = if is_own { ERASED.into() } else { traces.without(text, is_their_thread).into() };
        is_theirs |= is_own;
        answers_them |= place.is_some_and(|place| changed.answers.contains(&place));
    }
    for (field, is_own) in [("post", answers_them), ("thread", false)] {
        if let Some(Value::String(text)) = item.get_mut(field) {
            *text = if is_own || traces.wrote(text, None) {
                ERASED.into()
            } else {
                traces.without(text, is_their_thread)
            };
        }
    }
    is_theirs || is_shown_as_theirs
}

pub fn clean_the_rest(connection: &Connection, traces: &Traces) -> Result<()> {
    for (table, name) in
        [("versions", "profile"), ("lessons", "lesson"), ("ratings", "rating"), ("backtests", "backtest")]
    {
        rewrite(connection, table, name, "TRUE", |_, record| {
            traces.clean(record);
            Ok(())
        })?;
    }
    connection.execute("DELETE FROM lessons WHERE lesson ->> 'post' = ?1", [ERASED])?;
    for Json::<(u32, String)>((id, reply)) in column(
        connection,
        "SELECT json_array(id, edited_reply) FROM lessons WHERE edited_reply IS NOT NULL",
        [],
    )? {
        connection.execute(
            "UPDATE lessons SET edited_reply = ?2 WHERE id = ?1",
            params![id, traces.without(&reply, false)],
        )?;
    }
    for (old, new) in &traces.new_ids {
        connection.execute("UPDATE OR IGNORE datasets SET name = ?2 WHERE name = ?1", [old, new])?;
    }
    clean_memories(connection, traces, None)?;
    clean_references(connection, traces)?;
    // The window keeps its forms as JSON within JSON.
    for Json::<(String, Value)>((name, value)) in column(
        connection,
        "SELECT json_array(name, json(value)) FROM settings WHERE name NOT IN ('models', 'search')",
        [],
    )? {
        let inner = value.as_str().and_then(|text| serde_json::from_str(text).ok());
        if traces.may_be_in(&inner.unwrap_or(value), false) || traces.names.are_in(&name) {
            connection.execute("DELETE FROM settings WHERE name = ?1", [name])?;
        }
    }
    Ok(())
}

fn clean_references(connection: &Connection, traces: &Traces) -> Result<()> {
    let select = "SELECT json_array(id, post, json(post_by), text) FROM reference_texts";
    for Json::<(u32, String, Option<Account>, String)>((id, post, by, text)) in
        column(connection, select, [])?
    {
        let answers_them = traces.wrote(&post, by.as_ref());
        let cleaned = (
            if answers_them { String::new() } else { traces.without(&post, false) },
            traces.without(&text, answers_them),
        );
        if answers_them || cleaned != (post, text) {
            let update = "UPDATE OR REPLACE reference_texts SET post = ?2, text = ?3, post_by = iif(?4, NULL, post_by) WHERE id = ?1";
            connection.execute(update, params![id, cleaned.0, cleaned.1, answers_them])?;
        }
    }
    Ok(())
}
