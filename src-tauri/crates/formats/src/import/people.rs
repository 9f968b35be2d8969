//! A row as a person.

use kith_core::persona::profile::{Example, Profile, Unknown, Value};

use super::{Item, Reason, Report, Role, columns::Mapping};
use crate::{cell, foreign, records::unguarded, table::Row};

const BETWEEN_SENTENCES: &[char] = &['\n', ';', '；', '|'];
const BETWEEN_WORDS: &[char] = &['\n', ';', '；', '|', ',', '，', '、'];

pub fn read(row: &Row, mapping: &Mapping, report: &mut Report) -> Vec<Item> {
    let one =
        |role| mapping.cells(row, role).find_map(|(_, cell)| cell::datum(cell)).map(|text| unguarded(&text));
    let word = |role| one(role).map(|word| if word.contains(' ') { word } else { word.to_lowercase() });
    let all = |role, separators| {
        let mut texts: Vec<_> = mapping
            .cells(row, role)
            .flat_map(|(_, cell)| cell::list(cell, separators))
            .map(|text| unguarded(&text))
            .collect();
        texts.dedup();
        texts
    };
    let id = mapping.cells(row, Role::Id).find_map(|(_, cell)| cell::id(cell));
    let name =
        mapping.cells(row, Role::Name).find_map(|(_, cell)| cell::text(cell)).map(|name| unguarded(&name));
    let numbered = || mapping.is_nameless().then(|| format!("Respondent {}", report.people + 1));
    let Some(name) = name.or(id.clone()).or_else(numbered) else {
        return report.omit(Reason::NoName, row.number, "", "");
    };
    let is_unused = |(name, cell): &(&String, &serde_json::Value)| {
        mapping.role_of(name) == Role::Ignore && !cell::is_empty(cell)
    };
    let unused: Unknown =
        row.cells.iter().filter(is_unused).map(|(name, cell)| (name.clone(), cell.clone())).collect();

    let mut profile = Profile { id, current_mood: one(Role::Mood), ..Profile::named(name) };
    let (identity, mut attributes) = (&mut profile.core_identity, Vec::new());
    if let Some((column, cell)) = mapping.cells(row, Role::Age).find(|(_, cell)| cell::datum(cell).is_some())
    {
        identity.age = foreign::age(cell);
        // Such as "25-34".
        attributes.extend(identity.age.is_none().then_some((column, cell)));
    }
    (identity.occupation, identity.region) = (one(Role::Occupation), one(Role::Region));
    (identity.language, identity.interests) = (one(Role::Language), all(Role::Interests, BETWEEN_WORDS));
    let behavior = &mut profile.behavior_traits;
    [
        behavior.formality,
        behavior.humor,
        behavior.argument_style,
        behavior.length,
        behavior.emoji,
        behavior.hashtags,
    ] = [Role::Formality, Role::Humor, Role::ArgumentStyle, Role::Length, Role::Emoji, Role::Hashtags]
        .map(word);
    (behavior.conflict_principle, behavior.slang) =
        (one(Role::ConflictPrinciple), all(Role::Slang, BETWEEN_WORDS));
    profile.memory.long_term = all(Role::Memory, BETWEEN_SENTENCES);
    profile.values = own_form(row, mapping, Role::Value)
        .unwrap_or_else(|| all(Role::Value, BETWEEN_SENTENCES).into_iter().map(Value::Plain).collect());
    profile.example_replies = own_form(row, mapping, Role::Example).unwrap_or_else(|| {
        all(Role::Example, &[]).into_iter().map(|reply| Example::new(None, reply)).collect()
    });
    foreign::describe(&mut profile, &all(Role::About, &[]));
    attributes.extend(mapping.cells(row, Role::Attribute));
    profile.add_attributes(attributes.into_iter().filter_map(|(column, cell)| {
        // "None" is an answer, as to a question on religion.
        let value = cell::datum(cell).or(cell::text(cell).filter(|text| text.eq_ignore_ascii_case("none")))?;
        Some((mapping.attribute_name(column), unguarded(&value)))
    }));
    foreign::keep(&mut profile, unused);
    match crate::profile::checked(profile) {
        Ok(profile) => vec![Item::Person(Box::new(profile))],
        Err(error) => report.omit(Reason::Damaged, row.number, "", &error.to_string()),
    }
}

/// A list that is written as in a Kith profile.
fn own_form<T: serde::de::DeserializeOwned>(row: &Row, mapping: &Mapping, role: Role) -> Option<Vec<T>> {
    let lists = mapping.cells(row, role).map(|(_, cell)| serde_json::from_value::<Vec<T>>(cell.clone()).ok());
    Some(lists.collect::<Option<Vec<_>>>()?.into_iter().flatten().collect())
}
