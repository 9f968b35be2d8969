use std::path::Path;

use kith_core::{ids::PersonId, profile::Profile};
use kith_lab::Lab;

use super::{
    Result,
    arguments::{PeopleCommand, ProfileCommand},
    output::{Output, warn, word},
};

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

pub fn people(lab: &Lab, command: Option<PeopleCommand>, output: Output) -> Result {
    let found = match command.unwrap_or(PeopleCommand::List) {
        PeopleCommand::List => lab.people(),
        PeopleCommand::Import { path } => lab.import_people(&path),
        PeopleCommand::Examples => lab.add_example_people(),
        PeopleCommand::Remove { id } => lab.remove_person(&PersonId(id)).and_then(|()| lab.people()),
    }?;
    found.problems.iter().for_each(|problem| warn(problem));
    for person in &found.people {
        output.item(person, || format!("{:<14} {}", person.id, introduced(&person.profile)))?;
    }
    output.heading(&match found.people.is_empty() {
        true => "This lab has nobody yet. `kith people examples` adds the example people.".to_owned(),
        false => format!("\nEach is a file in {}", lab.folder().join("people").display()),
    })
}

pub fn posts(output: Output) -> Result {
    kith_lab::example_posts()?
        .iter()
        .try_for_each(|post| output.item(post, || format!("{:<14} {}", word(&post.topic), post.text)))
}

pub fn read(path: &Path) -> Result<Vec<Profile>> {
    let read = kith_lab::read_profiles(path)?;
    read.warnings.iter().for_each(|warning| warn(warning));
    Ok(read.value)
}

fn introduced(profile: &Profile) -> String {
    let identity = &profile.core_identity;
    let parts = [
        Some(identity.name.clone()),
        identity.age.map(|age| age.to_string()),
        identity.occupation.clone(),
        identity.region.clone(),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn described(profile: &Profile) -> String {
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
    let lines = (profile.values.iter().map(|value| ("believes", value.text())))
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
