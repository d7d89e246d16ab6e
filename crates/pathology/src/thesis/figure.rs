//! A figure or table of the thesis, as data.

use serde::{Deserialize, Serialize};

/// One figure or table, with all that is needed to draw it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    /// As in the thesis: `Figure 4.1`, `Table A.2`.
    pub number: String,
    pub title: String,
    pub shape: Shape,
    pub x: Axis,
    /// None for curves.
    pub y: Option<Axis>,
    /// What the points' values are.
    pub quantity: Quantity,
    /// One for each curve, or for each panel of a heat map or table.
    pub series: Vec<Series>,
}

impl Figure {
    /// A name for its files: `figure-4.1`, `table-a.2`.
    pub fn file_stem(&self) -> String {
        self.number.to_lowercase().replace(' ', "-")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    Curves,
    HeatMap,
    Table,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    pub quantity: Quantity,
    /// Rising.
    pub values: Vec<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quantity {
    Branching,
    Granularity,
    Similarity,
    /// A value that p must not pass.
    Level,
    Pathology,
    /// The least granularity without pathology.
    Threshold,
    Clustering,
    Correlation,
}

impl Quantity {
    /// For a column of data.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// For an axis or a colour bar.
    pub fn label(self) -> &'static str {
        self.words().1
    }

    /// For a formula.
    pub fn symbol(self) -> &'static str {
        self.words().2
    }

    fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Branching => ("branching", "Branching b", "b"),
            Self::Granularity => ("granularity", "Granularity g", "g"),
            Self::Similarity => ("similarity", "Similarity s", "s"),
            Self::Level => ("level", "Level of p", "level"),
            Self::Pathology => ("pathology", "Pathology p", "p"),
            Self::Threshold => ("threshold", "Least granularity g", "g"),
            Self::Clustering => ("clustering", "Clustering factor f", "f"),
            Self::Correlation => ("correlation", "Correlation r", "r"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Series {
    pub name: String,
    /// One for each x and y, with x varying fastest.
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub x: f64,
    pub y: Option<f64>,
    /// None where p is undefined, or a threshold lies beyond the limit in the title.
    pub value: Option<f64>,
    /// 0 for an exact value; None for a threshold.
    pub standard_error: Option<f64>,
    /// A threshold's 95% interval. An end beyond the limit is None.
    pub low: Option<f64>,
    pub high: Option<f64>,
}

impl Point {
    /// A value that is not yet placed on the axes.
    pub(super) fn estimate(value: Option<f64>, standard_error: Option<f64>) -> Self {
        Self { value, standard_error, ..Self::default() }
    }
}

impl Series {
    /// The series with `value(x, y)` at each place on the axes. Without a y axis, y is 0.
    pub(super) fn over(
        name: &str,
        x: &Axis,
        y: Option<&Axis>,
        value: impl Fn(f64, f64) -> Point,
    ) -> Self {
        let ys: Vec<_> = y.map_or(vec![None], |y| y.values.iter().copied().map(Some).collect());
        let places = ys.into_iter().flat_map(|y| x.values.iter().map(move |&x| (x, y)));
        let points = places.map(|(x, y)| Point { x, y, ..value(x, y.unwrap_or(0.0)) }).collect();
        Self { name: name.to_owned(), points }
    }
}
