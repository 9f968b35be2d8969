//! A survey's file of questions, and a table of real people's answers to them.

mod real_answers;

use std::path::Path;

use jsonc_parser::{ast, common::Ranged};
use kith_core::record::survey::{QuestionKind, SurveyQuestion, check_questions};
pub use real_answers::{RealAnswers, RealTable, read_real_answers};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{
    FormatError, Read,
    error::Fault,
    json::{property, read_nodes},
    read_text,
    schema::Schema,
};

const SMALLEST: &str = r#"there is no question here. The smallest survey is {"questions": [{"text": "Ban cars.", "options": ["Agree", "Disagree"]}]}"#;

#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Written {
    id: Option<String>,
    #[serde(rename = "type")]
    kind: Option<QuestionKind>,
    text: String,
    #[serde(default)]
    options: Vec<String>,
}

/// A question without an id is numbered. One without a type is a choice, or open if it has no options.
pub fn read_questions(path: &Path) -> Result<Read<Vec<SurveyQuestion>>, FormatError> {
    let form = Schema::of::<Written>();
    let read = read_nodes(&read_text(path)?, Some(path), |nodes, _| {
        let nodes: Vec<_> = nodes.iter().flat_map(|node| questions_in(node)).collect();
        if nodes.is_empty() {
            return Err(Fault::new(0, "", SMALLEST));
        }
        let questions = nodes.iter().zip(1..).map(|(node, number)| question(node, number, &form));
        let questions = questions.collect::<Result<Vec<_>, _>>()?;
        check_questions(&questions)
            .map_err(|(place, problem)| Fault::new(nodes[place].start(), "", problem))?;
        Ok(questions)
    })?;
    Ok(read.about(Some(path)))
}

pub fn to_file(questions: &[SurveyQuestion]) -> String {
    format!("{:#}\n", serde_json::json!({"questions": questions}))
}

fn questions_in<'a, 'b>(node: &'a ast::Value<'b>) -> &'a [ast::Value<'b>] {
    let listed = property(node, "questions").unwrap_or(node);
    listed.as_array().map_or(std::slice::from_ref(listed), |array| &array.elements)
}

fn question(node: &ast::Value, number: usize, form: &Schema) -> Result<SurveyQuestion, Fault> {
    let value = form.conform(node, "")?.ok_or_else(|| Fault::new(node.start(), "", SMALLEST))?;
    let Written { id, kind, text, options } =
        serde_json::from_value(value).map_err(|error| Fault::new(node.start(), "", error.to_string()))?;
    let kind = kind.unwrap_or(if options.is_empty() { QuestionKind::Open } else { QuestionKind::Choice });
    Ok(SurveyQuestion { id: id.unwrap_or_else(|| format!("Q{number}")), kind, text, options })
}

#[cfg(test)]
mod tests;
