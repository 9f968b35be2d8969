//! People in other tools' formats.

pub mod card;
pub mod oasis;
pub mod png;
pub mod spreadsheet;
pub mod tinytroupe;

use kith_core::persona::profile::{Profile, Unknown};

use crate::{cell, schema::same_key};

/// The field under which a profile keeps what it came with and has no place for.
const IMPORTED: &str = "imported";

pub struct Converted {
    pub profile: Profile,
    pub unmapped: Vec<String>,
    pub warnings: Vec<String>,
}

impl Converted {
    pub fn whole(profile: Profile) -> Self {
        Self { profile, unmapped: Vec::new(), warnings: Vec::new() }
    }

    /// `rest` is what was not used. A person without a name gets the file's.
    fn new(mut profile: Profile, mut rest: Unknown, file_stem: &str) -> Self {
        let mut warnings = Vec::new();
        if profile.name().is_empty() {
            profile.core_identity.name = file_stem.into();
            warnings.push(nameless(file_stem));
        }
        rest.retain(|_, value| !cell::is_empty(value));
        let unmapped = rest.keys().cloned().collect();
        keep(&mut profile, rest);
        Self { profile, unmapped, warnings }
    }
}

fn nameless(file_stem: &str) -> String {
    format!("the person has no name, and is called \"{file_stem}\" after the file")
}

/// Takes a field out of an object, however its key is spelt.
fn take(fields: &mut Unknown, key: &str) -> serde_json::Value {
    let found = fields.keys().find(|found| same_key(found, key)).cloned();
    found.and_then(|key| fields.shift_remove(&key)).unwrap_or_default()
}

fn object(value: serde_json::Value) -> Unknown {
    if let serde_json::Value::Object(fields) = value { fields } else { Unknown::new() }
}

pub(crate) fn keep(profile: &mut Profile, unused: Unknown) {
    if !unused.is_empty() {
        profile.unknown.insert(IMPORTED.into(), unused.into());
    }
}

/// What the person came with under this name.
pub(crate) fn kept<'a>(profile: &'a Profile, key: &str) -> Option<&'a serde_json::Value> {
    let kept =
        profile.attributes.iter().chain(profile.unknown.get(IMPORTED)).filter_map(|all| all.as_object());
    kept.flatten().find(|(found, _)| same_key(found, key)).map(|(_, value)| value)
}

/// Sets the description, leaving out a part that an earlier one holds.
pub(crate) fn describe(profile: &mut Profile, parts: &[String]) {
    let is_new = |(index, part): &(usize, &String)| {
        !parts[..*index].iter().any(|earlier| earlier.contains(part.as_str()))
    };
    let about: Vec<_> = parts.iter().enumerate().filter(is_new).map(|(_, part)| part.as_str()).collect();
    profile.core_identity.about = (!about.is_empty()).then(|| about.join("\n"));
}

pub(crate) fn age(cell: &serde_json::Value) -> Option<u32> {
    let text = cell::text(cell)?.to_lowercase();
    let digits = ["years old", "years", "岁", "歲"]
        .iter()
        .fold(text.as_str(), |text, unit| text.trim_end_matches(unit));
    u32::try_from(cell::count(digits)?).ok().filter(|age| *age <= 150)
}

/// The whole person in prose, for a tool that has one field for them.
fn prose(profile: &Profile) -> String {
    let (identity, behavior) = (&profile.core_identity, &profile.behavior_traits);
    let labelled = |label: &str, parts: Vec<String>| {
        (!parts.is_empty()).then(|| format!("{label}: {}", parts.join("; ")))
    };
    let basics = [
        Some(identity.name.clone()),
        identity.age.map(|age| age.to_string()),
        identity.occupation.clone(),
        identity.region.clone(),
    ];
    let about = identity.about.as_deref().unwrap_or_default();
    let beliefs =
        profile.values.iter().map(|value| value.text().to_owned()).filter(|belief| !about.contains(belief));
    let lines = [
        identity
            .about
            .clone()
            .or_else(|| Some(basics.into_iter().flatten().collect::<Vec<_>>().join(", ") + ".")),
        labelled("Facts", profile.attributes().map(|(name, value)| format!("{name} {value}")).collect()),
        labelled("Interests", identity.interests.clone()),
        labelled("Believes", beliefs.collect()),
        labelled("Style", style(profile)),
        labelled("When contradicted", behavior.conflict_principle.iter().cloned().collect()),
        labelled("Often says", behavior.slang.clone()),
        labelled("Remembers", profile.memory.long_term.clone()),
    ];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

fn style(profile: &Profile) -> Vec<String> {
    let behavior = &profile.behavior_traits;
    let traits = [
        (&behavior.formality, ""),
        (&behavior.argument_style, ""),
        (&behavior.humor, " humour"),
        (&behavior.length, " replies"),
    ];
    traits.into_iter().filter_map(|(word, noun)| Some(format!("{}{noun}", word.as_ref()?))).collect()
}

/// "Nan" is a name here, although it stands for nothing in other fields.
fn name_in(field: &serde_json::Value) -> String {
    crate::cell::text(field).map_or_else(|| crate::cell::list(field, &[]).join(" "), Into::into)
}

#[test]
fn a_person_may_be_called_nan() {
    assert_eq!([&"Nan".into(), &serde_json::json!(["Ann", "Lee"])].map(name_in), ["Nan", "Ann Lee"]);
}
