//! Drawing a sheet whose layout is settled: its text, its axes and its marks.

use super::axis::Kind;
use super::layout::{Frame, OVERHANG, Role, SAMPLE, Sheet, TICK, aside_width};
use super::palette::{Colour, GRID, INK, MUTED, Marker, PAPER, Pen, legible_on};
use super::panel::{Mark, Point, Side};
use super::svg::{Anchor, Font, Svg};
use super::text::{self, BODY, SMALL, TITLE};

// The widths of lines, in pixels.
const GRID_WIDTH: f64 = 0.7;
const AXIS_WIDTH: f64 = 0.9;
const SPAN_WIDTH: f64 = 1.3;
const CURVE_WIDTH: f64 = 1.6;

/// The sheet as an SVG document.
pub fn svg(sheet: &Sheet) -> String {
    let (width, height) = (sheet.width.ceil(), sheet.height.ceil());
    let mut svg = Svg::new(width, height, &sheet.title);
    svg.rectangle((0.0, 0.0), (width, height), PAPER);
    for (start, role, words) in &sheet.lines {
        svg.text(words, *start, font_for(*role));
    }
    for &((x, y), pen) in &sheet.samples {
        let length = SAMPLE - 6.0;
        svg.line(&[(x, y), (x + length, y)], pen.colour, CURVE_WIDTH);
        draw_marker(&mut svg, (x + length / 2.0, y), pen);
    }
    for frame in &sheet.frames {
        draw_grid(&mut svg, frame);
        draw_axes(&mut svg, frame);
        draw_cells(&mut svg, frame);
        draw_marks(&mut svg, frame);
        draw_labels(&mut svg, frame);
        draw_aside(&mut svg, frame);
    }
    svg.finish()
}

fn font_for(role: Role) -> Font {
    let plain = Font::new(BODY, INK, Anchor::Start);
    match role {
        Role::Title => Font { size: TITLE, bold: true, ..plain },
        Role::Heading => Font { bold: true, ..plain },
        Role::Key => plain,
        Role::Caption => Font { size: SMALL, colour: MUTED, ..plain },
    }
}

fn draw_grid(svg: &mut Svg, frame: &Frame) {
    // In a matrix the lines lead the eye past empty cells. In a map, blank should be blank.
    if !frame.panel.x.is_numeric() && !matches!(frame.panel.y.kind, Kind::Rows(_)) {
        return;
    }
    for tick in &frame.x.ticks {
        let x = frame.x_of(tick.value);
        svg.line(&[(x, frame.bottom()), (x, frame.top)], GRID, GRID_WIDTH);
    }
    for tick in &frame.y.ticks {
        let y = frame.y_of(tick.value);
        svg.line(&[(frame.left, y), (frame.right(), y)], GRID, GRID_WIDTH);
    }
}

/// All the lines come before all the text, so that each can share an element.
fn draw_axes(svg: &mut Svg, frame: &Frame) {
    let (left, bottom) = (frame.left, frame.bottom());
    svg.line(&[(left, bottom), (frame.right(), bottom)], MUTED, AXIS_WIDTH);
    for tick in &frame.x.ticks {
        let x = frame.x_of(tick.value);
        svg.line(&[(x, bottom), (x, bottom + TICK)], MUTED, AXIS_WIDTH);
    }
    // A colour bar has no y axis, and so no gutter.
    if frame.gutter > 0.0 {
        svg.line(&[(left, frame.top), (left, bottom)], MUTED, AXIS_WIDTH);
        for tick in &frame.y.ticks {
            let y = frame.y_of(tick.value);
            svg.line(&[(left - TICK, y), (left, y)], MUTED, AXIS_WIDTH);
        }
    }

    let centred = Font::new(BODY, INK, Anchor::Middle);
    // From the middle of a line of text to the top of its letters, and to their lowest tail.
    let (ascent, descent) = (0.45 * BODY, 0.6 * BODY);
    let x_label = (left + frame.width / 2.0, bottom + frame.foot - descent);
    let y_label = (left - frame.gutter + ascent, frame.top + frame.panel.height / 2.0);
    svg.text(&frame.panel.x.label, x_label, centred);
    svg.upward_text(&frame.panel.y.label, y_label, centred);
    for tick in &frame.x.ticks {
        svg.text(&tick.label, (frame.x_of(tick.value), bottom + 2.0 * TICK + ascent), centred);
    }
    for tick in &frame.y.ticks {
        let end = (left - 2.0 * TICK, frame.y_of(tick.value));
        svg.text(&tick.label, end, Font::new(BODY, INK, Anchor::End));
    }
}

