use kith_core::base::ids::RecordId;
use kith_lab::{
    Lab,
    api::{Job, NewRaterLink, StudyOptions, StudyResults, StudySummary},
};
use serde_json::json;

use super::{
    arguments::{Conditions, StudiesCommand},
    output::{Output, note, warn, word},
    rating, reports,
    watch::Watcher,
};
use crate::{bundle, error::Result};

pub fn studies(lab: &Lab, command: Option<StudiesCommand>, output: Output) -> Result {
    match command.unwrap_or(StudiesCommand::List) {
        StudiesCommand::List => {
            lab.studies.list()?.iter().try_for_each(|study| output.item(study, || described(study)))
        }
        StudiesCommand::New { conditions: Conditions { runs, by, name }, task, items, repeats, checks } => {
            let study = lab.studies.add_study(StudyOptions {
                name,
                task,
                runs,
                by,
                items,
                repeats,
                checks,
                seed: None,
            })?;
            if study.items < items + repeats + checks {
                note(&format!(
                    "The runs give only {} of the {} items.",
                    study.items,
                    items + repeats + checks
                ));
            }
            output.item(&study, || described(&study))
        }
        StudiesCommand::Rate { study, rater } => rating::rate(lab, study, &rater, output),
        StudiesCommand::Page { study, file, rater } => {
            Ok(lab.studies.save_rating_page(study, &rater, bundle::desk()?, &file)?)
        }
        StudiesCommand::Link { study, raters, url } => raters.iter().try_for_each(|rater| {
            let NewRaterLink { rater, token } = lab.rater_links.add_link(study, rater)?;
            let url = format!("{}/rate#{token}", url.trim_end_matches('/'));
            output.item(&json!({"rater": rater, "token": token, "url": url}), || format!("{rater}: {url}"))
        }),
        StudiesCommand::Links { study } => lab
            .rater_links
            .links(study)?
            .iter()
            .try_for_each(|link| output.item(link, || format!("{}  {}", link.created, link.rater))),
        StudiesCommand::Withdraw { study, rater } => Ok(lab.rater_links.withdraw_link(study, &rater)?),
        StudiesCommand::Import { files } => files.iter().try_for_each(|file| {
            let read = lab.studies.import_answers(file)?;
            read.warnings.iter().for_each(|warning| warn(warning));
            read.value.iter().try_for_each(|found| {
                output.item(found, || {
                    format!(
                        "{}: {} ratings by {}{} are new, and {} were known",
                        found.study,
                        found.taken,
                        found.rater,
                        mark(found.scripted),
                        found.known
                    )
                })
            })
        }),
        StudiesCommand::Judge { study, judging } => {
            Watcher::new(lab).attend(Job::Judge, |lab| lab.studies.judge_study(study, judging.options()))?;
            let results = lab.studies.study_results(study, false)?;
            output.item(&results, || table(&results))
        }
        StudiesCommand::Results { study, scripted } => {
            let results = lab.studies.study_results(study, scripted)?;
            output.item(&results, || table(&results))
        }
        StudiesCommand::Export { study, export } => {
            reports::export(lab, RecordId::Study(study), export, output)
        }
        StudiesCommand::Rewrites { study } => {
            lab.studies.rewrites(study)?.iter().try_for_each(|line| output.item(line, || line.to_string()))
        }
        StudiesCommand::Remove { study } => Ok(lab.studies.remove_study(study)?),
    }
}

pub fn described(study: &StudySummary) -> String {
    let raters: String = study
        .raters
        .iter()
        .map(|rater| format!("\n      {}{}: {} done", rater.name, mark(rater.scripted), rater.done))
        .collect();
    format!(
        "{:<5} {} {:<8} {:>4} items  {}{raters}",
        study.id.to_string(),
        study.created,
        word(&study.task),
        study.items,
        study.name
    )
}

fn mark(scripted: bool) -> &'static str {
    if scripted { " (scripted)" } else { "" }
}

fn table(StudyResults { results, judge, unjudged, rewrites }: &StudyResults) -> String {
    let (counted, others) = if results.scripted {
        ("Scripted raters, not people", "People")
    } else {
        ("Raters", "Scripted raters")
    };
    let mut lines = vec![format!("{counted}: {}", results.raters.len())];
    lines.extend(results.raters.iter().map(|rater| {
        let ([same, repeats], [passed, checks]) = (rater.repeats, rater.checks);
        format!(
            "  {}: {} rated, {} skipped, {same}/{repeats} repeats the same, {passed}/{checks} checks passed",
            rater.name, rater.rated, rater.skipped
        )
    }));
    lines.extend((results.left_out > 0).then(|| format!("{others} left out: {}", results.left_out)));
    lines.push(format!(
        "\nShare found convincing{}",
        results.chance.map(|chance| format!(" (chance is {chance:.2})")).unwrap_or_default()
    ));
    for outcome in results.outcomes.iter().chain(&results.control) {
        lines.push(format!("  {:<26} {}", outcome.convincing, outcome.label));
        lines.extend(
            outcome
                .scores
                .iter()
                .zip(&results.agreements)
                .map(|(score, scale)| format!("      {:<12} {score}", word(&scale.query))),
        );
    }
    let against =
        judge.as_ref().map(|judge| format!(", and Spearman's correlation with {judge}")).unwrap_or_default();
    lines.push(format!("\nKrippendorff's alpha{against}"));
    lines.extend(results.agreements.iter().map(|found| {
        format!(
            "  {:<12} {:<28} {}",
            word(&found.query),
            found.alpha,
            found.judge.map(|figure| figure.to_string()).unwrap_or_default()
        )
    }));
    lines.extend((*unjudged > 0).then(|| format!("Replies that the judge failed on: {unjudged}")));
    lines.extend((*rewrites > 0).then(|| format!("Replies rewritten: {rewrites}")));
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}
