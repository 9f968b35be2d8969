//! Splitting weighted people into groups.

use kith_core::{
    base::{language::Language, probability::rounded},
    persona::groups::{Groups, is_same_name, members},
};

use crate::{LabError, Result, api::GroupShare};

/// An attribute with more values than this is a text or an id, and splits people only when it is asked for.
const MOST_GROUPS: usize = 24;

/// Its attribute, its name and its people's places.
pub type Group = (String, String, Vec<usize>);

/// The groups of one attribute, or else of every attribute that has few enough.
pub fn groups(people: &[Groups], by: Option<&str>) -> Result<Vec<Group>> {
    let mut all = members(people);
    if let Some(by) = by.filter(|by| !all.keys().any(|name| is_same_name(name, by))) {
        let others = if all.is_empty() {
            "They have none".into()
        } else {
            format!("They have {}", Vec::from_iter(all.into_keys()).join(", "))
        };
        return Err(LabError::input(format!("none of these people has the attribute \"{by}\". {others}")));
    }
    all.retain(|name, groups| by.map_or(groups.len() <= MOST_GROUPS, |by| is_same_name(name, by)));
    let named = all.into_iter().flat_map(|(by, groups)| {
        groups.into_iter().map(move |(group, seats)| (by.into(), group.into(), seats))
    });
    Ok(named.collect())
}

pub fn everybody(people: usize) -> Group {
    (String::new(), String::new(), (0..people).collect())
}

pub fn group_name(group: &str, language: Language) -> String {
    if group.is_empty() { language.either("Everybody", "全体") } else { group }.to_owned()
}

pub fn make_up(people: &[Groups], weights: &[f64]) -> Result<Vec<GroupShare>> {
    let total: f64 = weights.iter().sum();
    let share = |(by, group, seats): Group| GroupShare {
        by,
        group,
        people: seats.len() as u32,
        share: rounded(seats.len() as f64 / people.len() as f64),
        weighted_share: rounded(
            seats.iter().map(|seat| weights[*seat]).sum::<f64>() / total.max(f64::MIN_POSITIVE),
        ),
    };
    Ok(groups(people, None)?.into_iter().map(share).collect())
}

pub fn attributes_in(make_up: &[GroupShare]) -> Vec<String> {
    make_up.chunk_by(|a, b| a.by == b.by).map(|groups| groups[0].by.clone()).collect()
}
