//! A measured quantity against two parameters.

use super::curves::Measure;
use crate::number::fixed;
use crate::plot::axis::{Kind, round_numbers, spanning};
use crate::plot::palette::legible_on;
use crate::plot::text::{self, SMALL};
use crate::plot::{Axis, Mark, Panel, Pen, Picture, Shades};

/// The steps of p are the same in every picture, so that pictures can be compared.
const PATHOLOGY_EDGES: [f64; 11] = [0.2, 0.4, 0.6, 0.8, 0.9, 1.0, 1.1, 1.2, 1.5, 2.0, 3.0];
/// A heat map of up to so many columns and rows has its figures in its cells.
const LABELLED: (usize, usize) = (11, 20);

impl Measure {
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

/// A parameter's label and its values.
pub type Parameter<'a> = (&'a str, &'a [f64]);

/// A heat map for each of the titled `sheets`, whose values run along x first.
pub fn heat_maps(
    title: &str,
    [x, y]: [Parameter; 2],
    measure: &Measure,
    decimals: usize,
    sheets: Vec<(String, Vec<Option<f64>>)>,
) -> Picture {
    let values = || sheets.iter().flat_map(|(_, values)| values).copied();
    let decimals = if *measure == Measure::Threshold { 0 } else { decimals };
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
        let value = (*value)?;
        let lines = labelled.then(|| fixed(value, decimals)).into_iter().collect();
        Some(Mark::square(place % columns, place / columns, shades.of(value), lines))
    };
    let panel = |(name, values): &(String, Vec<Option<f64>>)| {
        let mut panel = Panel::new(axis(x), axis(y)).titled(if several { name } else { "" });
        panel.marks.extend(values.iter().enumerate().filter_map(cell));
        if *measure == Measure::Pathology {
            panel.marks.extend(border(values, columns, &shades));
        }
        panel.height = match (labelled, several) {
            (true, _) => (27.0 * rows as f64).max(100.0),
            (false, true) => 130.0,
            (false, false) => 290.0,
        };
        panel.least_width = if labelled {
            columns as f64 * (text::width(&fixed(0.0, decimals.max(2)), SMALL) + 1.0)
        } else {
            0.0
        };
        panel
    };
    let blank = values().any(|value| value.is_none()).then(|| match measure {
        Measure::Threshold => "A blank cell means that no such granularity was found.".to_owned(),
        _ => "A blank cell has no value.".to_owned(),
    });
    let parted = values().flatten().any(|p| p > 1.0) && values().flatten().any(|p| p <= 1.0);
    let line = (parted && *measure == Measure::Pathology)
        .then(|| "The black line is where p passes 1.".to_owned());
    let picture = Picture::new(title, sheets.iter().map(panel).collect());
    Picture { columns: side_by_side, shades: Some(shades.clone()), ..picture }
        .with_notes(line)
        .with_notes(blank)
}

/// The line between the cells where p is above 1 and those where it is not.
fn border(values: &[Option<f64>], columns: usize, shades: &Shades) -> Vec<Mark> {
    let pen = Pen { colour: legible_on(shades.of(1.0)), ..Pen::PLAIN };
    let parts = |a: usize, b: usize| {
        let pair = values[a].zip(values.get(b).copied().flatten());
        pair.is_some_and(|(a, b)| (a > 1.0) != (b > 1.0))
    };
    let mut marks = Vec::new();
    for place in 0..values.len() {
        let (x, y) = ((place % columns) as f64 + 0.5, (place / columns) as f64 + 0.5);
        if (place + 1) % columns > 0 && parts(place, place + 1) {
            marks.push(Mark::Curve(vec![(x, y - 1.0), (x, y)], pen));
        }
        if parts(place, place + columns) {
            marks.push(Mark::Curve(vec![(x - 1.0, y), (x, y)], pen));
        }
    }
    marks
}
