//! Giving people other ids, in every record that names them.

use std::collections::BTreeMap;

use rusqlite::Connection;
use serde_json::Value;

use crate::{
    Result,
    json::{items_of, rewrite},
};

/// Those with a column `person`.
pub const PEOPLE_TABLES: [&str; 7] =
    ["participants", "forecasts", "memories", "versions", "reference_texts", "lessons", "namesakes"];

/// `new_ids` has each person's new id under their old one.
pub fn rename(connection: &Connection, new_ids: &BTreeMap<String, String>) -> Result<()> {
    if new_ids.is_empty() {
        return Ok(());
    }
    let renamed = |id: &mut Value| {
        if let Some(new) = id.as_str().and_then(|old| new_ids.get(old)) {
            *id = new.as_str().into();
        }
    };
    let at = |record: &mut Value, pointer: &str| record.pointer_mut(pointer).into_iter().for_each(renamed);
    let in_post =
        |post: &mut Value| ["/reply_to/person", "/by"].into_iter().for_each(|pointer| at(post, pointer));
    rewrite(connection, "turns", "turn", "TRUE", |_, turn| {
        ["/person", "/to", "/route/from", "/follows", "/unfollows"]
            .into_iter()
            .for_each(|pointer| at(turn, pointer));
        items_of(&mut turn["mentions"]).for_each(renamed);
        if let Value::Object(trust) = &mut turn["trust"] {
            let entries = std::mem::take(trust).into_iter();
            *trust = entries.map(|(id, amount)| (new_ids.get(&id).cloned().unwrap_or(id), amount)).collect();
        }
        Ok(())
    })?;
    rewrite(connection, "runs", "plan", "TRUE", |_, plan| {
        at(plan, "/fork/difference/change/person");
        items_of(&mut plan["posts"]).for_each(in_post);
        items_of(&mut plan["shifts"]).for_each(|shift| at(shift, "/person"));
        items_of(&mut plan["knowledge"]).flat_map(|source| items_of(&mut source["people"])).for_each(renamed);
        Ok(())
    })?;
    rewrite(connection, "added_posts", "post", "TRUE", |_, post| {
        in_post(post);
        Ok(())
    })?;
    for table in PEOPLE_TABLES {
        let mut update =
            connection.prepare(&format!("UPDATE OR REPLACE {table} SET person = ?2 WHERE person = ?1"))?;
        new_ids.iter().try_for_each(|(old, new)| update.execute([old, new]).map(drop))?;
    }
    Ok(())
}

pub fn spelling_key(id: &str) -> String {
    format!("spelling\n{id}")
}
