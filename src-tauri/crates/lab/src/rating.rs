//! Rating studies: drawing them, dealing them to raters here and offline, and reading the results.

use std::{
    path::Path,
    sync::{Arc, mpsc},
};

use kith_core::{
    base::{ids::StudyId, language::is_blank, limits},
    dataset::reference::Origin,
};
use kith_eval::{
    reply::Replies,
    study::{Design, Purpose, Rater, RatingStudy},
};
use kith_formats::{
    Read,
    rating::{self, Answers},
};
use kith_store::{RaterRow, Store, StudyRow};
use serde_json::json;

use crate::{
    LabError, LabOptions, Result,
    api::{
        Deck, Desk, Event, ImportedAnswers, JudgeOptions, Judgement, Mark, RaterProgress, StudyOptions,
        StudyResults, StudySummary,
    },
    evaluate::{judge::JudgeService, name_for, references::ReferenceService},
    runs::log::RunLog,
    runtime::{
        files::{FileWriter, Replace, marked},
        tasks::Tasks,
    },
    support::{now, random, service},
};

/// Of items, and of repeats and checks each.
const MAX_ITEMS: u32 = 2000;
const NAME_CHARACTERS: usize = 60;

service! {
    /// Keeps rating studies and their ratings.
    pub struct RatingService {
        store: Arc<Store>,
        options: Arc<LabOptions>,
        tasks: Tasks,
        files: Arc<FileWriter>,
        runs: Arc<RunLog>,
        judge: Arc<JudgeService>,
        references: Arc<ReferenceService>,
    }
}

impl RatingService {
    pub fn add_study(
        &self,
        StudyOptions { name, task, runs, by, items, repeats, checks, seed }: StudyOptions,
    ) -> Result<StudySummary> {
        if items == 0 || items.max(repeats).max(checks) > MAX_ITEMS {
            return Err(LabError::input(format!(
                "a study takes from 1 to {MAX_ITEMS} items, and at most as many repeats and checks"
            )));
        }
        let (runs, references) = (
            self.runs.played(&runs)?,
            self.references.list(None)?.into_iter().map(|stored| stored.reference),
        );
        let real: Vec<_> =
            references.filter(|reference| matches!(reference.origin, Origin::Imported { .. })).collect();
        let [items, repeats, checks] = [items, repeats, checks].map(|count| count as usize);
        let design = Design {
            task,
            replies: &Replies::of(&runs, by),
            real: &real,
            items,
            repeats,
            checks,
            seed: self.options.seed_or_drawn(seed),
        };
        let study = design
            .study(format!("{:016x}", random()), name_for(name, &runs))
            .map_err(|error| LabError::input(error.to_string()))?;
        self.study_summary(self.store.add_study(&study, &now())?)
    }

    /// Newest first.
    pub fn list(&self) -> Result<Vec<StudySummary>> {
        self.store.studies()?.into_iter().map(|id| self.study_summary(id)).collect()
    }

    /// With its ratings.
    pub fn remove_study(&self, id: StudyId) -> Result<()> {
        Ok(self.store.remove_study(id)?)
    }

    /// All that this rater may see, with the ratings that they have given so far.
    pub fn deck(&self, id: StudyId, rater: &str) -> Result<Deck> {
        let name = rater_name(rater)?;
        let known = self.raters(id)?.into_iter().find(|rater| rater.name.eq_ignore_ascii_case(name));
        Ok(self.study(id)?.deck(&known.unwrap_or(Rater { name: name.to_owned(), ..Rater::default() })))
    }

    /// They are on disk when this returns. One scripted rating makes a rater scripted for good. Returns how many were
    /// new or newer.
    pub fn rate(&self, id: StudyId, rater: &str, scripted: bool, marks: Vec<Mark>) -> Result<u32> {
        let name = rater_name(rater)?;
        for Mark { rating, .. } in &marks {
            limits::check_text("a note", &rating.note)
                .and(limits::check_text("a rewrite", &rating.rewrite))?;
        }
        let ratings = self.study(id)?.unblinded(name, marks).map_err(LabError::Input)?;
        let taken = self.store.keep_ratings(id, name, scripted, &ratings)?;
        self.tasks.emit(Event::Rated { study: id });
        Ok(taken as u32)
    }

    pub fn save_rating_page(&self, id: StudyId, rater: &str, desk: Desk, path: &Path) -> Result<()> {
        self.files.write_file(path, &marked(rating::page(desk, &self.deck(id, rater)?)), Replace::SameKind)
    }

    /// Writes ratings that the lab could not take, as a file that [`RatingService::import_answers`] reads. It needs nothing from
    /// the database.
    pub fn save_answers(&self, answers: &str, path: &Path) -> Result<()> {
        self.files.write_file(path, answers.as_bytes(), Replace::Nothing)
    }

