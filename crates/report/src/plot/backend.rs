//! Where plotters' shapes become SVG.
//!
//! Its own SVG backend rounds to whole pixels and repeats every attribute on every shape, which
//! makes curves ragged and heat maps five times as large. This one counts in tenths of a pixel,
//! and joins neighbouring shapes of one style.

use std::convert::Infallible;

use askama::filters::{Html, escape};
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
    FontStyle, FontTransform,
};

use crate::printable;

/// The backend's units in a pixel.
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

type Drawn = Result<(), DrawingErrorKind<Infallible>>;

pub fn units(pixels: f64) -> i32 {
    (pixels * UNITS).round() as i32
}

pub fn pixels(units: i32) -> f64 {
    f64::from(units) / UNITS
}

/// `text` as the content of an element or attribute.
fn escaped(text: &str) -> String {
    // XML has no way to write these two.
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    let Ok(safe) = escape(text, Html);
    safe.to_string()
}

pub struct Svg<'a> {
    out: &'a mut String,
    size: (u32, u32),
    /// The start and the end of the element that is being added to.
    open: (String, &'static str),
}

impl<'a> Svg<'a> {
    pub fn new(out: &'a mut String, (width, height): (f64, f64), title: &str) -> Self {
        let (width, height) = (width.ceil(), height.ceil());
        let size = (units(width) as u32, units(height) as u32);
        let fonts = FONTS.map(|family| format!("'{family}'")).join(",");
        *out += &format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {} {}\" role=\"img\" aria-label=\"{}\" \
             font-family=\"{fonts},sans-serif\" stroke-linejoin=\"round\">\n",
            size.0,
            size.1,
            escaped(title)
        );
        Self { out, size, open: Default::default() }
    }

    fn add(&mut self, start: String, end: &'static str, content: &str) -> Drawn {
        if self.open.0 != start {
            self.out.extend([self.open.1, &start]);
            self.open = (start, end);
        }
        self.out.push_str(content);
        Ok(())
    }

    fn shape(&mut self, style: &impl BackendStyle, fill: bool, hint: &str, path: &str) -> Drawn {
        let colour = style.color();
        let mut paint = if fill {
            format!("fill=\"{}\"", hex(colour))
        } else {
            let width = style.stroke_width();
            format!("fill=\"none\" stroke=\"{}\" stroke-width=\"{width}\"", hex(colour))
        };
        match colour.alpha {
            0.0 => return Ok(()),
            1.0 => {}
            alpha => paint += &format!(" opacity=\"{alpha}\""),
        }
        self.add(format!("<path {paint}{hint} d=\""), "\"/>\n", path)
    }
}

fn hex(BackendColor { rgb: (red, green, blue), .. }: BackendColor) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn path(points: impl IntoIterator<Item = BackendCoord>) -> String {
    let mut last = None;
    let step = |(x, y): BackendCoord| match last.replace((x, y)) {
        None => format!("M{x} {y}"),
        Some((from_x, from_y)) => format!("l{} {}", x - from_x, y - from_y),
    };
    points.into_iter().map(step).collect()
}

impl DrawingBackend for Svg<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        self.size
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        self.add("</svg>\n".to_owned(), "", "")
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> Drawn {
        self.draw_rect((x, y), (x + 1, y + 1), &colour, true)
    }

    fn draw_line<S: BackendStyle>(&mut self, a: BackendCoord, b: BackendCoord, style: &S) -> Drawn {
        self.draw_path([a, b], style)
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        (left, top): BackendCoord,
        (right, bottom): BackendCoord,
        style: &S,
        fill: bool,
    ) -> Drawn {
        // Smoothed edges would show as seams between the cells of a heat map.
        let hint = " shape-rendering=\"crispEdges\"";
        let (width, height) = (right - left, bottom - top);
        self.shape(style, fill, hint, &format!("M{left} {top}h{width}v{height}h{}z", -width))
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        points: I,
        style: &S,
    ) -> Drawn {
        self.shape(style, false, "", &path(points))
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        points: I,
        style: &S,
    ) -> Drawn {
        self.shape(style, true, "", &(path(points) + "z"))
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        (x, y): BackendCoord,
        radius: u32,
        style: &S,
        fill: bool,
    ) -> Drawn {
        let (left, across) = (x - radius as i32, 2 * radius);
        let arc = format!("a{radius} {radius} 0 0 0");
        self.shape(style, fill, "", &format!("M{left} {y}{arc} {across} 0{arc} -{across} 0"))
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Drawn {
        if text.is_empty() {
            return Ok(());
        }
        let anchor = match style.anchor().h_pos {
            HPos::Left => "start",
            HPos::Center => "middle",
            HPos::Right => "end",
        };
        // Not every viewer knows `dominant-baseline`, so the baseline is placed here.
        let ems = match style.anchor().v_pos {
            VPos::Top => 0.8,
            VPos::Center => 0.35,
            VPos::Bottom => -0.25,
        };
        let ((x, y), size) = (at, style.size());
        let drop = (ems * size).round() as i32;
        let place = match style.transform() {
            FontTransform::Rotate270 => {
                format!("transform=\"translate({} {y})rotate(-90)\"", x + drop)
            }
            _ => format!("x=\"{x}\" y=\"{}\"", y + drop),
        };
        let bold = matches!(style.style(), FontStyle::Bold).then_some(" font-weight=\"bold\"");
        let (colour, weight) = (hex(style.color()), bold.unwrap_or_default());
        let start =
            format!("<g fill=\"{colour}\" font-size=\"{size}\"{weight} text-anchor=\"{anchor}\">");
        self.add(start, "</g>\n", &format!("<text {place}>{}</text>", escaped(text)))
    }
}
