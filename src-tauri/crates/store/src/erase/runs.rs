//! Erasing from runs. Turns keep their places and numbers, so that the others' threads still hold together.

use std::collections::{BTreeSet, HashMap, HashSet};

use kith_core::{
    base::ids::{PersonId, RunId, TurnId},
    persona::profile::Profile,
};
use rusqlite::{Connection, params};
use serde_json::{Value, json};

use super::{ERASED, Traces, blank_profile, queries::clean_queries, traces::account_in};
use crate::{
    Result,
    json::{Json, items_of, rewrite},
    sql::column,
};

/// What the erasure did to runs, for the records that were made from them.
#[derive(Default)]
pub struct Changed {
    pub runs: BTreeSet<RunId>,
    pub own_turns: HashSet<(RunId, TurnId)>,
    /// Other people's turns that answer one of those.
    pub answers: HashSet<(RunId, TurnId)>,
    /// Those of the posts that have changed. A branch that rewords a post still has the old one's in the turns that it
    /// took over.
    claims: HashSet<String>,
    /// The texts that those posts had.
    old_texts: Vec<String>,
}

/// Their ids are left for the caller to replace.
pub fn clean(connection: &Connection, traces: &Traces) -> Result<Changed> {
    let mut changed = Changed { runs: traces.runs.clone(), ..Changed::default() };
    let profiles = clean_profiles(connection, traces)?;
    for run in column(connection, "SELECT id FROM runs ORDER BY id", [])?.into_iter().map(RunId) {
        let posts = clean_posts(connection, traces, run, &mut changed.old_texts)?;
        if !posts.is_empty() || profiles.contains_key(&run) {
            changed.runs.insert(run);
        }
        clean_turns(connection, traces, run, &posts, profiles.get(&run), &mut changed)?;
    }
    Ok(changed)
}

/// Returns, for each run, the other people's profiles that have changed.
fn clean_profiles(
    connection: &Connection,
    traces: &Traces,
) -> Result<HashMap<RunId, HashMap<String, Profile>>> {
    for (old, new) in &traces.new_ids {
        connection.execute(
            "INSERT OR REPLACE INTO profiles VALUES (?1, ?2)",
            params![new, Json(blank_profile(new))],
        )?;
        connection.execute(
            "UPDATE participants SET name = ?2, profile_version = ?3 WHERE person = ?1",
            [old, ERASED, new],
        )?;
    }
    let mut changed = HashMap::<_, HashMap<_, _>>::new();
    for version in column::<String>(connection, "SELECT DISTINCT profile_version FROM participants", [])? {
        let select = "SELECT profile FROM profiles WHERE version = ?1";
        let Json::<Profile>(before) = connection.query_row(select, [&version], |row| row.get(0))?;
        let mut after = before.clone();
        traces.clean_profile(&mut after);
        if after != before {
            // The old name is the digest of what it held.
            let renamed = format!("{version} cleaned");
            connection
                .execute("INSERT OR REPLACE INTO profiles VALUES (?1, ?2)", params![renamed, Json(&after)])?;
            let update = "UPDATE participants SET profile_version = ?2 WHERE profile_version = ?1 RETURNING json_array(run, person)";
            for Json((run, person)) in column(connection, update, [&version, &renamed])? {
                changed.entry(RunId(run)).or_default().insert(person, after.clone());
            }
        }
    }
    connection.execute(
        "DELETE FROM profiles WHERE version NOT IN (SELECT profile_version FROM participants)",
        [],
    )?;
    Ok(changed)
}

/// Returns the posts that have changed.
fn clean_posts(
    connection: &Connection,
    traces: &Traces,
    run: RunId,
    old_texts: &mut Vec<String>,
) -> Result<Vec<Value>> {
    let (is_theirs, mut changed) = (traces.runs.contains(&run), Vec::new());
    let clean_post = |post: &mut Value, changed: &mut Vec<Value>, old_texts: &mut Vec<String>| {
        let text = post["text"].as_str().unwrap_or_default();
        let is_by_them = is_erased(traces, &post["by"]);
        let is_own = is_by_them || traces.wrote(text, account_in(&post["written_by"]).as_ref());
        let cleaned = if is_own {
            ERASED.into()
        } else {
            traces.without(text, is_erased(traces, &post["reply_to"]["person"]))
        };
        if cleaned != text {
            old_texts.push(text.to_owned());
            post["text"] = cleaned.into();
            post.as_object_mut().and_then(|fields| fields.remove("claim"));
            changed.push(post["id"].clone());
        }
        if is_by_them {
            post["author"] = ERASED.into();
        }
        if let Some(fields) = post.as_object_mut().filter(|_| is_own) {
            fields.remove("written_by");
        }
    };
    rewrite(connection, "runs", "plan", &format!("id = {}", run.0), |_, plan| {
        items_of(&mut plan["posts"]).for_each(|post| clean_post(post, &mut changed, old_texts));
        clean_queries(traces, plan, old_texts, is_theirs);
        clean_text(traces, &mut plan["name"], is_theirs);
        let change = &plan["fork"]["difference"]["change"];
        let is_about_them = is_erased(traces, &change["person"])
            || (change["kind"] == "claim" && changed.contains(&change["post"]));
        match plan.pointer_mut("/fork/difference/change/text") {
            Some(Value::String(text)) if is_about_them || traces.wrote(text, None) => *text = ERASED.into(),
            Some(text) => clean_text(traces, text, is_theirs),
            None => {}
        }
        Ok(())
    })?;
    rewrite(connection, "added_posts", "post", &format!("run = {}", run.0), |_, post| {
        clean_post(post, &mut changed, old_texts);
        Ok(())
    })?;
    Ok(changed)
}

