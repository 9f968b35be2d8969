//! Finds the paths among a command's arguments, by the formats that their schemas have.

use std::{collections::HashMap, path::PathBuf, sync::LazyLock};

use schemars::SchemaGenerator;
use serde_json::{Map, Value};

use super::refusal::{Answer, Refusal};
use crate::commands::{self, Command};

#[derive(Clone, Copy)]
pub enum Named {
    ToRead,
    ToWrite,
}

type Replacer<'a> = dyn FnMut(Named, &str) -> Answer<PathBuf> + 'a;

struct Schemas {
    arguments: HashMap<&'static str, Value>,
    definitions: Map<String, Value>,
}

static SCHEMAS: LazyLock<Schemas> = LazyLock::new(|| {
    let mut generator = SchemaGenerator::default();
    let arguments =
        commands::all().map(|command| (command.name, (command.arguments)(&mut generator).to_value()));
    Schemas { arguments: arguments.collect(), definitions: generator.take_definitions(false) }
});

/// Puts a path of the server's choosing in the place of each name.
pub fn replace(command: &Command, arguments: &mut Value, replacer: &mut Replacer) -> Answer<()> {
    walk(&Vec::from_iter(SCHEMAS.arguments.get(command.name)), arguments, replacer)
}

/// A value counts as a path if any schema that it could have says so.
fn walk(schemas: &[&'static Value], value: &mut Value, replacer: &mut Replacer) -> Answer<()> {
    let schemas: Vec<_> = schemas.iter().flat_map(|schema| alternatives(schema)).collect();
    let below = |keyword: &str| Vec::from_iter(schemas.iter().filter_map(|schema| schema.get(keyword)));
    match value {
        _ if schemas.is_empty() => {}
        Value::String(text) => replace_text(&schemas, text, replacer)?,
        Value::Array(items) => {
            let mut own = below("items");
            own.extend(below("prefixItems").into_iter().filter_map(Value::as_array).flatten());
            // Serde reads a struct from a list of its fields too, which would hide a path from this walk.
            if own.is_empty() && !below("properties").is_empty() {
                return Err(Refusal::bad_request(
                    "the arguments do not fit the command: a list stands where an object belongs",
                ));
            }
            items.iter_mut().try_for_each(|item| walk(&own, item, replacer))?;
        }
        Value::Object(fields) => {
            let (properties, others, names) =
                (below("properties"), below("additionalProperties"), below("propertyNames"));
            for (mut name, mut field) in std::mem::take(fields) {
                let own = properties.iter().filter_map(|properties| properties.get(&name));
                walk(&own.chain(others.iter().copied()).collect::<Vec<_>>(), &mut field, replacer)?;
                replace_text(&names, &mut name, replacer)?;
                fields.insert(name, field);
            }
        }
        _ => {}
    }
    Ok(())
}

fn replace_text(schemas: &[&Value], text: &mut String, replacer: &mut Replacer) -> Answer<()> {
    let named = schemas.iter().find_map(|schema| match schema["format"].as_str()? {
        "path" => Some(Named::ToRead),
        "file-name" => Some(Named::ToWrite),
        _ => None,
    });
    if let Some(named) = named {
        *text = replacer(named, text)?.display().to_string();
    }
    Ok(())
}

/// The schema, and all those that it refers to or is made of.
fn alternatives(schema: &'static Value) -> Vec<&'static Value> {
    let referred = schema["$ref"].as_str().and_then(|path| SCHEMAS.definitions.get(path.rsplit('/').next()?));
    let parts =
        ["anyOf", "oneOf", "allOf"].into_iter().filter_map(|keyword| schema[keyword].as_array()).flatten();
    [schema].into_iter().chain(referred.into_iter().chain(parts).flat_map(alternatives)).collect()
}

#[test]
fn every_argument_whose_name_suggests_a_path_is_marked_as_one() {
    let served = commands::all().filter(|command| command.access != commands::Access::Window);
    let schemas = served.map(|command| &SCHEMAS.arguments[command.name]).chain(SCHEMAS.definitions.values());
    let fields =
        schemas.flat_map(alternatives).filter_map(|schema| schema["properties"].as_object()).flatten();
    let suspects = fields.filter(|(name, _)| {
        ["path", "file", "folder", "dir", "out", "edges"]
            .iter()
            .any(|word| name.rsplit('_').next() == Some(word))
    });
    let (marked, unmarked): (Vec<_>, Vec<_>) = suspects
        .partition(|(_, schema)| alternatives(schema).iter().any(|schema| schema["format"].is_string()));
    assert!(marked.len() > 22 && unmarked.is_empty(), "{unmarked:?}");
}
