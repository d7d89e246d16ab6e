//! A figure or table of the thesis, as data.

use serde::{Deserialize, Serialize};

/// One figure or table, with all that is needed to draw it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    /// As in the thesis: `Figure 4.1`, `Table A.2`.
    pub number: String,
    /// What it shows, in our words.
    pub title: String,
    /// How the thesis shows it.
    pub shape: Shape,
    /// The parameter that varies from left to right.
    pub x: Axis,
    /// The one that varies from row to row; None for curves.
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

/// How a [`Figure`] is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    /// Each series is a line against x.
    Curves,
    /// Each series is a panel of colours against x and y.
    HeatMap,
    /// Each series is a table of numbers against x and y.
    Table,
}

/// A parameter that varies in a [`Figure`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    /// Which parameter it is.
    pub quantity: Quantity,
    /// The values at which it was measured, rising.
    pub values: Vec<f64>,
}

/// Something that is set or measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quantity {
    /// b: the children of each inner node.
    Branching,
    /// g: the classes into which true values are cut.
    Granularity,
    /// s: the share of the leaves that are copied from a sorted tree.
    Similarity,
    /// A value that p must not pass.
    Level,
    /// p: the deepest search's error over the shallowest's.
    Pathology,
    /// The least granularity without pathology.
    Threshold,
    /// f: see [`Similarity::clustering`](crate::Similarity::clustering).
    Clustering,
    /// r: see [`Similarity::correlation`](crate::Similarity::correlation).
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

/// One curve, or one panel of a heat map or table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Series {
    /// What sets it apart from the other series, such as `b = 3`.
    pub name: String,
    /// One for each x and y, with x varying fastest.
    pub points: Vec<Point>,
}

/// One value of a [`Series`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// Its place on the x axis.
    pub x: f64,
    /// Its place on the y axis, if the figure has one.
    pub y: Option<f64>,
    /// None where p is undefined, or a threshold lies beyond the limit in the title.
    pub value: Option<f64>,
    /// 0 for an exact value; None for a threshold.
    pub standard_error: Option<f64>,
    /// The low end of a threshold's 95% interval; None if it is beyond the limit.
    pub low: Option<f64>,
    /// The same for its high end.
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
        let rows = match y {
            Some(y) => y.values.iter().copied().map(Some).collect(),
            None => vec![None],
        };
        let mut points = Vec::new();
        for y in rows {
            for &x in &x.values {
                points.push(Point { x, y, ..value(x, y.unwrap_or(0.0)) });
            }
        }
        Self { name: name.to_owned(), points }
    }
}
