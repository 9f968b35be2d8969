//! One metric of an evaluation: each condition's interval beside its control, or its course over the rounds.

use std::collections::BTreeMap;

use kith_core::base::language::Language;
use plotters::{prelude::*, style::text_anchor::HPos};
use schemars::JsonSchema;
use serde::Deserialize;
use ts_rs::TS;

use super::{
    Canvas, ChartError, on_canvas,
    theme::{Theme, label, lettering},
};
use crate::{
    evaluation::{Cell, Evaluation},
    glossary::Glossary,
    metrics::Metric,
    stats::{Estimate, mean},
};

const TITLE_HEIGHT: u32 = 30;
const AXIS_HEIGHT: u32 = 36;
const ROW_HEIGHT: u32 = 40;
const LEGEND_HEIGHT: u32 = 18;
const COURSE_HEIGHT: u32 = 220;
/// About how wide a Latin letter is.
const LETTER: u32 = 7;
/// The first condition takes the window's accent.
const FIRST_HUES: [f64; 4] = [200.0, 45.0, 300.0, 130.0];

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, TS)]
pub struct FigureOptions {
    pub metric: Metric,
    pub shape: Shape,
    pub language: Language,
    pub dark: bool,
    /// In pixels.
    pub width: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    Intervals,
    Rounds,
}

pub fn draw(evaluation: &Evaluation, options: FigureOptions) -> Result<String, ChartError> {
    let FigureOptions { metric, shape, language, dark, width } = options;
    let row = evaluation.rows.iter().find(|row| row.metric == metric).ok_or(ChartError::NoFigure)?;
    let (theme, groups) = (Theme::new(dark, &FIRST_HUES), evaluation.groups.len() as u32);
    let height = TITLE_HEIGHT
        + AXIS_HEIGHT
        + if shape == Shape::Rounds { COURSE_HEIGHT + groups * LEGEND_HEIGHT } else { groups * ROW_HEIGHT };
    on_canvas(
        width,
        |_| height,
        &theme,
        |canvas| {
            let title = Glossary::new(language).metrics[&metric].name;
            canvas.draw_text(title, &lettering(&theme.ink, HPos::Left), (8, TITLE_HEIGHT as i32 / 2))?;
            match shape {
                Shape::Intervals => intervals(canvas, &evaluation.groups, &row.cells, language, &theme),
                Shape::Rounds => course(canvas, evaluation, options, &theme),
            }
        },
    )
}

fn intervals(
    canvas: &Canvas,
    groups: &[String],
    cells: &[Cell],
    language: Language,
    theme: &Theme,
) -> Result<(), ChartError> {
    let (width, control) = (canvas.dim_in_pixel().0, |cell: &Cell| cell.control?.estimate);
    let estimates = cells.iter().flat_map(|cell| cell.mean.estimate.into_iter().chain(control(cell)));
    let mut chart = ChartBuilder::on(canvas)
        .margin_top(TITLE_HEIGHT)
        .margin_left(width * 3 / 10)
        .margin_right(20)
        .x_label_area_size(AXIS_HEIGHT)
        .build_cartesian_2d(
            span(estimates.flat_map(|estimate| [estimate.low, estimate.high])),
            -(cells.len() as f64)..0.0,
        )?;
    chart
        .configure_mesh()
        .disable_y_mesh()
        .x_max_light_lines(0)
        .x_labels(5)
        .bold_line_style(theme.grid)
        .axis_style(theme.grid)
        .label_style(("sans-serif", 14).into_font().color(&theme.ink))
        .draw()?;
    for (group, (name, cell)) in groups.iter().zip(cells).enumerate() {
        let (middle, colour) = (-(group as f64) - 0.5, theme.person(group));
        let (left, level) = chart.backend_coord(&(chart.x_range().start, middle));
        canvas.draw_text(
            &label(name, ((width * 3 / 10 - 16) / LETTER) as usize),
            &lettering(&colour, HPos::Left),
            (8, level),
        )?;
        if cell.mean.estimate.is_none() {
            canvas.draw_text(
                language.either("too little data", "数据不足"),
                &lettering(&theme.ink, HPos::Left),
                (left + 8, level),
            )?;
        }
        let apart = if control(cell).is_some() { 0.16 } else { 0.0 };
        let marks = [
            (cell.mean.estimate, middle + apart, colour, colour),
            (control(cell), middle - apart, theme.ink, theme.paper),
        ];
        for (Estimate { value, low, high }, level, line, fill) in
            marks.into_iter().filter_map(|(estimate, level, line, fill)| Some((estimate?, level, line, fill)))
        {
            chart.draw_series([PathElement::new([(low, level), (high, level)], line.stroke_width(2))])?;
            chart.draw_series([
                Circle::new((value, level), 4, fill.filled()),
                Circle::new((value, level), 4, line.stroke_width(1)),
            ])?;
        }
    }
    if cells.iter().any(|cell| control(cell).is_some()) {
        canvas.draw_text(
            language.either("○ control", "○ 对照"),
            &lettering(&theme.ink, HPos::Right),
            (width as i32 - 20, TITLE_HEIGHT as i32 / 2),
        )?;
    }
    Ok(())
}

