//! `GET /api/openapi.json`: the API's description, made from the commands' declarations.

use std::sync::LazyLock;

use axum::Json;
use kith_lab::api::{Event, Failure};
use schemars::{SchemaGenerator, generate::SchemaSettings};
use serde_json::{Map, Value, json};

use crate::commands::{self, Access, Command};

/// A type with defaults takes less than it gives, so what is sent has schemas of its own, whose names start with this.
const SENT: &str = "Input.";

pub async fn serve() -> Json<&'static Value> {
    static DOCUMENT: LazyLock<Value> = LazyLock::new(document);
    Json(&DOCUMENT)
}

fn document() -> Value {
    let settings = |path: &'static str| {
        SchemaSettings::draft2020_12().with(|settings| settings.definitions_path = path.into())
    };
    let mut sent = settings("/sent").for_deserialize().into_generator();
    let mut given = settings("/components/schemas").for_serialize().into_generator();
    let served = commands::all().filter(|command| command.access != Access::Window);
    let mut paths: Map<_, _> = served
        .map(|command| {
            (format!("/api/{}", command.name), json!({"post": operation(command, &mut sent, &mut given)}))
        })
        .collect();
    paths.extend(other_paths(&mut given));
    let failure = json!({"description": "Why it failed.", "content": as_json(given.subschema_for::<Failure>().to_value())});
    let mut schemas = given.take_definitions(true);
    schemas.extend(
        sent.take_definitions(true).into_iter().map(|(name, schema)| (format!("{SENT}{name}"), schema)),
    );
    let bearer = |about| json!({"type": "http", "scheme": "bearer", "description": about});
    let mut document = json!({
        "openapi": "3.1.0",
        "info": {"title": "Kith", "version": env!("CARGO_PKG_VERSION")},
        "security": [{"owner": []}],
        "paths": paths,
        "components": {
            "schemas": schemas,
            "responses": {"Failure": failure},
            "securitySchemes": {
                "owner": bearer("The token that `kith serve` prints."),
                "rater": bearer("The token in a rater's link."),
            },
        },
    });
    point_to_components(&mut document);
    document
}

fn operation(command: &Command, sent: &mut SchemaGenerator, given: &mut SchemaGenerator) -> Value {
    let arguments = (command.arguments)(sent).to_value();
    let mut fields = arguments["properties"].as_object().into_iter().flat_map(Map::values);
    let answer = if fields.any(|field| field["$ref"] == "#/sent/FileToWrite") {
        json!({"description": "The file. A folder comes as a ZIP file.", "content": {"*/*": {}}})
    } else {
        json!({"description": "The result.", "content": as_json((command.result)(given).to_value())})
    };
    let scheme = if command.access == Access::Rater { "rater" } else { "owner" };
    json!({
        "operationId": command.name,
        "summary": command.about.trim(),
        "tags": [command.module.rsplit(':').next()],
        "security": [{scheme: []}],
        "requestBody": {"required": true, "content": as_json(arguments)},
        "responses": responses("200", answer),
    })
}

fn other_paths(given: &mut SchemaGenerator) -> [(String, Value); 2] {
    let text = json!({"type": "string"});
    let parameter = |name, about| json!({"name": name, "in": "query", "required": name == "name", "description": about, "schema": text});
    let uploaded =
        json!({"type": "object", "properties": {"id": text, "file": text}, "required": ["id", "file"]});
    let uploads = json!({"post": {
        "operationId": "upload",
        "summary": "Takes a file, and gives the name by which commands can read it.",
        "tags": ["lab"],
        "parameters": [
            parameter("name", "The file's name, which may start with folders."),
            parameter("into", "The id of an earlier upload to which it is added."),
        ],
        "requestBody": {"required": true, "content": {"application/octet-stream": {}}},
        "responses": responses("200", json!({"description": "The upload.", "content": as_json(uploaded)})),
    }});
    let batch = as_json(given.subschema_for::<Vec<Event>>().to_value());
    let events = json!({"get": {
        "operationId": "events",
        "summary": "Opens a WebSocket on which every later event arrives.",
        "tags": ["lab"],
        "responses": responses("101", json!({"description": "Each message is a list of events.", "content": batch})),
    }});
    [("/api/uploads".into(), uploads), ("/api/events".into(), events)]
}

fn responses(status: &str, success: Value) -> Value {
    json!({status: success, "default": {"$ref": "#/components/responses/Failure"}})
}

fn as_json(schema: Value) -> Value {
    json!({"application/json": {"schema": schema}})
}

fn point_to_components(value: &mut Value) {
    match value {
        Value::String(text) => {
            if let Some(name) = text.strip_prefix("#/sent/") {
                *text = format!("#/components/schemas/{SENT}{name}");
            }
        }
        Value::Array(items) => items.iter_mut().for_each(point_to_components),
        Value::Object(fields) => fields.values_mut().for_each(point_to_components),
        _ => {}
    }
}
