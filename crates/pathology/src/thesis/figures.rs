//! The findings, arranged as the thesis' figures and tables.

use std::ops::RangeInclusive;

use super::figure::{Axis, Figure, Point, Quantity, Series, Shape};
use super::findings::{
    AVERAGED, BRANCHINGS, FIGURE_LIMIT, Findings, GRANULARITIES, MEASURED_GRANULARITY,
    MIX_BRANCHING, PUBLISHED, SIMILARITIES, TABLE_BRANCHINGS, TABLE_LIMIT, first_reached,
    pathology, tenths, threshold,
};
use crate::trees::Mix;

/// Every figure and table, in the thesis' order.
pub(super) fn all(found: &Findings) -> Vec<Figure> {
    vec![
        overflow(found),
        independent_thresholds(found),
        independent(found),
        one_mix(found, "Figure 4.1", Mix::Random, "random"),
        one_mix(found, "Figure 4.2", Mix::Edges, "edges"),
        one_mix(found, "Figure 4.3", Mix::Triangular, "triangular"),
        one_mix(found, "Figure 4.4", Mix::Smooth, "smooth"),
        random_and_smooth(found),
        dependent_thresholds(found),
        main_grid(found),
        clustering(found, "Figure 4.8"),
        correlation(found, "Figure 4.9"),
        Figure { shape: Shape::Table, ..clustering(found, "Table A.1") },
        Figure { shape: Shape::Table, ..correlation(found, "Table A.2") },
    ]
}

fn overflow(found: &Findings) -> Figure {
    let title = "Pathology of independent trees with and without overflow classes, at b = 2";
    curves("Figure 3.3", title, granularity())
        .with("without overflow", |g, _| pathology(&found.no_overflow.cells, 2, g as u32, 0.0))
        .with("with overflow", |g, _| found.pathology(Mix::Smooth, 2, g as u32, 0.0))
}

fn independent_thresholds(found: &Findings) -> Figure {
    let title = format!(
        "Least granularity, up to {TABLE_LIMIT}, at which p reaches a level in independent trees"
    );
    let levels = Axis { quantity: Quantity::Level, values: PUBLISHED.map(|row| row.0).to_vec() };
    let map =
        heat_map("Table 3.1", &title, branching(TABLE_BRANCHINGS), levels, Quantity::Threshold);
    Figure { shape: Shape::Table, ..map }
        .with("exact", |b, level| first_reached(&found.minimin, b as u32, level))
        .with("thesis", |b, level| published(b as u32, level))
        .with("exact minimax", |b, level| first_reached(&found.minimax, b as u32, level))
}

/// The entry of Table 3.1 as the thesis prints it.
fn published(branching: u32, level: f64) -> Point {
    let column = (branching - TABLE_BRANCHINGS.start()) as usize;
    let row = PUBLISHED.iter().find(|(row_level, _)| *row_level == level);
    Point::estimate(row.and_then(|(_, row)| row[column]).map(f64::from), None)
}

fn independent(found: &Findings) -> Figure {
    let title = "Pathology of independent trees";
    heat_map("Figure 3.4", title, granularity(), branching(BRANCHINGS), Quantity::Pathology)
        .with("independent", |g, b| found.pathology(Mix::Smooth, b as u32, g as u32, 0.0))
}

fn one_mix(found: &Findings, number: &str, mix: Mix, name: &str) -> Figure {
    let title = format!("Pathology with the {name} mix, at b = {MIX_BRANCHING}");
    heat_map(number, &title, granularity(), similarity(), Quantity::Pathology)
        .with(name, |g, s| found.pathology(mix, MIX_BRANCHING, g as u32, s))
}

fn random_and_smooth(found: &Findings) -> Figure {
    let (from, to) = (AVERAGED.start(), AVERAGED.end());
    let title =
        format!("Mean pathology over g = {from} to {to} with two mixes, at b = {MIX_BRANCHING}");
    curves("Figure 4.5", &title, similarity())
        .with("smooth", |s, _| found.mean_pathology(Mix::Smooth, s))
        .with("random", |s, _| found.mean_pathology(Mix::Random, s))
        .with("random / smooth", |s, _| found.ratio(s))
}

fn dependent_thresholds(found: &Findings) -> Figure {
    let title =
        format!("Least granularity, up to {FIGURE_LIMIT}, that holds p to 1 with the smooth mix");
    heat_map("Figure 4.6", &title, similarity(), branching(BRANCHINGS), Quantity::Threshold)
        .with("smooth", |s, b| threshold(&found.dependent, b as u32, s))
}

fn main_grid(found: &Findings) -> Figure {
    let title = "Pathology with the smooth mix, at each branching";
    let mut map = heat_map("Figure 4.7", title, granularity(), similarity(), Quantity::Pathology);
    for b in BRANCHINGS {
        map = map.with(&format!("b = {b}"), |g, s| found.pathology(Mix::Smooth, b, g as u32, s));
    }
    map
}

fn clustering(found: &Findings, number: &str) -> Figure {
    similarity_map(number, "Clustering factor", Quantity::Clustering)
        .with("smooth", |s, b| found.clustering(b as u32, s))
}

fn correlation(found: &Findings, number: &str) -> Figure {
    similarity_map(number, "Correlation of parent and child", Quantity::Correlation)
        .with("smooth", |s, b| found.correlation(b as u32, s))
}

/// The axes and the title for a measure of similarity.
fn similarity_map(number: &str, name: &str, quantity: Quantity) -> Figure {
    let title = format!("{name} with the smooth mix, at g = {MEASURED_GRANULARITY}");
    heat_map(number, &title, similarity(), branching(BRANCHINGS), quantity)
}

impl Figure {
    /// Adds a series, which has `value(x, y)` at each place on the axes.
    fn with(mut self, name: &str, value: impl Fn(f64, f64) -> Point) -> Self {
        self.series.push(Series::over(name, &self.x, self.y.as_ref(), value));
        self
    }
}

/// Curves of p, with no series yet.
fn curves(number: &str, title: &str, x: Axis) -> Figure {
    Figure {
        number: number.to_owned(),
        title: title.to_owned(),
        shape: Shape::Curves,
        x,
        y: None,
        quantity: Quantity::Pathology,
        series: Vec::new(),
    }
}

fn heat_map(number: &str, title: &str, x: Axis, y: Axis, quantity: Quantity) -> Figure {
    Figure { shape: Shape::HeatMap, y: Some(y), quantity, ..curves(number, title, x) }
}

fn branching(range: RangeInclusive<u32>) -> Axis {
    Axis { quantity: Quantity::Branching, values: range.map(f64::from).collect() }
}

fn granularity() -> Axis {
    Axis { quantity: Quantity::Granularity, values: GRANULARITIES.map(f64::from).collect() }
}

fn similarity() -> Axis {
    Axis { quantity: Quantity::Similarity, values: SIMILARITIES.map(tenths).collect() }
}
