//! Sweeps over synthetic trees. What varies in a sweep decides its picture.

use std::cmp::Reverse;

use plymeter_pathology::{Cell, Cells, Quantity, Threshold, Thresholds};

use super::curves::{Curve, Measure, Value, curves_panel, keyed};
use super::heat::heat_maps;
use crate::limits::MOST_PANELS;
use crate::number::count;
use crate::plot::palette::MUTED;
use crate::plot::{Mark, Panel, Pen, Picture, Side};
use crate::{Block, Illustrated, Page, Report};

/// More curves than this are easier to read as a heat map.
const MOST_CURVES: usize = 5;

/// Values at every combination of three parameters.
struct Grid {
    /// The one with the most values first, each with its place in a point's coordinates.
    parameters: Vec<(usize, Quantity, Vec<f64>)>,
    points: Vec<([f64; 3], Option<Value>)>,
}

impl Grid {
    fn new(quantities: [Quantity; 3], points: Vec<([f64; 3], Option<Value>)>) -> Self {
        let parameter = |(place, quantity): (usize, Quantity)| {
            let mut values: Vec<_> = points.iter().map(|(at, _)| at[place]).collect();
            values.sort_by(f64::total_cmp);
            values.dedup();
            (place, quantity, values)
        };
        let mut parameters: Vec<_> = quantities.into_iter().enumerate().map(parameter).collect();
        parameters.sort_by_key(|(_, _, values)| Reverse(values.len()));
        Self { parameters, points }
    }

    /// `b = 2, s = 0.5`, of the parameters that vary or of those that do not.
    fn name(&self, at: [f64; 3], varying: bool) -> String {
        let chosen = self.parameters.iter().filter(|(.., values)| (values.len() > 1) == varying);
        let names = chosen.map(|&(place, quantity, _)| setting(quantity, at[place]));
        names.collect::<Vec<_>>().join(", ")
    }

    fn titled(&self, subject: &str) -> String {
        match self.points.first().map(|&(at, _)| self.name(at, false)).unwrap_or_default() {
            fixed if fixed.is_empty() => subject.to_owned(),
            fixed => format!("{subject} at {fixed}"),
        }
    }

    /// A panel for each value of the last parameter, up to a limit.
    fn picture(&self, subject: &str, measure: &Measure) -> Picture {
        let [(_, x, xs), (_, y, ys), (_, z, zs)] = &self.parameters[..] else { unreachable!() };
        let mut values = vec![None; xs.len() * ys.len() * zs.len()];
        for (at, value) in &self.points {
            let index = self.parameters.iter().rev().fold(0, |index, (place, _, values)| {
                index * values.len() + values.partition_point(|&value| value < at[*place])
            });
            values[index] = *value;
        }
        let stride = zs.len().div_ceil(MOST_PANELS);
        let name = |quantity, all: &[f64], value| match all.len() {
            1 => String::new(),
            _ => setting(quantity, value),
        };
        let sheets = zs.iter().map(|&value| name(*z, zs, value));
        let sheets = sheets.zip(values.chunks(xs.len() * ys.len())).step_by(stride);
        let title = self.titled(subject);
        let picture = if ys.len() > MOST_CURVES {
            let plain = |values: &[Option<Value>]| {
                values.iter().map(|at| at.map(|at| at.value).filter(|v| v.is_finite())).collect()
            };
            let sheets = sheets.map(|(name, values)| (name, plain(values))).collect();
            heat_maps(&title, [(x.label(), xs), (y.label(), ys)], measure, 2, sheets)
        } else {
            let curve = |(&value, row): (&f64, &[Option<Value>])| Curve {
                name: name(*y, ys, value),
                points: xs.iter().zip(row).filter_map(|(&x, at)| Some((x, (*at)?))).collect(),
            };
            let (mut panels, mut curves) = (Vec::new(), Vec::new());
            for (name, values) in sheets {
                curves = ys.iter().zip(values.chunks(xs.len())).map(curve).collect();
                panels.push(curves_panel(x.label(), measure, &curves, true).titled(name));
            }
            share_y(&mut panels, measure);
            Picture { columns: 2, ..keyed(&title, panels, &curves) }
        };
        let (symbol, all) = (z.symbol(), count(zs.len() as u64));
        picture.with_notes(
            (stride > 1)
                .then(|| format!("Of the {all} values of {symbol}, one in {stride} is drawn.")),
        )
    }
}

