//! Colours that colour-blind readers can tell apart.
//!
//! The page's style sheet knows the neutral ones by value, and swaps them in the dark.

use plotters::style::RGBColor;

pub const PAPER: RGBColor = RGBColor(0xfe, 0xfe, 0xfe);
pub const INK: RGBColor = RGBColor(0x22, 0x22, 0x22);
pub const MUTED: RGBColor = RGBColor(0x66, 0x66, 0x66);
pub const GRID: RGBColor = RGBColor(0xe6, 0xe6, 0xe6);

/// Okabe and Ito's colours, less the yellow, which is faint on white.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0x00, 0x72, 0xb2),
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xcc, 0x79, 0xa7),
    RGBColor(0xe6, 0x9f, 0x00),
    RGBColor(0x56, 0xb4, 0xe9),
    INK,
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Marker {
    Circle,
    Square,
    Triangle,
    Diamond,
    /// Stands in a key for the bars of a histogram.
    Block,
}

/// How one series is drawn. Markers differ too, so that a print in grey can be read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub colour: RGBColor,
    pub marker: Marker,
}

impl Pen {
    pub const FIRST: Self = Self::nth(0);
    pub const SECOND: Self = Self::nth(1);
    pub const PLAIN: Self = Self { colour: INK, marker: Marker::Diamond };
    /// So many pens differ in colour.
    pub const COLOURS: usize = COLOURS.len();

    pub const fn nth(number: usize) -> Self {
        let markers = [Marker::Circle, Marker::Square, Marker::Triangle, Marker::Diamond];
        Self { colour: COLOURS[number % COLOURS.len()], marker: markers[number % markers.len()] }
    }
}

/// The colours of a heat map, in steps, so that a reader can look a cell's value up.
#[derive(Clone, Debug)]
pub struct Shades {
    pub label: String,
    /// Where one step ends and the next begins, rising.
    pub edges: Vec<f64>,
    /// One more than there are edges.
    pub colours: Vec<RGBColor>,
}

impl Shades {
    /// From dark to light.
    pub fn rising(label: &str, edges: Vec<f64>) -> Self {
        let steps = edges.len() + 1;
        let colours = (0..steps).map(|step| rgb(colorous::VIRIDIS.eval_rational(step, steps)));
        Self { label: label.to_owned(), colours: colours.collect(), edges }
    }

    /// Blue below the middle edge and red above it, with no neutral step between them.
    pub fn parting(label: &str, edges: &[f64]) -> Self {
        let side = edges.len().div_ceil(2);
        let away = |step: usize| 0.09 + 0.36 * step as f64 / (side - 1) as f64;
        let blues = (0..side).rev().map(|step| 0.5 + away(step));
        let places = blues.chain((0..side).map(|step| 0.5 - away(step)));
        let colours = places.map(|place| rgb(colorous::RED_BLUE.eval_continuous(place))).collect();
        Self { label: label.to_owned(), edges: edges.to_vec(), colours }
    }

    /// For percentages: red below 50, blue above it, and neutral around it.
    pub fn balanced(label: &str, edges: &[f64]) -> Self {
        let place = |step| 0.08 + 0.84 * step as f64 / edges.len() as f64;
        let colour = |step| rgb(colorous::RED_BLUE.eval_continuous(place(step)));
        let colours = (0..=edges.len()).map(colour).collect();
        Self { label: label.to_owned(), edges: edges.to_vec(), colours }
    }

    /// A value on an edge belongs to the step below it: p = 1 is no pathology.
    pub fn of(&self, value: f64) -> RGBColor {
        self.colours[self.edges.partition_point(|&edge| edge < value)]
    }
}

fn rgb(colour: colorous::Color) -> RGBColor {
    RGBColor(colour.r, colour.g, colour.b)
}

/// Black or white, whichever has more contrast with `ground`.
pub fn legible_on(RGBColor(red, green, blue): RGBColor) -> RGBColor {
    let light = |channel: u8| (f64::from(channel) / 255.0).powf(2.2);
    let luminance = 0.2126 * light(red) + 0.7152 * light(green) + 0.0722 * light(blue);
    if luminance > 0.18 { RGBColor(0, 0, 0) } else { RGBColor(255, 255, 255) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_part_at_the_middle_edge() {
        let shades = Shades::parting("p", &[0.5, 0.9, 1.0, 1.1, 2.0]);
        for p in [0.0, 0.7, 0.999, 1.0, 1.001, 1.5, 80.0] {
            let RGBColor(red, _, blue) = shades.of(p);
            assert_eq!(red > blue, p > 1.0, "{p}");
        }
    }
}
