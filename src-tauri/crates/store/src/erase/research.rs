//! Erasing from panels, surveys, message tests, interviews and labels. Their figures are then those of the other people.

use rusqlite::{Connection, params};
use serde_json::Value;

use super::{ERASED, Traces};
use crate::{
    Result,
    json::{Json, items_of, rewrite},
    sql::column,
};

pub fn clean(connection: &Connection, traces: &Traces) -> Result<()> {
    let ids = Json(traces.new_ids.keys().collect::<Vec<_>>());
    for table in ["respondents", "real_answers", "readers", "interviews"] {
        connection.execute(
            &format!("DELETE FROM {table} WHERE person IN (SELECT value FROM json_each(?1))"),
            [&ids],
        )?;
    }
    for account in &traces.accounts {
        connection.execute(
            "DELETE FROM readers WHERE person = ?1 AND test IN (SELECT id FROM message_tests
                WHERE message_tests.test ->> '$.audience.kind' = 'voters'
                    AND ifnull(message_tests.test ->> '$.audience.survey.name', ?2) = ?2)",
            params![account.author, account.collection],
        )?;
    }
    let without_them = |list: Option<&mut Value>| {
        let is_theirs = |id: &str| {
            traces.new_ids.contains_key(id) || traces.accounts.iter().any(|account| account.author == id)
        };
        list.and_then(Value::as_array_mut)
            .into_iter()
            .for_each(|ids| ids.retain(|id| !id.as_str().is_some_and(is_theirs)));
    };
    rewrite(connection, "panels", "panel", "TRUE", |_, panel| {
        without_them(panel.get_mut("people"));
        Ok(())
    })?;
    for name in column::<String>(connection, "SELECT name FROM panels", [])? {
        if traces.names.replaced(&name, false) != name {
            connection.execute("UPDATE panels SET name = 'erased-' || rowid WHERE name = ?1", [name])?;
        }
    }
    let is_their_text = |text: &Value| text.as_str().is_some_and(|text| traces.wrote(text, None));
    rewrite(connection, "message_tests", "test", "TRUE", |_, test| {
        without_them(test.pointer_mut("/audience/people"));
        items_of(&mut test["posts"])
            .filter(|post| is_their_text(post))
            .for_each(|post| *post = ERASED.into());
        ["posts", "warnings"].into_iter().for_each(|field| traces.clean(&mut test[field]));
        Ok(())
    })?;
    rewrite(connection, "readers", "reader", "TRUE", |_, reader| {
        for precedents in
            items_of(&mut reader["predictions"]).filter_map(|found| found["precedents"].as_array_mut())
        {
            precedents.retain(|precedent| !is_their_text(&precedent["text"]));
        }
        traces.clean(reader);
        Ok(())
    })?;
    rewrite(connection, "interviews", "exchange", "TRUE", |_, exchange| {
        // What a person recalled quotes the thread.
        if traces.may_be_in(&exchange["answer"]["recalled"], true) {
            exchange["answer"]["recalled"] = Value::Array(Vec::new());
        }
        for pointer in ["/question", "/answer/text"] {
            if let Some(Value::String(text)) = exchange.pointer_mut(pointer) {
                *text = traces.without(text, true);
            }
        }
        Ok(())
    })?;
    for (table, name) in
        [("surveys", "survey"), ("respondents", "respondent"), ("answers", "answer"), ("labels", "label")]
    {
        rewrite(connection, table, name, "TRUE", |_, record| {
            traces.clean(record);
            Ok(())
        })?;
    }
    Ok(())
}