/// Panels side by side are compared by eye, so they need one scale.
pub(super) fn share_y(panels: &mut [Panel], measure: &Measure) {
    let values: Vec<_> = panels.iter().flat_map(|panel| panel.points()).map(|(_, y)| y).collect();
    let axis = measure.axis(values.iter().copied()).covering(values);
    panels.iter_mut().for_each(|panel| panel.y = axis.clone());
}

fn setting(quantity: Quantity, value: f64) -> String {
    format!("{} = {value}", quantity.symbol())
}

/// The sentences of a printed report that describe the model and define E and p.
pub(super) fn sentences(report: &impl Report) -> Vec<String> {
    let first = |block| match block {
        Block::Text(lines) => lines.into_iter().next(),
        _ => None,
    };
    report.blocks().into_iter().filter_map(first).collect()
}

const TREES: [Quantity; 3] = [Quantity::Granularity, Quantity::Similarity, Quantity::Branching];

fn place(cell: &Cell) -> [f64; 3] {
    [cell.granularity.into(), cell.similarity, cell.branching.into()]
}

impl Illustrated for Cells {
    fn picture(&self) -> Picture {
        let one_depth = self.model.depths.len() == 1;
        let value = |cell: &Cell| match &cell.errors.errors[..] {
            [only] => Some(Value::error(only)),
            _ => Value::pathology(&cell.errors),
        };
        let grid = Grid::new(TREES, self.cells.iter().map(|c| (place(c), value(c))).collect());
        let picture = if one_depth {
            grid.picture(&format!("Move error at depth {}", self.model.depths[0]), &Measure::Error)
        } else if self.cells.len() <= Pen::COLOURS {
            let curve = |cell: &Cell| Curve::of_errors(grid.name(place(cell), true), &cell.errors);
            let curves: Vec<_> = self.cells.iter().map(curve).collect();
            let panel = curves_panel("Search depth d (moves)", &Measure::Error, &curves, true);
            keyed(&grid.titled("Move error by depth"), vec![panel], &curves)
        } else {
            grid.picture("Pathology", &Measure::Pathology)
        };
        picture.with_notes(sentences(self))
    }

    fn page(&self) -> Page {
        Page::plain("Search on synthetic trees", self.picture(), self.blocks())
    }
}

impl Illustrated for Thresholds {
    fn picture(&self) -> Picture {
        let value = |found: &Threshold| {
            let or_beyond = |g: Option<u32>| g.map_or(f64::INFINITY, f64::from);
            let low = found.low.unwrap_or(self.limit).into();
            let interval = Some((low, or_beyond(found.high))).filter(|(low, high)| low != high);
            let at = [found.branching.into(), found.similarity, found.level];
            (at, Some(Value { value: or_beyond(found.granularity), interval }))
        };
        let quantities = [Quantity::Branching, Quantity::Similarity, Quantity::Level];
        let grid = Grid::new(quantities, self.thresholds.iter().map(value).collect());
        let beyond = self.thresholds.iter().any(|found| found.granularity.is_none());
        let picture = match &self.thresholds[..] {
            [only] => lone_threshold(&grid.titled("Pathology"), only, &self.cells),
            _ => grid.picture("Least granularity without pathology", &Measure::Threshold),
        };
        let limit = beyond.then(|| {
            format!("The search stopped at g = {}, which is not enough everywhere.", self.limit)
        });
        picture.with_notes(limit).with_notes(sentences(self))
    }

    fn page(&self) -> Page {
        Page::plain("Granularity that removes pathology", self.picture(), self.blocks())
    }
}

/// One threshold, on the curve in which it was found.
fn lone_threshold(title: &str, found: &Threshold, cells: &[Cell]) -> Picture {
    let point = |cell: &Cell| Some((cell.granularity.into(), Value::pathology(&cell.errors)?));
    let curves = [Curve { name: String::new(), points: cells.iter().filter_map(point).collect() }];
    let mut panel = curves_panel(Quantity::Granularity.label(), &Measure::Pathology, &curves, true);
    panel.marks.extend((found.level != 1.0).then(|| Mark::level(found.level, MUTED)));
    if let Some((g, p)) = found.granularity.zip(found.pathology) {
        panel.marks.push(Mark::Dot((g.into(), p), Pen::SECOND));
        panel.marks.push(Mark::Label((g.into(), p), Side::Above, format!("g = {g}")));
    }
    keyed(title, vec![panel], &curves)
}
