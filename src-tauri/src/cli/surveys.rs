use kith_core::{
    base::ids::{PersonId, RecordId, SurveyId},
    record::survey::SurveyQuestion,
};
use kith_lab::{
    Lab,
    api::{Audience, Job, QuestionResult, ShareErrors, SurveyOptions, SurveySummary},
};
use serde_json::json;

use super::{
    arguments::{Survey, SurveysCommand},
    output::{Output, note, warn},
    reports::{self, remarks, split_by},
    watch::Watcher,
};
use crate::error::Result;

pub fn survey(
    lab: &Lab,
    Survey { file, panel, people, by, out, answers, name }: Survey,
    output: Output,
) -> Result {
    let read = kith_lab::read_questions(&file)?;
    read.warnings.iter().for_each(|warning| warn(warning));
    out.as_deref().map(|path| lab.reports.check_survey_path(path)).transpose()?;
    let people = people.into_iter().map(PersonId::new).collect();
    let audience = panel.map_or(Audience::People { people }, |name| Audience::Panel { name });
    let added = lab.surveys.add_survey(SurveyOptions {
        name,
        questions: read.value,
        audience,
        real_answers: answers,
        seed: None,
    })?;
    added.warnings.iter().for_each(|warning| warn(warning));
    let id = added.value.id;
    conduct(lab, id, by.clone(), output)?;
    Ok(out.map_or(Ok(()), |path| lab.reports.save_report(RecordId::Survey(id), None, &split_by(by), &path))?)
}

pub fn surveys(lab: &Lab, command: Option<SurveysCommand>, output: Output) -> Result {
    let listed = |summary: &SurveySummary| output.item(summary, || title(summary));
    match command.unwrap_or(SurveysCommand::List { removed: false }) {
        SurveysCommand::List { removed } => lab.surveys.list(removed)?.iter().try_for_each(listed),
        SurveysCommand::Show(shown) => show(lab, shown.survey, shown.by, output),
        SurveysCommand::Resume(shown) => conduct(lab, shown.survey, shown.by, output),
        SurveysCommand::Rerun(shown) => {
            let added = lab.surveys.repeat_survey(shown.survey)?;
            added.warnings.iter().for_each(|warning| warn(warning));
            conduct(lab, added.value.id, shown.by, output)
        }
        SurveysCommand::Compare { shown, file } => {
            lab.surveys.add_real_answers(shown.survey, &file)?.iter().for_each(|warning| warn(warning));
            show(lab, shown.survey, shown.by, output)
        }
        SurveysCommand::Export { survey, export } => {
            reports::export(lab, RecordId::Survey(survey), export, output)
        }
        SurveysCommand::Housekeeping(command) => {
            listed(&lab.surveys.summary(reports::keep_house(lab, command, RecordId::Survey)?)?)
        }
    }
}

fn conduct(lab: &Lab, id: SurveyId, by: Option<String>, output: Output) -> Result {
    // A mistyped attribute must not cost the whole wait.
    lab.surveys.survey(id, &split_by(by.clone()))?;
    let resume = format!("kith surveys resume {id} --lab \"{}\"", lab.folder().display());
    let summary = Watcher::new(lab)
        .attend(Job::Survey, |lab| lab.surveys.conduct(id))
        .map_err(|error| error.with_way_on(&resume))?;
    note(&format!(
        "Survey {id}, seed {}. `kith export {id} --out report.html` writes its report.",
        summary.plan.seed
    ));
    show(lab, id, by, output)
}

/// Each person's answers are printed as JSON alone.
fn show(lab: &Lab, id: SurveyId, by: Option<String>, output: Output) -> Result {
    let view = lab.surveys.survey(id, &split_by(by))?;
    if output.json {
        lab.surveys.answers(id)?.iter().try_for_each(|line| output.item(line, String::new))?;
    }
    output.heading(&title(&view.summary))?;
    let plan = &view.summary.plan;
    for ((question, statement), result) in plan.questions.iter().zip(&plan.statements).zip(&view.results) {
        let mut line = json!(result);
        (line["survey"], line["statement"]) = (json!(id), json!(statement));
        line.as_object_mut().map(|fields| ["chart", "quotes"].map(|field| fields.shift_remove(field)));
        output.item(&line, || table(question, statement.as_deref(), result))?;
    }
    output.item(&json!({"survey": id, "errors": view.errors, "caveats": view.caveats}), || {
        let mean = view.errors.map(|errors| format!("Mean over the questions. {}\n\n", described(errors)));
        format!("\n{}{}", mean.unwrap_or_default(), view.caveats.join("\n"))
    })
}

fn title(
    SurveySummary { id, name, note, removed, plan, people, answers_done, answers_planned, .. }: &SurveySummary,
) -> String {
    format!(
        "{:<5} {} {people:>4} people {answers_done:>5}/{answers_planned} answers  {name}{}",
        id.to_string(),
        plan.created,
        remarks(note, *removed)
    )
}

fn table(question: &SurveyQuestion, statement: Option<&str>, result: &QuestionResult) -> String {
    let mut lines = vec![format!("\n{}: {}", question.id, question.text)];
    lines.extend(
        statement
            .filter(|own| *own != question.text.trim())
            .map(|own| format!("  Agreeing was taken to mean: {own}")),
    );
    for found in &result.distributions {
        let basis = if result.calibration.is_some() { "calibrated" } else { "uncalibrated" };
        lines.push(if found.by.is_empty() {
            format!("  everybody, {basis}")
        } else {
            format!("  {}: {}", found.by, found.group)
        });
        lines.extend(question.options.iter().enumerate().map(|(place, option)| {
            let real = found.real.as_ref().map(|real| format!("real {:<26}", real[place]));
            format!("    {:<26}{}{option}", found.shares[place], real.unwrap_or_default())
        }));
    }
    lines.extend(result.errors.map(|errors| format!("  {}", described(errors))));
    lines.extend(result.quotes.iter().map(|quote| {
        let group = quote.group.as_ref().map(|group| format!("{group}, ")).unwrap_or_default();
        format!("  {} ({group}simulated): {}", quote.name, quote.text)
    }));
    lines.join("\n")
}

fn described(errors: ShareErrors) -> String {
    let all = [
        ("uncalibrated", Some(errors.uncalibrated)),
        ("calibrated", errors.calibrated),
        ("equal shares", Some(errors.uniform)),
        ("other questions' shares", errors.other_questions),
    ];
    let known: Vec<_> =
        all.into_iter().filter_map(|(name, error)| Some(format!("{name} {:.3}", error?))).collect();
    format!("Error of a share: {}", known.join(", "))
}
