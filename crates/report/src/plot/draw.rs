//! Drawing a sheet with plotters.

use std::convert::Infallible;

use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::axis::Kind;
use super::backend::{Svg, pixels, units};
use super::layout::{Frame, OVERHANG, SAMPLE, Sheet, TICK, Voice, aside_width};
use super::palette::{GRID, INK, MUTED, Marker, PAPER, legible_on};
use super::panel::Point;
use super::text::{self, BODY, SMALL, TITLE};
use super::{Mark, Pen, Side};

type Drawn = Result<(), DrawingAreaErrorKind<Infallible>>;

pub fn svg(sheet: &Sheet) -> String {
    let mut out = String::new();
    let area = Svg::new(&mut out, (sheet.width, sheet.height), &sheet.title).into_drawing_area();
    Canvas(area).sheet(sheet).expect("drawing into memory succeeds");
    out
}

fn font(size: f64, colour: RGBColor, anchor: HPos) -> TextStyle<'static> {
    ("sans-serif", units(size)).into_font().color(&colour).pos(Pos::new(anchor, VPos::Center))
}

fn stroke(colour: RGBColor, width: f64) -> ShapeStyle {
    colour.stroke_width(units(width) as u32)
}

fn at((x, y): Point) -> (i32, i32) {
    (units(x), units(y))
}

/// The whole sheet, on which points are in pixels.
struct Canvas<'a>(DrawingArea<Svg<'a>, Shift>);