    /// The file itself says which study it is for.
    pub fn import_answers(&self, path: &Path) -> Result<Read<Vec<ImportedAnswers>>> {
        let Read { value: all, warnings } = rating::read_answers(path)?;
        let keys = self
            .store
            .studies()?
            .into_iter()
            .map(|id| Ok((self.study(id)?.key, id)))
            .collect::<Result<Vec<_>>>()?;
        let import = |Answers { study: key, rater, scripted, marks }: Answers<Mark>| {
            let stranger = || {
                LabError::input(
                    "these answers are for a study that this lab does not have. Import them into the lab that made the page",
                )
            };
            let (study, offered) =
                (keys.iter().find(|(own, _)| *own == key).ok_or_else(stranger)?.1, marks.len() as u32);
            let taken = self.rate(study, &rater, scripted, marks)?;
            Ok(ImportedAnswers { study, rater, scripted, taken, known: offered - taken })
        };
        let named = |error| match error {
            LabError::Input(problem) => LabError::input(format!("{}: {problem}", path.display())),
            other => other,
        };
        Ok(Read { value: all.into_iter().map(import).collect::<Result<_>>().map_err(named)?, warnings })
    }

    /// Has the judge score the study's regular items, for comparing with the raters.
    pub fn judge_study(&self, id: StudyId, options: JudgeOptions) -> Result<()> {
        let study = self.study(id)?;
        let replies = |item: &kith_eval::study::Item| {
            0..if item.purpose == Purpose::Regular { item.replies.len() } else { 0 }
        };
        let samples = study
            .items
            .iter()
            .flat_map(|item| replies(item).map(|reply| study.sample(item, reply)))
            .collect();
        let (sender, judgements) = mpsc::channel();
        let judge =
            self.judge.judge_samples(samples, options, false, move |judgement| _ = sender.send(judgement))?;
        let judged: Vec<Vec<_>> = study
            .items
            .iter()
            .map(|item| judgements.try_iter().take(replies(item).len()).collect())
            .collect();
        Ok(self.store.keep_judged(id, &judge, &judged)?)
    }

    /// Of people, or else of scripted raters. The two are never mixed.
    pub fn study_results(&self, id: StudyId, scripted: bool) -> Result<StudyResults> {
        let StudyRow::<RatingStudy> { study, judge, .. } = self.store.study(id)?;
        let (raters, judged): (_, Vec<Vec<Judgement>>) =
            (self.raters(id)?, self.store.judged(id)?.unwrap_or_default());
        Ok(StudyResults {
            results: study.results(&raters, scripted, &judged),
            judge,
            unjudged: judged.iter().flatten().filter(|judgement| judgement.error.is_some()).count() as u32,
            rewrites: raters
                .iter()
                .filter(|rater| rater.scripted == scripted)
                .flat_map(|rater| study.rewrites(rater))
                .count() as u32,
        })
    }

    /// Each has the `profile`, `post` and `reply` of a case, and says who rewrote it.
    pub fn rewrites(&self, id: StudyId) -> Result<Vec<serde_json::Value>> {
        let (study, raters) = (self.study(id)?, self.raters(id)?);
        let rewrites =
            raters.iter().flat_map(|rater| study.rewrites(rater).map(move |sample| (rater, sample)));
        Ok(rewrites.map(|(rater, sample)| json!({"profile": sample.profile, "post": sample.post, "reply": sample.reply, "rater": rater.name, "scripted": rater.scripted})).collect())
    }

    pub fn save_rewrites(&self, id: StudyId, path: &Path) -> Result<()> {
        self.files.write_file(
            path,
            kith_formats::records::json_lines(&self.rewrites(id)?).as_bytes(),
            Replace::Nothing,
        )
    }

    pub(crate) fn study(&self, id: StudyId) -> Result<RatingStudy> {
        Ok(self.store.study(id)?.study)
    }

    pub(crate) fn raters(&self, id: StudyId) -> Result<Vec<Rater>> {
        Ok(self
            .store
            .raters(id)?
            .into_iter()
            .map(|RaterRow { name, scripted, ratings }| Rater { name, scripted, ratings })
            .collect())
    }

    pub(crate) fn study_summary(&self, id: StudyId) -> Result<StudySummary> {
        let StudyRow { created, study: RatingStudy { name, task, items, .. }, .. } = self.store.study(id)?;
        let progress = |Rater { name, scripted, ratings }| RaterProgress {
            name,
            scripted,
            done: ratings.values().filter(|rating| rating.is_done(task)).count() as u32,
        };
        Ok(StudySummary {
            id,
            name,
            task,
            items: items.len() as u32,
            raters: self.raters(id)?.into_iter().map(progress).collect(),
            created,
        })
    }
}

pub(crate) fn rater_name(name: &str) -> Result<&str> {
    if is_blank(name) || name.trim().chars().count() > NAME_CHARACTERS {
        return Err(LabError::input(format!("a rater needs a name of 1 to {NAME_CHARACTERS} characters")));
    }
    Ok(name.trim())
}
