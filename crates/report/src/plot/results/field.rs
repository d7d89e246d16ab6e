//! A quantity measured over a grid of parameters, as curves or as heat maps.

use plymeter_pathology::{DepthError, Errors};

use crate::number::fixed;
use crate::plot::axis::{Kind, round_numbers, spanning};
use crate::plot::palette::MUTED;
use crate::plot::text::{self, SMALL};
use crate::plot::{Axis, Mark, Panel, Pen, Picture, Shades};

/// The standard errors on each side of a 95% interval.
const Z: f64 = 1.96;
/// A curve with more points has no markers but the last, and a band for its intervals.
const MARKED_POINTS: usize = 24;
/// The steps of p are the same in every picture, so that pictures can be compared.
const PATHOLOGY_EDGES: [f64; 11] = [0.2, 0.4, 0.6, 0.8, 0.9, 1.0, 1.1, 1.2, 1.5, 2.0, 3.0];
/// A heat map of up to so many columns and rows has its figures in its cells.
const LABELLED: (usize, usize) = (11, 20);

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
    fn label(&self) -> &'static str {
        match self {
            Self::Pathology => "Pathology p",
            Self::Error => "Move error E (share of moves)",
            Self::Threshold => "Least granularity g",
            Self::Share(label) => label,
        }
    }

    fn shades(&self, values: impl Iterator<Item = f64>) -> Shades {
        let (low, high) =
            values.filter(|v| v.is_finite()).fold(None, spanning).unwrap_or((0.0, 1.0));
        match self {
            Self::Pathology => {
                Shades::parting("Pathology p: above 1, deeper is worse", &PATHOLOGY_EDGES)
            }
            Self::Threshold => {
                let edges = [2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000].map(f64::from);
                let end = edges.partition_point(|&edge| edge < high).max(1);
                let start = edges.partition_point(|&edge| edge < low).min(end - 1);
                Shades::rising(self.label(), edges[start..end].to_vec())
            }
            _ => Shades::rising(self.label(), round_numbers((low, high.max(low + 1e-3)), 10)),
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
    let kind = match values.into_iter().all(|value| value.fract() == 0.0) {
        true if low > 0.0 && high > 30.0 * low => Kind::Log,
        true => Kind::Whole,
        false => Kind::Linear,
    };
    Axis::new(label, kind)
}

/// The curves in one panel, each with its own pen.
pub fn curves_panel(x: &str, measure: &Measure, curves: &[Curve], joined: bool) -> Panel {
    let points = curves.iter().flat_map(|curve| &curve.points);
    let x = parameter_axis(x, points.clone().map(|&(x, _)| x));
    let y = match measure {
        Measure::Threshold => {
            parameter_axis(measure.label(), points.map(|p| p.1.value).filter(|v| v.is_finite()))
        }
        Measure::Pathology => Axis::new(measure.label(), Kind::Linear),
        _ => Axis::new(measure.label(), Kind::Linear).covering([0.0]),
    };
    let mut panel = Panel::new(x, y);
    panel.marks.extend((*measure == Measure::Pathology).then(|| Mark::level(1.0, MUTED)));
    let marks = |(number, curve): (usize, &Curve)| curve.marks(Pen::nth(number), joined);
    panel.marks.extend(curves.iter().enumerate().flat_map(marks));
    panel
}

/// A picture of `panels` that all draw these `curves`.
pub fn keyed(title: &str, panels: Vec<Panel>, curves: &[Curve]) -> Picture {
    let entry = |(number, curve): (usize, &Curve)| (Pen::nth(number), curve.name.clone());
    let key = curves.iter().enumerate().map(entry).filter(|(_, name)| !name.is_empty()).collect();
    let is_interval = |mark: &Mark| matches!(mark, Mark::Span(..) | Mark::Band(..));
    let sampled = panels.iter().flat_map(|panel| &panel.marks).any(is_interval);
    Picture { key, ..Picture::new(title, panels) }
        .with_notes(sampled.then(|| "Bars and bands are 95% intervals.".to_owned()))
}

/// A parameter's label and its values.
pub type Parameter<'a> = (&'a str, &'a [f64]);

/// A heat map for each of the titled `sheets`, whose values run along x first.
pub fn heat_maps(
    title: &str,
    [x, y]: [Parameter; 2],
    measure: &Measure,
    sheets: Vec<(String, Vec<Option<f64>>)>,
) -> Picture {
    let values = || sheets.iter().flat_map(|(_, values)| values).copied();
    let shades = measure.shades(values().flatten());
    let (columns, rows, several) = (x.1.len(), y.1.len(), sheets.len() > 1);
    let labelled = columns <= LABELLED.0 && rows <= LABELLED.1;
    let side_by_side = if !several {
        1
    } else if labelled && columns > 5 {
        2
    } else {
        3
    };
    let axis = |(label, values): Parameter| {
        Axis::new(label, Kind::Named(values.iter().map(f64::to_string).collect()))
    };
    let cell = |(place, value): (usize, &Option<f64>)| {
        let (colour, figure) = match value.filter(|value| value.is_finite()) {
            Some(value) if *measure == Measure::Threshold => (shades.of(value), fixed(value, 0)),
            Some(value) => (shades.of(value), fixed(value, 2)),
            None => return None,
        };
        let lines = labelled.then_some(figure).into_iter().collect();
        Some(Mark::square(place % columns, place / columns, colour, lines))
    };
    let panel = |(name, values): &(String, Vec<Option<f64>>)| {
        let mut panel = Panel::new(axis(x), axis(y)).titled(if several { name } else { "" });
        panel.marks.extend(values.iter().enumerate().filter_map(cell));
        panel.height = match (labelled, several) {
            (true, _) => (27.0 * rows as f64).max(100.0),
            (false, true) => 130.0,
            (false, false) => 290.0,
        };
        panel.least_width =
            if labelled { columns as f64 * (text::width("0.00", SMALL) + 1.0) } else { 0.0 };
        panel
    };
    let blank = values().any(|value| value.is_none()).then(|| match measure {
        Measure::Threshold => "A blank cell has no such granularity within the limit.".to_owned(),
        _ => "A blank cell has no value.".to_owned(),
    });
    let picture = Picture::new(title, sheets.iter().map(panel).collect());
    Picture { columns: side_by_side, shades: Some(shades.clone()), ..picture }.with_notes(blank)
}
