//! Named sets of people, and their weights.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use kith_core::{
    base::{
        ids::PersonId,
        language::{caseless, is_blank, single_spaced},
        limits,
    },
    persona::{groups::groups_of, profile::Profile},
};
use kith_eval::{raking, stats::effective_size};
use kith_store::Store;

use super::{PeopleService, splitting::make_up};
use crate::{
    LabError, Result,
    api::{Audience, Membership, Panel, Person, Target},
    support::service,
};

/// People who are to be asked.
#[derive(Default)]
pub struct Cast {
    pub profiles: Vec<Profile>,
    pub weights: Vec<f64>,
    pub targets: Vec<Target>,
    pub panel: Option<String>,
    pub warnings: Vec<String>,
}

service! {
    /// Keeps the lab's panels. A name stands for the same panel in any letter case.
    pub struct PanelService {
        store: Arc<Store>,
        people: Arc<PeopleService>,
    }
}

impl PanelService {
    /// In the order of their names.
    pub fn list(&self) -> Result<Vec<Panel>> {
        let people = self.people.list()?.people;
        self.store
            .panels()?
            .into_iter()
            .map(|(name, membership)| described(name, membership, &people))
            .collect()
    }

    pub fn panel(&self, name: &str) -> Result<Panel> {
        let (name, membership) = self.stored(name)?;
        described(name, membership, &self.people.list()?.people)
    }

    /// Makes a panel, or puts it in the place of the one that it `replaces`.
    pub fn save_panel(
        &self,
        name: &str,
        mut membership: Membership,
        replaces: Option<&str>,
    ) -> Result<Panel> {
        let (name, before) = (single_spaced(name), replaces.map(|old| self.stored(old)).transpose()?);
        let (replaces, before) = before.unzip();
        if is_blank(&name) {
            return Err(LabError::input("a panel needs a name"));
        }
        limits::check_count(
            "the panel's name",
            name.chars().count(),
            "characters",
            limits::LABEL_CHARACTERS,
        )?;
        if self.find(&name)?.is_some_and(|(taken, _)| Some(taken) != replaces) {
            return Err(LabError::input(format!(
                "this lab has a panel \"{name}\" already. Choose another name, or change that one"
            )));
        }
        let (mut seen, before) = (HashSet::new(), HashSet::<_>::from_iter(before.unwrap_or_default().people));
        membership.people.retain(|person| seen.insert(person.clone()));
        limits::check_count("the panel", membership.people.len(), "people", limits::PEOPLE)?;
        self.people.profiles(&Vec::from_iter(
            membership.people.iter().filter(|person| !before.contains(person)).cloned(),
        ))?;
        let panel = described(name, membership.clone(), &self.people.list()?.people)?;
        match &panel.problem {
            _ if panel.people.is_empty() => Err(LabError::input("a panel needs at least one person")),
            Some(problem) => Err(LabError::input(problem)),
            None => {
                Ok(self.store.save_panel(&panel.name, &membership, replaces.as_deref()).map(|()| panel)?)
            }
        }
    }

    /// Adds people to the panel, which is made if it is not there. Where most of them are in it already, they are a corrected
    /// copy of it, and one who was `renamed` takes the place of the member with their id.
    pub fn join_panel(
        &self,
        name: &str,
        people: Vec<PersonId>,
        renamed: &[(PersonId, PersonId)],
    ) -> Result<Panel> {
        let (known, membership) = self.find(name)?.unzip();
        let (mut membership, coming) = (membership.unwrap_or_default(), HashSet::<_>::from_iter(&people));
        if 2 * membership.people.iter().filter(|member| coming.contains(member)).count() >= people.len() {
            let corrected: HashSet<_> = renamed.iter().map(|(old, _)| old).collect();
            membership.people.retain(|member| coming.contains(member) || !corrected.contains(member));
        }
        membership.people.extend(people);
        self.save_panel(known.as_deref().unwrap_or(name), membership, known.as_deref())
    }

    /// Its people stay, and so do its surveys and tests.
    pub fn remove_panel(&self, name: &str) -> Result<Panel> {
        let panel = self.panel(name)?;
        self.store.remove_panel(&panel.name)?;
        Ok(panel)
    }

    /// The panel's people and then the others, each once.
    pub fn ids(&self, panel: Option<&str>, others: Vec<PersonId>) -> Result<Vec<PersonId>> {
        let Some(name) = panel else { return Ok(others) };
        let mut ids = self.peopled(name)?.people;
        let members: HashSet<_> = ids.iter().cloned().collect();
        ids.extend(others.into_iter().filter(|other| !members.contains(other)));
        Ok(ids)
    }

    pub(crate) fn cast(&self, audience: &Audience) -> Result<Cast> {
        match audience {
            Audience::Voters { .. } => {
                Err(LabError::input("a history's people have no profiles. Draw profiles from it first"))
            }
            Audience::People { people } if people.is_empty() => {
                Err(LabError::input("choose at least one person"))
            }
            Audience::People { people } => {
                let mut seen = HashSet::new();
                let people: Vec<_> = people.iter().filter(|person| seen.insert(*person)).cloned().collect();
                limits::check_count("the choice", people.len(), "people", limits::PEOPLE)?;
                Ok(Cast {
                    profiles: self.people.profiles(&people)?,
                    weights: vec![1.0; people.len()],
                    ..Cast::default()
                })
            }
            Audience::Panel { name } => {
                let Panel { name, people, missing, targets, weights, problem, .. } = self.peopled(name)?;
                if let Some(problem) = problem {
                    return Err(LabError::input(format!(
                        "the panel \"{name}\" cannot be weighted: {problem}"
                    )));
                }
                let gone = format!(
                    "people of the panel \"{name}\" who are no longer in the lab, and are left out: {}",
                    missing.len()
                );
                let warnings = Vec::from_iter((!missing.is_empty()).then_some(gone));
                Ok(Cast {
                    profiles: self.people.profiles(&people)?,
                    weights,
                    targets,
                    panel: Some(name),
                    warnings,
                })
            }
        }
    }

    fn peopled(&self, name: &str) -> Result<Panel> {
        Some(self.panel(name)?)
            .filter(|panel| !panel.people.is_empty())
            .ok_or_else(|| LabError::input(format!("nobody of the panel \"{name}\" is in the lab any more")))
    }

    fn stored(&self, name: &str) -> Result<(String, Membership)> {
        self.find(name)?.ok_or_else(|| {
            LabError::input(format!(
                "this lab has no panel \"{name}\"; `kith panels` lists those that it has"
            ))
        })
    }

    pub(crate) fn find(&self, name: &str) -> Result<Option<(String, Membership)>> {
        Ok(self.store.panels()?.into_iter().find(|(own, _)| caseless(own) == caseless(name)))
    }
}

fn described(name: String, Membership { people, targets }: Membership, present: &[Person]) -> Result<Panel> {
    let profiles: HashMap<_, _> = present.iter().map(|person| (&person.id, &person.profile)).collect();
    let (people, missing): (Vec<_>, _) = people.into_iter().partition(|person| profiles.contains_key(person));
    let groups: Vec<_> = people.iter().map(|person| groups_of(profiles[person])).collect();
    let weights = raking::weights(&groups, &targets);
    let problem = weights.as_ref().err().map(ToString::to_string);
    let weights = weights.unwrap_or_else(|_| vec![1.0; people.len()]);
    let (effective_size, make_up) = (effective_size(weights.iter().copied()), make_up(&groups, &weights)?);
    Ok(Panel { name, people, missing, targets, weights, effective_size, make_up, problem })
}
