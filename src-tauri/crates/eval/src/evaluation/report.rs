//! An evaluation in forms that leave Kith: one page of HTML, and a flat record for each reply.

use kith_core::language::Language;
use minijinja::{Environment, value::Serde};
use serde_json::{Map, Value, json};

use super::Evaluation;
use crate::{
    chart::{
        ChartError,
        figures::{self, FigureOptions, Shape},
    },
    glossary::Glossary,
    metrics::Metric,
};

const CHART_WIDTH: u32 = 520;
/// How many replies show each lapse.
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
            .filter_map(|reply| Some(json!({"reply": reply, "finding": reply.finding(diagnosis.lapse)?})));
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

impl Evaluation {
    /// Every record has the same fields, in the same order.
    pub fn records(&self) -> Vec<Map<String, Value>> {
        let word = |value: Value| value.as_str().unwrap_or_default().to_owned();
        let records = self.replies.iter().map(|reply| {
            let lapses: Vec<_> = reply.findings.iter().map(|finding| word(json!(finding.lapse))).collect();
            let (judgement, ideal) = (reply.judgement.as_ref(), reply.ideal.as_ref());
            let reasons = judgement.map(|judgement| judgement.reasons.values().cloned().collect::<Vec<_>>().join(" "));
            let fields = json!({
                "condition": self.groups.get(reply.group), "run": reply.run, "turn": reply.turn, "round": reply.round,
                "person": reply.person, "author": reply.author, "message": reply.message, "reply": reply.reply,
                "simulated": true, "lapses": lapses.join(" "), "reasons": reasons,
                "judge_error": judgement.and_then(|judgement| judgement.error.as_ref()),
                "ideal": ideal.map(|ideal| &ideal.text), "ideal_origin": ideal.map(|ideal| json!(ideal.origin)["kind"].take()),
            });
            let mut record = fields.as_object().cloned().unwrap_or_default();
            for metric in Metric::ALL {
                let (name, reading) = (word(json!(metric)), reply.readings.get(&metric));
                record.insert(name.clone(), json!(reading.map(|reading| reading.value)));
                record.insert(format!("{name}_control"), json!(reading.and_then(|reading| reading.control)));
            }
            record
        });
        records.collect()
    }
}
