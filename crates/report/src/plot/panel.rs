//! One pair of axes and what is drawn between them, in the data's own units.

use super::axis::Axis;
use super::palette::{Colour, Pen};

/// `(x, y)`. In a mark, an infinite coordinate stands for the panel's edge.
pub type Point = (f64, f64);

const EDGE: f64 = f64::INFINITY;

/// One thing that is drawn between the axes.
#[derive(Clone, Debug)]
pub enum Mark {
    /// The pen's marker.
    Dot(Point, Pen),
    /// A line through the points.
    Curve(Vec<Point>, Pen),
    /// An interval. An infinite end becomes an arrow.
    Span(Point, Point, Pen),
    /// A dashed line to compare the data with.
    Guide(Point, Point, Colour),
    /// A translucent polygon.
    Band(Vec<Point>, Colour),
    /// A rectangle between two corners, with up to two lines of text.
    Cell(Point, Point, Colour, Vec<String>),
    /// Text beside a point, on this side if there is room.
    Label(Point, Side, String),
}

/// Where a label lies beside its point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Above,
    Below,
}

impl Mark {
    /// A guide across the panel at this `y`.
    pub fn level(y: f64, colour: Colour) -> Self {
        Self::Guide((-EDGE, y), (EDGE, y), colour)
    }

    /// A guide up the panel at this `x`.
    pub fn upright(x: f64, colour: Colour) -> Self {
        Self::Guide((x, -EDGE), (x, EDGE), colour)
    }

    /// A band across the panel.
    pub fn stripe(low: f64, high: f64, colour: Colour) -> Self {
        Self::Band(vec![(-EDGE, low), (EDGE, low), (EDGE, high), (-EDGE, high)], colour)
    }

    /// The cell of a heat map whose axes are named.
    pub fn square(column: usize, row: usize, colour: Colour, text: Vec<String>) -> Self {
        let (x, y) = (column as f64, row as f64);
        Self::Cell((x - 0.5, y - 0.5), (x + 0.5, y + 0.5), colour, text)
    }

    /// The points that the axes must reach.
    fn points(&self) -> Vec<Point> {
        match self {
            Self::Dot(at, _) | Self::Label(at, ..) => vec![*at],
            Self::Curve(points, _) => points.clone(),
            Self::Span(a, b, _) | Self::Cell(a, b, ..) => vec![*a, *b],
            // Unlike an arrow, a guide or a band needs no room at the edge that it runs to.
            Self::Guide(a, b, _) => [a, b].map(without_edges).to_vec(),
            Self::Band(points, _) => points.iter().map(without_edges).collect(),
        }
    }
}

/// The point with NaN, which an axis ignores, in the place of an infinite coordinate.
fn without_edges(&(x, y): &Point) -> Point {
    [x, y].map(|value| if value.is_finite() { value } else { f64::NAN }).into()
}

/// A pair of axes with its marks.
#[derive(Clone, Debug)]
pub struct Panel {
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    /// In the order of drawing.
    pub marks: Vec<Mark>,
    /// Between the axes, in pixels.
    pub height: f64,
    /// The same across. A matrix has limits, since its cells hold text and keep their shape.
    pub least_width: f64,
    pub most_width: f64,
    /// Columns of figures to the right of the named rows, if there is room.
    pub aside: Vec<Vec<String>>,
}

impl Panel {
    /// An empty panel of the usual height, which takes any width.
    pub fn new(x: Axis, y: Axis) -> Self {
        Self {
            title: String::new(),
            x,
            y,
            marks: Vec::new(),
            height: 280.0,
            least_width: 0.0,
            most_width: f64::INFINITY,
            aside: Vec::new(),
        }
    }

    /// The same panel under a heading.
    pub fn titled(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// The points that the axes must reach.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.marks.iter().flat_map(Mark::points)
    }
}
