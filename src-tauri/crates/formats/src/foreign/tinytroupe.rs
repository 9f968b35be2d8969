//! TinyTroupe's agents, in which any field may be a text, a list or an object.

use kith_core::persona::profile::{Profile, Unknown, Value};
use serde_json::Value as Json;

use super::{Converted, age, name_in, object, take};
use crate::cell;

pub fn read(file: Json, file_stem: &str) -> Converted {
    let mut outer = object(file);
    take(&mut outer, "type");
    let mut fields = object(take(&mut outer, "persona"));
    fields.append(&mut outer);
    let texts = |value: Json| cell::list(&value, &[]);
    let mut profile = Profile::named(name_in(&take(&mut fields, "name")));
    let identity = &mut profile.core_identity;
    let years = take(&mut fields, "age");
    identity.age = age(&years);
    fields.extend(identity.age.is_none().then(|| ("age".into(), years)));
    identity.occupation = texts(part(&mut fields, "occupation", "title")).into_iter().next();
    let region = ["residence", "country_of_residence", "nationality"]
        .into_iter()
        .find_map(|key| Some(texts(take(&mut fields, key)).join(", ")).filter(|region| !region.is_empty()));
    identity.region = region;
    identity.interests = texts(part(&mut fields, "preferences", "interests"))
        .iter()
        .map(|interest| unstopped(interest))
        .collect();
    let about = texts(part(&mut fields, "personality", "traits")).join(" ");
    identity.about = (!about.is_empty()).then_some(about);

    for key in ["gender", "nationality"] {
        profile
            .add_attributes(texts(take(&mut fields, key)).into_iter().map(|value| (key.to_owned(), value)));
    }
    let mut values = texts(take(&mut fields, "beliefs"));
    for (key, verb) in [("dislikes", "Dislikes"), ("likes", "Likes")] {
        let tastes = texts(take(&mut fields, &format!("preferences.{key}")));
        values.extend(tastes.iter().map(|taste| format!("{verb}: {}", unstopped(taste))));
    }
    profile.values = values.into_iter().map(Value::Plain).collect();
    let style = texts(take(&mut fields, "style")).join(" ");
    profile.behavior_traits.argument_style = (!style.is_empty()).then(|| unstopped(&style));
    let memories = &mut profile.memory.long_term;
    for key in ["other_facts", "education", "occupation.description", "health"] {
        memories.extend(texts(take(&mut fields, key)));
    }
    memories
        .extend(texts(take(&mut fields, "long_term_goals")).iter().map(|goal| format!("My goal: {goal}")));
    let relationships = match take(&mut fields, "relationships") {
        Json::Array(each) => each,
        one => vec![one],
    };
    memories.extend(relationships.into_iter().map(|one| texts(one).join(": ")).filter(|one| !one.is_empty()));
    Converted::new(profile, fields, file_stem)
}

/// A field that is an object gives its `main` part, and its other parts become fields such as `occupation.description`.
/// A field of another shape is its own main part.
fn part(fields: &mut Unknown, key: &str, main: &str) -> Json {
    match take(fields, key) {
        Json::Object(mut parts) => {
            let main = take(&mut parts, main);
            fields.extend(parts.into_iter().map(|(name, part)| (format!("{key}.{name}"), part)));
            main
        }
        other => other,
    }
}

fn unstopped(text: &str) -> String {
    text.trim_end_matches(['.', '。']).to_owned()
}
