//! A measured quantity against one parameter.

use plymeter_pathology::{DepthError, Errors};

use crate::plot::axis::{Kind, spanning};
use crate::plot::palette::MUTED;
use crate::plot::{Axis, Mark, Panel, Pen, Picture};

/// The standard errors on each side of a 95% interval.
const Z: f64 = 1.96;
/// A curve with more points has no markers but the last, and a band for its intervals.
const MARKED_POINTS: usize = 24;

/// What is measured, which decides its axis and its colours.
#[derive(Clone, Debug, PartialEq)]
pub enum Measure {
    Pathology,
    /// A chance, from 0 to 1.
    Error,
    /// The least granularity. It is infinite where it lies beyond the search.
    Threshold,
    /// Anything else that lies from 0 to 1, by its label.
    Share(&'static str),
}

impl Measure {
    pub fn label(&self) -> &'static str {
        match self {
            Self::Pathology => "Pathology p",
            Self::Error => "Move error E (share of moves)",
            Self::Threshold => "Least granularity g",
            Self::Share(label) => label,
        }
    }

    /// The axis for these values. Ratios and granularities can be far apart.
    pub fn axis(&self, values: impl Iterator<Item = f64>) -> Axis {
        let high = values.filter(|value| value.is_finite()).fold(0.0, f64::max);

        match self {
            Self::Pathology if high > 3.0 => Axis::log(self.label()),
            Self::Threshold if high > 50.0 => Axis::log(self.label()),
            Self::Pathology => Axis::new(self.label(), Kind::Linear),
            Self::Threshold => Axis::new(self.label(), Kind::Whole),
            _ => Axis::new(self.label(), Kind::Linear).covering([0.0]),
        }
    }
}

/// One measurement, with its 95% interval if it is not exact.
#[derive(Clone, Copy, Debug)]
pub struct Value {
    pub value: f64,
    pub interval: Option<(f64, f64)>,
}

impl Value {
    /// For a quantity that cannot be negative.
    pub fn sampled(value: f64, standard_error: Option<f64>) -> Self {
        let reach = standard_error.filter(|&error| error > 0.0).map(|error| Z * error);
        Self { value, interval: reach.map(|reach| ((value - reach).max(0.0), value + reach)) }
    }

    pub fn pathology(errors: &Errors) -> Option<Self> {
        errors.pathology.map(|p| Self::sampled(p, errors.standard_error))
    }

    pub fn error(at: &DepthError) -> Self {
        Self::sampled(at.error, Some(at.standard_error))
    }
}

/// A named series of values against x.
pub struct Curve {
    pub name: String,
    pub points: Vec<(f64, Value)>,
}

impl Curve {
    pub fn of_errors(name: String, errors: &Errors) -> Self {
        let points = errors.errors.iter().map(|at| (at.depth.into(), Value::error(at)));
        Self { name, points: points.collect() }
    }

    /// The marks of a line through the points or, unless `joined`, of the points alone.
    pub fn marks(&self, pen: Pen, joined: bool) -> Vec<Mark> {
        let known = || self.points.iter().filter(|(_, at)| at.value.is_finite());
        let interval = |&(x, at): &(f64, Value)| (x, at.interval.unwrap_or((at.value, at.value)));
        let sampled = self.points.iter().filter(|(_, at)| at.interval.is_some()).map(interval);
        let dense = joined && self.points.len() > MARKED_POINTS;
        let mut marks = Vec::new();
        if !dense {
            marks.extend(sampled.map(|(x, (low, high))| Mark::Span((x, low), (x, high), pen)));
        } else if sampled.count() > 0 {
            let lows = known().map(interval).map(|(x, (low, _))| (x, low));
            let highs = known().rev().map(interval).map(|(x, (_, high))| (x, high));
            marks.push(Mark::Band(lows.chain(highs).collect(), pen.colour));
        }
        let points: Vec<_> = known().map(|&(x, at)| (x, at.value)).collect();
        let marked = if dense { &points[points.len().saturating_sub(1)..] } else { &points[..] };
        marks.extend(joined.then(|| Mark::Curve(points.clone(), pen)));
        marks.extend(marked.iter().map(|&point| Mark::Dot(point, pen)));
        marks
    }
}

/// The axis that suits these values of a parameter.
pub fn parameter_axis(label: &str, values: impl Iterator<Item = f64> + Clone) -> Axis {
    let (low, high) = values.clone().fold(None, spanning).unwrap_or((1.0, 1.0));
    match values.into_iter().all(|value| value.fract() == 0.0) {
        true if low > 0.0 && high > 30.0 * low => Axis::log(label),
        true => Axis::new(label, Kind::Whole),
        false => Axis::new(label, Kind::Linear),
    }
}

/// The curves in one panel, each with its own pen.
pub fn curves_panel(x: &str, measure: &Measure, curves: &[Curve], joined: bool) -> Panel {
    let points = curves.iter().flat_map(|curve| &curve.points);
    let x = parameter_axis(x, points.clone().map(|&(x, _)| x));
    let least =
        |at: Value| at.interval.filter(|_| at.value.is_infinite()).map_or(at.value, |i| i.0);
    let mut panel = Panel::new(x, measure.axis(points.map(|&(_, at)| least(at))));
    panel.marks.extend((*measure == Measure::Pathology).then(|| Mark::level(1.0, MUTED)));
    let marks = |(number, curve): (usize, &Curve)| curve.marks(Pen::nth(number), joined);
    panel.marks.extend(curves.iter().enumerate().flat_map(marks));
    panel
}

/// A picture of `panels` that all draw these `curves`.
pub fn keyed(title: &str, panels: Vec<Panel>, curves: &[Curve]) -> Picture {
    let entry = |(number, curve): (usize, &Curve)| (Pen::nth(number), curve.name.clone());
    let key = curves.iter().enumerate().map(entry).filter(|(_, name)| !name.is_empty()).collect();
    let is_interval = |mark: &Mark| match mark {
        Mark::Span(_, (_, high), _) => high.is_finite(),
        other => matches!(other, Mark::Band(..)),
    };
    let sampled = panels.iter().flat_map(|panel| &panel.marks).any(is_interval);
    Picture { key, ..Picture::new(title, panels) }
        .with_notes(sampled.then(|| "Intervals are 95%.".to_owned()))
}
