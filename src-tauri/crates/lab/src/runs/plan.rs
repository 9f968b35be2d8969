//! From what a user asked for to a checked plan, and what they should know before it starts.

use std::{
    collections::{BTreeSet, HashSet},
    sync::Arc,
};

use kith_core::{
    agent::{self, TurnError},
    base::{
        coverage::is_in_another_language,
        ids::{PersonId, PostId},
        limits,
    },
    llm::Sampling,
    persona::{limits::check_profile, profile::Profile},
    prompt::Wording,
    record::{
        network::DecisionKind,
        options::NewPost,
        post::Post,
        run::{MemoryMode, Mode, Participant, Plan},
        templates::Templates,
        turn::Action,
    },
    sim::{modes, turn_order::TurnOrder},
};

use kith_store::Store;

use super::{
    follows,
    knowledge::KnowledgeService,
    posts::{self, not_in_run},
};
use crate::{
    LabError, LabOptions, Result,
    adapters::{AdapterService, NO_ADAPTER},
    api::{Preflight, RunOptions, Warning},
    models::ModelService,
    people::{first_free, versions::version_of},
    search::SearchService,
    support::service,
};

const DEFAULT_ROUNDS: u32 = 3;
const MAX_ROUNDS: u32 = 10_000;
/// So many stand for a larger crowd in an estimate of its tokens.
const ESTIMATED_PEOPLE: usize = 200;

service! {
    /// Checks what a user asks for, and makes a plan of it.
    pub struct Planner {
        store: Arc<Store>,
        options: Arc<LabOptions>,
        models: Arc<ModelService>,
        adapters: Arc<AdapterService>,
        knowledge: Arc<KnowledgeService>,
        search: Arc<SearchService>,
    }
}

impl Planner {
    /// Refuses what a start would, except that it reads no knowledge folder and sends no query.
    pub fn preflight(&self, people: &[Profile], options: &RunOptions) -> Result<Preflight> {
        let plan = self.outline(people.to_vec(), options)?;
        let (model, texts) =
            (self.models.resolve(Some(&plan.model))?, || plan.posts.iter().map(|post| post.text.as_str()));
        let referee = plan.referee.as_deref().map(|name| self.models.resolve(Some(name))).transpose()?;
        let written: BTreeSet<_> =
            people.iter().flat_map(|person| texts().map(|text| person.language_for(text))).collect();
        let mut warnings = Vec::new();
        for language in written.into_iter().filter(|language| !model.can_write(*language)) {
            warnings.push(Warning::Language {
                model: model.name.clone(),
                language,
                suggestion: self.models.recommendation(language)?,
            });
        }
        if texts().any(is_in_another_language) {
            warnings.push(Warning::OtherLanguage);
        }
        let caps = self.models.tuning(&model)?.caps;
        if texts().any(|text| text.trim().chars().count() > caps.post_characters) {
            warnings.push(Warning::LongPost { kept_characters: caps.post_characters as u32 });
        }
        let wording = Wording::new(&plan.templates).map_err(TurnError::from)?;
        let (mut prompt_tokens, mut completion_tokens) = (0, 0);
        let sample = people.iter().step_by(people.len().div_ceil(ESTIMATED_PEOPLE));
        let network = plan.network.as_ref().filter(|_| plan.action != Some(Action::Reply));
        let writing = network.map_or(1.0, |network| network.speaking);
        let is_quick = network.is_some_and(|network| network.decision == DecisionKind::Quick);
        let turns = f64::from(plan.turn_count()) / sample.len() as f64;
        for person in sample {
            let (read, written) = agent::estimate_tokens(person, &plan.posts[0].text, &wording, caps)?;
            prompt_tokens += (read as f64 * turns * if is_quick { writing } else { 1.0 }) as u64;
            completion_tokens += (written as f64 * turns * writing) as u64;
        }
        let models: Vec<_> = [&model].into_iter().chain(&referee).collect();
        let (downloads, remote) =
            (self.models.downloads(&models, plan.coverage())?, models.iter().any(|model| model.is_remote()));
        Ok(Preflight {
            model: model.name,
            warnings,
            download_bytes: downloads.iter().map(|download| download.bytes).sum(),
            downloads,
            prompt_tokens,
            completion_tokens,
            remote,
            search: options.web.as_ref().map(|web| self.search.planned(web, &plan.posts)).transpose()?,
        })
    }

