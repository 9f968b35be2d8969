//! Training an adapter, and what is done with one afterwards.

use kith_core::base::language::Language;
use kith_lab::{
    Lab, NO_ADAPTER,
    api::{
        AdapterSummary, AdapterView, Event, Figure, Job, MapOptions, TrainOptions, TrainingData,
        TrainingEstimate, TrainingResult, TrainingStep, TuningRow,
    },
};
use serde::Serialize;

use super::{
    CHART_WIDTH,
    arguments::{AdaptersCommand, Train},
    output::{Output, gigabytes, note, warn, word},
    profiles::chosen,
    studies,
    watch::Watcher,
};
use crate::error::{Error, Result};

/// The last line of `kith train`.
#[derive(Serialize)]
struct Trained<'a> {
    adapter: &'a str,
    folder: &'a std::path::Path,
    #[serde(flatten)]
    result: &'a TrainingResult,
}

pub fn train(lab: &Lab, arguments: Train, output: Output) -> Result {
    let Train { data, dataset, reviewed, out, name, resume, people, panel, from, estimate, settings } =
        arguments;
    let (watcher, folder) = (Watcher::new(lab), out.map(std::path::absolute).transpose()?);
    let adapter = resume.or(name).or(folder.map(|folder| folder.display().to_string())).unwrap_or_default();
    let data = data
        .map(|path| TrainingData::File { path })
        .or(dataset.map(|name| TrainingData::Dataset { name, reviewed }));
    let (people, settings) = (chosen(lab, panel.as_deref(), people)?, settings.into());
    let mut options = data.map(|data| TrainOptions {
        adapter: adapter.clone(),
        data,
        people,
        model: None,
        from,
        settings,
        seed: None,
    });
    if let Some(options) = &mut options {
        let found = watcher.attend(Job::Estimate, |lab| lab.training.estimate_training(options.clone()))?;
        found.warnings.iter().for_each(|warning| warn(warning));
        output.item(&found, || estimated(&found))?;
        options.seed = Some(found.seed);
    }
    if estimate {
        return Ok(());
    }
    let call = |lab: &Lab| {
        options.map_or_else(|| lab.training.resume_training(&adapter), |options| lab.training.train(options))
    };
    let trained = watcher.attend_to_each(Job::Training, call, &lab.tasks.subscribe(), |event| match event {
        Event::Training { step, steps, .. } => output.item(&step, || stepped(&step, steps)),
        _ => Ok(()),
    });
    let way_on = format!("kith train --resume \"{adapter}\" --lab \"{}\"", lab.folder().display());
    let summary = trained.map_err(|error| error.with_way_on(&way_on))?;
    let result = summary
        .training
        .as_ref()
        .ok_or_else(|| Error::Failed(format!("{adapter} has no record of its training")))?;
    if result.best_step == 0 {
        warn(
            "no step lowered the held-out loss, so the adapter changes nothing. Add items, or try a lower learning rate",
        );
    }
    output
        .item(&Trained { adapter: &summary.name, folder: &summary.folder, result }, || described(&summary))?;
    note(&format!(
        "`kith adapters compare \"{adapter}\"` tells whether it is better than examples in the prompt."
    ));
    Ok(())
}

pub fn adapters(lab: &Lab, command: Option<AdaptersCommand>, output: Output) -> Result {
    let print = |adapter: &AdapterSummary| output.item(adapter, || described(adapter));
    match command.unwrap_or(AdaptersCommand::List) {
        AdaptersCommand::List => lab.adapters.list()?.iter().try_for_each(print),
        AdaptersCommand::Show { adapter } => {
            let view = lab.adapters.adapter(&adapter, Language::En)?;
            let planned = view.summary.training.as_ref().map_or(0, |training| training.steps_planned);
            let checks = view
                .log
                .iter()
                .filter(|step| step.sample.is_some())
                .map(|step| stepped(step, planned) + "\n");
            output.item(&view, || checks.collect::<String>() + &report(&view))
        }
        AdaptersCommand::Assign { adapter, people, panel } => {
            let people = chosen(lab, panel.as_deref(), people)?;
            lab.adapters
                .assign_adapter(Some(adapter.as_str()).filter(|name| *name != NO_ADAPTER), &people)?;
            let all = lab.people.list()?.people;
            all.iter()
                .filter(|person| people.contains(&person.id))
                .try_for_each(|person| super::people::listed(person, output))
        }
        AdaptersCommand::Compare { adapter, replies } => {
            let view = Watcher::new(lab).attend(Job::Comparison, |lab| {
                lab.comparisons.compare_adapter(&adapter, replies, Language::En)
            })?;
            output.item(&view, || report(&view))
        }
        AdaptersCommand::Study { adapter } => {
            let study = lab.comparisons.study_adapter(&adapter)?;
            output.item(&study, || studies::described(&study))
        }
        AdaptersCommand::Chart { adapter, file, language } => Ok(lab.adapters.save_loss_chart(
            &adapter,
            language,
            MapOptions { dark: false, width: CHART_WIDTH },
            &file,
        )?),
        AdaptersCommand::Add { folder, name } => print(&lab.adapters.add_adapter(&folder, name)?),
        AdaptersCommand::Export { adapter, folder } => Ok(lab.adapters.export_adapter(&adapter, &folder)?),
        AdaptersCommand::Remove { adapter } => Ok(lab.adapters.remove_adapter(&adapter)?),
    }
}

