//! Reading profiles from files, and describing them.

use std::path::Path;

use kith_core::{base::ids::PersonId, persona::profile::Profile};
use kith_lab::Lab;

use super::output::warn;
use crate::error::Result;

pub fn read(path: &Path) -> Result<Vec<Profile>> {
    let read = kith_lab::read_profiles(path)?;
    read.warnings.iter().for_each(|warning| warn(warning));
    Ok(read.value)
}

/// Each with the id that the lab knows them by.
pub fn read_into(lab: &Lab, path: &Path) -> Result<Vec<Profile>> {
    let read = lab.people.read_people(path)?;
    read.warnings.iter().for_each(|warning| warn(warning));
    Ok(read.value)
}

/// Those of --panel and --people.
pub fn chosen(lab: &Lab, panel: Option<&str>, ids: Vec<String>) -> Result<Vec<PersonId>> {
    Ok(lab.panels.ids(panel, ids.into_iter().map(PersonId::new).collect())?)
}

pub fn introduced(profile: &Profile) -> String {
    let identity = &profile.core_identity;
    let parts = [
        Some(identity.name.clone()),
        identity.age.map(|age| age.to_string()),
        identity.occupation.clone(),
        identity.region.clone(),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

pub fn described(profile: &Profile) -> String {
    let behavior = &profile.behavior_traits;
    let traits = [
        ("formality", &behavior.formality),
        ("humour", &behavior.humor),
        ("argues", &behavior.argument_style),
        ("in conflict", &behavior.conflict_principle),
        ("length", &behavior.length),
        ("emoji", &behavior.emoji),
        ("mood", &profile.current_mood),
    ];
    let attributes: Vec<_> = profile.attributes().collect();
    let lines = (profile.core_identity.about.iter().map(|about| ("is", about.as_str())))
        .chain(attributes.iter().map(|(name, value)| (*name, value.as_str())))
        .chain(profile.values.iter().map(|value| ("believes", value.text())))
        .chain(traits.into_iter().filter_map(|(label, text)| Some((label, text.as_deref()?))))
        .chain(profile.example_replies.iter().map(|example| ("has said", example.reply.as_str())))
        .chain(
            profile
                .memory
                .short_term
                .iter()
                .chain(&profile.memory.long_term)
                .map(|memory| ("remembers", memory.as_str())),
        );
    lines.fold(introduced(profile) + "\n", |text, (label, line)| format!("{text}  {label:<12} {line}\n"))
}
