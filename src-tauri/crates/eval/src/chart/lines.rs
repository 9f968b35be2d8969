//! A measure over the rounds, with a line for each person and their name at its end.

use std::{collections::HashMap, ops::Range};

use kith_core::{
    base::ids::PostId,
    record::{run::Plan, turn::Turn},
};
use plotters::{
    coord::types::{RangedCoordf64, RangedCoordu32},
    prelude::*,
    style::text_anchor::HPos,
};

use super::{
    Canvas, ChartError, ChartOptions,
    theme::{Theme, label, lettering},
};
use crate::Measure;

const NAME_WIDTH: u32 = 76;
const NAME_HEIGHT: i32 = 13;
/// Beyond this, dots would hide the lines.
pub const MAX_DOTTED_ROUNDS: u32 = 30;
/// A reply that moves a person by this much is marked on their stance.
const MARKED_SHIFT: f64 = 0.02;

pub fn draw(
    canvas: &Canvas,
    plan: &Plan,
    turns: &[Turn],
    measure: Measure,
    options: &ChartOptions,
    theme: &Theme,
) -> Result<(), ChartError> {
    let (mut courses, mut moves) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
    let post = options.post.unwrap_or(PostId(1));
    for turn in turns.iter().filter(|turn| measure != Measure::Stance || turn.post == post) {
        let shift = turn.persuasion.map(|persuasion| persuasion.shift);
        if let Some(shift) = shift.filter(|shift| measure == Measure::Stance && shift.abs() >= MARKED_SHIFT) {
            moves.entry(&turn.person).or_default().push(((turn.round, turn.p_agree_post.get()), shift));
        }
        courses.entry(&turn.person).or_default().extend(measure.of(turn).map(|value| (turn.round, value)));
    }
    let mut chart =
        over_rounds(canvas, plan.rounds, measure.lowest()..1.0, false, NAME_WIDTH, options, theme)?;

    let mut ends = Vec::new();
    for (seat, person) in plan.people.iter().enumerate() {
        let (Some(course), colour) = (courses.get(&person.id), theme.person(seat)) else { continue };
        chart.draw_series(LineSeries::new(course.iter().copied(), colour.stroke_width(2)))?;
        let dots = course.iter().filter(|_| plan.rounds <= MAX_DOTTED_ROUNDS || course.len() == 1);
        chart.draw_series(dots.map(|point| Circle::new(*point, 3, colour.filled())))?;
        // An arrowhead points the way in which a reply moved the person.
        chart.draw_series(moves.get(&person.id).into_iter().flatten().map(|(point, shift)| {
            let tip = if *shift > 0.0 { -7 } else { 7 };
            EmptyElement::at(*point)
                + Polygon::new([(0, tip), (-6, -tip / 2), (6, -tip / 2)], colour.filled())
        }))?;
        ends.extend(course.last().map(|point| (chart.backend_coord(point).1, seat)));
    }
    let (across, down) = chart.plotting_area().get_pixel_range();
    if ends.len() as i32 * NAME_HEIGHT <= down.end + NAME_HEIGHT {
        for (height, seat) in spread(ends, down.end + NAME_HEIGHT) {
            let (name, colour) = (label(plan.people[seat].profile.name(), 9), theme.person(seat));
            canvas.draw_text(&name, &lettering(&colour, HPos::Left), (across.end + 9, height))?;
        }
    }
    Ok(())
}

pub fn height(width: u32) -> u32 {
    (width / 2).clamp(200, 420)
}

/// Axes, with room for `margin` pixels on the right.
pub fn over_rounds<'a, 'b>(
    canvas: &'a Canvas<'b>,
    rounds: u32,
    values: Range<f64>,
    are_counts: bool,
    margin: u32,
    options: &ChartOptions,
    theme: &Theme,
) -> Result<ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordu32, RangedCoordf64>>, ChartError> {
    let labels = if are_counts || values.start < 0.0 { 5 } else { 3 };
    let mut chart = ChartBuilder::on(canvas)
        .margin_top(12)
        .margin_right(margin)
        .x_label_area_size(36)
        .y_label_area_size(if are_counts { 48 } else { 38 })
        .build_cartesian_2d(1..rounds.max(2), values)?;
    chart
        .configure_mesh()
        .disable_x_mesh()
        // Not for the rounds: asked for no lines on an axis of integers, plotters loops for ever.
        .y_max_light_lines(0)
        .bold_line_style(theme.grid)
        .axis_style(theme.grid)
        .x_labels(10)
        .y_labels(labels)
        .y_label_formatter(&|value| format!("{value:.*}", usize::from(!are_counts)))
        .x_desc(options.language.either("Round", "轮次"))
        .label_style(("sans-serif", 14).into_font().color(&theme.ink))
        .draw()?;
    Ok(chart)
}

/// Moves names apart until none overlaps another or lies below `bottom`.
fn spread(mut ends: Vec<(i32, usize)>, bottom: i32) -> Vec<(i32, usize)> {
    ends.sort_unstable();
    for index in 1..ends.len() {
        ends[index].0 = ends[index].0.max(ends[index - 1].0 + NAME_HEIGHT);
    }
    for (below, (height, _)) in (0..).zip(ends.iter_mut().rev()) {
        *height = (*height).min(bottom - below * NAME_HEIGHT);
    }
    ends
}
