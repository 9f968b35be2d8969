//! A report of any kind: a title, and blocks of text, tables, charts and quotes.

use kith_core::base::language::Language;
use minijinja::{Environment, value::Serde};
use serde::Serialize;

use crate::chart::ChartError;

#[derive(Serialize)]
pub struct Page {
    pub language: Language,
    /// Such as "Survey q1".
    pub kind: String,
    pub title: String,
    /// What is simulated, and what is calibrated. It stands above all else.
    pub statement: Vec<String>,
    pub blocks: Vec<Block>,
}

#[derive(Serialize)]
#[serde(tag = "kind", content = "body", rename_all = "snake_case")]
pub enum Block {
    Heading(String),
    Subheading(String),
    Text(String),
    /// Each name with its value.
    Facts(Vec<(String, String)>),
    /// The first row is the header.
    Table(Vec<Vec<String>>),
    /// An SVG image from [`crate::chart`].
    Chart(String),
    Quote {
        author: String,
        details: String,
        text: String,
    },
}

impl Page {
    /// It needs no other file, and runs no script.
    pub fn html(&self) -> Result<String, ChartError> {
        // The name's extension makes every value be escaped.
        Ok(Environment::new().render_named_str("page.html", include_str!("page.html"), Serde(self))?)
    }
}
