//! Results as one page of HTML.

pub mod page;

use kith_core::base::language::Language;
use minijinja::{Environment, value::Serde};
use serde_json::json;

use crate::{
    chart::{
        ChartError,
        figures::{self, FigureOptions, Shape},
    },
    evaluation::Evaluation,
    glossary::Glossary,
    metrics::Metric,
};

const CHART_WIDTH: u32 = 520;
/// How many replies show each failure.
const EXAMPLES: usize = 3;

/// It needs no other file, and runs no script.
pub fn html(evaluation: &Evaluation, title: &str, language: Language) -> Result<String, ChartError> {
    let mut charts = Vec::new();
    for row in &evaluation.rows {
        let shape = if row.metric == Metric::Drift { Shape::Rounds } else { Shape::Intervals };
        charts.push(figures::draw(
            evaluation,
            FigureOptions { metric: row.metric, shape, language, dark: false, width: CHART_WIDTH },
        )?);
    }
    let examples = evaluation.diagnoses.iter().map(|diagnosis| {
        let found = evaluation
            .replies
            .iter()
            .filter_map(|reply| Some(json!({"reply": reply, "finding": reply.finding(diagnosis.failure)?})));
        found.take(EXAMPLES).collect::<Vec<_>>()
    });
    let context = json!({
        "title": title, "zh": language == Language::Zh, "evaluation": evaluation, "glossary": Glossary::new(language),
        "remarks": evaluation.remarks(language), "charts": charts, "examples": examples.collect::<Vec<_>>(),
    });
    let mut environment = Environment::new();
    environment.add_filter("decimals", |value: f64| format!("{value:.2}"));
    // The name's extension makes every value be escaped.
    Ok(environment.render_named_str("report.html", include_str!("report.html"), Serde(&context))?)
}
