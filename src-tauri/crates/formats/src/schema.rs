//! Brings loosely typed JSON into the form that a type's own JSON Schema describes, or says where it cannot be.
//! Schema validators only accept or refuse, and know no line numbers, so the walk is ours.
//!
//! Keys and fixed words match in any letter case and with any separator. Text is trimmed, numbers and text stand for
//! each other, and a lone item is a list of one. A schema may have three keywords of Kith's own: `x-short-form` names the
//! field whose text alone may stand for the object, `x-keyword` puts a single word in lower case, and `x-switch` takes
//! `true` for an object without fields and `false` for none.

use jsonc_parser::{ast, common::Ranged};
use schemars::{JsonSchema, generate::SchemaSettings};
use serde_json::{Map, Value, json};

use crate::error::Fault;

pub struct Schema(Value);

impl Schema {
    pub fn of<T: JsonSchema>() -> Self {
        let settings = SchemaSettings::default().with(|settings| settings.inline_subschemas = true);
        Self(settings.into_generator().into_root_schema_for::<T>().to_value())
    }

    /// `None` stands for a value that is null or blank. `path` names the node in a fault.
    pub fn conform(&self, node: &ast::Value, path: &str) -> Result<Option<Value>, Fault> {
        conform(node, &self.0, path)
    }

    pub fn has_field(&self, key: &str) -> bool {
        fields(&self.0).any(|(known, _)| same_key(known, key))
    }
}

/// None where it is null or blank.
pub fn text(node: &ast::Value, path: &str) -> Result<Option<String>, Fault> {
    Ok(conform(node, &json!({"type": "string"}), path)?.and_then(|text| text.as_str().map(str::to_owned)))
}

fn conform(node: &ast::Value, schema: &Value, path: &str) -> Result<Option<Value>, Fault> {
    let mismatch = |expected: &str| {
        Fault::new(node.start(), path, format!("expected {expected}, found {}", described(node)))
    };
    let text = match node {
        ast::Value::StringLit(string) => Some(string.value.trim()),
        ast::Value::NumberLit(number) => Some(number.value),
        ast::Value::NullKeyword(_) => return Ok(None),
        _ => None,
    };
    if text == Some("") {
        return Ok(None);
    }
    let words = words(schema);
    if !words.is_empty() {
        let word = words.iter().find(|word| text.is_some_and(|text| same_key(word, text)));
        return Ok(Some((*word.ok_or_else(|| mismatch(&format!("one of {}", words.join(", "))))?).into()));
    }
    // Of text or an object, the one that is written.
    let forms = items(&schema["anyOf"]).filter(|form| form["type"] != "null");
    if let Some(form) = forms.min_by_key(|form| (form["type"] == "string") != text.is_some()) {
        return conform(node, form, path);
    }
    if let ast::Value::BooleanLit(switch) = node
        && schema["x-switch"] == true
    {
        return Ok(switch.value.then(|| json!({})));
    }
    let kind = schema["type"].as_str().or(schema["type"][0].as_str()).unwrap_or_default();
    let short_form = schema["x-short-form"].as_str();
    Ok(Some(match (kind, text) {
        ("string", Some(text)) if schema["x-keyword"] == true && !text.contains(' ') => {
            text.to_lowercase().into()
        }
        ("string", text) => text.ok_or_else(|| mismatch("text"))?.into(),
        ("number" | "integer", text) => {
            let (min, max) = (
                schema["minimum"].as_f64().unwrap_or(0.0),
                schema["maximum"].as_f64().unwrap_or(u32::MAX.into()),
            );
            let whole = kind == "integer";
            let fits = |number: &f64| (min..=max).contains(number) && (!whole || number.fract() == 0.0);
            let expected =
                || mismatch(&format!("a {}number from {min} to {max}", if whole { "whole " } else { "" }));
            let number = text.and_then(|text| text.parse().ok()).filter(fits).ok_or_else(expected)?;
            if whole { (number as u64).into() } else { number.into() }
        }
        ("array", _) => {
            let nodes = node.as_array().map_or(std::slice::from_ref(node), |array| &array.elements);
            let found = nodes
                .iter()
                .enumerate()
                .map(|(index, node)| conform(node, &schema["items"], &format!("{path}[{index}]")));
            found.filter_map(Result::transpose).collect::<Result<Vec<_>, _>>()?.into()
        }
        ("object", Some(text)) if let Some(key) = short_form => json!({key: text}),
        ("object", _) if fields(schema).next().is_some() => {
            let map =
                conform_fields(node.as_object().ok_or_else(|| mismatch("an object in { }"))?, schema, path)?;
            let mut required = items(&schema["required"]).filter_map(Value::as_str).chain(short_form);
            if let Some(key) = required.find(|key| !map.contains_key(*key)) {
                return Err(Fault::new(
                    node.start(),
                    &child(path, key),
                    "it is missing or empty, and it is required",
                ));
            }
            map.into()
        }
        _ => node.clone().into(),
    }))
}

fn conform_fields(object: &ast::Object, schema: &Value, path: &str) -> Result<Map<String, Value>, Fault> {
    let mut map = Map::new();
    for property in &object.properties {
        let written = property.name.as_str();
        let (key, value) = match fields(schema).find(|(key, _)| same_key(key, written)) {
            Some((key, field)) => (key, conform(&property.value, field, &child(path, key))?),
            None if schema["additionalProperties"] == false => {
                let known: Vec<_> = fields(schema).map(|(key, _)| key).collect();
                let problem = format!("Kith does not know it. The fields here are {}", known.join(", "));
                return Err(Fault::new(property.start(), &child(path, written), problem));
            }
            None => (written, Some(property.value.clone().into())),
        };
        if value.and_then(|value| map.insert(key.to_owned(), value)).is_some() {
            return Err(Fault::new(property.start(), &child(path, key), "it appears twice; remove one"));
        }
    }
    Ok(map)
}

fn fields(schema: &Value) -> impl Iterator<Item = (&str, &Value)> {
    schema["properties"].as_object().into_iter().flatten().map(|(key, field)| (key.as_str(), field))
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// The words that an enum may be.
fn words(schema: &Value) -> Vec<&str> {
    let own = items(&schema["enum"]).chain([&schema["const"]]).filter_map(Value::as_str);
    own.chain(items(&schema["oneOf"]).flat_map(words)).collect()
}

pub fn same_key(a: &str, b: &str) -> bool {
    let letters = |key: &str| {
        key.replace(['_', '-', ' '], "").to_lowercase().replace("our", "or").replace("ize", "ise")
    };
    letters(a) == letters(b)
}

fn child(path: &str, key: &str) -> String {
    if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") }
}

fn described(node: &ast::Value) -> String {
    match node {
        ast::Value::StringLit(string) => {
            format!("\"{}\"", kith_core::base::language::shortened(&string.value, 40))
        }
        ast::Value::NumberLit(number) => number.value.to_owned(),
        ast::Value::BooleanLit(boolean) => boolean.value.to_string(),
        ast::Value::Object(_) => "an object".into(),
        ast::Value::Array(_) => "a list".into(),
        ast::Value::NullKeyword(_) => "null".into(),
    }
}
