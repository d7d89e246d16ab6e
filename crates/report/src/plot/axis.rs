//! Axes: their ranges, and ticks whose labels never touch.

use super::text::{self, BODY};
use crate::number::{count, fixed};

/// The least distance between two ticks of a numeric axis, in pixels.
const TICK_SPACING: f64 = 30.0;
/// The most ticks on a numeric axis.
const MOST_TICKS: usize = 11;
/// Room between the data and the ends of an axis, in pixels.
const PADDING: f64 = 12.0;
/// The same where an arrow runs to the end.
const ARROW: f64 = 40.0;

/// An axis as a result describes it, before its length is known.
#[derive(Clone, Debug)]
pub struct Axis {
    pub label: String,
    pub kind: Kind,
    /// Values that the axis reaches whatever the data are.
    pub covers: Vec<f64>,
}

/// How values lie along an axis.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Linear,
    /// Linear, with ticks at whole numbers only.
    Whole,
    Log,
    /// One name each at 0, 1, 2 and so on.
    Named(Vec<String>),
    /// The same from the top down, as a list is read.
    Rows(Vec<String>),
    /// The names lie between 0, 1, 2 and so on, as on a colour bar.
    Edges(Vec<String>),
}

/// Which way an axis runs.
#[derive(Clone, Copy, Debug)]
pub enum Direction {
    Horizontal,
    Vertical,
}

/// The space that the layout gives to an axis, in pixels.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    pub direction: Direction,
    pub length: f64,
    /// A name that is wider than this is shortened.
    pub longest_name: f64,
}

impl Room {
    /// How much of the axis' length a label takes.
    fn taken_by(&self, label: &str) -> f64 {
        match self.direction {
            Direction::Horizontal => text::width(label, BODY) + 6.0,
            Direction::Vertical => BODY + 2.0,
        }
    }
}

/// A labelled value on an axis.
#[derive(Clone, Debug)]
pub struct Tick {
    pub value: f64,
    pub label: String,
}

/// An axis whose range and ticks are settled.
#[derive(Clone, Debug)]
pub struct Scale {
    /// The values at the left and the right, or at the bottom and the top.
    ends: (f64, f64),
    log: bool,
    pub ticks: Vec<Tick>,
}

impl Scale {
    /// How far `value` lies from one end to the other, from 0 to 1. A value that is beyond an end
    /// lies at that end, and NaN lies at 0.
    pub fn share(&self, value: f64) -> f64 {
        let [from, to, value] =
            [self.ends.0, self.ends.1, value].map(|v| if self.log { v.max(0.0).ln() } else { v });
        let share = (value - from) / (to - from);
        if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) }
    }

    /// The width of the widest label of a tick, in pixels.
    pub fn widest_label(&self) -> f64 {
        text::widest(self.ticks.iter().map(|tick| &tick.label), BODY)
    }

    /// Whether there are two ticks or more, and their labels keep clear of each other.
    fn is_legible(&self, room: Room) -> bool {
        self.ticks.len() > 1
            && self.ticks.windows(2).all(|pair| {
                let distance = self.share(pair[1].value) - self.share(pair[0].value);
                let labels = room.taken_by(&pair[0].label) + room.taken_by(&pair[1].label);
                distance * room.length >= labels / 2.0 + 8.0
            })
    }
}

impl Axis {
    /// An axis that reaches as far as its data.
    pub fn new(label: impl Into<String>, kind: Kind) -> Self {
        Self { label: label.into(), kind, covers: Vec::new() }
    }

    /// A logarithmic axis, whose label says so.
    pub fn log(label: &str) -> Self {
        Self::new(format!("{label} (log scale)"), Kind::Log)
    }

    /// The same axis, which also reaches these values.
    pub fn covering(mut self, values: impl IntoIterator<Item = f64>) -> Self {
        self.covers.extend(values);
        self
    }

    /// Whether it shows numbers rather than names.
    pub fn is_numeric(&self) -> bool {
        matches!(self.kind, Kind::Linear | Kind::Whole | Kind::Log)
    }

    /// Settles the range and the ticks for data with these `values`.
    pub fn scale(&self, values: Vec<f64>, room: Room) -> Scale {
        let (names, ends, first_value) = match &self.kind {
            Kind::Linear | Kind::Whole | Kind::Log => return self.numeric_scale(values, room),
            Kind::Named(names) => (names, (-0.5, names.len() as f64 - 0.5), 0.0),
            Kind::Rows(names) => (names, (names.len() as f64 - 0.5, -0.5), 0.0),
            Kind::Edges(names) => (names, (-0.5, names.len() as f64 + 0.5), 0.5),
        };
        let names: Vec<_> =
            names.iter().map(|name| text::shortened(name, BODY, room.longest_name)).collect();
        let largest = names.iter().map(|name| room.taken_by(name)).fold(0.0, f64::max);
        let least_stride = largest * (ends.1 - ends.0).abs() / room.length;
        let mut ticks = Vec::new();
        for place in thinned(&names, least_stride) {
            ticks.push(Tick { value: first_value + place as f64, label: names[place].clone() });
        }
        Scale { ends, log: false, ticks }
    }

