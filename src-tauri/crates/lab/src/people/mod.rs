//! The lab's people: one file each in its `people` folder. The files are the truth.

pub mod accounts;
pub mod collections;
mod export;
pub mod files;
pub mod memories;
mod namesakes;
pub mod panels;
mod service;
pub mod splitting;
pub mod versions;

use std::{
    collections::{HashMap, HashSet},
    fs,
    path::{Path, PathBuf},
};

use files::{file_stem, read_person};
use kith_core::{base::ids::PersonId, persona::profile::Profile};
use kith_formats::{FormatError, Read, profile};
pub use service::PeopleService;

use crate::{
    LabError, Result,
    api::{Added, Cause, Parsed, People, Person},
    runtime::files::create_folder,
    support::{digest, locked},
};

/// The people in a file of any format, or in a folder's files in the order of their names.
pub fn read_profiles(path: &Path) -> Result<Read<Vec<Profile>>> {
    Ok(kith_formats::import::read_people(path)?)
}

/// One person, as forgivingly as from a file.
pub fn parse_profile(text: &str) -> Result<Parsed> {
    let Read { value, warnings } = profile::parse(text.as_bytes(), Some(Path::new("JSON")))?;
    let several =
        |_| LabError::input("this holds several people, and the editor takes one. Import a file instead");
    let [profile] = <[Profile; 1]>::try_from(value).map_err(several)?;
    Ok(Parsed { profile, warnings })
}

impl PeopleService {
    pub fn list(&self) -> Result<People> {
        let (mut found, mut ids, mut cache) = (People::default(), HashSet::new(), locked(&self.state));
        for (file, stamp) in files::stamped(&self.people_folder())? {
            match cache.read(&file, stamp).and_then(|read| self.respelt(read)) {
                Ok(Read { value: person, warnings }) if ids.insert(person.id.clone()) => {
                    found.people.push(person);
                    found.problems.extend(warnings);
                }
                Ok(Read { value: person, .. }) => found.problems.push(format!(
                    "{} is left out: another file is also \"{}\". Give it its own id",
                    person.file, person.id
                )),
                Err(error) => found.problems.push(error.to_string()),
            }
        }
        Ok(found)
    }

    /// Changes whenever a person's file is added, written or removed, and costs far less than reading them.
    pub fn people_stamp(&self) -> Result<String> {
        Ok(digest(format!("{:?}", files::stamped(&self.people_folder())?).as_bytes()))
    }

    pub fn person(&self, id: &PersonId) -> Result<Person> {
        find(&self.list()?.people, id).cloned()
    }

    pub fn profiles(&self, ids: &[PersonId]) -> Result<Vec<Profile>> {
        let people = self.list()?.people;
        let by_id: HashMap<_, _> = people.iter().map(|person| (&person.id, person)).collect();
        let profile = |id| Ok(by_id.get(id).copied().map_or_else(|| find(&people, id), Ok)?.profile.clone());
        ids.iter().map(profile).collect()
    }

    /// One of the lab's people, or somebody from a file who has been in a run.
    pub(crate) fn known(&self, person: PersonId) -> Result<PersonId> {
        if self.store.has_taken_part(&person)? { Ok(person) } else { Ok(self.person(&person)?.id) }
    }

    /// With a revision, replaces the file that still has it. Without, adds a person under a free id.
    pub fn save_person(&self, profile: Profile, revision: Option<&str>, cause: Cause) -> Result<Person> {
        let Some(revision) = revision else {
            return self.create_people(vec![profile])?.pop().ok_or(LabError::Stopped);
        };
        let (profile, _saving) = (profile::checked(profile)?, self.store.lock_people()?);
        let people = self.list()?.people;
        let is_unchanged = |person: &&Person| {
            read_person(Path::new(&person.file)).is_ok_and(|now| now.value.revision == revision)
        };
        let Some(before) = people.iter().find(|person| person.revision == revision).filter(is_unchanged)
        else {
            let file = find(&people, &profile.person_id()).map_or(profile.name(), |person| &person.file);
            return Err(LabError::Conflict(file.into()));
        };
        self.replace(before, profile, cause)
    }

    pub(crate) fn change_people(&self, ids: &[PersonId], change: impl Fn(Profile) -> Profile) -> Result<()> {
        let (_saving, people) = (self.store.lock_people()?, self.list()?.people);
        for before in ids.iter().map(|id| find(&people, id)).collect::<Result<Vec<_>>>()? {
            self.replace(before, profile::checked(change(before.profile.clone()))?, Cause::Saved)?;
        }
        Ok(())
    }

    /// The caller holds the lock.
    fn replace(&self, before: &Person, profile: Profile, cause: Cause) -> Result<Person> {
        self.record_versions(std::slice::from_ref(before), Cause::Outside)?;
        let person = write(profile, before.id.0.clone(), Path::new(&before.file))?;
        self.record_versions(std::slice::from_ref(&person), cause)?;
        Ok(person)
    }

