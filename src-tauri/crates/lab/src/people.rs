//! The lab's people: one file each in its `people` folder. The files are the truth, and are read afresh.

use std::{
    fs,
    path::{Path, PathBuf},
};

use kith_core::{ids::PersonId, profile::Profile};
use kith_formats::{FormatError, Read, profile};

use crate::{
    Lab, LabError, Result,
    api::{People, Person},
    digest, locked,
};

/// The people in a file, or in a folder's files in the order of their names.
pub fn read_profiles(path: &Path) -> Result<Read<Vec<Profile>>> {
    let mut all = Read { value: Vec::new(), warnings: Vec::new() };
    for file in if path.is_dir() { profile_files(path)? } else { vec![path.to_owned()] } {
        let read = profile::read(&file)?;
        all.value.extend(read.value);
        all.warnings.extend(read.warnings);
    }
    if all.value.is_empty() {
        return Err(LabError::input(format!("{} holds no profiles; each is a .json file", path.display())));
    }
    Ok(all)
}

impl Lab {
    pub fn people(&self) -> Result<People> {
        let mut found = People::default();
        for file in
            if self.people_folder().exists() { profile_files(&self.people_folder())? } else { Vec::new() }
        {
            match read_person(&file) {
                Ok(Read { value: person, .. }) if found.people.iter().any(|other| other.id == person.id) => {
                    found.problems.push(format!(
                        "{} is left out: another file is also \"{}\". Give it its own id",
                        person.file, person.id
                    ));
                }
                Ok(read) => {
                    found.people.push(read.value);
                    found.problems.extend(read.warnings);
                }
                Err(error) => found.problems.push(error.to_string()),
            }
        }
        Ok(found)
    }

    pub fn profiles(&self, ids: &[PersonId]) -> Result<Vec<Profile>> {
        let people = self.people()?.people;
        ids.iter().map(|id| find(&people, id).map(|person| person.profile.clone())).collect()
    }

    /// With a revision, replaces the file that still has it. Without, adds a person under a free id.
    pub fn save_person(&self, profile: Profile, revision: Option<&str>) -> Result<Person> {
        let checked = profile::parse(serde_json::json!(profile).to_string().as_bytes(), None)?.value;
        let mut profile = checked.into_iter().next().unwrap_or(profile);
        let _saving = locked(&self.0.saving);
        let people = self.people()?.people;
        let (id, path) = match revision {
            Some(revision) => match people.iter().find(|person| person.revision == revision) {
                Some(person) => (person.id.clone(), PathBuf::from(&person.file)),
                None => {
                    let file =
                        find(&people, &profile.person_id()).map_or(profile.name(), |person| &person.file);
                    return Err(LabError::Conflict(file.into()));
                }
            },
            None => self.free_place(&profile, &people),
        };
        profile.id = Some(id.0);
        create_folder(&self.people_folder())?;
        kith_formats::write_atomically(&path, profile::to_file(&profile).as_bytes())?;
        Ok(read_person(&path)?.value)
    }

    /// Moves the file to the lab's `trash` folder. The person's runs and memories stay.
    pub fn remove_person(&self, id: &PersonId) -> Result<()> {
        let people = self.people()?.people;
        let (person, trash) = (find(&people, id)?, self.folder().join("trash"));
        create_folder(&trash)?;
        let target = trash.join(format!("{}-{}.json", file_stem(&id.0), person.revision));
        fs::rename(&person.file, &target).map_err(|source| FormatError::Write { path: target, source }.into())
    }

    /// Copies people into the lab, except those that it has already, word for word.
    pub fn import_people(&self, path: &Path) -> Result<People> {
        let (read, present) = (read_profiles(path)?, self.people()?.people);
        let content = |profile: &Profile| Profile { id: None, format_version: None, ..profile.clone() };
        for profile in read.value {
            let is_same = |person: &Person| {
                profile.id.as_ref().is_none_or(|id| *id == person.id.0)
                    && content(&person.profile) == content(&profile)
            };
            if !present.iter().any(is_same) {
                self.save_person(profile, None)?;
            }
        }
        let mut people = self.people()?;
        people.problems.extend(read.warnings);
        Ok(people)
    }

    /// The id and the file are numbered apart, so that a clash of file names costs nobody their id.
    fn free_place(&self, profile: &Profile, people: &[Person]) -> (PersonId, PathBuf) {
        let id = first_free(&profile.person_id().0, |id| people.iter().any(|person| person.id.0 == id));
        let path = |stem: &str| self.people_folder().join(format!("{stem}.json"));
        let stem = first_free(&file_stem(&id), |stem| path(stem).exists());
        (PersonId(id), path(&stem))
    }

    fn people_folder(&self) -> PathBuf {
        self.folder().join("people")
    }
}

