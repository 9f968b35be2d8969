//! From what a user asked for to a checked plan, and what they should know before it starts.

use std::{
    collections::HashSet,
    hash::{BuildHasher, RandomState},
};

use kith_core::{
    agent,
    ids::PersonId,
    language::{self, Language},
    model::Sampling,
    profile::Profile,
    prompt,
    run::{Participant, Plan},
};

use crate::{
    Lab, LabError, Result,
    api::{Preflight, RunOptions, Warning},
    digest,
    models::Model,
    people::first_free,
};

const MAX_ROUNDS: u32 = 10_000;

impl Lab {
    /// Needs no complete request, so that a form can show it while the user types.
    pub fn preflight(&self, people: &[Profile], options: &RunOptions) -> Result<Preflight> {
        let (model, language, mut warnings) =
            (self.resolve(options.model.as_deref())?, Language::of(&options.post), Vec::new());
        if !model.can_write(language) {
            warnings.push(Warning::Language {
                model: model.name.clone(),
                language,
                suggestion: self.recommendation(language)?,
            });
        }
        if language::is_in_another_script(&options.post) {
            warnings.push(Warning::OtherLanguage);
        }
        if options.post.trim().chars().count() > prompt::POST_CHARACTERS {
            warnings.push(Warning::LongPost { kept_characters: prompt::POST_CHARACTERS as u32 });
        }
        let (mut prompt_tokens, mut completion_tokens) = (0, 0);
        for person in people {
            let (read, written) = agent::estimate_tokens(person, &options.post)?;
            prompt_tokens += read as u64 * u64::from(options.rounds);
            completion_tokens += written as u64 * u64::from(options.rounds);
        }
        let (download_bytes, remote) = (self.download_bytes(&model)?, model.is_remote());
        Ok(Preflight {
            model: model.name,
            warnings,
            download_bytes,
            prompt_tokens,
            completion_tokens,
            remote,
        })
    }

    pub(super) fn plan(&self, people: Vec<Profile>, options: RunOptions) -> Result<(Plan, Model)> {
        let RunOptions { post, rounds, action, memory, model, sampling, seed } = options;
        let sampling @ Sampling { temperature, top_p, repetition_penalty } = sampling.unwrap_or_default();
        let is_blank = |character: char| {
            character.is_whitespace()
                || character.is_control()
                || matches!(character, '\u{200B}'..='\u{200F}' | '\u{FEFF}')
        };
        let checks = [
            (
                !post.chars().all(is_blank),
                "the post is empty; write something for people to react to".to_owned(),
            ),
            (!people.is_empty(), "nobody takes part; choose at least one person".to_owned()),
            (
                (1..=MAX_ROUNDS).contains(&rounds),
                format!("rounds must be from 1 to {MAX_ROUNDS}, not {rounds}"),
            ),
            (
                (0.0..=2.0).contains(&temperature),
                format!("temperature must be from 0 to 2, not {temperature}"),
            ),
            (top_p > 0.0 && top_p <= 1.0, format!("top-p must be above 0 and at most 1, not {top_p}")),
            (
                (1.0..=2.0).contains(&repetition_penalty),
                format!("the repetition penalty must be from 1 to 2, not {repetition_penalty}"),
            ),
        ];
        if let Some((_, problem)) = checks.into_iter().find(|(holds, _)| !holds) {
            return Err(LabError::Input(problem));
        }
        let model = self.resolve(model.as_deref())?;
        let seed =
            seed.or(self.0.options.seed).unwrap_or_else(|| (RandomState::new().hash_one(()) >> 33) as u32);
        Ok((
            Plan {
                post,
                people: participants(people),
                rounds,
                action,
                memory,
                model: model.name.clone(),
                sampling,
                seed,
            },
            model,
        ))
    }
}

/// Namesakes without ids are numbered, so that they do not share memories.
fn participants(people: Vec<Profile>) -> Vec<Participant> {
    let mut taken = HashSet::<String>::new();
    let participant = |profile: Profile| {
        let id = PersonId(first_free(&profile.person_id().0, |id| taken.contains(id)));
        taken.insert(id.0.clone());
        Participant {
            id,
            profile_version: digest(serde_json::json!(profile).to_string().as_bytes()),
            profile,
        }
    };
    people.into_iter().map(participant).collect()
}
