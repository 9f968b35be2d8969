//! Removing people together with all that they wrote.

use std::{
    fs,
    path::{Path, PathBuf},
};

use kith_core::{
    ids::PersonId,
    profile::{Profile, Value},
};
use kith_formats::FormatError;
use kith_store::CollectionRow;

use super::{files, find};
use crate::{
    Lab, Result,
    api::{Erased, Job, Stage},
};

impl Lab {
    /// It cannot be undone. It also takes those who were removed earlier, or who only ever took part in a run. One
    /// that is broken off can be asked for again, since the files go last.
    pub fn erase_people(&self, ids: Vec<PersonId>) -> Result<Erased> {
        let (people, mut leaving) = (self.people()?.people, Vec::new());
        let trashed = files::stamped(&self.folder().join("trash"))?;
        let trashed: Vec<_> =
            trashed.iter().filter_map(|(file, _)| Some(files::read_person(file).ok()?.value)).collect();
        for id in ids {
            let own: Vec<_> = people.iter().chain(&trashed).filter(|person| person.id == id).collect();
            let mut profiles = self.0.store.profiles_of(&id)?;
            profiles.extend(own.iter().map(|person| person.profile.clone()));
            if profiles.is_empty() {
                find(&people, &id)?;
            }
            leaving.push((
                id,
                profiles,
                own.iter().map(|person| PathBuf::from(&person.file)).collect::<Vec<_>>(),
            ));
        }
        self.attend_to_the_end(Job::Erasure, async move |lab, task, at_work| {
            let report = lab.reporter(&task, Stage::Erase, "");
            at_work
                .off_thread(move || {
                    let mut erased = Erased::default();
                    let mut begun =
                        leaving.iter().zip(0..).take_while(|(_, done)| report(*done, leaving.len() as u64));
                    let mut files = Vec::new();
                    let result = begun.try_for_each(|((id, profiles, own), _)| {
                        lab.erase_records(id, profiles, &mut erased).map(|()| files.extend(own))
                    });
                    lab.0.store.scrub()?;
                    lab.block_on(lab.0.store.rebuild_index())?;
                    files.into_iter().try_for_each(|file| delete(file))?;
                    result.map(|()| erased)
                })
                .await
        })
    }

    fn erase_records(&self, id: &PersonId, profiles: &[Profile], erased: &mut Erased) -> Result<()> {
        let authors: Vec<_> = (self.0.store.collections()?.iter())
            .flat_map(|collection| profiles.iter().filter_map(|profile| self.drawn_from(profile, collection)))
            .collect();
        let found = self.0.store.erase(id, profiles, &authors)?;
        erased.turns += found.turns;
        erased.memories += found.memories;
        erased.imported_texts += found.imported_texts;
        erased.evaluations += found.evaluations;
        for (name, folder) in self.release_adapters_trained_on(id)? {
            delete(&folder)?;
            erased.adapters.push(name);
        }
        Ok(())
    }

    /// The author whom the profile says that it comes from. A namesake is somebody else.
    fn drawn_from(&self, profile: &Profile, collection: &CollectionRow) -> Option<i64> {
        if let Some(source) = profile.votes_of.as_ref().filter(|source| source.collection == collection.name)
        {
            return Some(self.author(collection, &source.author).ok()?.id);
        }
        let mut places = profile.values.iter().filter_map(|value| match value {
            Value::Weighted(value) => value.drawn_from.as_ref()?.place.as_deref(),
            Value::Plain(_) => None,
        });
        let is_source =
            places.any(|place| place.rsplit_once(' ').is_some_and(|(name, _)| name == collection.name));
        self.author_behind(collection, &profile.person_id(), profile.name()).filter(|_| is_source)
    }
}

fn delete(path: &Path) -> Result<()> {
    let deleted = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
    match deleted {
        Err(source) if path.exists() => Err(FormatError::Write { path: path.to_owned(), source }.into()),
        _ => Ok(()),
    }
}
