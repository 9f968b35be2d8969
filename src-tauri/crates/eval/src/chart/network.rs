//! A network's charts: a figure over the rounds, the map, and a post's cascade.

use std::collections::{HashMap, HashSet};

use kith_core::{persona::stance::Stance, record::network::Edge};
use plotters::{prelude::*, style::text_anchor::HPos};

use super::{
    Canvas, ChartError, ChartOptions, lines, on_canvas,
    theme::{Theme, lettering},
};
use crate::{
    Measure,
    network::{CascadeReader, Spread},
};

/// Of more follows than these, an even sample is drawn.
const MOST_FOLLOWS: usize = 4000;
const PALE: f64 = 0.35;
const MARGIN: i32 = 12;
const LEGEND_HEIGHT: i32 = 24;

/// `rounds` is how many the run is to have.
pub fn course(
    spread: &Spread,
    measure: Measure,
    rounds: u32,
    options: &ChartOptions,
) -> Result<String, ChartError> {
    let points: Vec<_> =
        spread.rounds.iter().filter_map(|figures| Some((figures.round, figures.of(measure)?))).collect();
    let is_count = matches!(measure, Measure::Reach | Measure::Depth);
    let highest =
        points.iter().fold(if is_count { 4.0 } else { 1.0 }, |highest, (_, value)| value.max(highest));
    let theme = Theme::new(options.dark, &[]);
    on_canvas(options.width, lines::height, &theme, |canvas| {
        let mut chart =
            lines::over_rounds(canvas, rounds, 0.0..highest, is_count, MARGIN as u32, options, &theme)?;
        let colour = theme.stance(Some(1.0));
        chart.draw_series(LineSeries::new(points.iter().copied(), colour.stroke_width(2)))?;
        let dots = points.iter().filter(|_| rounds <= lines::MAX_DOTTED_ROUNDS);
        chart.draw_series(dots.map(|point| Circle::new(*point, 3, colour.filled())))?;
        Ok(())
    })
}

/// Each person is coloured by their stance, and is paler if they have not read the post itself.
pub fn map(
    spread: &Spread,
    places: &[[f32; 2]],
    follows: &[Edge],
    options: &ChartOptions,
) -> Result<String, ChartError> {
    let theme = Theme::new(options.dark, &[]);
    on_canvas(
        options.width,
        |width| width + LEGEND_HEIGHT as u32,
        &theme,
        |canvas| {
            let places = places.iter().map(|[x, y]| within(canvas, f64::from(*x), f64::from(*y)));
            let places: Vec<_> = places.collect();
            for edge in follows.iter().step_by(follows.len().div_ceil(MOST_FOLLOWS).max(1)) {
                canvas
                    .draw(&PathElement::new(edge.map(|seat| places[seat as usize]), theme.grid.mix(0.7)))?;
            }
            let readers: HashSet<_> = spread.readers.iter().map(|reader| reader.seat as usize).collect();
            let mut seats = Vec::from_iter(0..places.len());
            seats.sort_by_key(|seat| (readers.contains(seat), spread.stances[*seat].is_some()));
            for seat in seats {
                let (stance, has_read) = (spread.stances[seat], readers.contains(&seat));
                let colour = theme.stance(stance).mix(if has_read || stance.is_none() { 1.0 } else { PALE });
                canvas.draw(&Circle::new(places[seat], radius(places.len()), colour.filled()))?;
            }
            legend(canvas, 4, options, &theme)
        },
    )
}

/// The author is on the left, and each share leads one step to the right.
pub fn cascade(spread: &Spread, options: &ChartOptions) -> Result<String, ChartError> {
    let (theme, readers) = (Theme::new(options.dark, &[]), spread.tree());
    let deepest = readers.iter().map(|reader| reader.depth).max().unwrap_or(1);
    let height = |_| (16 * readers.len() as u32 + 60).min(560);
    on_canvas(options.width, height, &theme, |canvas| {
        let place = |row: usize, depth: u32| {
            within(canvas, f64::from(depth) / f64::from(deepest), row as f64 / readers.len().max(1) as f64)
        };
        let places: HashMap<_, _> =
            (1..).zip(&readers).map(|(row, reader)| (reader.turn, place(row, reader.depth))).collect();
        for CascadeReader { turn, share, .. } in &readers {
            let (from, to) =
                (share.and_then(|share| places.get(&share)).copied().unwrap_or(place(0, 0)), places[turn]);
            canvas.draw(&PathElement::new([from, (from.0, to.1), to], theme.grid))?;
        }
        canvas.draw(&Circle::new(place(0, 0), 5, theme.ink.filled()))?;
        for CascadeReader { turn, stance, .. } in &readers {
            let side = match stance {
                Stance::Agree => 1.0,
                Stance::Neutral => 0.5,
                Stance::Disagree => 0.0,
            };
            canvas.draw(&Circle::new(
                places[turn],
                radius(4 * readers.len()),
                theme.stance(Some(side)).filled(),
            ))?;
        }
        legend(canvas, 3, options, &theme)
    })
}

/// The pixel at these shares of the room above the legend.
fn within(canvas: &Canvas, across: f64, down: f64) -> (i32, i32) {
    let (width, height) = canvas.dim_in_pixel();
    let along = |share: f64, length: i32| MARGIN + (share * f64::from(length - 2 * MARGIN)) as i32;
    (along(across, width as i32), along(down, height as i32 - LEGEND_HEIGHT))
}

fn radius(dots: usize) -> u32 {
    match dots {
        ..200 => 5,
        200..1500 => 3,
        _ => 2,
    }
}

fn legend(canvas: &Canvas, keys: usize, options: &ChartOptions, theme: &Theme) -> Result<(), ChartError> {
    let names = options
        .language
        .either(["agrees", "neutral", "disagrees", "has not met it"], ["赞同", "中立", "反对", "未接触"]);
    let y = canvas.dim_in_pixel().1 as i32 - LEGEND_HEIGHT / 2;
    for ((name, stance), x) in
        names.into_iter().zip([Some(1.0), Some(0.5), Some(0.0), None]).take(keys).zip((MARGIN..).step_by(84))
    {
        canvas.draw(&Circle::new((x, y), 4, theme.stance(stance).filled()))?;
        canvas.draw_text(name, &lettering(&theme.ink, HPos::Left), (x + 8, y))?;
    }
    Ok(())
}