    /// The scale with the most ticks that is legible.
    fn numeric_scale(&self, values: Vec<f64>, room: Room) -> Scale {
        let ends = self.numeric_ends(values, room.length);
        let most = ((room.length / TICK_SPACING) as usize).clamp(4, MOST_TICKS);
        let mut scale = Scale { ends, log: self.kind == Kind::Log, ticks: Vec::new() };
        for limit in (2..=most).rev() {
            scale.ticks = self.numeric_ticks(ends, limit);
            if scale.is_legible(room) {
                return scale;
            }
        }
        // One tick is no scale, so a short axis may take every second or third one.
        for stride in 2..6 {
            let all = self.numeric_ticks(ends, MOST_TICKS);
            scale.ticks = all.into_iter().step_by(stride).collect();
            if scale.is_legible(room) {
                return scale;
            }
        }
        Scale { ticks: self.numeric_ticks(ends, most), ..scale }
    }

    /// The range of the finite `values`, with room at each end.
    fn numeric_ends(&self, mut values: Vec<f64>, length: f64) -> (f64, f64) {
        let log = self.kind == Kind::Log;
        values.extend(&self.covers);
        let finite = values.iter().map(|&v| if log { v.ln() } else { v }).filter(|v| v.is_finite());
        let (mut low, mut high) = finite.fold(None, spanning).unwrap_or((0.0, 0.0));
        if high - low <= 1e-9 {
            (low, high) = (low - 1.0, high + 1.0);
        }
        let (open_below, open_above) =
            (values.contains(&f64::NEG_INFINITY), values.contains(&f64::INFINITY));
        // An axis that is asked to reach zero starts there, unless the data go below it.
        let from_zero = !log && low == 0.0 && self.covers.contains(&0.0) && !open_below;
        let range = high - low;
        low = if from_zero { 0.0 } else { low - range * padding(open_below, length) };
        high += range * padding(open_above, length);
        if log { (low.exp(), high.exp()) } else { (low, high) }
    }

    /// Up to `most` ticks at round numbers.
    fn numeric_ticks(&self, ends: (f64, f64), most: usize) -> Vec<Tick> {
        // Within about one power of ten, even steps read better on a logarithmic axis too.
        if self.kind == Kind::Log && ends.1 / ends.0 > 8.0 {
            return log_ticks(ends, most);
        }
        let mut values = round_numbers(ends, most);
        if self.kind == Kind::Whole {
            values.retain(|value| value.fract() == 0.0);
        }
        let decimals = values.iter().copied().map(decimals).max().unwrap_or(0);
        let grouped = values.iter().any(|value| value.abs() >= 1e4);
        values.into_iter().map(|value| numeric_tick(value, decimals, grouped)).collect()
    }
}

/// The room at one end of an axis of this `length`, as a share of the data's range.
fn padding(has_arrow: bool, length: f64) -> f64 {
    let pixels = if has_arrow { ARROW.min(length / 7.0) } else { PADDING };
    pixels / (length - 2.0 * pixels).max(pixels)
}

/// Widens the least and greatest so far by one more value.
pub fn spanning(ends: Option<(f64, f64)>, value: f64) -> Option<(f64, f64)> {
    let (low, high) = ends.unwrap_or((value, value));
    Some((low.min(value), high.max(value)))
}

/// The places of the names to keep, at least `least_stride` apart.
fn thinned(names: &[String], least_stride: f64) -> impl Iterator<Item = usize> + use<> {
    let mut strides = (0..7).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
    let stride = strides.find(|&stride| stride as f64 >= least_stride).unwrap_or(usize::MAX);
    // Of names that are numbers, keep the multiples of the stride, or else the number 1.
    let multiple = names
        .iter()
        .take(stride)
        .position(|name| name.parse::<usize>().is_ok_and(|number| number % stride == 0));
    let kept = multiple.or(names.iter().position(|name| name == "1")).unwrap_or(0);
    (kept % stride..names.len()).step_by(stride)
}

