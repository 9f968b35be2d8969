//! The people and posts that ship inside the program.

use std::{collections::HashMap, path::Path};

use include_dir::{Dir, include_dir};
use kith_core::{language::Language, options::NewPost, profile::Profile};
use serde::{Deserialize, de::DeserializeOwned};

use crate::{
    Lab, LabError, Result,
    api::{People, PoolPost, Preflight, RunOptions, RunSummary},
};

static PROFILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../../profiles");

#[derive(Deserialize)]
struct ExampleRun {
    post: String,
    people: Vec<String>,
}

pub fn example_people() -> Result<Vec<Profile>> {
    let mut people = Vec::new();
    for file in PROFILES.get_dir("people").into_iter().flat_map(Dir::files) {
        people.extend(kith_formats::profile::parse(file.contents(), Some(file.path()))?.value);
    }
    Ok(people)
}

pub fn example_posts() -> Result<Vec<PoolPost>> {
    embedded("posts.json")
}

impl Lab {
    /// Adds those that the lab lacks, and leaves edited ones as they are.
    pub fn add_example_people(&self) -> Result<People> {
        let present: Vec<_> = self.people()?.people.into_iter().map(|person| person.id).collect();
        let mut missing = example_people()?;
        missing.retain(|profile| !present.contains(&profile.person_id()));
        self.create_people(missing)?;
        self.people()
    }

    pub fn preflight_example(&self, language: Language) -> Result<Preflight> {
        let (people, options) = self.example(language)?;
        self.preflight(&people, &options)
    }

    pub fn start_example(&self, language: Language) -> Result<RunSummary> {
        self.add_example_people()?;
        let (people, options) = self.example(language)?;
        self.start_run(self.profiles(&people.iter().map(Profile::person_id).collect::<Vec<_>>())?, options)
    }

    /// The English example stands in while the model cannot write `language`.
    fn example(&self, language: Language) -> Result<(Vec<Profile>, RunOptions)> {
        let language = if self.resolve(None)?.can_write(language) { language } else { Language::En };
        let missing = || LabError::input(format!("there is no example in {}", language.name()));
        let run = embedded::<HashMap<Language, ExampleRun>>("example-runs.json")?
            .remove(&language)
            .ok_or_else(missing)?;
        let post = example_posts()?.into_iter().find(|post| post.id == run.post).ok_or_else(missing)?.text;
        let everyone = example_people()?;
        let people = run
            .people
            .iter()
            .filter_map(|id| everyone.iter().find(|profile| profile.id.as_ref() == Some(id)).cloned());
        let action = Some(kith_core::turn::Action::Reply);
        Ok((people.collect(), RunOptions { posts: vec![NewPost::of(post)], action, ..RunOptions::default() }))
    }
}

pub fn embedded<T: DeserializeOwned>(name: &str) -> Result<T> {
    let bytes = PROFILES.get_file(Path::new(name)).map_or(&[][..], |file| file.contents());
    serde_json::from_slice(bytes)
        .map_err(|error| LabError::input(format!("the built-in {name} is broken: {error}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_examples_are_whole_and_in_both_languages() {
        let people = example_people().unwrap();
        let chinese =
            people.iter().filter(|person| Language::of(person.values[0].text()) == Language::Zh).count();
        assert_eq!((people.len(), chinese), (14, 4));
        assert!(people.iter().all(|person| person.example_replies.len() >= 2 && person.unknown.is_empty()));
        let posts = example_posts().unwrap();
        assert_eq!(posts.len(), 48);
        assert!(posts.iter().all(|post| Language::of(&post.text) == post.language));
    }

    #[test]
    fn the_published_schema_is_current() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../profiles/profile.schema.json");
        let schema = format!("{:#}\n", Profile::json_schema());
        if std::env::var_os("KITH_UPDATE").is_some() {
            std::fs::write(path, &schema).unwrap();
        }
        assert!(
            std::fs::read_to_string(path).unwrap() == schema,
            "run the tests with KITH_UPDATE=1 to write it anew"
        );
    }
}
