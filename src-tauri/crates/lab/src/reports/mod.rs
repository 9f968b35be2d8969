//! What a lab has found, in forms that leave it: a report to read, and tidy data.

mod backtest;
mod blocks;
pub mod labels;
mod message_test;
mod network;
mod run;
mod study;
mod survey;

use std::{path::Path, sync::Arc};

use kith_core::base::ids::{RecordId, RunId};
use kith_eval::{chart::bars, report::page::Page};
use kith_formats::records;
use serde_json::{Map, Value};

use crate::{
    LabError, Result,
    api::{BarChart, ChartOptions, MapOptions, Measure, ReportFormat, RoundFigures, ViewOptions},
    error::check_kept,
    predict::{backtest::BacktestService, message_test::MessageTestService},
    rating::RatingService,
    runs::{log::RunLog, network::NetworkService},
    runtime::files::{FileWriter, Replace, check_folder_of, format_of, marked},
    support::service,
    surveys::SurveyService,
};

const NO_GRAPH: &str = "only a run in network mode can be exported as GraphML";

service! {
    /// Exports runs, surveys, message tests, backtests and studies.
    pub struct ReportService {
        store: Arc<kith_store::Store>,
        files: Arc<FileWriter>,
        runs: Arc<RunLog>,
        networks: Arc<NetworkService>,
        surveys: Arc<SurveyService>,
        tests: Arc<MessageTestService>,
        backtests: Arc<BacktestService>,
        studies: Arc<RatingService>,
    }
}

/// An SVG image.
pub fn bar_chart(chart: &BarChart, options: MapOptions) -> Result<String> {
    Ok(bars::draw(chart, options)?)
}

impl ReportService {
    /// An SVG image of a run.
    pub fn chart(&self, run: RunId, options: &ChartOptions) -> Result<String> {
        let plan = self.store.plan(run)?;
        if plan.network.is_some() {
            return network::chart(&self.networks, run, plan.rounds, options);
        }
        if let Some(post) = options.post.filter(|post| plan.post(*post).is_none()) {
            return Err(LabError::input(format!("run {run} has no post {post}")));
        }
        if options
            .measure
            .is_some_and(|measure| measure != Measure::Stance && RoundFigures::MEASURES.contains(&measure))
        {
            return Err(LabError::input(format!("run {run} is not in network mode")));
        }
        Ok(kith_eval::chart::draw(&plan, &self.runs.turns(run)?, options)?)
    }

    pub fn save_chart(&self, run: RunId, options: &ChartOptions, path: &Path) -> Result<()> {
        self.files.write_chart(self.chart(run, options)?, path)
    }

    pub fn report(&self, record: RecordId, format: ReportFormat, options: &ViewOptions) -> Result<Vec<u8>> {
        check_kept(record, self.store.label(record)?.removed)?;
        Ok(match (format, record) {
            (ReportFormat::Html, _) => marked(self.page(record, options)?.html()?),
            (ReportFormat::Md, RecordId::Run(id)) => {
                marked(run::transcript(&self.runs, id, options.language)?)
            }
            (ReportFormat::Md, _) => {
                return Err(LabError::input(format!(
                    "only a run has a transcript. Export {record} as html or csv"
                )));
            }
            (ReportFormat::Graphml, RecordId::Run(id)) => {
                let mut xml = network::graphml(&self.networks, id, &self.store.plan(id)?)?;
                xml.extend(marked("\n".into()));
                xml
            }
            (ReportFormat::Graphml, _) => return Err(LabError::input(NO_GRAPH)),
            (ReportFormat::Jsonl, RecordId::Run(id)) => self.runs.json_lines(id)?.into_bytes(),
            (ReportFormat::Jsonl, _) => records::json_lines(&self.records(record)?).into_bytes(),
            (ReportFormat::Csv, _) => match self.records(record)? {
                all if all.is_empty() => {
                    return Err(LabError::input(format!("{record} has no rows to export yet")));
                }
                all => records::csv(&all).map_err(|error| LabError::Task(error.to_string()))?,
            },
        })
    }

    /// Without a format, the path's extension chooses one.
    pub fn save_report(
        &self,
        record: RecordId,
        format: Option<ReportFormat>,
        options: &ViewOptions,
        path: &Path,
    ) -> Result<()> {
        let format = format.map_or_else(|| report_format(path), Ok)?;
        // Ratings are work by hand, of which the file may be the only copy.
        let is_ratings = matches!(record, RecordId::Study(_)) && format != ReportFormat::Html;
        self.files.write_file(
            path,
            &self.report(record, format, options)?,
            if is_ratings { Replace::Nothing } else { Replace::SameKind },
        )
    }

    /// Refuses at once a path that a survey's export would be refused for.
    pub fn check_survey_path(&self, path: &Path) -> Result<()> {
        let opening = match report_format(path)? {
            ReportFormat::Md => {
                return Err(LabError::input("a survey has no transcript. Export it as html or csv"));
            }
            ReportFormat::Graphml => return Err(LabError::input(NO_GRAPH)),
            ReportFormat::Html => "<!doctype html>",
            ReportFormat::Csv => "\u{FEFF}survey,person,",
            ReportFormat::Jsonl => "{\"survey\":",
        };
        check_folder_of(path)?;
        self.files.check_target(path, |old| old.starts_with(opening.as_bytes()))
    }

    fn page(&self, record: RecordId, options: &ViewOptions) -> Result<Page> {
        let language = options.language;
        match record {
            RecordId::Run(id) => run::page(&self.runs, &self.networks, id, language),
            RecordId::Survey(id) => survey::page(self.surveys.survey(id, options)?, language),
            RecordId::MessageTest(id) => message_test::page(self.tests.message_test(id, options)?, language),
            RecordId::Backtest(id) => backtest::page(self.backtests.stored_backtest(id)?, language),
            RecordId::Study(id) => study::page(&self.studies, &self.runs, id, language),
        }
    }

    fn records(&self, record: RecordId) -> Result<Vec<Map<String, Value>>> {
        Ok(match record {
            RecordId::Run(id) => run::records(&self.runs.whole(id)?, &self.networks)?,
            RecordId::Survey(id) => self.surveys.records(id)?,
            RecordId::MessageTest(id) => {
                self.tests.summary(id)?;
                message_test::records(id, &self.store.readers(id)?)
            }
            RecordId::Backtest(id) => backtest::records(&self.backtests.stored_backtest(id)?),
            RecordId::Study(id) => self.studies.study(id)?.records(&self.studies.raters(id)?),
        })
    }
}

/// By the path's extension.
fn report_format(path: &Path) -> Result<ReportFormat> {
    Ok(match format_of(path, &["html", "csv", "jsonl", "md", "graphml"])? {
        "html" => ReportFormat::Html,
        "csv" => ReportFormat::Csv,
        "jsonl" => ReportFormat::Jsonl,
        "graphml" => ReportFormat::Graphml,
        _ => ReportFormat::Md,
    })
}
