//! Axes: their ranges, and ticks whose labels never touch.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};
use plotters::coord::types::RangedCoordf64;

use super::text::{self, BODY};
use crate::number::{count, fixed};

/// The least distance between two ticks of a numeric axis, in pixels.
const TICK_SPACING: f64 = 30.0;
/// Room between the data and the ends of an axis, in pixels.
const PADDING: f64 = 12.0;
/// The same where an arrow runs to the end.
const ARROW: f64 = 40.0;

#[derive(Clone, Debug)]
pub struct Axis {
    pub label: String,
    pub kind: Kind,
    /// Values that the axis reaches whatever the data are.
    pub covers: Vec<f64>,
}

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

impl Axis {
    pub fn new(label: impl Into<String>, kind: Kind) -> Self {
        Self { label: label.into(), kind, covers: Vec::new() }
    }

    pub fn log(label: &str) -> Self {
        Self::new(format!("{label} (log scale)"), Kind::Log)
    }

    pub fn covering(mut self, values: impl IntoIterator<Item = f64>) -> Self {
        self.covers.extend(values);
        self
    }

    pub fn is_numeric(&self) -> bool {
        matches!(self.kind, Kind::Linear | Kind::Whole | Kind::Log)
    }

    /// The axis at a `length` in pixels, for these `values`. No label is wider than `room`.
    pub fn scale(&self, values: Vec<f64>, length: f64, across: bool, room: f64) -> Scale {
        let extent = |label: &str| if across { text::width(label, BODY) + 6.0 } else { BODY + 2.0 };
        let named = |names: &[String], offset: f64, places: usize| -> Vec<_> {
            let names: Vec<_> =
                names.iter().map(|name| text::shortened(name, BODY, room)).collect();
            let need = names.iter().map(|name| extent(name)).fold(0.0, f64::max);
            let kept = thinned(&names, need * places as f64 / length);
            kept.map(|place| (place as f64 + offset, names[place].clone())).collect()
        };
        let (ends, ticks) = match &self.kind {
            Kind::Named(names) => {
                ((-0.5, names.len() as f64 - 0.5), named(names, 0.0, names.len()))
            }
            Kind::Rows(names) => ((names.len() as f64 - 0.5, -0.5), named(names, 0.0, names.len())),
            Kind::Edges(names) => {
                ((-0.5, names.len() as f64 + 0.5), named(names, 0.5, names.len() + 1))
            }
            kind => {
                let ends = self.ends(values, length);
                let ticks = |most| numeric_ticks(kind, ends, most);
                let roomy = |ticks: &Vec<(f64, String)>| {
                    let pixel = |value| length * share(kind == &Kind::Log, ends, value);
                    ticks.windows(2).all(|pair| {
                        let need = (extent(&pair[0].1) + extent(&pair[1].1)) / 2.0 + 8.0;
                        pixel(pair[1].0) - pixel(pair[0].0) >= need
                    })
                };
                let most = ((length / TICK_SPACING) as usize).clamp(4, 11);
                let round = (2..=most).rev().map(ticks);
                // One tick is no scale, so a short axis may take every second or third one.
                let sparse = (2..6).map(|stride| ticks(11).into_iter().step_by(stride).collect());
                let mut choices = round.chain(sparse).filter(roomy);
                (ends, choices.find(|ticks| ticks.len() > 1).unwrap_or_else(|| ticks(most)))
            }
        };
        Scale { ends, log: self.kind == Kind::Log, ticks }
    }

    fn ends(&self, mut values: Vec<f64>, length: f64) -> (f64, f64) {
        let log = self.kind == Kind::Log;
        values.extend(&self.covers);
        let finite = values.iter().map(|&v| if log { v.ln() } else { v }).filter(|v| v.is_finite());
        let (low, high) = finite.fold(None, spanning).unwrap_or((0.0, 0.0));
        let (low, high) = if high - low > 1e-9 { (low, high) } else { (low - 1.0, high + 1.0) };
        let arrow = ARROW.min(length / 7.0);
        let pad = |pixels: f64| (high - low) * pixels / (length - 2.0 * pixels).max(pixels);
        let beyond = |end: f64| pad(if values.contains(&end) { arrow } else { PADDING });
        // An axis that is asked to reach zero starts there, unless the data go below it.
        let from_zero = !log && low == 0.0 && self.covers.contains(&0.0);
        let low = if from_zero && !values.contains(&f64::NEG_INFINITY) {
            0.0
        } else {
            low - beyond(f64::NEG_INFINITY)
        };
        let high = high + beyond(f64::INFINITY);
        if log { (low.exp(), high.exp()) } else { (low, high) }
    }
}

/// Widens the least and greatest so far by one more value.
pub fn spanning(ends: Option<(f64, f64)>, value: f64) -> Option<(f64, f64)> {
    Some(ends.map_or((value, value), |(low, high)| (low.min(value), high.max(value))))
}

