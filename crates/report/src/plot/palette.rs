//! Colours that colour-blind readers can tell apart.
//!
//! The page's style sheet knows the neutral ones by value, and swaps them in the dark.

use std::fmt;

/// Red, green and blue. It is displayed as in SVG and CSS: `#0072b2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Colour(u8, u8, u8);

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self(red, green, blue) = self;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl From<colorous::Color> for Colour {
    fn from(colour: colorous::Color) -> Self {
        Self(colour.r, colour.g, colour.b)
    }
}

/// The background.
pub const PAPER: Colour = Colour(0xfe, 0xfe, 0xfe);
/// Text.
pub const INK: Colour = Colour(0x22, 0x22, 0x22);
/// Axes, guides and captions.
pub const MUTED: Colour = Colour(0x66, 0x66, 0x66);
/// The lines behind the data.
pub const GRID: Colour = Colour(0xe6, 0xe6, 0xe6);

/// Okabe and Ito's colours, less the yellow, which is faint on white.
const COLOURS: [Colour; 7] = [
    Colour(0x00, 0x72, 0xb2),
    Colour(0xd5, 0x5e, 0x00),
    Colour(0x00, 0x9e, 0x73),
    Colour(0xcc, 0x79, 0xa7),
    Colour(0xe6, 0x9f, 0x00),
    Colour(0x56, 0xb4, 0xe9),
    INK,
];

/// The shape of a dot.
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
    pub colour: Colour,
    pub marker: Marker,
}

impl Pen {
    pub const FIRST: Self = Self::nth(0);
    pub const SECOND: Self = Self::nth(1);
    /// For what belongs to no series.
    pub const PLAIN: Self = Self { colour: INK, marker: Marker::Diamond };
    /// So many pens differ in colour.
    pub const COLOURS: usize = COLOURS.len();

    /// The pen of the series with this `number`, from 0. Colours and markers repeat.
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
    pub colours: Vec<Colour>,
}

impl Shades {
    /// From dark to light.
    pub fn rising(label: &str, edges: Vec<f64>) -> Self {
        let steps = edges.len() + 1;
        let colours = (0..steps).map(|step| colorous::VIRIDIS.eval_rational(step, steps).into());
        Self { label: label.to_owned(), colours: colours.collect(), edges }
    }

    /// Blue below the middle edge and red above it, with no neutral step between them.
    pub fn parting(label: &str, edges: &[f64]) -> Self {
        let steps_a_side = edges.len().div_ceil(2);
        let (mut blues, mut reds) = (Vec::new(), Vec::new());
        for step in 0..steps_a_side {
            let from_neutral = 0.09 + 0.36 * step as f64 / (steps_a_side - 1) as f64;
            blues.push(red_to_blue(0.5 + from_neutral));
            reds.push(red_to_blue(0.5 - from_neutral));
        }
        let colours = blues.into_iter().rev().chain(reds).collect();
        Self { label: label.to_owned(), edges: edges.to_vec(), colours }
    }

    /// For percentages: red below 50, blue above it, and neutral around it.
    pub fn balanced(label: &str, edges: &[f64]) -> Self {
        let places = (0..=edges.len()).map(|step| 0.08 + 0.84 * step as f64 / edges.len() as f64);
        let colours = places.map(red_to_blue).collect();
        Self { label: label.to_owned(), edges: edges.to_vec(), colours }
    }

    /// A value on an edge belongs to the step below it: p = 1 is no pathology.
    pub fn of(&self, value: f64) -> Colour {
        self.colours[self.step(value)]
    }

    /// The index of that colour.
    pub fn step(&self, value: f64) -> usize {
        self.edges.partition_point(|&edge| edge < value)
    }
}

/// Dark red at 0, neutral at 0.5, and dark blue at 1.
fn red_to_blue(place: f64) -> Colour {
    colorous::RED_BLUE.eval_continuous(place).into()
}

/// Black or white, whichever has more contrast with this background.
pub fn legible_on(Colour(red, green, blue): Colour) -> Colour {
    // The luminance of an sRGB colour. Near 0.18, black and white have equal contrast with it.
    let [red, green, blue] = [red, green, blue].map(|level| (f64::from(level) / 255.0).powf(2.2));
    let luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    if luminance > 0.18 { Colour(0, 0, 0) } else { Colour(255, 255, 255) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_part_at_the_middle_edge() {
        let shades = Shades::parting("p", &[0.5, 0.9, 1.0, 1.1, 2.0]);
        for p in [0.0, 0.7, 0.999, 1.0, 1.001, 1.5, 80.0] {
            let Colour(red, _, blue) = shades.of(p);
            assert_eq!(red > blue, p > 1.0, "{p}");
        }
    }
}
