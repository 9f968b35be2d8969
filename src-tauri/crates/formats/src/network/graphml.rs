//! A network as GraphML, which Gephi, NetworkX and igraph read.

use std::{collections::HashSet, io};

use kith_core::record::network::Edge;
use quick_xml::{
    Writer,
    events::{BytesDecl, BytesText, Event},
};
use serde_json::{Map, Value};

/// Each record is a node, and each field that is not null an attribute. An edge's record goes with it.
pub fn write(nodes: &[Map<String, Value>], edges: &[(Edge, Map<String, Value>)]) -> io::Result<Vec<u8>> {
    let keys = [("node", keys_of(nodes.iter())), ("edge", keys_of(edges.iter().map(|(_, record)| record)))];
    let data = |xml: &mut Writer<Vec<u8>>,
                (owner, keys): &(&str, Vec<(&String, &str)>),
                record: &Map<String, Value>| {
        for (number, (name, _)) in keys.iter().enumerate() {
            let Some(value) = record.get(*name).filter(|value| !value.is_null()) else { continue };
            let text = allowed(&value.as_str().map_or_else(|| value.to_string(), str::to_owned));
            xml.create_element("data")
                .with_attribute(("key", format!("{owner}{number}").as_str()))
                .write_text_content(BytesText::new(&text))?;
        }
        Ok(())
    };
    let graph = |xml: &mut Writer<Vec<u8>>| {
        for (seat, record) in nodes.iter().enumerate() {
            xml.create_element("node")
                .with_attribute(("id", format!("n{seat}").as_str()))
                .write_inner_content(|xml| data(xml, &keys[0], record))?;
        }
        for (edge, record) in edges {
            let [source, target] = edge.map(|seat| format!("n{seat}"));
            let ends = [("source", source.as_str()), ("target", target.as_str())];
            xml.create_element("edge")
                .with_attributes(ends)
                .write_inner_content(|xml| data(xml, &keys[1], record))?;
        }
        Ok(())
    };
    let mut xml = Writer::new_with_indent(Vec::new(), b' ', 1);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("graphml")
        .with_attribute(("xmlns", "http://graphml.graphdrawing.org/xmlns"))
        .write_inner_content(|xml| {
            for (owner, keys) in &keys {
                for (number, (name, kind)) in keys.iter().enumerate() {
                    let (id, name) = (format!("{owner}{number}"), allowed(name));
                    xml.create_element("key")
                        .with_attributes([
                            ("id", id.as_str()),
                            ("for", owner),
                            ("attr.name", &name),
                            ("attr.type", kind),
                        ])
                        .write_empty()?;
                }
            }
            xml.create_element("graph")
                .with_attribute(("edgedefault", "directed"))
                .write_inner_content(graph)
                .map(drop)
        })?;
    Ok(xml.into_inner())
}

/// Each field's name and GraphML type.
fn keys_of<'a>(records: impl Iterator<Item = &'a Map<String, Value>>) -> Vec<(&'a String, &'static str)> {
    let mut seen = HashSet::new();
    let first = records.flatten().filter(|(name, value)| !value.is_null() && seen.insert(*name));
    let kind = |value: &Value| match value {
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_f64() => "double",
        Value::Number(_) => "int",
        _ => "string",
    };
    first.map(|(name, value)| (name, kind(value))).collect()
}

/// Without the characters that XML forbids.
fn allowed(text: &str) -> String {
    text.replace(
        |character: char| {
            (character.is_control() && character != '\n') || matches!(character, '\u{FFFE}' | '\u{FFFF}')
        },
        "",
    )
}

#[test]
fn names_stay_text_and_numbers_have_their_type() {
    let record = |value: Value| value.as_object().unwrap().clone();
    let nodes =
        [serde_json::json!({"a\"": "<b>&\u{1}", "p": null}), serde_json::json!({"a\"": "林", "p": 0.5})]
            .map(record);
    let xml =
        String::from_utf8(write(&nodes, &[([1, 0], record(serde_json::json!({"new": true})))]).unwrap())
            .unwrap();
    for part in [
        r#"<key id="node0" for="node" attr.name="a&quot;" attr.type="string"/>"#,
        r#"attr.name="p" attr.type="double""#,
        r#"<data key="node0">&lt;b&gt;&amp;</data>"#,
        r#"<edge source="n1" target="n0">"#,
        r#"<data key="edge0">true</data>"#,
    ] {
        assert!(xml.contains(part), "{xml}");
    }
}
