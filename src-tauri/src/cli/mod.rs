//! The command line: parses, calls the lab, prints.

mod arguments;
mod backtests;
mod datasets;
mod evaluations;
mod forks;
mod import;
mod judge;
mod memories;
mod message_tests;
mod models;
mod output;
mod panels;
mod people;
mod predict;
mod profiles;
mod rating;
mod records;
mod references;
mod render;
mod reports;
mod runs;
mod search;
mod selection;
mod serve;
mod spread;
mod steering;
mod studies;
mod studio;
mod surveys;
mod train;
mod upkeep;
mod watch;

pub use output::report;

pub use arguments::Arguments;
use arguments::{Command, Common, Conditions, Export, RunsCommand};
use kith_core::{
    base::ids::{PersonId, RecordId, RunId},
    record::{options::NewPost, post::PostKind},
};
use kith_lab::{
    Lab,
    api::{ChartOptions, EvaluationOptions},
};
use output::{CHART_WIDTH, Output};

use crate::error::{Error, Result};

pub fn execute(command: Command, common: &Common) -> Result {
    let (output, lab) = (Output { json: common.json }, || Lab::open(common.lab_options()));
    match command {
        Command::Profile(command) => people::profile(command, output),
        Command::People { command } => people::people(&lab()?, command, common.seed, output),
        Command::Import(arguments) => import::import(&lab()?, arguments, output),
        Command::Collections { command } => import::collections(&lab()?, command, output),
        Command::Posts => people::posts(output),
        Command::React { profile, thread } => runs::react(&lab()?, &profile, &thread, output),
        Command::Run { profiles: paths, people, panel, forum, thread } => {
            let lab = lab()?;
            runs::run(
                &lab,
                &paths,
                &profiles::chosen(&lab, panel.as_deref(), people)?,
                &forum,
                &thread,
                output,
            )
        }
        Command::Example { language } => runs::example(&lab()?, language, output),
        Command::Scenario { file, estimate } => runs::scenarios(&lab()?, &file, estimate, output),
        Command::Resume { run } => steering::resume(&lab()?, run, common.model.as_deref(), None, output),
        Command::Step { run, turns } => {
            steering::resume(&lab()?, run, common.model.as_deref(), Some(turns), output)
        }
        Command::Pause { run } => steering::pause(&lab()?, run),
        Command::Say { run, text, reply_to, author, by, corrects } => {
            let by = by.map(PersonId::new);
            let post =
                NewPost { kind: Some(PostKind::User), reply_to, author, by, corrects, ..NewPost::of(text) };
            steering::add_post(&lab()?, run, post, output)
        }
        Command::News { run, text } => steering::add_post(
            &lab()?,
            run,
            NewPost { kind: Some(PostKind::News), ..NewPost::of(text) },
            output,
        ),
        Command::Interview { run, person, questions } => {
            let lab = lab()?;
            own_model_only(&lab, run, common, "its people answer on that one")?;
            steering::interview(&lab, run, PersonId::new(person), questions, output)
        }
        Command::Fork(fork) => {
            let lab = lab()?;
            own_model_only(&lab, fork.run, common, "--on-model makes another model the change")?;
            forks::fork(&lab, fork, output)
        }
        Command::Compare { branch, complete } => forks::compare(&lab()?, branch, complete, output),
        Command::Spread(arguments) => spread::spread(&lab()?, arguments, output),
        Command::Chart { run, measure, post, out, language } => {
            let options =
                ChartOptions { measure, post, language, dark: false, hues: Vec::new(), width: CHART_WIDTH };
            records::chart(&lab()?, run, &options, out.as_deref(), output)
        }
        Command::Memories(command) => memories::memories(&lab()?, command, output),
        Command::Knowledge { folder } => {
            let contents = lab()?.knowledge.read_folder(&folder)?;
            contents.problems.iter().for_each(|problem| output::warn(problem));
            contents.files.iter().try_for_each(|file| {
                output.item(file, || format!("{:>5} passages  {}", file.passages, file.file))
            })
        }
        Command::Search { command } => search::search(&lab()?, command, output),
        Command::Templates { name, run } => records::templates(&lab()?, run, name.as_deref(), output),
        Command::Runs { command, filter } => {
            records::runs(&lab()?, command.unwrap_or(RunsCommand::List(filter)), output)
        }
        Command::Export { record: RecordId::Run(run), scenario: true, .. } => {
            records::export_scenario(&lab()?, run, output)
        }
        Command::Export {
            record: RecordId::Run(run),
            search,
            export: Export { file: None, out: None, format: None, .. },
            ..
        } => records::export(&lab()?, run, search.as_deref(), output),
        Command::Export { record, scenario: false, search: None, export } => {
            reports::export(&lab()?, record, export, output)
        }
        Command::Export { record, .. } => {
            Err(Error::Failed(format!("--scenario and --search take a run, and {record} is none")))
        }
        Command::Panels { command } => panels::panels(&lab()?, command, output),
        Command::Survey(arguments) => surveys::survey(&lab()?, arguments, output),
        Command::Surveys { command } => surveys::surveys(&lab()?, command, output),
        Command::Predictions { command } => message_tests::predictions(&lab()?, command, output),
        Command::Inspect { run, turn } => records::inspect(&lab()?, run, turn, output),
        Command::Predict(arguments) => predict::predict(&lab()?, arguments, output),
        Command::Backtest(arguments) => backtests::backtest(&lab()?, arguments, output),
        Command::Backtests { command } => backtests::backtests(&lab()?, command, output),
        Command::Judge { file, judging, no_control } => {
            judge::judge(&lab()?, &file, judging.options(), !no_control, output)
        }
        Command::Evaluate { conditions: Conditions { runs, by, name }, judged, judging } => {
            evaluations::evaluate(
                &lab()?,
                EvaluationOptions { name, runs, by, judged, judge: judging.options() },
                output,
            )
        }
        Command::Evaluations { command } => evaluations::evaluations(&lab()?, command, output),
        Command::References { command } => references::references(&lab()?, command, output),
        Command::Studies { command } => studies::studies(&lab()?, command, output),
        Command::Datasets { command } => datasets::datasets(&lab()?, command, output),
        Command::Train(arguments) => train::train(&lab()?, arguments, output),
        Command::Adapters { command } => train::adapters(&lab()?, command, output),
        Command::Models { command } => models::models(&lab()?, command, output),
        Command::Serve { host, port, allow_host } => {
            serve::serve(common.lab_options(), &host, port, allow_host, output)
        }
        Command::Backup { file } => upkeep::backup(&lab()?, file, output),
        Command::Restore { file } => upkeep::restore(&file, &common.lab_options(), output),
        Command::Doctor => upkeep::doctor(&common.lab_options(), output),
        Command::Completions { shell } => upkeep::completions(shell),
        Command::Bench { samples } => models::bench(&lab()?, samples, output),
        Command::Perplexity { text, context, chunks } => {
            let result = lab()?.models.perplexity(&text, context, chunks.unwrap_or(usize::MAX))?;
            output.item(&result, || {
                format!("perplexity {:.4} over {} tokens", result.perplexity, result.tokens)
            })
        }
    }
}

/// A `--model` that would have no effect is worth a warning. Scripts pass one to every command.
fn own_model_only(lab: &Lab, run: RunId, common: &Common, remedy: &str) -> Result {
    let own = lab.runs.summary(run)?.model;
    if common.model.as_ref().is_some_and(|model| *model != own) {
        output::warn(&format!("--model has no effect here. Run {run} keeps its model, {own}; {remedy}."));
    }
    Ok(())
}
