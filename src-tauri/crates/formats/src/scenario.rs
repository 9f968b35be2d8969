//! Scenario files: everything about a run, as one JSON object. A file may hold several.

use std::path::{Path, PathBuf};

use jsonc_parser::{ast, common::Ranged};
use kith_core::{
    persona::profile::Profile,
    record::options::{NewPost, RunOptions},
};

use crate::{
    FormatError, Read,
    error::Fault,
    json::{property, read_records},
    profile, read_bytes,
    schema::{self, Schema},
};

use schemars::JsonSchema;
use serde_json::{Value, json};

pub const FORMAT_VERSION: u32 = 1;

#[derive(Debug, PartialEq)]
pub struct Scenario {
    pub people: Vec<Cast>,
    pub options: RunOptions,
}

#[derive(Debug, PartialEq)]
pub enum Cast {
    Profile(Box<Profile>),
    /// The id of a person in the lab, or else the path of a file or folder of profiles, or else the name of a panel.
    Named {
        id: String,
        path: PathBuf,
    },
}

/// What a file may hold. It is read in parts, so that a fault in a profile is found at its own line.
#[derive(JsonSchema)]
#[schemars(deny_unknown_fields)]
#[expect(dead_code, reason = "only its schema is used")]
struct ScenarioFile {
    #[schemars(range(min = 1))]
    format_version: Option<u32>,
    post: Option<Vec<NewPost>>,
    people: Option<Value>,
    #[schemars(flatten)]
    options: RunOptions,
}

/// Paths in the file count from its folder.
pub fn read(path: &Path) -> Result<Read<Vec<Scenario>>, FormatError> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let smallest =
        r#"there is no scenario here. The smallest is {"post": "Ban cars.", "people": ["ines", "derek"]}"#;
    let form = Schema::of::<ScenarioFile>();
    read_records(&read_bytes(path)?, Some(path), smallest, |node| scenario(node, &form, folder))
}

/// The file holds the profiles themselves, so it runs in any lab.
pub fn to_json(people: &[Profile], options: &RunOptions) -> Value {
    let mut file = json!({"format_version": FORMAT_VERSION});
    for (key, value) in json!(options).as_object().into_iter().flatten().filter(|(_, value)| !value.is_null())
    {
        file[key] = value.clone();
    }
    file["people"] = json!(people);
    file
}

fn scenario(node: &ast::Value, form: &Schema, folder: &Path) -> Result<Scenario, Fault> {
    let fault = |field: &str, problem: &str| Fault::new(node.start(), field, problem);
    let version = property(node, "format_version").and_then(ast::Value::as_number_lit);
    if version
        .is_some_and(|version| version.value.parse::<u64>().is_ok_and(|found| found > FORMAT_VERSION.into()))
    {
        return Err(fault("format_version", "this scenario is from a newer Kith. Update Kith to run it"));
    }
    let mut value = form.conform(node, "")?.ok_or_else(|| fault("", "the scenario is empty"))?;
    let posts = [&value["post"], &value["posts"]].into_iter().filter_map(Value::as_array).flatten();
    value["posts"] = posts.cloned().collect();
    let mut options: RunOptions =
        serde_json::from_value(value).map_err(|error| fault("", &error.to_string()))?;
    if options.posts.is_empty() {
        return Err(fault("post", "it is missing, and it is required"));
    }
    for knowledge in &mut options.knowledge {
        knowledge.folder = folder.join(&knowledge.folder).display().to_string();
    }
    if let Some(edges) = options.network.as_mut().and_then(|network| network.edges.as_mut()) {
        *edges = folder.join(&edges).display().to_string();
    }
    let people =
        property(node, "people").ok_or_else(|| fault("people", "it is missing, and it is required"))?;
    let people = people.as_array().map_or(std::slice::from_ref(people), |array| &array.elements);
    let cast = |node: &ast::Value| match schema::text(node, "people") {
        Ok(Some(id)) => Ok(Cast::Named { path: folder.join(&id), id }),
        _ => profile::person(node).map(|profile| Cast::Profile(profile.into())),
    };
    Ok(Scenario { people: people.iter().map(cast).collect::<Result<_, _>>()?, options })
}

#[cfg(test)]
mod tests {
    use kith_core::record::{options::NewPost, post::PostKind, run::Mode};

    use super::*;

    fn read_text(text: &str) -> Result<Vec<Scenario>, String> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("s.json"), text).unwrap();
        read(&folder.path().join("s.json")).map(|read| read.value).map_err(|error| error.to_string())
    }

    #[test]
    fn a_loosely_typed_scenario_is_read_and_survives_a_round_trip() {
        let text = r#"{"Post": "Ban cars.", posts: [{"text": "A crash.", "kind": "News", "round": "2"}], // why not
            "mode": "Feed", "agent": "no-check", "sampling": {"top-p": 0.5}, "knowledge": "notes",
            "people": ["ines", {"core_identity": {"name": "Noor"}}],}"#;
        let Scenario { people, options } = read_text(text).unwrap().remove(0);
        let news = NewPost { kind: Some(PostKind::News), round: Some(2), ..NewPost::of("A crash.") };
        assert_eq!(options.posts, [NewPost::of("Ban cars."), news]);
        assert_eq!(
            (options.mode, options.sampling.top_p, options.sampling.temperature),
            (Mode::Feed, 0.5, 0.85)
        );
        assert!(Path::new(&options.knowledge[0].folder).is_absolute());
        let [Cast::Named { id, .. }, Cast::Profile(noor)] = &people[..] else { panic!("{people:?}") };
        assert_eq!(id, "ines");
        let again = read_text(&to_json(&[*noor.clone()], &options).to_string()).unwrap();
        assert_eq!(again, [Scenario { people: vec![Cast::Profile(noor.clone())], options }]);
    }

    #[test]
    fn the_web_is_a_switch_or_a_list_of_queries_and_never_names_a_service() {
        let queries = |web: &str| {
            let read = read_text(&format!(r#"{{"post": "a", "people": "b", "web": {web}}}"#));
            read.map(|mut read| read.remove(0).options.web.map(|web| web.queries))
        };
        assert_eq!([queries("true"), queries("{}")], [Ok(Some(vec![])), Ok(Some(vec![]))]);
        assert_eq!(queries("false"), Ok(None));
        assert_eq!(queries(r#"{"queries": "trams"}"#), Ok(Some(vec!["trams".to_owned()])));
        assert!(queries(r#"{"address": "x"}"#).unwrap_err().contains("web.address: Kith does not know it"));
    }

    #[test]
    fn a_mistake_is_named_with_its_line_and_field() {
        for (fields, expected) in [
            (
                r#""post": "a", "people": "b", "ronds": 2"#,
                "line 2, field ronds: Kith does not know it. The fields here are",
            ),
            (
                r#""post": "a", "people": "b", "mode": "brawl""#,
                "field mode: expected one of broadcast, thread, feed, debate",
            ),
            (r#""post": "a", "people": [{"core_identity": {}}]"#, "line 2, field core_identity.name"),
            (r#""people": "b""#, "field post: it is missing"),
            (r#""post": "a""#, "field people: it is missing"),
            (r#""format_version": 2, "new": 1"#, "from a newer Kith"),
        ] {
            let error = read_text(&format!("{{\n{fields}}}")).unwrap_err();
            assert!(error.contains(expected), "{error}");
        }
    }
}
