//! The groups that people fall into: by their attributes, age, region and occupation.

use std::collections::{BTreeMap, HashMap};

use super::profile::Profile;
use crate::base::language::caseless;

/// One person's group in each way of splitting people, such as "Green" under "party".
pub type Groups = BTreeMap<String, String>;

/// An attribute takes the place of a field with its name.
pub fn groups_of(profile: &Profile) -> Groups {
    let identity = &profile.core_identity;
    let age = identity.age.map(|age| match age {
        ..30 => "0–29",
        30..45 => "30–44",
        45..65 => "45–64",
        _ => "65+",
    });
    let fields = [
        ("age", age),
        ("region", identity.region.as_deref()),
        ("occupation", identity.occupation.as_deref()),
    ];
    let fields = fields.into_iter().filter_map(|(by, group)| Some((by.to_owned(), group?.to_owned())));
    fields.chain(profile.attributes().map(|(by, group)| (caseless(by), group))).collect()
}

/// Whether two names stand for one group or attribute. A range of ages may be typed with a hyphen.
pub fn is_same_name(a: &str, b: &str) -> bool {
    key(a) == key(b)
}

pub fn group_in<'a>(groups: &'a Groups, by: &str) -> Option<&'a str> {
    groups.iter().find(|(name, _)| is_same_name(name, by)).map(|(_, group)| group.as_str())
}

/// For each way of splitting, the places of each group's people. A group is named as its first member spells it.
pub fn members<'a>(
    people: impl IntoIterator<Item = &'a Groups>,
) -> BTreeMap<&'a str, BTreeMap<&'a str, Vec<usize>>> {
    let (mut all, mut spellings) = (BTreeMap::<_, BTreeMap<_, Vec<_>>>::new(), HashMap::new());
    for (place, groups) in people.into_iter().enumerate() {
        for (by, group) in groups {
            let spelling = *spellings.entry((by, key(group))).or_insert(group.as_str());
            all.entry(by.as_str()).or_default().entry(spelling).or_default().push(place);
        }
    }
    all
}

fn key(name: &str) -> String {
    caseless(name).replace('–', "-")
}

#[test]
fn spellings_of_a_group_are_one_and_any_kind_of_value_counts() {
    let person = |attributes| {
        let profile =
            serde_json::json!({"core_identity": {"name": "A", "age": 30}, "attributes": attributes});
        groups_of(&serde_json::from_value(profile).unwrap())
    };
    let people = [
        person(serde_json::json!({"Party": "Green", "income": 40, "votes": true})),
        person(serde_json::json!({"party": " green", "age": "young", "income": ""})),
        person(serde_json::json!(["no", "object"])),
    ];
    assert_eq!(
        serde_json::json!(members(&people)),
        serde_json::json!({
            "age": {"30–44": [0, 2], "young": [1]}, "income": {"40": [0]}, "party": {"Green": [0, 1]}, "votes": {"yes": [0]},
        })
    );
    assert!(is_same_name("30-44", "30–44"));
}