/// Another person's turn keeps its recorded prompts only where those can hold nothing that was erased.
fn clean_turns(
    connection: &Connection,
    traces: &Traces,
    run: RunId,
    posts: &[Value],
    profiles: Option<&HashMap<String, Profile>>,
    changed: &mut Changed,
) -> Result<()> {
    let (is_theirs, mut gone) = (traces.runs.contains(&run), posts.to_vec());
    rewrite(connection, "turns", "turn", &format!("run = {}", run.0), |row, turn| {
        let (before, place) =
            (turn.clone(), (run, serde_json::from_value(turn["id"].clone()).unwrap_or(TurnId(0))));
        let profile = profiles.and_then(|profiles| profiles.get(turn["person"].as_str()?));
        if is_erased(traces, &turn["person"]) {
            empty(turn);
            changed.own_turns.insert(place);
            gone.extend((turn["action"] == "post").then(|| turn["post"].clone()));
        } else {
            ["reply", "thought", "refusal"].into_iter().for_each(|field| {
                turn.get_mut(field).into_iter().for_each(|text| clean_text(traces, text, is_theirs))
            });
            for memory in items_of(&mut turn["recalled"]) {
                traces.clean(memory);
                clean_text(traces, &mut memory["text"], is_theirs);
            }
            if profile.is_some_and(|profile| profile.values.iter().all(|value| turn["value"] != value.text()))
            {
                turn["value"] = Value::Null;
            }
        }
        if let Some(claim) = turn["claim"].as_str().map(str::to_owned)
            && (posts.contains(turn.get("about").unwrap_or(&turn["post"]))
                || changed.claims.contains(&claim)
                || traces.wrote(&claim, None))
        {
            changed.claims.insert(claim);
            turn["claim"] = Value::Null;
        }
        let answers_them = is_erased(traces, &turn["to"]);
        changed.answers.extend(answers_them.then_some(place));
        if *turn != before {
            changed.runs.insert(run);
        }
        // A referee reads the opponent's profile, and a later turn quotes the posts of earlier ones.
        let has_read = answers_them
            || (!gone.is_empty() && turn["round"] != 1)
            || (!turn["referee"].is_null() && changed.runs.contains(&run))
            || profile.is_some()
            || [&turn["post"], &turn["answers"], &turn["about"]].into_iter().any(|post| gone.contains(post));
        let calls = || {
            connection
                .query_row("SELECT calls FROM turns WHERE rowid = ?1", [row], |row| row.get::<_, Json<_>>(0))
        };
        if *turn != before || has_read || traces.may_be_in(&calls()?.0, is_theirs) {
            connection.execute("UPDATE turns SET calls = '[]' WHERE rowid = ?1", [row])?;
        }
        Ok(())
    })?;
    clean_memories(connection, traces, Some(run))
}

/// Those of one run, or those that the user gave. One that changes is rated and indexed anew.
pub fn clean_memories(connection: &Connection, traces: &Traces, run: Option<RunId>) -> Result<()> {
    let select = "SELECT json_array(id, topic, view) FROM memories WHERE run IS ?1";
    let is_theirs = run.is_some_and(|run| traces.runs.contains(&run));
    for Json::<(u32, String, String)>((id, topic, view)) in
        column(connection, select, [run.map(|run| run.0)])?
    {
        let new_topic =
            if traces.wrote(&topic, None) { ERASED.into() } else { traces.without(&topic, is_theirs) };
        let new_view = traces.without(&view, is_theirs);
        if (&new_topic, &new_view) != (&topic, &view) {
            let update = "UPDATE memories SET topic = ?2, view = ?3, sentiment = NULL, importance = NULL WHERE id = ?1";
            connection.execute(update, params![id, new_topic, new_view])?;
            connection.execute("DELETE FROM vectors WHERE memory = ?1", [id])?;
        }
    }
    Ok(())
}

fn empty(turn: &mut Value) {
    for field in ["author", "thought", "reply", "refusal", "profile_version"] {
        turn.get_mut(field)
            .into_iter()
            .filter(|text| text.is_string())
            .for_each(|text| *text = ERASED.into());
    }
    (turn["value"], turn["adapter"], turn["recalled"]) = (Value::Null, Value::Null, json!([]));
}

fn clean_text(traces: &Traces, text: &mut Value, is_their_thread: bool) {
    if let Value::String(text) = text {
        *text = traces.without(text, is_their_thread);
    }
}

fn is_erased(traces: &Traces, id: &Value) -> bool {
    id.as_str().is_some_and(|id| traces.includes(&PersonId::new(id)))
}
