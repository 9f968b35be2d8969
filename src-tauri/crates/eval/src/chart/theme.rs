//! A chart's colours and lettering.

use kith_core::base::language::{is_han, shortened};
use plotters::{
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

/// Successive seats are this far apart on the colour wheel, which keeps any number of them spread out.
const GOLDEN_ANGLE: f64 = 137.5;
const ALIKE_HUES: f64 = 65.0;
const TONES: [f64; 3] = [0.0, -0.2, 0.16];

pub struct Theme {
    pub paper: RGBColor,
    pub ink: RGBColor,
    pub grid: RGBColor,
    lightness: f64,
    hues: Vec<f64>,
}

impl Theme {
    pub fn new(dark: bool, hues: &[f64]) -> Self {
        let [paper, ink, grid] = match dark {
            true => [RGBColor(0x1D, 0x21, 0x22), RGBColor(0xA2, 0xAA, 0xAA), RGBColor(0x34, 0x3B, 0x3D)],
            false => [WHITE, RGBColor(0x5F, 0x64, 0x65), RGBColor(0xE4, 0xE2, 0xDC)],
        };
        Self { paper, ink, grid, lightness: if dark { 0.75 } else { 0.56 }, hues: hues.to_vec() }
    }

    /// From orange for 0 through grey to blue for 1, which people who confuse red and green can tell apart.
    pub fn stance(&self, p_agree: Option<f64>) -> RGBColor {
        let Some(p_agree) = p_agree else { return self.grid };
        oklch(
            self.lightness + 0.06,
            0.16 * (2.0 * p_agree - 1.0).abs().sqrt(),
            if p_agree > 0.5 { 250.0 } else { 50.0 },
        )
    }

    /// A person keeps their hue. Where an earlier seat has one like it, they get a darker or a lighter tone.
    pub fn person(&self, seat: usize) -> RGBColor {
        let hue = |seat: usize| self.hues.get(seat).copied().unwrap_or(22.0 + GOLDEN_ANGLE * seat as f64);
        let is_alike =
            |other: &usize| ((hue(*other) - hue(seat) + 180.0).rem_euclid(360.0) - 180.0).abs() < ALIKE_HUES;
        oklch(self.lightness + TONES[(0..seat).filter(is_alike).count() % TONES.len()], 0.13, hue(seat))
    }
}

pub fn lettering(colour: &RGBColor, across: HPos) -> TextStyle<'_> {
    ("sans-serif", 14).into_font().color(colour).pos(Pos::new(across, VPos::Center))
}

/// A name that fits about `letters` Latin letters, without the characters that XML forbids.
pub fn label(name: &str, letters: usize) -> String {
    let name = name.replace(
        |character: char| character.is_control() || matches!(character, '\u{FFFE}' | '\u{FFFF}'),
        "",
    );
    shortened(&name, if name.chars().any(is_han) { letters * 3 / 5 } else { letters }.max(1))
}

/// The conversion that CSS Color 4 defines, clipped to sRGB.
fn oklch(lightness: f64, chroma: f64, hue: f64) -> RGBColor {
    let (a, b) = (chroma * hue.to_radians().cos(), chroma * hue.to_radians().sin());
    let [l, m, s] = [(0.396_338, 0.215_804), (-0.105_561, -0.063_854), (-0.089_484, -1.291_486)]
        .map(|(x, y): (f64, f64)| (lightness + x * a + y * b).powi(3));
    let [red, green, blue] = [
        4.076_742 * l - 3.307_712 * m + 0.230_970 * s,
        -1.268_438 * l + 2.609_757 * m - 0.341_319 * s,
        -0.004_196 * l - 0.703_419 * m + 1.707_615 * s,
    ]
    .map(|linear| if linear <= 0.003_130_8 { 12.92 * linear } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 })
    .map(|channel| (255.0 * channel).round() as u8);
    RGBColor(red, green, blue)
}

#[test]
fn oklch_gives_the_primaries() {
    assert_eq!(oklch(0.62796, 0.25768, 29.234), RGBColor(255, 0, 0));
    assert_eq!(oklch(0.45201, 0.31321, 264.052), RGBColor(0, 0, 255));
    assert_eq!(oklch(1.0, 0.0, 0.0), RGBColor(255, 255, 255));
}

#[test]
fn people_with_like_hues_differ_in_lightness() {
    let theme = Theme::new(false, &[205.0, 238.0, 266.0]);
    let [first, second, third] = [0, 1, 2]
        .map(|seat| theme.person(seat))
        .map(|RGBColor(r, g, b)| i32::from(r) + i32::from(g) + i32::from(b));
    assert!(second + 80 < first && first + 80 < third, "{first} {second} {third}");
}
