//! Where each part of a picture goes, in pixels, so that no text meets other text or the edge.

use super::axis::{Axis, Direction, Kind, Room, Scale};
use super::palette::{Pen, Shades};
use super::panel::{Mark, Panel, Point};
use super::picture::Picture;
use super::text::{self, BODY, SMALL, TITLE};

/// Around the whole picture.
const MARGIN: f64 = 14.0;
/// Between two panels.
const GAP: f64 = 16.0;
/// The height of a line of text.
const LINE: f64 = 17.0;
/// The length of a tick. Its label begins twice as far from the axis.
pub const TICK: f64 = 4.0;
/// The sample of a pen in the key, with the space after it.
pub const SAMPLE: f64 = 28.0;
/// Before each column of figures beside a panel.
const ASIDE_GAP: f64 = 8.0;
/// How far a label may pass the right end of its panel.
pub const OVERHANG: f64 = 12.0;
/// Panels stand side by side only if each gets this width.
const NARROWEST_BESIDE: f64 = 70.0;
/// Bold text is this much wider.
const BOLD: f64 = 1.14;

/// What a picture is drawn for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    /// So many pixels wide, with its title and caption.
    File(f64),
    /// Without them, since a page sets them itself.
    Desktop,
    /// The same for a narrow screen.
    Phone,
}

impl Size {
    /// The width of a picture whose panels need no more.
    fn usual_width(self) -> f64 {
        match self {
            Self::File(width) => width,
            Self::Desktop => 880.0,
            Self::Phone => 350.0,
        }
    }

    /// A picture grows wider rather than give a lone panel less than this.
    fn narrowest_panel(self) -> f64 {
        match self {
            Self::File(width) => 300f64.min(width / 2.0),
            Self::Desktop => 300.0,
            Self::Phone => 110.0,
        }
    }

    /// A name on an axis that is wider than this is shortened.
    fn longest_name(self) -> f64 {
        match self {
            Self::File(width) => width - 200.0,
            Self::Desktop => 380.0,
            Self::Phone => 150.0,
        }
    }
}

/// What a line of text outside the panels is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Title,
    /// The title of one panel.
    Heading,
    Key,
    Caption,
}

/// A panel in its place.
pub struct Frame {
    pub panel: Panel,
    /// The corner of the area between the axes.
    pub left: f64,
    pub top: f64,
    pub width: f64,
    /// The room for the labels, to the left of that area and below it.
    pub gutter: f64,
    pub foot: f64,
    pub x: Scale,
    pub y: Scale,
}

impl Frame {
    /// Where the x axis ends.
    pub fn right(&self) -> f64 {
        self.left + self.width
    }

    /// The height at which the x axis lies.
    pub fn bottom(&self) -> f64 {
        self.top + self.panel.height
    }

    /// Where a value of the x axis lies on the sheet.
    pub fn x_of(&self, value: f64) -> f64 {
        self.left + self.width * self.x.share(value)
    }

    /// Where a value of the y axis lies on the sheet, which counts from the top down.
    pub fn y_of(&self, value: f64) -> f64 {
        self.bottom() - self.panel.height * self.y.share(value)
    }

    /// Where a point of the data lies on the sheet.
    pub fn place(&self, (x, y): Point) -> Point {
        (self.x_of(x), self.y_of(y))
    }

    /// The same for several.
    pub fn place_all(&self, points: &[Point]) -> Vec<Point> {
        points.iter().map(|&point| self.place(point)).collect()
    }
}

/// The columns in which panels stand. All are equally wide.
struct Columns {
    count: usize,
    /// The room for the labels to the left of a panel.
    gutter: f64,
    /// The width between a panel's axes.
    inner: f64,
    /// From one column to the next.
    pitch: f64,
}

