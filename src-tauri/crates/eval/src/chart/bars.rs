//! Shares as bars with their intervals: under each row's label, a bar for each series.

use plotters::{prelude::*, style::text_anchor::HPos};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{
    ChartError,
    map::MapOptions,
    on_canvas,
    theme::{Theme, label, lettering},
};
use crate::stats::{Estimate, Figure};

const LABEL_HEIGHT: i32 = 28;
const BAR_HEIGHT: i32 = 20;
const VALUE_WIDTH: i32 = 56;
/// About how wide a Latin letter is.
const LETTER: i32 = 7;
/// The first takes the window's accent, and neighbours are far apart.
const HUES: [f64; 6] = [200.0, 45.0, 300.0, 130.0, 0.0, 255.0];
const MOST_ROWS: usize = 40;
const MOST_SERIES: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
pub struct BarChart {
    /// A single one goes unnamed.
    pub series: Vec<String>,
    /// Each label, with a share for each series.
    pub rows: Vec<(String, Vec<Figure>)>,
}

pub fn draw(chart: &BarChart, MapOptions { dark, width }: MapOptions) -> Result<String, ChartError> {
    let (theme, series) = (Theme::new(dark, &HUES), &chart.series[..chart.series.len().min(MOST_SERIES)]);
    let (rows, row_height) =
        (chart.rows.iter().take(MOST_ROWS), LABEL_HEIGHT + series.len() as i32 * BAR_HEIGHT);
    let height = (rows.len() as i32 * row_height + 8) as u32;
    on_canvas(
        width,
        |_| height,
        &theme,
        |canvas| {
            let width = canvas.dim_in_pixel().0 as i32;
            let left = if series.len() > 1 { (width / 4).min(150) } else { 8 };
            let at = |share: f64| {
                left + (share.clamp(0.0, 1.0) * f64::from(width - left - VALUE_WIDTH)).round() as i32
            };
            let write = |text: &str, colour: &RGBColor, side, place| {
                canvas.draw_text(text, &lettering(colour, side), place)
            };
            for ((name, shares), top) in rows.zip((0..).step_by(row_height as usize)) {
                write(
                    &label(name, (width / LETTER - 2) as usize),
                    &theme.ink,
                    HPos::Left,
                    (8, top + LABEL_HEIGHT - 10),
                )?;
                for (place, (name, share)) in series.iter().zip(shares).enumerate() {
                    let (colour, level) = (
                        theme.person(place),
                        top + LABEL_HEIGHT + place as i32 * BAR_HEIGHT + BAR_HEIGHT / 2,
                    );
                    let bar = |share: f64, style| {
                        canvas.draw(&Rectangle::new([(left, level - 7), (at(share), level + 7)], style))
                    };
                    if series.len() > 1 {
                        write(
                            &label(name, ((left - 16) / LETTER) as usize),
                            &colour,
                            HPos::Right,
                            (left - 8, level),
                        )?;
                    }
                    bar(1.0, theme.grid.mix(0.45).filled())?;
                    let Some(Estimate { value, low, high }) = share.estimate else { continue };
                    bar(value, colour.mix(0.55).filled())?;
                    let (low, high) = (at(low), at(high));
                    let whisker = [
                        (low, level - 3),
                        (low, level + 3),
                        (low, level),
                        (high, level),
                        (high, level - 3),
                        (high, level + 3),
                    ];
                    canvas.draw(&PathElement::new(whisker, theme.ink.stroke_width(1)))?;
                    write(&format!("{:.0}%", 100.0 * value), &theme.ink, HPos::Right, (width - 12, level))?;
                }
            }
            Ok(())
        },
    )
}

#[test]
fn labels_stay_text_and_each_share_is_written() {
    let shares = [0.25, 0.5].map(|share| Figure::weighted_share(&[(1.0, share); 9])).into();
    let chart =
        BarChart { series: vec!["<b>".into(), "绿党".into()], rows: vec![("A & B".into(), shares)] };
    let svg = draw(&chart, MapOptions { dark: false, width: 500 }).unwrap();
    assert!(["&lt;b&gt;", "绿党", "A &amp; B", "25%", "50%"].iter().all(|text| svg.contains(text)), "{svg}");
}
