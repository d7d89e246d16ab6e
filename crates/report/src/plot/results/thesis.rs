//! The thesis' figures and tables.

use plymeter_pathology::{Figure, Quantity, Series, Shape};

use super::curves::{Curve, Measure, Value, curves_panel, keyed};
use super::heat::heat_maps;
use crate::Picture;

/// One figure or table of the thesis, under its number there.
pub fn thesis_picture(figure: &Figure) -> Picture {
    let title = format!("{}. {}", figure.number, figure.title);
    let measure = match figure.quantity {
        Quantity::Pathology => Measure::Pathology,
        Quantity::Threshold => Measure::Threshold,
        other => Measure::Share(other.label()),
    };
    let Some(y) = &figure.y else {
        let curves: Vec<_> = figure.series.iter().map(curve).collect();
        let panel = curves_panel(figure.x.quantity.label(), &measure, &curves, true);
        return keyed(&title, vec![panel], &curves);
    };
    let sheet = |series: &Series| {
        (series.name.clone(), series.points.iter().map(|point| point.value).collect())
    };
    let axes = [&figure.x, y].map(|axis| (axis.quantity.label(), &axis.values[..]));
    let decimals = if figure.shape == Shape::Table { 3 } else { 2 };
    heat_maps(&title, axes, &measure, decimals, figure.series.iter().map(sheet).collect())
}

fn curve(series: &Series) -> Curve {
    let points = series
        .points
        .iter()
        .filter_map(|point| Some((point.x, Value::sampled(point.value?, point.standard_error))));
    Curve { name: series.name.clone(), points: points.collect() }
}
