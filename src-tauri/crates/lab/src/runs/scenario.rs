//! Runs from scenario files, and scenario files from runs.

use std::{path::Path, sync::Arc};

use kith_core::{
    base::ids::{PersonId, RunId},
    record::{
        knowledge::WebOptions,
        options::{Knowledge, RunOptions},
        run::Plan,
    },
};
use kith_formats::scenario::{self, Cast};
use kith_store::Store;

use super::{follows, plan::Planner, posts};
use crate::{
    LabError, LabOptions, Result,
    api::{Scenario, Scenarios},
    people::{PeopleService, panels::PanelService},
    runtime::files::{FileWriter, Replace},
    support::service,
};

service! {
    /// Reads and writes scenario files.
    pub struct ScenarioService {
        store: Arc<Store>,
        options: Arc<LabOptions>,
        files: Arc<FileWriter>,
        people: Arc<PeopleService>,
        panels: Arc<PanelService>,
        planner: Arc<Planner>,
    }
}

impl ScenarioService {
    /// Checks every scenario in the file, so that none fails for its form after an hour of the others. A model or
    /// seed that the lab was opened with takes the place of the file's.
    pub fn read_scenarios(&self, path: &Path) -> Result<Scenarios> {
        let (read, present) = (scenario::read(path)?, self.people.list()?.people);
        let (mut found, several) =
            (Scenarios { scenarios: Vec::new(), warnings: read.warnings }, read.value.len() > 1);
        for (scenario::Scenario { people: cast, mut options }, number) in read.value.into_iter().zip(1..) {
            let place = format!(
                "{}{}",
                path.display(),
                if several { format!(", scenario {number}") } else { String::new() }
            );
            let mut people = Vec::new();
            for member in cast {
                match member {
                    Cast::Profile(profile) => people.push(*profile),
                    Cast::Named { id, path } => {
                        match present.iter().find(|person| person.id == PersonId::new(&id)) {
                            Some(person) => people.push(person.profile.clone()),
                            None if self.options.may_name(&path) && path.exists() => {
                                let read = self.people.read_people(&path)?;
                                people.extend(read.value);
                                found.warnings.extend(read.warnings);
                            }
                            None if self.panels.find(&id)?.is_some() => {
                                people.extend(self.people.profiles(&self.panels.ids(Some(&id), Vec::new())?)?)
                            }
                            None => {
                                let problem = "is neither a person in this lab nor a file, nor a panel. `kith people` lists the lab's";
                                return Err(LabError::input(format!("{place}: \"{id}\" {problem}")));
                            }
                        }
                    }
                }
            }
            let folders = options.knowledge.iter().map(|knowledge| &knowledge.folder);
            let mut named = folders.chain(options.network.iter().flat_map(|network| &network.edges));
            if named.any(|path| !self.options.may_name(Path::new(path))) {
                let problem =
                    "it names a file outside what was uploaded. Upload the folder that holds them all";
                return Err(LabError::input(format!("{place}: {problem}")));
            }
            options.model = options.model.filter(|_| self.options.model.is_none());
            options.seed = self.options.seed.or(options.seed);
            // A file from someone else must not choose where the lab's memories, documents and key are sent.
            if [&options.model, &options.referee].into_iter().flatten().any(|name| is_address(name)) {
                let problem = "a scenario cannot name an endpoint's address. Add it with `kith models add` and give its name";
                return Err(LabError::input(format!("{place}: {problem}")));
            }
            self.planner
                .preflight(&people, &options)
                .map_err(|error| LabError::input(format!("{place}: {error}")))?;
            found.scenarios.push(Scenario { people, options });
        }
        Ok(found)
    }

    /// The file that plays this run again, with the posts that were added to it.
    pub fn scenario_of(&self, run: RunId) -> Result<serde_json::Value> {
        let plan = self.store.plan(run)?;
        if let Some(fork) = &plan.fork {
            let parent = fork.parent;
            return Err(LabError::input(format!(
                "run {run} is a fork of {parent}, which a scenario cannot describe. Save {parent}"
            )));
        }
        let Scenario { people, mut options } = Scenario::of(plan);
        for name in [&mut options.model, &mut options.referee] {
            name.take_if(|name| is_address(name));
        }
        Ok(scenario::to_json(&people, &options))
    }

    pub fn save_scenario(&self, run: RunId, path: &Path) -> Result<()> {
        self.files.write_file(path, format!("{:#}\n", self.scenario_of(run)?).as_bytes(), Replace::Nothing)
    }
}

fn is_address(model: &str) -> bool {
    model.contains("://")
}

impl Scenario {
    /// What asks for this plan again, from its first turn.
    pub(crate) fn of(plan: Plan) -> Self {
        let network = plan.network.as_ref();
        let (network, feed) =
            network.map(|network| (follows::described(network, &plan), network.feed)).unzip();
        let Plan {
            name,
            posts,
            people,
            rounds,
            mode,
            order,
            action,
            memory,
            knowledge,
            agent,
            model,
            referee,
            sampling,
            templates,
            seed,
            ..
        } = plan;
        let web = WebOptions::of(&knowledge);
        let folders = knowledge.into_iter().filter(|source| source.query.is_none());
        let knowledge = folders.map(|source| Knowledge { folder: source.folder, people: source.people });
        let options = RunOptions {
            name,
            posts: posts.iter().map(posts::described).collect(),
            rounds: Some(rounds),
            mode,
            network,
            feed,
            order,
            action,
            memory,
            knowledge: knowledge.collect(),
            web,
            agent,
            model: Some(model),
            referee,
            adapter: None,
            sampling,
            templates,
            seed: Some(seed),
        };
        Self { people: people.into_iter().map(|person| person.profile).collect(), options }
    }
}