/// A [`Mark::Cell`] in pixels.
struct Cell<'a> {
    from: Point,
    to: Point,
    colour: Colour,
    lines: &'a [String],
}

impl Cell<'_> {
    /// Whether this cell and the `next` one to its right make one rectangle of one colour.
    fn joins(&self, next: &Self) -> bool {
        let same_row = self.from.1 == next.from.1 && self.to.1 == next.to.1;
        self.colour == next.colour && same_row && self.to.0 == next.from.0
    }
}

/// Colour by colour, and neighbours in a row as one rectangle, which keeps the file small.
fn draw_cells(svg: &mut Svg, frame: &Frame) {
    let mut cells = Vec::new();
    for mark in &frame.panel.marks {
        if let Mark::Cell(from, to, colour, lines) = mark {
            let (from, to) = (frame.place(*from), frame.place(*to));
            cells.push(Cell { from, to, colour: *colour, lines });
        }
    }
    cells.sort_by_key(|cell| cell.colour);
    for run in cells.chunk_by(Cell::joins) {
        let (first, last) = (&run[0], &run[run.len() - 1]);
        svg.rectangle(first.from, last.to, first.colour);
    }
    // A second line of text is smaller than the first.
    for (number, size) in [SMALL, SMALL - 2.0].into_iter().enumerate() {
        for Cell { from, to, colour, lines } in &cells {
            let Some(line) = lines.get(number) else { continue };
            let shift = SMALL * (number as f64 - (lines.len() - 1) as f64 / 2.0);
            let middle = ((from.0 + to.0) / 2.0, (from.1 + to.1) / 2.0 + shift);
            svg.text(line, middle, Font::new(size, legible_on(*colour), Anchor::Middle));
        }
    }
}

/// The marks that lie above the cells and beneath the labels.
fn draw_marks(svg: &mut Svg, frame: &Frame) {
    for mark in &frame.panel.marks {
        match mark {
            Mark::Dot(point, pen) => draw_marker(svg, frame.place(*point), *pen),
            Mark::Curve(points, pen) => svg.line(&frame.place_all(points), pen.colour, CURVE_WIDTH),
            Mark::Span(from, to, pen) => {
                svg.line(&frame.place_all(&[*from, *to]), pen.colour, SPAN_WIDTH);
                draw_span_end(svg, frame, *from, *to, pen.colour);
                draw_span_end(svg, frame, *to, *from, pen.colour);
            }
            Mark::Guide(from, to, colour) => {
                svg.dashed_line(frame.place(*from), frame.place(*to), *colour);
            }
            Mark::Band(points, colour) => {
                svg.translucent_polygon(&frame.place_all(points), *colour);
            }
            Mark::Cell(..) | Mark::Label(..) => {}
        }
    }
}

/// One `end` of an interval: an arrowhead if it is infinite, and a cap if not.
fn draw_span_end(svg: &mut Svg, frame: &Frame, end: Point, other_end: Point, colour: Colour) {
    let ((x, y), (other_x, other_y)) = (frame.place(end), frame.place(other_end));
    let length = (x - other_x).hypot(y - other_y);
    // So short an interval is hidden by its dot, and may have no direction.
    if length < 6.0 {
        return;
    }
    let (dx, dy) = ((x - other_x) / length, (y - other_y) / length);
    // The point so far back along the interval, and so far to its side.
    let point = |back: f64, side: f64| (x - back * dx - side * dy, y - back * dy + side * dx);
    if end.0.is_infinite() || end.1.is_infinite() {
        svg.polygon(&[point(-2.0, 0.0), point(7.0, 4.0), point(7.0, -4.0)], colour);
    } else {
        svg.line(&[point(0.0, 3.0), point(0.0, -3.0)], colour, SPAN_WIDTH);
    }
}