impl Columns {
    /// As many columns as fit, up to `most`.
    fn new(panels: &[Panel], most: usize, size: Size) -> Self {
        let (mut gutter, mut aside) = (0.0f64, 0.0f64);
        let (mut least_width, mut most_width) = (0.0f64, 0.0f64);
        for panel in panels {
            gutter = gutter.max(gutter_of(panel, size));
            aside = aside.max(panel.aside.iter().map(|column| aside_width(column)).sum());
            least_width = least_width.max(panel.least_width);
            most_width = most_width.max(panel.most_width);
        }
        // Only a matrix has a least width, and its text never passes its right end.
        let is_matrix = least_width > 0.0;
        let around = gutter + if is_matrix { aside } else { aside.max(OVERHANG) };
        let room = size.usual_width() - 2.0 * MARGIN + GAP;
        let inner_with = |count: usize| room / count as f64 - GAP - around;

        let mut count = most.clamp(1, panels.len().max(1));
        while count > 1 && inner_with(count) < least_width.max(NARROWEST_BESIDE) {
            count -= 1;
        }
        let inner = match count {
            1 if is_matrix => inner_with(1).max(least_width).min(most_width),
            1 => inner_with(1).max(size.narrowest_panel()),
            _ => inner_with(count),
        };
        Self { count, gutter, inner, pitch: around + inner + GAP }
    }

    /// The width of them all, with the margins.
    fn width(&self) -> f64 {
        self.count as f64 * self.pitch - GAP + 2.0 * MARGIN
    }
}

/// Everything to draw. It is filled from the top down, so each part begins at the `height` so far.
pub struct Sheet {
    size: Size,
    pub title: String,
    pub width: f64,
    pub height: f64,
    /// The lines of text, each with the middle of its left end.
    pub lines: Vec<(Point, Role, String)>,
    /// The samples of the pens in the key, placed in the same way.
    pub samples: Vec<(Point, Pen)>,
    pub frames: Vec<Frame>,
}

impl Sheet {
    /// Lays out the title, the key, the panels, the colour bar and the caption.
    pub fn new(picture: &Picture, size: Size) -> Self {
        let mut panels = picture.panels.clone();
        let mut most_columns = picture.columns;
        if size == Size::Phone {
            most_columns = most_columns.div_ceil(2);
            for panel in &mut panels {
                panel.aside.clear();
            }
        }
        let columns = Columns::new(&panels, most_columns, size);
        let mut sheet = Self {
            size,
            title: picture.title.clone(),
            // Beside a small matrix, the title and the caption still need room.
            width: columns.width().max(size.usual_width().min(460.0)),
            height: MARGIN,
            lines: Vec::new(),
            samples: Vec::new(),
            frames: Vec::new(),
        };
        let is_file = matches!(size, Size::File(_));
        if is_file && !picture.is_untitled {
            sheet.add_paragraph(&picture.title, Role::Title);
            sheet.height += 8.0;
        }
        sheet.add_key(&picture.key);
        sheet.add_panels(&panels, &columns);
        if let Some(shades) = &picture.shades {
            sheet.add_colour_bar(shades, &columns);
        }
        if is_file && !picture.notes.is_empty() {
            sheet.height -= 4.0;
            sheet.add_paragraph(&picture.notes.join(" "), Role::Caption);
            sheet.height += MARGIN - 4.0;
        }
        sheet
    }

    fn add_panels(&mut self, panels: &[Panel], columns: &Columns) {
        let is_alone = columns.count == 1;
        let has_names = panels.iter().any(|panel| !panel.y.is_numeric());
        for row in panels.chunks(columns.count) {
            let top = self.height;
            let mut bottom = top;
            for (column, panel) in row.iter().enumerate() {
                // Panels line up, but a curve need not make room for the names of a list.
                let unused = if is_alone && has_names && panel.y.is_numeric() {
                    columns.gutter - gutter_of(panel, self.size)
                } else {
                    0.0
                };
                let left = MARGIN + columns.gutter + column as f64 * columns.pitch - unused;
                let heading_room =
                    if is_alone { self.width - MARGIN - left } else { columns.inner };
                self.height = top;
                self.add_heading(&panel.title, left, heading_room);
                self.add_frame(panel.clone(), left, (columns.inner + unused).min(panel.most_width));
                bottom = bottom.max(self.height);
            }
            self.height = bottom + GAP;
        }
    }

    fn add_colour_bar(&mut self, shades: &Shades, columns: &Columns) {
        let room = self.width - 2.0 * MARGIN;
        let (left, width) = if self.size == Size::Phone {
            // On a phone a wide matrix scrolls, and its bar should show before it does.
            (MARGIN, room.min(322.0))
        } else {
            let width = room.min(420.0);
            let centred = (columns.gutter + columns.width() - width) / 2.0;
            (centred.min(self.width - MARGIN - width).max(MARGIN), width)
        };
        self.add_frame(colour_bar(shades), left, width);
        self.height += GAP;
    }

