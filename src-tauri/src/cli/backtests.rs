use kith_core::base::ids::RecordId;
use kith_lab::{
    Lab,
    api::{Backtest, BacktestOptions, Figure, Job, MapOptions, ReactionSource, StoredBacktest},
};

use super::{
    CHART_WIDTH,
    arguments::{self, BacktestsCommand},
    output::{Output, warn, word},
    predict::reaction_source,
    reports,
    watch::Watcher,
};
use crate::error::{Error, Result};

pub fn backtest(lab: &Lab, arguments: arguments::Backtest, output: Output) -> Result {
    let arguments::Backtest { path, collection, by, people, replies, without } = arguments;
    let survey = reaction_source(path, collection)
        .ok_or_else(|| Error::Failed("name a file, a folder or a collection".into()))?;
    let options = BacktestOptions { survey, by, people, replies, without, seed: None };
    let stored = Watcher::new(lab).attend(Job::Backtest, |lab| lab.backtests.backtest(options))?;
    stored.backtest.warnings.iter().for_each(|warning| warn(warning));
    output.item(&stored, || table(&stored))
}

pub fn backtests(lab: &Lab, command: Option<BacktestsCommand>, output: Output) -> Result {
    match command.unwrap_or(BacktestsCommand::List) {
        BacktestsCommand::List => {
            lab.backtests.list()?.iter().try_for_each(|stored| output.item(stored, || title(stored)))
        }
        BacktestsCommand::Show { backtest } => {
            let stored = lab.backtests.stored_backtest(backtest)?;
            output.item(&stored, || table(&stored))
        }
        BacktestsCommand::Chart { backtest, file, language } => Ok(lab.backtests.save_calibration_chart(
            backtest,
            language,
            MapOptions { dark: false, width: CHART_WIDTH },
            &file,
        )?),
        BacktestsCommand::Export { backtest, export } => {
            reports::export(lab, RecordId::Backtest(backtest), export, output)
        }
        BacktestsCommand::Remove { backtest } => Ok(lab.backtests.remove_backtest(backtest)?),
    }
}

fn title(StoredBacktest { id, backtest: Backtest { options, created, .. } }: &StoredBacktest) -> String {
    let source = match &options.survey {
        ReactionSource::File { path } => path.display().to_string(),
        ReactionSource::Collection { name } => name.clone(),
    };
    format!(
        "{id} {created} {source}, held out by {}, seed {}",
        word(&options.by),
        options.seed.unwrap_or_default()
    )
}

fn table(stored: &StoredBacktest) -> String {
    let Backtest { standings, model_labelled, replies, .. } = &stored.backtest;
    let votes = if *model_labelled { "model-labelled stances" } else { "votes" };
    let mut lines = vec![
        title(stored),
        format!(
            "{} held-out {votes} by {} people on {} posts. Brackets hold 95% intervals over both.\n",
            standings.votes, standings.people, standings.posts
        ),
    ];
    let row = |name: &str, cells: [String; 5]| {
        format!("{name:<14}{}", cells.map(|cell| format!("{cell:<24}")).concat()).trim_end().to_owned()
    };
    lines.push(row(
        "",
        ["accuracy", "MCC", "same-post AUC", "Brier score", "Kith's AUC less this"].map(str::to_owned),
    ));
    lines.extend(standings.scores.iter().map(|scores| {
        let figures = [
            Some(scores.accuracy),
            Some(scores.mcc),
            Some(scores.same_post_auc),
            Some(scores.brier),
            scores.kith_ahead,
        ];
        row(&word(&scores.predictor), figures.map(|figure| figure.map(three_decimals).unwrap_or_default()))
    }));
    lines.push("\nPredicted chance, and the share who agreed".into());
    lines.extend(standings.calibration.iter().map(|bin| format!("  {:.2}  {}", bin.predicted, bin.observed)));
    lines.extend(replies.iter().map(|test| {
        format!("\nCosine of real replies with those by {}\n  as them        {}\n  as another     {}\n  difference     {}", test.model, test.own, test.wrong, test.difference)
    }));
    lines.join("\n")
}

fn three_decimals(figure: Figure) -> String {
    figure.estimate.map_or("too little data".into(), |found| {
        format!("{:.3} [{:.2}, {:.2}]", found.value, found.low, found.high)
    })
}