fn estimated(estimate: &TrainingEstimate) -> String {
    let TrainingEstimate {
        model, training_items, held_out_items, steps, seconds, memory_bytes, seed, ..
    } = estimate;
    let time = seconds.map(|seconds| format!("{:.0} min and ", (seconds / 60.0).ceil())).unwrap_or_default();
    format!(
        "{model} learns from {training_items} items, with {held_out_items} held out (seed {seed}): up to {steps} steps, about {time}{}.",
        gigabytes(*memory_bytes)
    )
}

fn stepped(step: &TrainingStep, steps: u32) -> String {
    let loss =
        |name: &str, loss: Option<f64>| loss.map(|loss| format!("  {name} {loss:.3}")).unwrap_or_default();
    let sample =
        step.sample.as_ref().map(|sample| format!("\n    {}", sample.replace('\n', " "))).unwrap_or_default();
    format!(
        "step {}/{steps}{}{}{sample}",
        step.step,
        loss("loss", step.loss),
        loss("held out", step.held_out_loss)
    )
}

fn described(AdapterSummary { name, base, people, training, problem, .. }: &AdapterSummary) -> String {
    let mut facts: Vec<_> = base.iter().map(|base| format!("on {base}")).chain(problem.clone()).collect();
    if let Some(result) = training {
        facts.push(format!(
            "{} after {} of {} steps",
            word(&result.status),
            result.steps_done,
            result.steps_planned
        ));
        let losses = result.held_out_loss_before.zip(result.held_out_loss_after);
        facts.extend(losses.map(|(before, after)| {
            format!("held-out loss {before:.3} to {after:.3} at step {}", result.best_step)
        }));
    }
    facts.extend(people.iter().map(|person| format!("used by {person}")));
    format!("{name}: {}", facts.join(", "))
}

fn report(AdapterView { summary, comparison, verdict, .. }: &AdapterView) -> String {
    let mut lines = vec![described(summary)];
    if let Some(comparison) = comparison {
        for (item, written) in &comparison.replies {
            lines.push(format!("\n{} on \"{}\"\n  held out  {}", item.author, item.post, item.reply));
            lines.extend(
                ["base", "examples", "adapter"]
                    .iter()
                    .zip(written)
                    .map(|(name, text)| format!("  {name:<10}{text}")),
            );
        }
        let row = |name: &str, cells: [String; 3]| {
            format!("{name:<20}{}", cells.map(|cell| format!("{cell:<28}")).concat())
        };
        let figures = |pick: fn(&TuningRow) -> Figure| -> [String; 3] {
            std::array::from_fn(|index| {
                comparison.rows.get(index).map(pick).map(|figure| figure.to_string()).unwrap_or_default()
            })
        };
        lines.extend([
            String::new(),
            row("", ["loss (lower is better)", "near in meaning", "near in wording"].map(str::to_owned)),
            row("base", figures(|row| row.base)),
            row("examples", figures(|row| row.examples)),
            row("adapter", figures(|row| row.adapter)),
            row("  less base", figures(|row| row.over_base)),
            row("  less examples", figures(|row| row.over_examples)),
            String::new(),
        ]);
    }
    lines.extend(verdict.iter().map(|remark| remark.text.clone()));
    lines.join("\n")
}
