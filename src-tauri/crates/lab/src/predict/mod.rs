//! Predicting how particular people take a post, from their histories, their profiles or both.

pub mod backtest;
mod conclude;
mod crowd;
pub mod message_test;
mod service;
mod subjects;
mod wording;

use std::path::Path;

use kith_core::{base::ids::PersonId, record::turn::Turn};
use kith_formats::{FormatError, Read, reactions};
pub use service::PredictionService;
pub use wording::letter;

use crate::{
    LabError, Result,
    api::{Audience, EvidenceKind, Job, Prediction, ReactionSource},
    runtime::files::{Replace, check_folder_of, is_same_kind},
};

impl PredictionService {
    /// Learns from the history alone, writes a row for each query, and returns the same. With `ask`, the language
    /// model is asked about each as well.
    pub fn predict_file(
        &self,
        history: &Path,
        queries: &Path,
        out: &Path,
        ask: bool,
        without: Vec<EvidenceKind>,
    ) -> Result<Read<Vec<Prediction>>> {
        let (survey, queries, out) =
            (ReactionSource::File { path: history.to_owned() }, queries.to_owned(), out.to_owned());
        if [history, &queries].iter().any(|input| {
            input.canonicalize().is_ok_and(|input| out.canonicalize().is_ok_and(|out| out == input))
        }) {
            return Err(LabError::input(format!(
                "{} is one of the inputs. Write the predictions to another file",
                out.display()
            )));
        }
        check_folder_of(&out)?;
        let header = reactions::predictions_csv(std::iter::empty()).unwrap_or_default();
        self.files.check_target(&out, |old| is_same_kind(old, &header))?;
        self.tasks.attend(self, Job::Prediction, async move |service, task| {
            let Read { value: mut ledger, mut warnings } = service.history.read_reactions(&survey).await?;
            let read = reactions::read_queries(&queries, &mut ledger)?;
            warnings.extend(read.warnings);
            warnings.extend(crowd::doubts(
                service.history.label_replies(&task, &mut ledger).await?,
                &ledger.reactions,
            ));
            let asked: Vec<_> = read.value.iter().map(|asked| asked.place).collect();
            let subjects = service.voters(&task, &ledger.reactions, &asked, ask, &without).await?;
            let predictions =
                service.conclude(&task, &subjects, ask, service.options.seed_or_drawn(None)).await?.0;
            let rows = read
                .value
                .iter()
                .zip(&predictions)
                .map(|(asked, found)| (asked, found.p_agree, found.p_disagree));
            let table = reactions::predictions_csv(rows)
                .map_err(|source| FormatError::Write { path: out.clone(), source })?;
            service.files.write_file(&out, &table, Replace::SameKind)?;
            Ok(Read { value: predictions, warnings })
        })
    }

    /// The reply that each would write to each post, on the side that their history and profile decide.
    pub fn predict_replies(&self, posts: Vec<String>, audience: Audience) -> Result<Vec<Turn>> {
        self.tasks.attend(self, Job::Prediction, async move |service, task| {
            let (subjects, mut turns) =
                (service.subjects(&task, &posts, &audience, true).await?.all, Vec::new());
            for (subject, done) in subjects.iter().zip(0..) {
                let Some(profile) = &subject.profile else { continue };
                let progress = (done, subjects.len() as u64);
                let turn =
                    service.reply_as(&task, profile, &subject.post, subject.learnt(), None, progress).await?;
                turns.push(Turn { person: PersonId::new(&subject.id), author: subject.name.clone(), ..turn });
            }
            Ok(turns)
        })
    }
}