fn draw_marker(svg: &mut Svg, (x, y): Point, pen: Pen) {
    let offsets: &[Point] = match pen.marker {
        Marker::Circle => return svg.circle((x, y), 3.4, pen.colour),
        Marker::Block => &[(-11.0, -5.0), (11.0, -5.0), (11.0, 5.0), (-11.0, 5.0)],
        Marker::Square => &[(-3.1, -3.1), (3.1, -3.1), (3.1, 3.1), (-3.1, 3.1)],
        Marker::Triangle => &[(0.0, -4.6), (4.2, 3.0), (-4.2, 3.0)],
        Marker::Diamond => &[(0.0, -4.6), (4.4, 0.0), (0.0, 4.6), (-4.4, 0.0)],
    };
    let corners: Vec<_> = offsets.iter().map(|(dx, dy)| (x + dx, y + dy)).collect();
    svg.polygon(&corners, pen.colour);
}

/// The room that a label takes, in pixels.
#[derive(Clone, Copy)]
struct LabelBox {
    left: f64,
    right: f64,
    /// The height of its middle.
    y: f64,
}

impl LabelBox {
    fn is_inside(&self, frame: &Frame) -> bool {
        self.left >= frame.left
            && self.right <= frame.right() + OVERHANG
            && (frame.top + 2.0..=frame.bottom() - 6.0).contains(&self.y)
    }

    fn touches(&self, other: &Self) -> bool {
        let same_line = (self.y - other.y).abs() <= SMALL + 2.0;
        same_line && self.left <= other.right && other.left <= self.right
    }
}

/// The four corners beside a point where a label of this `length` may go, the best first.
fn label_boxes((x, y): Point, side: Side, length: f64) -> [LabelBox; 4] {
    let (near, far) = match side {
        Side::Above => (y - 10.0, y + 10.0),
        Side::Below => (y + 10.0, y - 10.0),
    };
    let (after, before) = (x + 6.0, x - 6.0 - length);
    let starts = [(after, near), (before, near), (after, far), (before, far)];
    starts.map(|(left, y)| LabelBox { left, right: left + length, y })
}

/// Each label takes the first free corner beside its point. One that has none is left out.
fn draw_labels(svg: &mut Svg, frame: &Frame) {
    let mut taken: Vec<LabelBox> = Vec::new();
    for mark in &frame.panel.marks {
        let Mark::Label(point, side, words) = mark else { continue };
        let words = text::shortened(words, SMALL, frame.width - 12.0);
        let (x, y) = frame.place(*point);
        for room in label_boxes((x, y), *side, text::width(&words, SMALL)) {
            if !room.is_inside(frame) || taken.iter().any(|other| room.touches(other)) {
                continue;
            }
            // The length is an estimate, so the text is held by the end that is near its point.
            let (end, anchor) =
                if room.left > x { (room.left, Anchor::Start) } else { (room.right, Anchor::End) };
            svg.text(&words, (end, room.y), Font::new(SMALL, INK, anchor));
            taken.push(room);
            break;
        }
    }
}

/// The columns of figures to the right of a panel's rows.
fn draw_aside(svg: &mut Svg, frame: &Frame) {
    let mut right = frame.right();
    for column in &frame.panel.aside {
        right += aside_width(column);
        for (row, figure) in column.iter().enumerate() {
            svg.text(figure, (right, frame.y_of(row as f64)), Font::new(SMALL, INK, Anchor::End));
        }
    }
}
