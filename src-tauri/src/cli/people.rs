use std::collections::HashSet;

use kith_core::{base::ids::PersonId, persona::profile::Profile};
use kith_lab::{
    Lab,
    api::{Cause, Person, Version},
};
use serde_json::{Value, json};

use super::{
    arguments::{PeopleCommand, ProfileCommand, Selection},
    output::{Output, warn, word},
    profiles::{described, introduced, read, read_into},
    selection::selected,
    studio, upkeep,
};
use crate::error::{Error, Result};

pub fn profile(command: ProfileCommand, output: Output) -> Result {
    match command {
        ProfileCommand::Show { file } => {
            read(&file)?.iter().try_for_each(|profile| output.item(profile, || described(profile)))
        }
        ProfileCommand::Schema => {
            output.item(&Profile::json_schema(), || format!("{:#}", Profile::json_schema()))
        }
    }
}

pub fn people(lab: &Lab, command: Option<PeopleCommand>, seed: Option<u32>, output: Output) -> Result {
    let show = |person: Person| output.item(&person, || described(&person.profile));
    match command.unwrap_or(PeopleCommand::List(Selection::default())) {
        PeopleCommand::List(selection) => list(lab, &selection, output),
        PeopleCommand::Show { id } => show(lab.people.person(&PersonId::new(id))?),
        PeopleCommand::Add { name } => {
            show(lab.people.save_person(Profile::named(name), None, Cause::Saved)?)
        }
        PeopleCommand::Set { id, field, value } => show(set(lab, &PersonId::new(id), &field, &value)?),
        PeopleCommand::Duplicate { id, name } => {
            let mut copy = Profile { id: None, ..lab.people.person(&PersonId::new(id))?.profile };
            copy.core_identity.name = name.unwrap_or_else(|| format!("{} (copy)", copy.name()));
            show(lab.people.save_person(copy, None, Cause::Saved)?)
        }
        PeopleCommand::Versions { id } => {
            lab.people.versions(&PersonId::new(id))?.iter().try_for_each(|version| {
                let Version { number, saved, cause, profile } = version;
                output.item(version, || {
                    format!("Version {number}, {saved}, {}: {}", word(cause), described(profile))
                })
            })
        }
        PeopleCommand::Restore { id, version } => {
            show(lab.people.restore_version(&PersonId::new(id), version)?)
        }
        PeopleCommand::Import { path, panel } => studio::add(lab, read_into(lab, &path)?, panel.as_deref())?
            .iter()
            .try_for_each(|person| listed(person, output)),
        PeopleCommand::Examples => {
            lab.examples.add_example_people()?;
            list(lab, &Selection::default(), output)
        }
        PeopleCommand::Remove { selection, .. } if selection.ids.is_empty() && !selection.has_filter() => {
            Err(Error::Failed("name who is to be removed, by id or with --search".into()))
        }
        // By id, it also takes those who have no file any more.
        PeopleCommand::Remove { selection, erase: true } if !selection.has_filter() => {
            upkeep::erase(lab, selection.ids.into_iter().map(PersonId::new).collect(), output)
        }
        PeopleCommand::Remove { selection, erase } => {
            let ids: Vec<_> = selected(lab, &selection)?.iter().map(Profile::person_id).collect();
            if erase {
                return upkeep::erase(lab, ids, output);
            }
            let before = lab.people.list()?.people;
            lab.people.remove_people(&ids)?;
            output.heading("Moved to the lab's trash:")?;
            before
                .iter()
                .filter(|person| ids.contains(&person.id))
                .try_for_each(|person| listed(person, output))
        }
        PeopleCommand::Export { selection, to, out } => {
            let files = lab.people.export_people(&selected(lab, &selection)?, to, &out)?;
            files.iter().try_for_each(|file| {
                output.item(&json!({"file": file.display().to_string()}), || file.display().to_string())
            })
        }
        PeopleCommand::Try(arguments) => studio::try_out(lab, arguments, seed, output),
        PeopleCommand::Advise { person } => studio::advise(lab, &person, output),
        PeopleCommand::Questionnaire { language, name, answers } => match name.zip(answers) {
            Some((name, answers)) => show(studio::answered(lab, language, &name, &answers)?),
            None => studio::questions(language, output),
        },
        PeopleCommand::Draft(arguments) => studio::draft(lab, arguments, output),
        PeopleCommand::Crowd(arguments) => studio::crowd(lab, arguments, seed, output),
        PeopleCommand::Map { selection, out } => {
            let map = studio::map(lab, &selected(lab, &selection)?, out.as_deref())?;
            output.item(&map, || studio::variety(&map))
        }
    }
}

fn list(lab: &Lab, selection: &Selection, output: Output) -> Result {
    let (found, ids) = (
        lab.people.list()?,
        selected(lab, selection)?.iter().map(Profile::person_id).collect::<HashSet<_>>(),
    );
    found.problems.iter().for_each(|problem| warn(problem));
    for person in found.people.iter().filter(|person| ids.contains(&person.id)) {
        listed(person, output)?;
    }
    output.heading(&match found.people.is_empty() {
        true => "This lab has nobody yet. `kith people examples` adds the example people.".to_owned(),
        false => format!("\nEach is a file in {}", lab.folder().join("people").display()),
    })
}

pub fn listed(person: &Person, output: Output) -> Result {
    output.item(person, || format!("{:<14} {}", person.id, introduced(&person.profile)))
}

/// A step of `field` into a list is a number from 1, or `+` for a new last item.
fn set(lab: &Lab, id: &PersonId, field: &str, value: &str) -> Result<Person> {
    let person = lab.people.person(id)?;
    let mut whole = json!(person.profile);
    let place = field.split('.').try_fold(&mut whole, |place, step| {
        if place.is_object() || place.is_null() {
            return Some(&mut place[step]);
        }
        let items = place.as_array_mut()?;
        items.extend((step == "+").then_some(Value::Null));
        let number = if step == "+" { items.len() } else { step.parse().ok()? };
        items.get_mut(number.checked_sub(1)?)
    });
    *place.ok_or_else(|| {
        Error::Failed(format!(
            "the profile has no place \"{field}\"; `kith people show {id} --json` prints it"
        ))
    })? = serde_json::from_str(value).unwrap_or_else(|_| value.into());
    let profile = kith_lab::parse_profile(&whole.to_string())?.profile;
    Ok(lab.people.save_person(profile, Some(&person.revision), Cause::Saved)?)
}

pub fn posts(output: Output) -> Result {
    kith_lab::example_posts()?
        .iter()
        .try_for_each(|post| output.item(post, || format!("{:<14} {}", word(&post.topic), post.text)))
}
