//! What every chart is drawn on.

use kith_core::base::{ids::PostId, language::Language};
use plotters::{coord::Shift, prelude::*};
use schemars::JsonSchema;
use serde::Deserialize;
use ts_rs::TS;

use super::theme::Theme;
use crate::Measure;

#[derive(Clone, Debug, Deserialize, JsonSchema, TS)]
pub struct ChartOptions {
    /// Its course over the rounds. Null charts who answers whom, or maps a network.
    pub measure: Option<Measure>,
    /// The post that a stance is toward, or whose spread is shown. Null takes the first.
    pub post: Option<PostId>,
    pub language: Language,
    pub dark: bool,
    /// An OKLCH hue for each person, in speaking order. Those without get one by their seat.
    pub hues: Vec<f64>,
    /// In pixels.
    pub width: u32,
}

#[derive(Debug, thiserror::Error)]
pub enum ChartError {
    #[error("the chart could not be drawn: {0}")]
    Drawing(#[from] DrawingAreaErrorKind<std::io::Error>),
    #[error("the chart could not be turned into a PNG: {0}")]
    Pixels(String),
    #[error(
        "this system has no font for the chart's labels. Install Noto Sans CJK, or save the chart as SVG"
    )]
    NoFont,
    #[error("no reply in this evaluation has that metric")]
    NoFigure,
    #[error("the report could not be filled in: {0}")]
    Report(#[from] minijinja::Error),
}

pub type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;

pub fn on_canvas(
    width: u32,
    height: impl FnOnce(u32) -> u32,
    theme: &Theme,
    draw: impl FnOnce(&Canvas) -> Result<(), ChartError>,
) -> Result<String, ChartError> {
    let (width, mut svg) = (width.clamp(280, 4000), String::new());
    let canvas = SVGBackend::with_string(&mut svg, (width, height(width))).into_drawing_area();
    canvas.fill(&theme.paper)?;
    draw(&canvas)?;
    canvas.present()?;
    drop(canvas);
    Ok(svg)
}
