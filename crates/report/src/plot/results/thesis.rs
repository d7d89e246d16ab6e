//! The thesis' figures and tables.

use plymeter_pathology::{Figure, Quantity, Series, Shape};

use super::curves::{Curve, Measure, Value, curves_panel, keyed};
use super::heat::heat_maps;
use crate::plot::axis::Kind;
use crate::plot::palette::MUTED;
use crate::plot::{Axis, Mark, Panel, Pen, Picture};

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
        let (x, is_ratio) = (figure.x.quantity.label(), |curve: &Curve| curve.name.contains(" / "));
        // A ratio of two curves is not their quantity, so it has an axis of its own.
        let (own, ratios) = curves.split_at(curves.partition_point(|curve| !is_ratio(curve)));
        let mut panels = vec![curves_panel(x, &measure, own, true)];
        for ratio in ratios {
            let y = Axis::new(format!("Ratio: {}", ratio.name), Kind::Linear);
            let marks = [vec![Mark::level(1.0, MUTED)], ratio.marks(Pen::PLAIN, true)].concat();
            panels.push(Panel { y, marks, ..panels[0].clone() });
        }
        return Picture { columns: 2, ..keyed(&title, panels, own) };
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
