//! Shapes and text, written as SVG.
//!
//! Callers count in pixels. The file counts in whole tenths of a pixel, which keeps curves smooth
//! and numbers short. Shapes that follow each other in one style share an element, and so does
//! text, which keeps a heat map small.

use askama::filters::{Html, escape};

use super::palette::Colour;
use super::panel::Point;
use crate::printable;

/// The file's units in a pixel.
const UNITS: f64 = 10.0;

/// The families to set text in, the best first. The last ones supply Japanese.
pub const FONTS: [&str; 9] = [
    "Helvetica",
    "Arial",
    "Liberation Sans",
    "DejaVu Sans",
    "Noto Sans CJK JP",
    "Hiragino Sans",
    "Yu Gothic",
    "Meiryo",
    "IPAGothic",
];

/// The part of a line of text that lies at its point.
#[derive(Clone, Copy, Debug)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// How a line of text is set.
#[derive(Clone, Copy, Debug)]
pub struct Font {
    /// In pixels.
    pub size: f64,
    pub colour: Colour,
    pub anchor: Anchor,
    pub bold: bool,
}

impl Font {
    /// A font that is not bold.
    pub const fn new(size: f64, colour: Colour, anchor: Anchor) -> Self {
        Self { size, colour, anchor, bold: false }
    }

    /// From the middle of a line down to its baseline, in units. Not every viewer knows
    /// `dominant-baseline`, so the baseline is placed here.
    fn baseline(&self) -> i32 {
        units(0.35 * self.size)
    }
}

/// A document that is being written. What is drawn later lies on top.
pub struct Svg {
    document: String,
    /// How the last element began, and how it will end. Until then it can take more content.
    opening: String,
    closing: &'static str,
}

impl Svg {
    /// An empty document of this size. A screen reader speaks the `title`.
    pub fn new(width: f64, height: f64, title: &str) -> Self {
        let fonts = FONTS.map(|family| format!("'{family}'")).join(",");
        let document = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {} {}\" role=\"img\" aria-label=\"{}\" \
             font-family=\"{fonts},sans-serif\" stroke-linejoin=\"round\">\n",
            units(width),
            units(height),
            escaped(title)
        );
        Self { document, opening: String::new(), closing: "" }
    }

    /// The whole document.
    pub fn finish(self) -> String {
        self.document + self.closing + "</svg>\n"
    }

    /// A line through `points`.
    pub fn line(&mut self, points: &[Point], colour: Colour, width: f64) {
        self.add_shape(&stroke(colour, width), &outline(points));
    }

    /// A thin dashed line.
    pub fn dashed_line(&mut self, from: Point, to: Point, colour: Colour) {
        let (dash, gap) = (units(5.0), units(3.0));
        let style = format!("{} stroke-dasharray=\"{dash} {gap}\"", stroke(colour, 1.0));
        self.add_shape(&style, &outline(&[from, to]));
    }

    /// A filled polygon.
    pub fn polygon(&mut self, corners: &[Point], colour: Colour) {
        self.add_shape(&format!("fill=\"{colour}\""), &(outline(corners) + "z"));
    }

    /// A polygon through which the shapes beneath it show.
    pub fn translucent_polygon(&mut self, corners: &[Point], colour: Colour) {
        self.add_shape(&format!("fill=\"{colour}\" opacity=\"0.22\""), &(outline(corners) + "z"));
    }

    /// A filled rectangle between two opposite corners.
    pub fn rectangle(&mut self, (x0, y0): Point, (x1, y1): Point, colour: Colour) {
        let (left, top) = (units(x0.min(x1)), units(y0.min(y1)));
        let (width, height) = (units(x0.max(x1)) - left, units(y0.max(y1)) - top);
        // Smoothed edges would show as seams between the cells of a heat map.
        let style = format!("fill=\"{colour}\" shape-rendering=\"crispEdges\"");
        self.add_shape(&style, &format!("M{left} {top}h{width}v{height}h{}z", -width));
    }

    /// A filled circle. It is written as two arcs, so that many can share one element.
    pub fn circle(&mut self, (x, y): Point, radius: f64, colour: Colour) {
        let radius = units(radius);
        let (left, y, diameter) = (units(x) - radius, units(y), 2 * radius);
        let arc = format!("a{radius} {radius} 0 0 0");
        let path = format!("M{left} {y}{arc} {diameter} 0{arc} -{diameter} 0");
        self.add_shape(&format!("fill=\"{colour}\""), &path);
    }

    /// A line of text, whose middle is as high as the point.
    pub fn text(&mut self, text: &str, (x, y): Point, font: Font) {
        let place = format!("x=\"{}\" y=\"{}\"", units(x), units(y) + font.baseline());
        self.add_text(text, &place, font);
    }

    /// The same, turned so that it is read upwards.
    pub fn upward_text(&mut self, text: &str, (x, y): Point, font: Font) {
        let (x, y) = (units(x) + font.baseline(), units(y));
        self.add_text(text, &format!("transform=\"translate({x} {y})rotate(-90)\""), font);
    }

    fn add_text(&mut self, text: &str, place: &str, font: Font) {
        if text.is_empty() {
            return;
        }
        let anchor = match font.anchor {
            Anchor::Start => "start",
            Anchor::Middle => "middle",
            Anchor::End => "end",
        };
        let weight = if font.bold { " font-weight=\"bold\"" } else { "" };
        let (colour, size) = (font.colour, units(font.size));
        let group =
            format!("<g fill=\"{colour}\" font-size=\"{size}\"{weight} text-anchor=\"{anchor}\">");
        self.add(group, &format!("<text {place}>{}</text>", escaped(text)), "</g>\n");
    }

    fn add_shape(&mut self, style: &str, path: &str) {
        self.add(format!("<path {style} d=\""), path, "\"/>\n");
    }

    /// Adds `content` to the last element if that has the same `opening`, or else to a new one.
    fn add(&mut self, opening: String, content: &str, closing: &'static str) {
        if opening != self.opening {
            self.document.push_str(self.closing);
            self.document.push_str(&opening);
            self.opening = opening;
            self.closing = closing;
        }
        self.document.push_str(content);
    }
}

fn units(pixels: f64) -> i32 {
    (pixels * UNITS).round() as i32
}

fn stroke(colour: Colour, width: f64) -> String {
    format!("fill=\"none\" stroke=\"{colour}\" stroke-width=\"{}\"", units(width))
}

/// The path through `points`. Each is given by its distance from the last, which is shorter.
fn outline(points: &[Point]) -> String {
    let mut path = String::new();
    let mut last = None;
    for &(x, y) in points {
        let (x, y) = (units(x), units(y));
        path += &match last {
            None => format!("M{x} {y}"),
            Some((last_x, last_y)) => format!("l{} {}", x - last_x, y - last_y),
        };
        last = Some((x, y));
    }
    path
}

/// `text` as the content of an element or attribute.
fn escaped(text: &str) -> String {
    // XML has no way to write these two.
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    let Ok(safe) = escape(text, Html);
    safe.to_string()
}
