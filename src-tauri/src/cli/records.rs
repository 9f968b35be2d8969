//! What a lab has recorded: its runs, their turns, and charts of them.

use std::path::Path;

use kith_core::{
    base::{
        ids::{PersonId, RecordId, RunId, TurnId},
        language::{caseless, shortened},
    },
    record::{run::MemoryMode, templates::Templates, turn::Turn},
};
use kith_lab::{
    Lab,
    api::{ChartOptions, RunSummary},
};

use super::{
    arguments::{RunsCommand, RunsFilter},
    output::{Output, word},
    render::{self, Transcript},
    reports,
};
use crate::error::{Error, Result};

pub fn runs(lab: &Lab, command: RunsCommand, output: Output) -> Result {
    match command {
        RunsCommand::List(RunsFilter { search, removed }) => {
            lab.runs.find_runs(&search, removed)?.iter().try_for_each(|run| listed(run, output))
        }
        RunsCommand::Housekeeping(command) => {
            listed(&lab.runs.summary(reports::keep_house(lab, command, RecordId::Run)?)?, output)
        }
        RunsCommand::Interviews { run, delete } => {
            delete.map_or(Ok(()), |person| lab.runs.remove_interview(run, &PersonId::new(person)))?;
            lab.runs.interviews(run)?.iter().try_for_each(|exchange| {
                output.item(exchange, || {
                    format!(
                        "{}\n    {} (simulated): {}\n",
                        exchange.question, exchange.person, exchange.answer.text
                    )
                })
            })
        }
    }
}

fn listed(run: &RunSummary, output: Output) -> Result {
    let turns = format!("{}/{}", run.turns_done, run.turns_planned);
    let fork = run.fork.as_ref().map(|fork| format!("(from {} after {} turns) ", fork.parent, fork.kept));
    let carried = if run.memory == MemoryMode::Carry { "(carries memory) " } else { "" };
    let title = fork.unwrap_or_default()
        + carried
        + &shortened(&run.name.as_ref().unwrap_or(&run.post).replace('\n', " "), 60)
        + &reports::remarks(&run.note, run.removed);
    output.item(run, || {
        format!(
            "{:<5} {} {:<9} {:<9} {turns:<7} {title}",
            run.id.to_string(),
            run.created,
            word(&run.status),
            word(&run.mode)
        )
    })
}

/// With a `search`, only the turns that hold its words.
pub fn export(lab: &Lab, run: RunId, search: Option<&str>, output: Output) -> Result {
    let (summary, turns) = (lab.runs.kept_summary(run)?, lab.runs.turns(run)?);
    let mut models: Vec<_> = turns.iter().map(|turn| turn.model.as_str()).collect();
    models.dedup();
    let mut transcript = Transcript::begin(lab, summary.clone(), &models.join(", then "), output)?;
    for used in summary.models.iter().filter(|used| !used.dropped_settings.is_empty()) {
        output.heading(&format!("({} refused {}.)\n", used.name, used.dropped_settings.join(" and ")))?;
    }
    let words = caseless(search.unwrap_or_default());
    let is_found = |turn: &&Turn| {
        let text = caseless(&format!("{} {}", turn.author, turn.reply.as_deref().unwrap_or_default()));
        words.split_whitespace().all(|word| text.contains(word))
    };
    turns.iter().filter(is_found).try_for_each(|turn| transcript.tell(turn))?;
    transcript.tell_posts_after(turns.last().map_or(0, |turn| turn.id.0)..u32::MAX)
}

pub fn export_scenario(lab: &Lab, run: RunId, output: Output) -> Result {
    let scenario = lab.scenarios.scenario_of(run)?;
    output.item(&scenario, || format!("{scenario:#}"))
}

pub fn inspect(lab: &Lab, run: RunId, id: TurnId, output: Output) -> Result {
    let (turn, calls, summary) = (lab.runs.turn(run, id)?, lab.runs.calls(run, id)?, lab.runs.summary(run)?);
    output.item(&serde_json::json!({"turn": turn, "calls": calls}), || {
        format!("{}\n{}", render::turn(&turn, &summary), render::inside(&turn, &calls))
    })
}

pub fn chart(lab: &Lab, run: RunId, options: &ChartOptions, file: Option<&Path>, output: Output) -> Result {
    match file {
        Some(file) => Ok(lab.reports.save_chart(run, options, file)?),
        None => {
            let svg = lab.reports.chart(run, options)?;
            output.item(&serde_json::json!({"svg": svg}), || svg.clone())
        }
    }
}

/// The built-in ones, or those that a run recorded. `name` picks one, as in `en.speak`.
pub fn templates(lab: &Lab, run: Option<RunId>, name: Option<&str>, output: Output) -> Result {
    let templates = run.map_or_else(
        || Ok(Templates::built_in()),
        |run| lab.runs.recorded_plan(run).map(|plan| plan.templates),
    )?;
    let all = templates.0.iter().flat_map(|(language, parts)| {
        parts.iter().map(move |(part, source)| (format!("{}.{part}", word(language)), source))
    });
    let found: Vec<_> = all.filter(|(found, _)| name.is_none_or(|name| name == found)).collect();
    if found.is_empty() {
        return Err(Error::Failed(format!(
            "there is no template \"{}\"; `kith templates` prints them all",
            name.unwrap_or_default()
        )));
    }
    found.into_iter().try_for_each(|(found, source)| {
        output.item(&serde_json::json!({"name": found, "source": source}), || match name {
            Some(_) => source.clone(),
            None => format!("--- {found} ---\n{source}\n"),
        })
    })
}