    /// Leaves out those whom the lab has already, even if they have been edited since.
    pub fn add_people(&self, profiles: Vec<Profile>) -> Result<Added> {
        let (present, offered) = (self.list()?.people, profiles.len());
        let ids: HashSet<_> = present.iter().map(|person| &person.id).collect();
        let digests: HashMap<_, _> =
            present.iter().map(|person| (versions::content_digest(&person.profile), &person.id)).collect();
        let (mut new, mut seen, mut known_ids) = (Vec::new(), HashSet::new(), Vec::new());
        for profile in profiles {
            let profile = profile::checked(profile)?;
            let (digest, id) = (versions::content_digest(&profile), profile.person_id());
            // One who differs from a present person by their id alone is somebody else, unless that id is taken,
            // in which case they were given another when they came.
            let may_be = |other: &PersonId| profile.id.is_none() || ids.contains(&id) || *other == id;
            let once_like = self.store.people_once_like(&digest)?;
            let was_here = once_like
                .into_iter()
                .filter(|other| ids.contains(other) && may_be(other))
                .min_by_key(|other| *other != id);
            let is_here = digests.get(&digest).filter(|_| profile.id.is_none() || ids.contains(&id));
            match was_here.or(is_here.map(|other| (*other).clone())) {
                Some(known) => known_ids.push(known),
                None if seen.insert((profile.id.clone(), digest)) => new.push(profile),
                None => {}
            }
        }
        let known = (offered - new.len()) as u32;
        let wanted: Vec<_> = new.iter().map(Profile::person_id).collect();
        let with_id = |profile: Profile| Profile { id: Some(profile.person_id().0), ..profile };
        let people =
            self.create_people(self.identify(new, None)?.value.into_iter().map(with_id).collect())?;
        known_ids.extend(people.iter().map(|person| person.id.clone()));
        let renamed = wanted
            .into_iter()
            .zip(people.iter().map(|person| person.id.clone()))
            .filter(|(wanted, given)| wanted != given);
        Ok(Added { known, renamed: renamed.collect(), people, ids: known_ids })
    }

    /// Moves their files to the lab's `trash` folder. Their runs, memories and versions stay.
    pub fn remove_people(&self, ids: &[PersonId]) -> Result<()> {
        let (people, trash) = (self.list()?.people, self.store.folder().join("trash"));
        let leaving = ids
            .iter()
            .collect::<HashSet<_>>()
            .into_iter()
            .map(|id| find(&people, id))
            .collect::<Result<Vec<_>>>()?;
        create_folder(&trash)?;
        for person in leaving {
            let target = trash.join(format!("{}-{}.json", file_stem(&person.id.0), person.revision));
            fs::rename(&person.file, &target)
                .map_err(|source| FormatError::Write { path: target, source })?;
        }
        Ok(())
    }

    /// Each gets a free id and a free file. The two are numbered apart, so that a clash of file names costs nobody
    /// their id.
    pub(crate) fn create_people(&self, profiles: Vec<Profile>) -> Result<Vec<Person>> {
        let profiles = profiles.into_iter().map(profile::checked).collect::<Result<Vec<_>, _>>()?;
        let (_saving, folder) = (self.store.lock_people()?, self.people_folder());
        let mut ids: HashSet<_> = self.list()?.people.into_iter().map(|person| person.id).collect();
        let path = |stem: &str| folder.join(format!("{stem}.json"));
        create_folder(&folder)?;
        let created = profiles.into_iter().map(|profile| {
            // Only an id that was given can be that of somebody who has memories already.
            let given = profile.id.as_ref().map(PersonId::new).filter(|id| !ids.contains(id));
            let id = given.map_or_else(|| self.unused_id(&profile.person_id(), &ids), Ok)?;
            ids.insert(id.clone());
            let stem = first_free(&file_stem(&id.0), |stem| path(stem).exists());
            write(profile, id.0, &path(&stem))
        });
        let created = created.collect::<Result<Vec<_>>>()?;
        self.record_versions(&created, Cause::Created)?;
        Ok(created)
    }

    pub(crate) fn people_folder(&self) -> PathBuf {
        self.store.folder().join("people")
    }
}

/// `name`, or else `name-2`, `name-3` and so on.
pub fn first_free(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names =
        std::iter::once(name.to_owned()).chain((2_u64..).map(|number| format!("{name}-{number}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

pub(crate) fn write(profile: Profile, id: String, path: &Path) -> Result<Person> {
    kith_formats::write_atomically(path, profile::to_file(&Profile { id: Some(id), ..profile }).as_bytes())?;
    Ok(read_person(path)?.value)
}

pub(crate) fn find<'a>(people: &'a [Person], id: &PersonId) -> Result<&'a Person> {
    let missing = || {
        let typed = id.0.to_lowercase();
        let is_meant = |person: &&Person| {
            [person.id.0.as_str(), person.profile.name()].iter().any(|known| known.to_lowercase() == typed)
        };
        let remedy =
            people.iter().find(is_meant).map_or("`kith people` lists those that it has".into(), |meant| {
                format!("did you mean the id \"{}\"?", meant.id)
            });
        LabError::input(format!("this lab has no person \"{id}\"; {remedy}"))
    };
    people.iter().find(|person| person.id == *id).ok_or_else(missing)
}

#[cfg(test)]
mod tests;
