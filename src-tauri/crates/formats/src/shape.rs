//! Brings loosely typed JSON into an expected shape, or says where it cannot be.

use jsonc_parser::{ast, common::Ranged};
use serde_json::{Map, Value};

use crate::error::Fault;

pub enum Shape {
    /// Trimmed. A number is taken as its digits.
    Text,
    /// Text, in lower case if it is one word.
    Word,
    /// Digits in quotes are taken too.
    Number { min: f64, max: f64, whole: bool },
    /// A lone item is taken as a list of one.
    List(&'static Shape),
    /// Keys match in any letter case and with any separator. Other keys are kept as they are, or refused if it
    /// is closed.
    Object { fields: &'static [(&'static str, Shape)], required: Option<&'static str>, closed: bool },
    /// One of these words, which match as keys do.
    OneOf(&'static [&'static str]),
    /// Kept as it is.
    Any,
    /// Text, or else this shape.
    TextOr(&'static Shape),
    /// An object, which may be written as the text of its required field alone.
    Abbreviable(&'static Shape),
}

impl Shape {
    pub const fn closed(fields: &'static [(&'static str, Shape)], required: Option<&'static str>) -> Self {
        Self::Object { fields, required, closed: true }
    }
}

/// `None` stands for a value that is null or blank.
pub fn conform(node: &ast::Value, shape: &Shape, path: &str) -> Result<Option<Value>, Fault> {
    let mismatch = |expected: &str| {
        Fault::new(node.start(), path, format!("expected {expected}, found {}", described(node)))
    };
    let text = match node {
        ast::Value::StringLit(string) => Some(string.value.trim()),
        ast::Value::NumberLit(number) => Some(number.value),
        ast::Value::NullKeyword(_) => return Ok(None),
        _ => None,
    };
    Ok(Some(match (shape, text) {
        (_, Some("")) => return Ok(None),
        (Shape::Any, _) => node.clone().into(),
        (Shape::OneOf(words), text) => {
            let word = words.iter().find(|word| text.is_some_and(|text| same_key(word, text)));
            (*word.ok_or_else(|| mismatch(&format!("one of {}", words.join(", "))))?).into()
        }
        (Shape::Word, Some(text)) if !text.contains(' ') => text.to_lowercase().into(),
        (Shape::Text | Shape::Word | Shape::TextOr(_), Some(text)) => text.into(),
        (Shape::Text | Shape::Word, None) => return Err(mismatch("text")),
        (Shape::Abbreviable(Shape::Object { required: Some(key), .. }), Some(text)) => {
            Map::from_iter([(key.to_string(), text.into())]).into()
        }
        (Shape::TextOr(shape) | Shape::Abbreviable(shape), _) => return conform(node, shape, path),
        (&Shape::Number { min, max, whole }, text) => {
            let fits = |number: &f64| (min..=max).contains(number) && (!whole || number.fract() == 0.0);
            let expected =
                || mismatch(&format!("a {}number from {min} to {max}", if whole { "whole " } else { "" }));
            let number = text.and_then(|text| text.parse().ok()).filter(fits).ok_or_else(expected)?;
            if whole { (number as u64).into() } else { number.into() }
        }
        (Shape::List(item), _) => {
            let items = node.as_array().map_or(std::slice::from_ref(node), |array| &array.elements);
            let items = items
                .iter()
                .enumerate()
                .map(|(index, node)| conform(node, item, &format!("{path}[{index}]")));
            items.filter_map(Result::transpose).collect::<Result<Vec<_>, _>>()?.into()
        }
        (Shape::Object { fields, required, closed }, _) => {
            let object = node.as_object().ok_or_else(|| mismatch("an object in { }"))?;
            let map = conform_fields(object, fields, *closed, path)?;
            if let Some(key) = required.filter(|key| !map.contains_key(*key)) {
                return Err(Fault::new(
                    node.start(),
                    &child(path, key),
                    "it is missing or empty, and it is required",
                ));
            }
            map.into()
        }
    }))
}

pub fn same_key(a: &str, b: &str) -> bool {
    let letters = |key: &str| {
        key.replace(['_', '-', ' '], "").to_lowercase().replace("our", "or").replace("ize", "ise")
    };
    letters(a) == letters(b)
}

fn conform_fields(
    object: &ast::Object,
    fields: &[(&str, Shape)],
    closed: bool,
    path: &str,
) -> Result<Map<String, Value>, Fault> {
    let mut map = Map::new();
    for property in &object.properties {
        let written = property.name.as_str();
        let (key, value) = match fields.iter().find(|(key, _)| same_key(key, written)) {
            Some((key, shape)) => (*key, conform(&property.value, shape, &child(path, key))?),
            None if closed => {
                let known: Vec<_> = fields.iter().map(|(key, _)| *key).collect();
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

fn child(path: &str, key: &str) -> String {
    if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") }
}

fn described(node: &ast::Value) -> String {
    match node {
        ast::Value::StringLit(string) => format!("\"{}\"", kith_core::language::shortened(&string.value, 40)),
        ast::Value::NumberLit(number) => number.value.to_owned(),
        ast::Value::BooleanLit(boolean) => boolean.value.to_string(),
        ast::Value::Object(_) => "an object".into(),
        ast::Value::Array(_) => "a list".into(),
        ast::Value::NullKeyword(_) => "null".into(),
    }
}