    pub(crate) fn plan(&self, people: Vec<Profile>, options: RunOptions) -> Result<Plan> {
        let plan = self.outline(people, &options)?;
        let mut knowledge: Vec<_> = options
            .knowledge
            .into_iter()
            .map(|knowledge| self.knowledge.source(knowledge))
            .collect::<Result<_>>()?;
        if let Some(web) = options.web {
            knowledge.extend(self.search.sources(web, &plan.posts)?);
        }
        Ok(Plan { knowledge, ..plan })
    }

    /// The plan without its documents.
    pub(crate) fn outline(&self, mut people: Vec<Profile>, options: &RunOptions) -> Result<Plan> {
        check_limits(&people, options)?;
        let RunOptions {
            name,
            posts,
            rounds,
            mode,
            network,
            feed,
            order,
            action,
            memory,
            knowledge,
            web,
            agent,
            model,
            referee,
            adapter,
            sampling,
            templates,
            seed,
        } = options.clone();
        for person in &mut people {
            let chosen = adapter.as_ref().or(person.adapter.as_ref()).filter(|name| *name != NO_ADAPTER);
            person.adapter = chosen.map(|name| self.adapters.adapter_name(name)).transpose()?;
        }
        let (people, rules) = (participants(people), modes::of(mode));
        let ids: Vec<_> = people.iter().map(|person| person.id.clone()).collect();
        let named: Vec<_> =
            people.iter().map(|person| (person.id.clone(), person.profile.name().to_owned())).collect();
        let posts =
            posts.into_iter().zip(1..).map(|(post, id)| posts::placed(post, PostId(id), &named, mode));
        let posts = posts.collect::<Result<Vec<_>>>()?;
        let model = self.models.resolve(model.as_deref())?;
        self.adapters.check_adapters(&model, &people)?;
        let model = model.name;
        let referee = referee
            .or(self.models.judge()?)
            .filter(|_| rules.has_referee())
            .map(|name| self.models.resolve(Some(&name)))
            .transpose()?;
        let mut plan = Plan {
            name,
            rounds: rules
                .fixed_rounds(&posts, TurnOrder::new(ids.len()))
                .or(rounds)
                .unwrap_or(DEFAULT_ROUNDS),
            posts,
            people,
            mode,
            order: rules.fixed_order().unwrap_or(order),
            action: rules.fixed_action().or(action),
            memory,
            agent,
            referee: referee.map(|referee| referee.name).filter(|name| *name != model),
            model,
            sampling,
            templates: templates.completed().map_err(TurnError::from)?,
            seed: self.options.seed_or_drawn(seed),
            ..Plan::default()
        };
        check(&plan)?;
        if rules.has_network() {
            plan.network = Some(follows::network(
                network.unwrap_or_default(),
                feed.unwrap_or_default(),
                &plan,
                &self.store,
            )?);
        } else if network.is_some() || feed.is_some() {
            return Err(LabError::input("only a run in network mode takes a network and a feed"));
        }
        if let Some(web) = &web {
            self.search.planned(web, &plan.posts)?;
        }
        let readers = knowledge.iter().flat_map(|knowledge| &knowledge.people);
        match readers.chain(web.iter().flat_map(|web| &web.people)).find(|reader| !ids.contains(reader)) {
            Some(stranger) => Err(not_in_run(stranger, &plan)),
            None => Ok(plan),
        }
    }

