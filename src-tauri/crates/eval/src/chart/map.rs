//! People as dots, near those who are like them, in a colour for each region.

use kith_core::persona::profile::Profile;
use plotters::{prelude::*, style::text_anchor::HPos};
use schemars::JsonSchema;
use serde::Deserialize;
use ts_rs::TS;

use super::{
    Canvas, ChartError, on_canvas,
    theme::{Theme, label, lettering},
};
use crate::variety::Variety;

const COLOURED_REGIONS: usize = 6;
/// With more people than this, names would hide each other.
const MAX_NAMED: usize = 24;
const LEGEND_HEIGHT: u32 = 26;

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, TS)]
pub struct MapOptions {
    pub dark: bool,
    /// In pixels.
    pub width: u32,
}

pub fn draw(people: &[Profile], variety: &Variety, options: MapOptions) -> Result<String, ChartError> {
    let theme = Theme::new(options.dark, &[]);
    on_canvas(options.width, |width| width * 3 / 5, &theme, |canvas| dots(canvas, people, variety, &theme))
}

fn dots(canvas: &Canvas, people: &[Profile], variety: &Variety, theme: &Theme) -> Result<(), ChartError> {
    let ((width, height), is_named) = (canvas.dim_in_pixel(), people.len() <= MAX_NAMED);
    let range = |along: fn(&(f64, f64)) -> f64| {
        let (low, high) = variety
            .places
            .iter()
            .map(along)
            .fold((-0.05_f64, 0.05_f64), |(low, high), at| (low.min(at), high.max(at)));
        low..high
    };
    let mut chart = ChartBuilder::on(canvas)
        .margin(16)
        .margin_right(if is_named { 80 } else { 16 })
        .margin_bottom(LEGEND_HEIGHT + 12)
        .build_cartesian_2d(range(|place| place.0), range(|place| place.1))?;
    let regions =
        if is_named { &[] } else { &variety.regions[..variety.regions.len().min(COLOURED_REGIONS)] };
    let dots = people.iter().zip(&variety.places).map(|(person, place)| {
        let region =
            regions.iter().position(|region| Some(&region.label) == person.core_identity.region.as_ref());
        let colour = region.map_or(theme.ink, |region| theme.person(region));
        Circle::new(*place, if people.len() > 300 { 3 } else { 4 }, colour.mix(0.7).filled())
    });
    chart.draw_series(dots)?;
    let mut written: Vec<(i32, i32)> = Vec::new();
    for (person, place) in people.iter().zip(&variety.places).filter(|_| is_named) {
        let (x, y) = chart.backend_coord(place);
        if written.iter().all(|other| (other.0 - x).abs() > 60 || (other.1 - y).abs() > 11) {
            canvas.draw_text(&label(person.name(), 10), &lettering(&theme.ink, HPos::Left), (x + 7, y))?;
            written.push((x, y));
        }
    }
    let step = (width as i32 - 24) / regions.len().max(1) as i32;
    for (seat, region) in regions.iter().enumerate() {
        let (x, y) = (16 + step * seat as i32, (height - LEGEND_HEIGHT / 2) as i32);
        canvas.draw(&Circle::new((x, y), 4, theme.person(seat).filled()))?;
        canvas.draw_text(
            &label(&region.label, step as usize / 7),
            &lettering(&theme.ink, HPos::Left),
            (x + 8, y),
        )?;
    }
    Ok(())
}