fn course(
    canvas: &Canvas,
    evaluation: &Evaluation,
    options: FigureOptions,
    theme: &Theme,
) -> Result<(), ChartError> {
    let course = |group: usize| {
        let mut rounds = BTreeMap::<_, Vec<_>>::new();
        for reply in evaluation.replies.iter().filter(|reply| reply.group == group) {
            rounds
                .entry(reply.round)
                .or_default()
                .extend(reply.readings.get(&options.metric).map(|reading| reading.value));
        }
        rounds.into_iter().filter_map(|(round, values)| Some((round, mean(&values)?))).collect::<Vec<_>>()
    };
    let courses: Vec<_> = (0..evaluation.groups.len()).map(course).collect();
    let last = courses.iter().flatten().map(|(round, _)| *round).max().unwrap_or(0).max(2);
    let mut chart = ChartBuilder::on(canvas)
        .margin_top(TITLE_HEIGHT + courses.len() as u32 * LEGEND_HEIGHT + 8)
        .margin_right(20)
        .x_label_area_size(AXIS_HEIGHT)
        .y_label_area_size(52)
        .build_cartesian_2d(1..last, span(courses.iter().flatten().map(|(_, value)| *value)))?;
    chart
        .configure_mesh()
        .disable_x_mesh()
        .y_max_light_lines(0)
        .y_labels(5)
        .bold_line_style(theme.grid)
        .axis_style(theme.grid)
        .x_desc(options.language.either("Round", "轮次"))
        .label_style(("sans-serif", 14).into_font().color(&theme.ink))
        .draw()?;
    for (group, (name, course)) in evaluation.groups.iter().zip(courses).enumerate() {
        let (colour, level) = (theme.person(group), TITLE_HEIGHT + group as u32 * LEGEND_HEIGHT + 6);
        canvas.draw_text(
            &label(name, (canvas.dim_in_pixel().0 / LETTER - 12) as usize),
            &lettering(&colour, HPos::Left),
            (52, level as i32),
        )?;
        chart.draw_series(course.iter().map(|point| Circle::new(*point, 3, colour.filled())))?;
        chart.draw_series(LineSeries::new(course, colour.stroke_width(2)))?;
    }
    Ok(())
}

/// Covers the values, with a margin.
fn span(values: impl Iterator<Item = f64>) -> std::ops::Range<f64> {
    let (low, high) = values
        .map(|value| (value, value))
        .reduce(|(low, high), (value, _)| (low.min(value), high.max(value)))
        .unwrap_or((0.0, 1.0));
    let margin = ((high - low) * 0.1).max(0.02);
    low - margin..high + margin
}