    /// For one person to react to one post, with no memory but their profile's.
    pub(crate) fn plan_alone(&self, profile: Profile, post: &str, model: Option<String>) -> Result<Plan> {
        let (posts, mode, memory) = (vec![NewPost::of(post)], Mode::Broadcast, MemoryMode::Clean);
        self.plan(
            vec![profile],
            RunOptions { posts, mode, memory, model, action: Some(Action::Reply), ..RunOptions::default() },
        )
    }
}

/// Finds what would be wrong with the templates in a run.
pub fn check_templates(templates: &Templates) -> Result<()> {
    check_template_sizes(templates)?;
    Ok(Wording::new(templates).map(drop).map_err(TurnError::from)?)
}

fn check_limits(people: &[Profile], options: &RunOptions) -> Result<()> {
    limits::check_count("the run", people.len(), "people", limits::PEOPLE)?;
    limits::check_count("the run", options.posts.len(), "posts", limits::POSTS)?;
    limits::check_text("the run's name", options.name.as_deref().unwrap_or_default())?;
    people.iter().try_for_each(check_profile)?;
    check_template_sizes(&options.templates)
}

fn check_template_sizes(templates: &Templates) -> Result<()> {
    let mut parts = templates.0.values().flatten();
    Ok(parts
        .try_for_each(|(name, source)| limits::check_text(&format!("the template \"{name}\""), source))?)
}

fn check(plan: &Plan) -> Result<()> {
    let (Sampling { temperature, top_p, repetition_penalty }, rounds) = (plan.sampling, plan.rounds);
    // In a network, a post waits for the start of a round.
    let last_start = if modes::of(plan.mode).has_network() {
        TurnOrder::new(plan.people.len()).turns_before(rounds)
    } else {
        u32::MAX
    };
    let late = plan
        .posts
        .iter()
        .find(|post| post.after >= plan.turn_count() || post.after > last_start)
        .map(|post| post.id.to_string());
    let unfit = modes::of(plan.mode).problem(plan);
    let is_early = |post: &&Post| {
        post.about
            .or(post.corrects)
            .and_then(|other| plan.post(other))
            .is_some_and(|other| other.after > post.after)
    };
    let early = plan.posts.iter().find(is_early).map(|post| post.id.to_string());
    let checks = [
        (
            early.is_none(),
            format!("post {} is about a post that does not come before it", early.unwrap_or_default()),
        ),
        (!plan.posts.is_empty(), "there is no post; write something for people to react to".to_owned()),
        (!plan.people.is_empty(), "nobody takes part; choose at least one person".to_owned()),
        (
            plan.action != Some(Action::Post),
            "people cannot be made to post; raise the network's speaking instead".to_owned(),
        ),
        (unfit.is_none(), unfit.unwrap_or_default().to_owned()),
        ((1..=MAX_ROUNDS).contains(&rounds), format!("rounds must be from 1 to {MAX_ROUNDS}, not {rounds}")),
        (
            late.is_none(),
            format!("post {} comes after the last of {rounds} rounds; add rounds", late.unwrap_or_default()),
        ),
        ((0.0..=2.0).contains(&temperature), format!("temperature must be from 0 to 2, not {temperature}")),
        (top_p > 0.0 && top_p <= 1.0, format!("top-p must be above 0 and at most 1, not {top_p}")),
        (
            (1.0..=2.0).contains(&repetition_penalty),
            format!("the repetition penalty must be from 1 to 2, not {repetition_penalty}"),
        ),
    ];
    checks.into_iter().find(|(holds, _)| !holds).map_or(Ok(()), |(_, problem)| Err(LabError::Input(problem)))
}

/// Somebody who is given twice is numbered, so that each seat has its own memories.
fn participants(people: Vec<Profile>) -> Vec<Participant> {
    let mut taken = HashSet::<String>::new();
    let participant = |profile: Profile| {
        let id = PersonId::new(first_free(&profile.person_id().0, |id| taken.contains(id)));
        taken.insert(id.0.clone());
        Participant { id, profile_version: version_of(&profile), profile }
    };
    people.into_iter().map(participant).collect()
}
