//! Memories that a user brings: JSON records of `topic`, `view` and `stance`, oldest first.

use std::path::Path;

use jsonc_parser::common::Ranged;
use kith_core::memory::Gist;
use serde_json::json;

use crate::{
    FormatError, Read,
    error::Fault,
    json::read_records,
    read_bytes,
    shape::{Shape, conform},
};

/// Other fields are passed over, so that what `kith memories list --json` prints can be read back.
const MEMORY: Shape = Shape::Object {
    fields: &[
        ("topic", Shape::Text),
        ("view", Shape::Text),
        ("stance", Shape::OneOf(&["agree", "disagree", "neutral"])),
    ],
    required: Some("view"),
    closed: false,
};

pub fn read(path: &Path) -> Result<Read<Vec<Gist>>, FormatError> {
    let smallest = r#"there is no memory here. The smallest is {"view": "I grew up in Porto."}"#;
    read_records(&read_bytes(path)?, Some(path), smallest, |node| {
        let found = conform(node, &Shape::Abbreviable(&MEMORY), "")?.unwrap_or_default();
        let topic = found["topic"].as_str().unwrap_or_default();
        serde_json::from_value(json!({"topic": topic, "view": found["view"], "stance": found["stance"]}))
            .map_err(|_| Fault::new(node.start(), "view", "it is missing or empty, and it is required"))
    })
}