    fn add_paragraph(&mut self, paragraph: &str, role: Role) {
        let (size, line) = if role == Role::Title { (TITLE * BOLD, 20.0) } else { (SMALL, 15.0) };
        for words in text::wrapped(paragraph, size, self.width - 2.0 * MARGIN) {
            self.lines.push(((MARGIN, self.height + line / 2.0), role, words));
            self.height += line;
        }
    }

    fn add_heading(&mut self, heading: &str, left: f64, room: f64) {
        for words in text::wrapped(heading, BODY * BOLD, room) {
            self.lines.push(((left, self.height + LINE / 2.0 - 2.0), Role::Heading, words));
            self.height += LINE;
        }
    }

    /// The pens side by side, in as many lines as they need.
    fn add_key(&mut self, key: &[(Pen, String)]) {
        let mut left = MARGIN;
        for (pen, name) in key {
            let lines = text::wrapped(name, BODY, self.width - 2.0 * MARGIN - SAMPLE);
            // A name of several lines shares none of them.
            let width =
                if lines.len() > 1 { self.width } else { SAMPLE + text::widest(&lines, BODY) };
            if left > MARGIN && left + width > self.width - MARGIN {
                (left, self.height) = (MARGIN, self.height + LINE);
            }
            self.samples.push(((left, self.height + LINE / 2.0), *pen));
            for (number, words) in lines.into_iter().enumerate() {
                if number > 0 {
                    self.height += LINE;
                }
                self.lines.push(((left + SAMPLE, self.height + LINE / 2.0), Role::Key, words));
            }
            left += width + 12.0;
        }
        if !key.is_empty() {
            self.height += LINE + 10.0;
        }
    }

    fn add_frame(&mut self, mut panel: Panel, left: f64, width: f64) {
        let x = x_scale(&panel, width, self.size);
        let y = y_scale(&panel, self.size);
        let gutter = gutter_of(&panel, self.size);
        // A label is centred on its axis, and may pass the axis' ends as far as the sheet allows.
        let middle = left + width / 2.0;
        let room = 2.0 * middle.min(self.width - middle) - 4.0;
        panel.x.label = text::shortened(&panel.x.label, BODY, room);
        let foot = 2.0 * TICK + BODY + if panel.x.label.is_empty() { 0.0 } else { LINE + 3.0 };
        let top = self.height;
        self.height += panel.height + foot;
        self.frames.push(Frame { panel, left, top, width, gutter, foot, x, y });
    }
}

fn x_scale(panel: &Panel, length: f64, size: Size) -> Scale {
    let room = Room { direction: Direction::Horizontal, length, longest_name: size.longest_name() };
    panel.x.scale(panel.points().map(|(x, _)| x).collect(), room)
}

fn y_scale(panel: &Panel, size: Size) -> Scale {
    let length = panel.height;
    let room = Room { direction: Direction::Vertical, length, longest_name: size.longest_name() };
    panel.y.scale(panel.points().map(|(_, y)| y).collect(), room)
}

/// The room that the label and the ticks of a panel's y axis need.
fn gutter_of(panel: &Panel, size: Size) -> f64 {
    let label = if panel.y.label.is_empty() { 0.0 } else { LINE + 2.0 };
    let widest = y_scale(panel, size).widest_label();
    if widest == 0.0 { label } else { label + widest + 2.0 * TICK }
}

/// The width of a column of figures beside a panel, with the gap before it.
pub fn aside_width(column: &[String]) -> f64 {
    ASIDE_GAP + text::widest(column, SMALL)
}

/// The key to a heat map, which is itself a heat map of one row.
fn colour_bar(shades: &Shades) -> Panel {
    let edges = shades.edges.iter().map(|edge| text::typeset(&edge.to_string())).collect();
    let x = Axis::new(&shades.label, Kind::Edges(edges));
    let mut bar = Panel::new(x, Axis::new("", Kind::Named(vec![String::new()])));
    bar.height = 11.0;
    for (step, &colour) in shades.colours.iter().enumerate() {
        bar.marks.push(Mark::square(step, 0, colour, Vec::new()));
    }
    bar
}