/// Up to `most` evenly spaced numbers from `low` to `high`, and as many as can be. Their step is
/// 1, 2 or 5 times a power of ten.
pub fn round_numbers((low, high): (f64, f64), most: usize) -> Vec<f64> {
    // An end counts as a multiple of the step if it differs only by rounding, as 0.3 from 3 × 0.1.
    const ROUNDING: f64 = 1e-9;
    if (high - low).abs() < f64::EPSILON {
        return vec![low];
    }
    // The finest step to try gives too many numbers, and the coarsest is longer than the range.
    let finest = ((high - low) / (most + 1) as f64).log10().floor();
    let coarsest = (high - low).log10().floor() + 1.0;
    if !coarsest.is_finite() {
        return Vec::new();
    }
    for power in finest as i32..=coarsest as i32 {
        for digit in [1.0, 2.0, 5.0] {
            let step = digit * 10f64.powi(power);
            let first = (low / step - ROUNDING).ceil();
            let count = ((high / step + ROUNDING).floor() - first + 1.0) as usize;
            if count <= most {
                return (0..count).map(|n| tidied((first + n as f64) * step)).collect();
            }
        }
    }
    Vec::new()
}

/// `value` without the error of a product in its last digits. Adding 0 turns −0 into 0.
fn tidied(value: f64) -> f64 {
    (value * 1e12).round() / 1e12 + 0.0
}

/// Up to `most` ticks: at 1, 2 and 5 times each power of ten, at 1 and 3 times, or at powers only.
fn log_ticks((low, high): (f64, f64), most: usize) -> Vec<Tick> {
    let mut values = Vec::new();
    for digits in [&[1.0, 2.0, 5.0][..], &[1.0, 3.0], &[1.0]] {
        values.clear();
        for power in low.log10().floor() as i32..=high.log10().ceil() as i32 {
            values.extend(digits.iter().map(|digit| digit * 10f64.powi(power)));
        }
        values.retain(|value| (low..=high).contains(value));
        if values.len() <= most {
            break;
        }
    }
    let stride = values.len().div_ceil(most).max(1);
    let kept = values.into_iter().step_by(stride);
    kept.map(|value| numeric_tick(value, decimals(value), true)).collect()
}

/// The fewest decimals that show `value` exactly, up to 12.
fn decimals(value: f64) -> usize {
    for decimals in 0..12 {
        let scaled = value * 10f64.powi(decimals as i32);
        if (scaled - scaled.round()).abs() <= 1e-9 * scaled.abs() {
            return decimals;
        }
    }
    12
}

/// A tick at `value`. If it is `grouped`, a whole number has commas between its thousands.
fn numeric_tick(value: f64, decimals: usize, grouped: bool) -> Tick {
    let sign = if value < 0.0 { "−" } else { "" };
    let digits = match decimals {
        0 if grouped => count(value.abs().round() as u64),
        _ => fixed(value.abs(), decimals),
    };
    Tick { value, label: format!("{sign}{digits}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scale(kind: Kind, values: &[f64], length: f64) -> Scale {
        let room = Room { direction: Direction::Horizontal, length, longest_name: 100.0 };
        Axis::new("", kind).scale(values.to_vec(), room)
    }

    fn labels(kind: Kind, values: &[f64], length: f64) -> String {
        let ticks = scale(kind, values, length).ticks;
        ticks.into_iter().map(|tick| tick.label).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ticks_are_round() {
        assert_eq!(labels(Kind::Linear, &[-0.21, 0.11], 200.0), "−0.2 −0.1 0.0 0.1");
        assert_eq!(labels(Kind::Whole, &[1.0, 3.0], 600.0), "1 2 3");
        assert_eq!(labels(Kind::Log, &[9.0, 12_000.0], 200.0), "10 100 1,000 10,000");
        let names = (2..=40).map(|g| g.to_string()).collect();
        assert_eq!(labels(Kind::Named(names), &[], 120.0), "10 20 30 40");
    }

    #[test]
    fn round_numbers_take_the_finest_step_that_gives_few_enough() {
        assert_eq!(round_numbers((0.3, 0.7), 5), [0.3, 0.4, 0.5, 0.6, 0.7]);
        assert_eq!(round_numbers((0.3, 0.7), 4), [0.4, 0.6]);
        assert_eq!(round_numbers((-120.0, 70.0), 4), [-100.0, -50.0, 0.0, 50.0]);
        assert_eq!(round_numbers((3.0, 3.0), 4), [3.0]);
        assert!(round_numbers((0.0, f64::INFINITY), 4).is_empty());
    }

    proptest::proptest! {
        #[test]
        fn any_data_fit_between_the_ends(
            values in proptest::collection::vec(-9e3..9e3, 0..4),
            length in 140.0..700.0,
        ) {
            let scale = scale(Kind::Linear, &values, length);
            assert!(values.iter().all(|&value| (0.001..0.999).contains(&scale.share(value))));
            assert!(scale.ticks.len() > 1);
        }
    }
}