/// The places of the names to keep, at least `least` apart, and round numbers if they are numbers.
fn thinned(names: &[String], least: f64) -> impl Iterator<Item = usize> + use<> {
    let strides = (0..7).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
    let stride = strides.into_iter().find(|&stride| stride as f64 >= least).unwrap_or(usize::MAX);
    let is_round = |name: &String| name.parse::<usize>().is_ok_and(|number| number % stride == 0);
    let one = || names.iter().position(|name| name == "1");
    let first = names.iter().take(stride).position(is_round).or_else(one).unwrap_or(0) % stride;
    (first..names.len()).step_by(stride)
}

/// Up to `most` round numbers from `low` to `high`.
pub fn round_numbers((low, high): (f64, f64), most: usize) -> Vec<f64> {
    let points = RangedCoordf64::from(low..high).key_points(most);
    points.into_iter().map(|point| (point * 1e12).round() / 1e12 + 0.0).collect()
}

fn numeric_ticks(kind: &Kind, ends: (f64, f64), most: usize) -> Vec<(f64, String)> {
    if *kind == Kind::Log && ends.1 / ends.0 > 8.0 {
        let powers = ends.0.log10().floor() as i32..=ends.1.log10().ceil() as i32;
        let with = |digits: &[f64]| -> Vec<f64> {
            let decade = |power| digits.iter().map(move |digit| digit * 10f64.powi(power));
            powers.clone().flat_map(decade).filter(|v| (ends.0..=ends.1).contains(v)).collect()
        };
        let finer = [with(&[1.0, 2.0, 5.0]), with(&[1.0, 3.0])];
        let values = finer.into_iter().find(|values| values.len() <= most);
        let values = values.unwrap_or_else(|| with(&[1.0]));
        let stride = values.len().div_ceil(most).max(1);
        return values
            .into_iter()
            .step_by(stride)
            .map(|v| (v, label(v, decimals(v), true)))
            .collect();
    }
    let mut values = round_numbers(ends, most);
    values.retain(|value| *kind != Kind::Whole || value.fract() == 0.0);
    let decimals = values.iter().copied().map(decimals).max().unwrap_or(0);
    let grouped = values.iter().any(|value| value.abs() >= 1e4);
    values.into_iter().map(|value| (value, label(value, decimals, grouped))).collect()
}

fn decimals(value: f64) -> usize {
    let is_exact = |&decimals: &usize| {
        let scaled = value * 10f64.powi(decimals as i32);
        (scaled - scaled.round()).abs() <= 1e-9 * scaled.abs()
    };
    (0..12).find(is_exact).unwrap_or(12)
}

fn label(value: f64, decimals: usize, grouped: bool) -> String {
    let sign = if value < 0.0 { "−" } else { "" };
    let digits = match decimals {
        0 if grouped => count(value.abs().round() as u64),
        _ => fixed(value.abs(), decimals),
    };
    format!("{sign}{digits}")
}

/// How far `value` lies from one end to the other, from 0 to 1.
fn share(log: bool, (from, to): (f64, f64), value: f64) -> f64 {
    let straight = |value: f64| if log { value.max(0.0).ln() } else { value };
    ((straight(value) - straight(from)) / (straight(to) - straight(from))).clamp(0.0, 1.0)
}

/// An axis whose range and ticks are settled, as plotters takes it.
#[derive(Clone, Debug)]
pub struct Scale {
    ends: (f64, f64),
    log: bool,
    pub ticks: Vec<(f64, String)>,
}

impl Scale {
    pub fn widest_label(&self) -> f64 {
        text::widest(self.ticks.iter().map(|(_, label)| label), BODY)
    }
}

impl Ranged for Scale {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        from + (f64::from(to - from) * share(self.log, self.ends, *value)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, _: Hint) -> Vec<f64> {
        self.ticks.iter().map(|&(value, _)| value).collect()
    }

    fn range(&self) -> Range<f64> {
        self.ends.0..self.ends.1
    }
}

impl ValueFormatter<f64> for Scale {
    fn format_ext(&self, value: &f64) -> String {
        let tick = self.ticks.iter().find(|(at, _)| at == value);
        tick.map(|(_, label)| label.clone()).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(kind: Kind, values: &[f64], length: f64) -> String {
        let scale = Axis::new("", kind).scale(values.to_vec(), length, true, 100.0);
        scale.ticks.into_iter().map(|(_, label)| label).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ticks_are_round() {
        assert_eq!(labels(Kind::Linear, &[-0.21, 0.11], 200.0), "−0.2 −0.1 0.0 0.1");
        assert_eq!(labels(Kind::Whole, &[1.0, 3.0], 600.0), "1 2 3");
        assert_eq!(labels(Kind::Log, &[9.0, 12_000.0], 200.0), "10 100 1,000 10,000");
        let names = (2..=40).map(|g| g.to_string()).collect();
        assert_eq!(labels(Kind::Named(names), &[], 120.0), "10 20 30 40");
    }

    proptest::proptest! {
        #[test]
        fn any_data_fit_between_the_ends(values in proptest::collection::vec(-9e3..9e3, 0..4), length in 140.0..700.0) { let scale = Axis::new("", Kind::Linear).scale(values.clone(), length, true, 100.0);
            assert!(values.iter().all(|value| (1..1000).contains(&scale.map(value, (0, 1000)))));
            assert!(scale.ticks.len() > 1);
        }
    }
}