impl Canvas<'_> {
    fn sheet(self, sheet: &Sheet) -> Drawn {
        self.0.fill(&PAPER)?;
        for (place, voice, words) in &sheet.lines {
            let (size, colour) = match voice {
                Voice::Title => (TITLE, INK),
                Voice::Heading | Voice::Key => (BODY, INK),
                Voice::Note => (SMALL, MUTED),
            };
            let mut style = font(size, colour, HPos::Left);
            if matches!(voice, Voice::Title | Voice::Heading) {
                style.font = style.font.style(FontStyle::Bold);
            }
            self.0.draw_text(words, &style, at(*place))?;
        }
        for &((x, y), pen) in &sheet.samples {
            let length = SAMPLE - 6.0;
            self.line([(x, y), (x + length, y)], stroke(pen.colour, 1.6))?;
            self.marker((x + length / 2.0, y), pen)?;
        }
        sheet.frames.iter().try_for_each(|frame| self.frame(frame))?;
        self.0.present()
    }

    fn frame(&self, frame: &Frame) -> Drawn {
        let Frame { panel, left, top, width, gutter, foot, .. } = frame;
        let size = at((gutter + width, panel.height + foot));
        let area = self.0.clone().shrink(at((left - gutter, *top)), size);
        let mut chart = ChartBuilder::on(&area)
            .x_label_area_size(units(*foot))
            .y_label_area_size(units(*gutter))
            .build_cartesian_2d(frame.x.clone(), frame.y.clone())?;
        let mut mesh = chart.configure_mesh();
        // In a matrix the lines lead the eye past empty cells. In a map, blank should be blank.
        if !panel.x.is_numeric() && !matches!(panel.y.kind, Kind::Rows(_)) {
            mesh.disable_x_mesh().disable_y_mesh();
        }
        mesh.light_line_style(TRANSPARENT)
            .bold_line_style(stroke(GRID, 0.7))
            .axis_style(stroke(MUTED, 0.9))
            .set_all_tick_mark_size(units(TICK))
            .label_style(font(BODY, INK, HPos::Left))
            .x_desc(&panel.x.label)
            .y_desc(&panel.y.label)
            .draw()?;

        let place = |point: &Point| {
            let (x, y) = chart.backend_coord(point);
            (pixels(x), pixels(y))
        };
        self.cells(&panel.marks, &place)?;
        panel.marks.iter().try_for_each(|mark| self.mark(mark, &place))?;
        self.labels(frame, &place)?;
        let mut right = left + width;
        for column in &panel.aside {
            right += aside_width(column);
            for (row, figure) in column.iter().enumerate() {
                let (_, y) = place(&(0.0, row as f64));
                self.0.draw_text(figure, &font(SMALL, INK, HPos::Right), at((right, y)))?;
            }
        }
        Ok(())
    }

    /// Colour by colour, and neighbours in a row as one rectangle, which keeps the file small.
    fn cells(&self, marks: &[Mark], place: &impl Fn(&Point) -> Point) -> Drawn {
        let mut cells = Vec::new();
        for mark in marks {
            if let Mark::Cell(from, to, colour, lines) = mark {
                cells.push((place(from), place(to), *colour, lines));
            }
        }
        cells.sort_by_key(|&(_, _, colour, _)| colour.rgb());
        for run in cells.chunk_by(|a, b| (a.2, a.1.0, a.0.1, a.1.1) == (b.2, b.0.0, b.0.1, b.1.1)) {
            let (first, last) = (run[0], run[run.len() - 1]);
            self.0.draw(&Rectangle::new([at(first.0), at(last.1)], first.2.filled()))?;
        }
        for (line, size) in [SMALL, SMALL - 2.0].into_iter().enumerate() {
            for (from, to, colour, lines) in cells.iter().filter(|cell| line < cell.3.len()) {
                let shift = SMALL * (line as f64 - (lines.len() - 1) as f64 / 2.0);
                let middle = ((from.0 + to.0) / 2.0, (from.1 + to.1) / 2.0 + shift);
                let style = font(size, legible_on(*colour), HPos::Center);
                self.0.draw_text(&lines[line], &style, at(middle))?;
            }
        }
        Ok(())
    }

    fn mark(&self, mark: &Mark, place: &impl Fn(&Point) -> Point) -> Drawn {
        match mark {
            Mark::Dot(point, pen) => self.marker(place(point), *pen),
            Mark::Curve(points, pen) => {
                self.line(points.iter().map(place), stroke(pen.colour, 1.6))
            }
            Mark::Span(from, to, pen) => {
                self.line([place(from), place(to)], stroke(pen.colour, 1.3))?;
                for (end, other) in [(from, to), (to, from)] {
                    let open = end.0.is_infinite() || end.1.is_infinite();
                    self.tip(place(end), place(other), open, pen.colour)?;
                }
                Ok(())
            }
            Mark::Guide(from, to, colour) => {
                let (ends, style) = ([at(place(from)), at(place(to))], stroke(*colour, 1.0));
                self.0.draw(&DashedPathElement::new(ends, units(5.0), units(3.0), style))
            }
            Mark::Band(points, colour) => self.polygon(points.iter().map(place), colour.mix(0.22)),
            Mark::Cell(..) | Mark::Label(..) => Ok(()),
        }
    }

    /// The end of an interval: an arrowhead if it is `open`, and a cap if not.
    fn tip(&self, (x, y): Point, other: Point, open: bool, colour: RGBColor) -> Drawn {
        let length = (x - other.0).hypot(y - other.1);
        if length < 6.0 {
            return Ok(());
        }
        let (dx, dy) = ((x - other.0) / length, (y - other.1) / length);
        let point = |back: f64, side: f64| (x - back * dx - side * dy, y - back * dy + side * dx);
        if open {
            self.polygon([point(-2.0, 0.0), point(7.0, 4.0), point(7.0, -4.0)], colour.to_rgba())
        } else {
            self.line([point(0.0, 3.0), point(0.0, -3.0)], stroke(colour, 1.3))
        }
    }

    /// Each label takes the first free corner beside its point. One that has none is left out.
    fn labels(&self, frame: &Frame, place: &impl Fn(&Point) -> Point) -> Drawn {
        let Frame { panel, left, top, width, .. } = frame;
        let mut taken: Vec<(Point, f64)> = Vec::new();
        for mark in &panel.marks {
            let Mark::Label(point, side, words) = mark else { continue };
            let words = text::shortened(words, SMALL, width - 12.0);
            let ((x, y), length) = (place(point), text::width(&words, SMALL));
            let rise = if *side == Side::Above { -10.0 } else { 10.0 };
            let corners = [rise, -rise].map(|dy| [(x + 6.0, y + dy), (x - 6.0 - length, y + dy)]);
            let is_free = |&&(x, y): &&Point| {
                let apart = |&((other_x, other_y), other): &(Point, f64)| {
                    (y - other_y).abs() > SMALL + 2.0 || x > other_x + other || other_x > x + length
                };
                (*left..=left + width + OVERHANG - length).contains(&x)
                    && (top + 2.0..=top + panel.height - 6.0).contains(&y)
                    && taken.iter().all(apart)
            };
            if let Some(&(start, middle)) = corners.as_flattened().iter().find(is_free) {
                taken.push(((start, middle), length));
                let (x, anchor) =
                    if start > x { (start, HPos::Left) } else { (start + length, HPos::Right) };
                self.0.draw_text(&words, &font(SMALL, INK, anchor), at((x, middle)))?;
            }
        }
        Ok(())
    }

    fn marker(&self, (x, y): Point, Pen { colour, marker }: Pen) -> Drawn {
        let corners: &[Point] = match marker {
            Marker::Circle => {
                return self.0.draw(&Circle::new(at((x, y)), units(3.4), colour.filled()));
            }
            Marker::Block => &[(-11.0, -5.0), (11.0, -5.0), (11.0, 5.0), (-11.0, 5.0)],
            Marker::Square => &[(-3.1, -3.1), (3.1, -3.1), (3.1, 3.1), (-3.1, 3.1)],
            Marker::Triangle => &[(0.0, -4.6), (4.2, 3.0), (-4.2, 3.0)],
            Marker::Diamond => &[(0.0, -4.6), (4.4, 0.0), (0.0, 4.6), (-4.4, 0.0)],
        };
        self.polygon(corners.iter().map(|(dx, dy)| (x + dx, y + dy)), colour.to_rgba())
    }

    fn line(&self, points: impl IntoIterator<Item = Point>, style: ShapeStyle) -> Drawn {
        self.0.draw(&PathElement::new(points.into_iter().map(at).collect::<Vec<_>>(), style))
    }

    fn polygon(&self, points: impl IntoIterator<Item = Point>, colour: RGBAColor) -> Drawn {
        self.0.draw(&Polygon::new(points.into_iter().map(at).collect::<Vec<_>>(), colour.filled()))
    }
}
