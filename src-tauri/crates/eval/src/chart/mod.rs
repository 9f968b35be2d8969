//! Charts as SVG, the same on screen and in a file.

mod answers;
pub mod bars;
pub mod calibration;
mod canvas;
pub mod figures;
mod lines;
pub mod loss;
pub mod map;
pub mod network;
mod png;
mod theme;

use canvas::{Canvas, on_canvas};
pub use canvas::{ChartError, ChartOptions};
use kith_core::record::{run::Plan, turn::Turn};
pub use png::to_png;
use theme::Theme;

pub fn draw(plan: &Plan, turns: &[Turn], options: &ChartOptions) -> Result<String, ChartError> {
    let theme = Theme::new(options.dark, &options.hues);
    let height = |width: u32| match options.measure {
        Some(_) => lines::height(width),
        None => answers::height(plan, width),
    };
    on_canvas(options.width, height, &theme, |canvas| match options.measure {
        Some(measure) => lines::draw(canvas, plan, turns, measure, options, &theme),
        None => answers::draw(canvas, plan, turns, &theme),
    })
}

#[cfg(test)]
mod tests {
    use crate::Measure;
    use kith_core::base::language::Language;
    use kith_core::base::{ids::PersonId, probability::Probability};

    use super::*;
    use crate::testing::{plan, turn};

    const NAMES: [&str; 2] = ["<b>&\u{1}", "林晓"];

    fn chart(measure: Option<Measure>, turns: &[Turn]) -> String {
        let options = ChartOptions {
            measure,
            post: None,
            language: Language::Zh,
            dark: false,
            hues: vec![],
            width: 400,
        };
        draw(&plan(&NAMES), turns, &options).unwrap()
    }

    fn thread(sides: [f64; 4]) -> Vec<Turn> {
        let said = |(id, side): (u32, f64)| Turn {
            round: id.div_ceil(2),
            p_agree_post: Probability::new(side),
            to: (id > 1).then(|| PersonId::new(NAMES[id as usize % 2])),
            ..turn(id, NAMES[(id as usize + 1) % 2])
        };
        (1..).zip(sides).map(said).collect()
    }

    #[test]
    fn names_stay_text_and_an_empty_run_has_axes() {
        for measure in [None, Some(Measure::Stance), Some(Measure::Trust)] {
            let svg = chart(measure, &thread([0.5; 4]));
            assert!(
                svg.contains("&lt;b&gt;&amp;") && svg.contains("林晓") && !svg.contains(['\u{1}']),
                "{svg}"
            );
            assert!(chart(measure, &[]).ends_with("</svg>\n"));
        }
    }

    #[test]
    fn a_line_rises_with_its_persons_stance() {
        let svg = chart(Some(Measure::Stance), &thread([0.0, 0.5, 1.0, 0.5]));
        let dots = svg.lines().filter(|line| line.starts_with("<circle"));
        let heights: Vec<i32> = dots.map(|dot| dot.split('"').nth(3).unwrap().parse().unwrap()).collect();
        let [low, high, middle, same] = heights[..] else { panic!("{svg}") };
        assert!(high < low && middle == same && (low + high - 2 * middle).abs() <= 2, "{heights:?}");
    }

    #[test]
    fn the_matrix_counts_replies_from_each_person_to_each() {
        let svg = chart(None, &thread([0.5; 4]));
        assert_eq!(svg.lines().filter(|line| line.parse::<u32>().is_ok()).collect::<Vec<_>>(), ["1", "2"]);
    }
}
