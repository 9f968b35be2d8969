//! Records as JSON Lines, and as CSV that is safe to open in a spreadsheet.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::{Map, Value};

pub fn json_lines(records: &[impl Serialize]) -> String {
    records.iter().map(|record| format!("{}\n", serde_json::json!(record))).collect()
}

/// The first record names the columns. The byte-order mark makes Excel read it as UTF-8.
pub fn csv(records: &[Map<String, Value>]) -> std::io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer("\u{FEFF}".as_bytes().to_vec());
    if let Some(first) = records.first() {
        writer.write_record(first.keys().map(|name| guarded(name)))?;
        records
            .iter()
            .try_for_each(|record| writer.write_record(first.keys().map(|key| cell(record.get(key)))))?;
    }
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// Gives each record a column for each attribute that any has. One that is named like another column gets a prefix.
pub fn with_attributes(rows: Vec<(Value, BTreeMap<String, String>)>) -> Vec<Map<String, Value>> {
    let names: BTreeSet<_> = rows.iter().flat_map(|(_, attributes)| attributes.keys()).cloned().collect();
    let record = |(fields, mut attributes): (Value, BTreeMap<String, String>)| {
        let Value::Object(mut fields) = fields else { return None };
        for name in &names {
            let column = if fields.contains_key(name) { format!("attribute {name}") } else { name.clone() };
            fields.insert(column, attributes.remove(name).into());
        }
        Some(fields)
    };
    rows.into_iter().filter_map(record).collect()
}

/// Text that a spreadsheet would run as a formula gets an apostrophe before it.
pub(crate) fn guarded(text: &str) -> String {
    if is_formula(text) { format!("'{text}") } else { text.to_owned() }
}

pub(crate) fn unguarded(text: &str) -> String {
    text.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(text).to_owned()
}

fn is_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// A number stays one.
fn cell(value: Option<&Value>) -> String {
    match value {
        None | Some(Value::Null) => String::new(),
        Some(Value::String(text)) => guarded(text),
        Some(other) => other.to_string(),
    }
}

#[test]
fn formulas_stay_text_and_numbers_stay_numbers() {
    let record = serde_json::json!({"a": "=1+1", "b": "\t@x", "c": -0.5, "d": null, "=e": "好,\n\"吧\""});
    let text = String::from_utf8(csv(&[record.as_object().unwrap().clone()]).unwrap()).unwrap();
    assert_eq!(text, "\u{FEFF}a,b,c,d,'=e\n'=1+1,'\t@x,-0.5,,\"好,\n\"\"吧\"\"\"\n");
}