/// `name`, or else `name-2`, `name-3` and so on.
pub fn first_free(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names =
        std::iter::once(name.to_owned()).chain((2_u64..).map(|number| format!("{name}-{number}")));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

fn read_person(file: &Path) -> Result<Read<Person>> {
    let bytes = kith_formats::read_bytes(file)?;
    let Read { value, warnings } = profile::parse(&bytes, Some(file))?;
    let [profile] = <[Profile; 1]>::try_from(value).map_err(|_| {
        LabError::input(format!(
            "{} holds several people. Move it out of the lab and import it",
            file.display()
        ))
    })?;
    Ok(Read {
        value: Person {
            id: profile.person_id(),
            profile,
            revision: digest(&bytes),
            file: file.display().to_string(),
        },
        warnings,
    })
}

fn find<'a>(people: &'a [Person], id: &PersonId) -> Result<&'a Person> {
    let missing =
        || LabError::input(format!("this lab has no person \"{id}\"; `kith people` lists those that it has"));
    people.iter().find(|person| person.id == *id).ok_or_else(missing)
}

fn profile_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let listed = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> =
        listed.map_err(|source| FormatError::Read { path: folder.to_owned(), source })?;
    files.retain(|file| {
        let is_hidden = file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        let is_profile = file
            .extension()
            .is_some_and(|found| profile::EXTENSIONS.iter().any(|known| found.eq_ignore_ascii_case(known)));
        is_profile && !is_hidden && !file.is_dir()
    });
    files.sort();
    Ok(files)
}

/// Letters, digits and dashes only, and none of the names that Windows keeps for devices.
fn file_stem(id: &str) -> String {
    let words: Vec<_> =
        id.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem: String = words.join("-").to_lowercase().chars().take(48).collect();
    let is_reserved = ["", "con", "prn", "aux", "nul", "com", "lpt"]
        .contains(&stem.trim_end_matches(|digit: char| digit.is_ascii_digit()));
    if is_reserved { format!("person{stem}") } else { stem }
}

fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(|source| FormatError::Write { path: path.to_owned(), source }.into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::LabOptions;

    fn lab() -> (tempfile::TempDir, Lab) {
        let folder = tempfile::tempdir().unwrap();
        let lab = Lab::open(LabOptions { folder: Some(folder.path().into()), ..Default::default() }).unwrap();
        (folder, lab)
    }

    fn named(name: &str) -> Profile {
        serde_json::from_value(serde_json::json!({"core_identity": {"name": name}, "note": 1})).unwrap()
    }

    #[test]
    fn any_name_gets_its_own_file_inside_the_lab() {
        let (folder, lab) = lab();
        for (name, id, file) in [
            ("../../Up", "../../Up", "up"),
            ("林晓", "林晓", "林晓"),
            ("林晓", "林晓-2", "林晓-2"),
            ("NUL", "NUL", "personnul"),
        ] {
            let person = lab.save_person(named(name), None).unwrap();
            assert_eq!(
                (person.id.0.as_str(), PathBuf::from(person.file)),
                (id, folder.path().join(format!("people/{file}.json")))
            );
        }
        assert_eq!(
            lab.save_person(named(" "), None).unwrap_err().to_string(),
            "field core_identity.name: it is missing or empty, and it is required"
        );
    }

    #[test]
    fn a_taken_file_name_changes_no_id_and_only_the_same_person_is_skipped_on_import() {
        let (folder, lab) = lab();
        lab.save_person(named("Derek"), None).unwrap();
        let file = folder.path().join("new.jsonl");
        let line =
            |id: &str| serde_json::json!(Profile { id: Some(id.into()), ..named("Derek") }).to_string();
        fs::write(&file, ["derek", "U_1", "u-1"].map(line).join("\n")).unwrap();
        lab.import_people(&file).unwrap();
        let mut ids: Vec<_> =
            lab.import_people(&file).unwrap().people.into_iter().map(|person| person.id.0).collect();
        ids.sort();
        assert_eq!(ids, ["Derek", "U_1", "derek", "u-1"]);
    }

    #[test]
    fn a_renamed_person_keeps_their_id_and_an_outside_edit_is_never_overwritten() {
        let (_folder, lab) = lab();
        let first = lab.save_person(named("Ann"), None).unwrap();
        let second = lab.save_person(named("Anna"), Some(&first.revision)).unwrap();
        assert_eq!(
            (&second.id, second.profile.name(), &second.profile.unknown["note"]),
            (&first.id, "Anna", &1.into())
        );
        let outside = fs::read_to_string(&second.file).unwrap().replace("Anna", "Annie");
        fs::write(&second.file, &outside).unwrap();
        assert!(matches!(
            lab.save_person(second.profile, Some(&second.revision)),
            Err(LabError::Conflict(_))
        ));
        assert_eq!(fs::read_to_string(&second.file).unwrap(), outside);
    }

    #[test]
    fn a_broken_file_is_reported_and_hides_nobody_else() {
        let (folder, lab) = lab();
        lab.save_person(named("Ann"), None).unwrap();
        fs::write(folder.path().join("people/bad.json"), "{").unwrap();
        let found = lab.people().unwrap();
        assert!(found.people.len() == 1 && found.problems[0].contains("bad.json, line 1"), "{found:?}");
    }
}
