//! Who is faced with which post, and what their history says of it.

use std::{collections::BTreeMap, sync::Arc};

use kith_core::{
    base::{
        language::{caseless, is_blank},
        limits::{self, WORDINGS},
    },
    persona::{
        groups::{Groups, groups_of},
        history::{HistoryEvidence, Reactions},
        profile::Profile,
    },
};
use kith_formats::Read;
use kith_predict::Forecast;

use super::{crowd, service::PredictionService};
use crate::{
    LabError, Result,
    api::{Audience, EvidenceKind, Target, Task},
    history::{everyone_on, portrait_of},
    people::panels::Cast,
};

/// One person faced with one post.
pub struct Subject {
    pub id: String,
    pub name: String,
    pub post: String,
    /// It points to no votes, since the forecast has those.
    pub profile: Option<Arc<Profile>>,
    pub forecast: Option<Forecast>,
    pub groups: Groups,
}

pub struct Subjects {
    /// Person by person, each with each post.
    pub all: Vec<Subject>,
    /// One for each person.
    pub weights: Vec<f64>,
    pub targets: Vec<Target>,
    /// Where they are a history's people: that history, and each one's place in it.
    pub voters: Option<(Reactions, Vec<usize>)>,
    pub warnings: Vec<String>,
}

impl Subject {
    pub fn learnt(&self) -> Option<HistoryEvidence> {
        self.forecast.as_ref().map(Forecast::learnt)
    }

    pub fn history(&self) -> u32 {
        self.forecast.as_ref().map_or(0, |forecast| forecast.history)
    }
}

impl PredictionService {
    pub(super) async fn subjects(
        &self,
        task: &Task,
        posts: &[String],
        audience: &Audience,
        ask: bool,
    ) -> Result<Subjects> {
        if !(1..=WORDINGS).contains(&posts.len()) || posts.iter().any(|post| is_blank(post)) {
            return Err(LabError::input(format!(
                "give one post, or up to {WORDINGS} wordings of it, and none that is empty"
            )));
        }
        posts.iter().try_for_each(|post| limits::check_text("the post", post))?;
        let Audience::Voters { survey, people: ids } = audience else {
            let Cast { profiles, weights, targets, warnings, .. } = self.panels.cast(audience)?;
            return Ok(Subjects {
                all: self.profiled(task, profiles, posts).await?,
                weights,
                targets,
                voters: None,
                warnings,
            });
        };
        let Read { value: mut ledger, mut warnings } = self.history.read_reactions(survey).await?;
        let find = |id: &String| {
            ledger
                .knows(id.trim())
                .ok_or_else(|| LabError::input(format!("this history has nobody with the id \"{id}\"")))
        };
        let people: Vec<_> = if ids.is_empty() {
            (0..ledger.reactions.people.len()).collect()
        } else {
            ids.iter().map(find).collect::<Result<_>>()?
        };
        if people.is_empty() {
            return Err(LabError::input("this history has no votes, and no text with an author"));
        }
        warnings
            .extend(crowd::doubts(self.history.label_replies(task, &mut ledger).await?, &ledger.reactions));
        let posts: Vec<_> = posts.iter().map(|post| ledger.post_saying(post)).collect();
        let all = self.voters(task, &ledger.reactions, &everyone_on(&people, &posts), ask, &[]).await?;
        Ok(Subjects {
            all,
            weights: vec![1.0; people.len()],
            targets: Vec::new(),
            voters: Some((ledger.reactions, people)),
            warnings,
        })
    }

    async fn profiled(&self, task: &Task, profiles: Vec<Profile>, posts: &[String]) -> Result<Vec<Subject>> {
        let (people, texts): (Vec<_>, Vec<_>) =
            (profiles.iter().collect(), posts.iter().map(String::as_str).collect());
        let (forecasts, mut subjects) =
            (self.history.forecast_profiles(task, &people, &texts).await?, Vec::new());
        for (profile, forecasts) in profiles.into_iter().zip(forecasts) {
            let profile = Arc::new(Profile { votes_of: None, ..profile });
            subjects.extend(posts.iter().enumerate().map(|(index, post)| {
                Subject {
                    id: profile.person_id().0,
                    name: profile.name().to_owned(),
                    post: post.clone(),
                    profile: Some(profile.clone()),
                    forecast: forecasts
                        .as_ref()
                        .map(|forecasts| forecasts[index].clone())
                        .filter(|forecast| forecast.history > 0),
                    groups: groups_of(&profile),
                }
            }));
        }
        Ok(subjects)
    }

    /// They get profiles, drawn from their histories, only if those are to be asked.
    pub(super) async fn voters(
        &self,
        task: &Task,
        history: &Reactions,
        asked: &[(usize, usize)],
        ask: bool,
        without: &[EvidenceKind],
    ) -> Result<Vec<Subject>> {
        let (mut subjects, mut profiles) = (Vec::new(), BTreeMap::new());
        for (&(person, post), forecast) in
            asked.iter().zip(self.history.forecast(task, history, asked, without).await?)
        {
            if ask && forecast.history > 0 && !profiles.contains_key(&person) {
                profiles.insert(
                    person,
                    Arc::new(
                        portrait_of(history, person, None, self.models.embedder(task).await?.as_ref())
                            .await?,
                    ),
                );
            }
            let (voter, post) = (&history.people[person], history.posts[post].text.clone());
            let traits = voter.traits.iter().map(|(by, group)| (caseless(by), group.clone()));
            let groups = traits.chain(crowd::camp_of(&forecast)).collect();
            subjects.push(Subject {
                id: voter.id.clone(),
                name: voter.id.clone(),
                post,
                profile: profiles.get(&person).cloned(),
                forecast: Some(forecast),
                groups,
            });
        }
        Ok(subjects)
    }
}
