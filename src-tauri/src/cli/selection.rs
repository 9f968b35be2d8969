//! Which of the lab's people a command is about.

use kith_core::{
    base::language::caseless,
    persona::{
        groups::{group_in, groups_of, is_same_name},
        profile::Profile,
    },
};
use kith_lab::Lab;

use super::{
    arguments::Selection,
    profiles::{chosen, introduced},
};
use crate::error::Result;

/// Those who are named or in the panel, or else everyone, as far as they match the filters.
pub fn selected(lab: &Lab, Selection { ids, panel, conditions, search }: &Selection) -> Result<Vec<Profile>> {
    let mut people = match chosen(lab, panel.as_deref(), ids.clone())? {
        ids if ids.is_empty() => lab.people.list()?.people.into_iter().map(|person| person.profile).collect(),
        ids => lab.people.profiles(&ids)?,
    };
    people.retain(|profile| {
        meets(profile, conditions) && search.as_ref().is_none_or(|search| holds(profile, &caseless(search)))
    });
    Ok(people)
}

fn meets(profile: &Profile, conditions: &[(String, String)]) -> bool {
    let groups = groups_of(profile);
    let is_wanted = |by: &str, own: &str| {
        conditions.iter().any(|(other, group)| is_same_name(by, other) && is_same_name(own, group))
    };
    conditions.iter().all(|(by, _)| group_in(&groups, by).is_some_and(|own| is_wanted(by, own)))
}

fn holds(profile: &Profile, words: &str) -> bool {
    let own = (profile.values.iter().map(|value| value.text().to_owned()))
        .chain(profile.core_identity.interests.clone())
        .chain(profile.attributes().map(|(_, value)| value));
    let text = caseless(&format!(
        "{} {} {}",
        profile.person_id(),
        introduced(profile),
        own.collect::<Vec<_>>().join(" ")
    ));
    !words.is_empty() && words.split_whitespace().all(|word| text.contains(word))
}
