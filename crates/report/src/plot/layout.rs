//! Where each part of a picture goes, in pixels, so that no text meets other text or the edge.

use super::axis::{Kind, Scale};
use super::text::{self, BODY, SMALL, TITLE};
use super::{Axis, Mark, Panel, Pen, Picture, Shades};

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
pub const ASIDE_GAP: f64 = 8.0;
/// How far a label may pass the right end of its panel.
pub const OVERHANG: f64 = 12.0;
/// Bold text is this much wider.
const BOLD: f64 = 1.14;

/// What a picture is drawn for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    /// With its title and caption.
    File,
    /// Without them, since a page sets them itself.
    Desktop,
    Phone,
}

impl Size {
    /// The usual width, the narrowest panel, and the longest name on an axis.
    fn widths(self) -> (f64, f64, f64) {
        match self {
            Self::File => (720.0, 300.0, 520.0),
            Self::Desktop => (880.0, 300.0, 380.0),
            Self::Phone => (350.0, 110.0, 150.0),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Voice {
    Title,
    Heading,
    Key,
    Note,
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

/// Everything to draw. A point is the middle of a line's left end.
#[derive(Default)]
pub struct Sheet {
    pub title: String,
    pub width: f64,
    pub height: f64,
    pub lines: Vec<((f64, f64), Voice, String)>,
    pub samples: Vec<((f64, f64), Pen)>,
    pub frames: Vec<Frame>,
}

impl Sheet {
    pub fn new(picture: &Picture, size: Size) -> Self {
        let (usual, narrowest, longest_name) = size.widths();
        let columns = match size {
            Size::Phone => picture.columns.div_ceil(2),
            _ => picture.columns,
        };
        let mut columns = columns.clamp(1, picture.panels.len().max(1));
        let mut panels = picture.panels.clone();
        if size == Size::Phone {
            panels.iter_mut().for_each(|panel| panel.aside.clear());
        }
        let most = |of: &dyn Fn(&Panel) -> f64| panels.iter().map(of).fold(0.0, f64::max);
        let gutter = most(&|panel| gutter_of(panel, longest_name));
        let aside = most(&|panel| panel.aside.iter().map(|column| aside_width(column)).sum());
        let least = most(&|panel| panel.least_width);
        let around = gutter + aside.max(if least > 0.0 { 0.0 } else { OVERHANG });
        let share = |columns| (usual - 2.0 * MARGIN + GAP) / columns as f64 - GAP - around;
        while columns > 1 && share(columns) < least {
            columns -= 1;
        }
        let inner = match columns {
            1 if least > 0.0 => share(1).max(least).min(most(&|panel| panel.most_width)),
            1 => share(1).max(narrowest),
            _ => share(columns),
        };
        let needed = columns as f64 * (around + inner + GAP) - GAP + 2.0 * MARGIN;
        let width = needed.max(usual.min(460.0));

        let mut sheet = Self { title: picture.title.clone(), width, ..Self::default() };
        sheet.height = MARGIN;
        if size == Size::File {
            sheet.paragraph(&picture.title, Voice::Title);
            sheet.height += 8.0;
        }
        sheet.key(&picture.key);
        let named = panels.iter().any(|panel| !panel.y.is_numeric());
        for row in panels.chunks(columns) {
            let (top, mut bottom) = (sheet.height, sheet.height);
            for (column, panel) in row.iter().enumerate() {
                // Panels line up, but a curve need not make room for the names of a list.
                let unused = match columns {
                    1 if named && panel.y.is_numeric() => gutter - gutter_of(panel, longest_name),
                    _ => 0.0,
                };
                let left = MARGIN + gutter + column as f64 * (around + inner + GAP) - unused;
                let room = if columns == 1 { width - MARGIN - left } else { inner };
                let width = (inner + unused).min(panel.most_width);
                sheet.height = top;
                sheet.heading(&panel.title, left, room);
                sheet.frame(panel.clone(), left, width, longest_name);
                bottom = bottom.max(sheet.height);
            }
            sheet.height = bottom + GAP;
        }
        if let Some(shades) = &picture.shades {
            let bar = (width - 2.0 * MARGIN).min(if size == Size::Phone { 322.0 } else { 420.0 });
            // On a phone a wide matrix scrolls, and its bar should show before it does.
            let centred = if size == Size::Phone { 0.0 } else { (gutter + needed - bar) / 2.0 };
            sheet.frame(colour_bar(shades), centred.clamp(MARGIN, width - MARGIN - bar), bar, bar);
            sheet.height += GAP;
        }
        if size == Size::File && !picture.notes.is_empty() {
            sheet.height -= 4.0;
            sheet.paragraph(&picture.notes.join(" "), Voice::Note);
            sheet.height += MARGIN - 4.0;
        }
        sheet
    }

    fn paragraph(&mut self, paragraph: &str, voice: Voice) {
        let (size, line) = if voice == Voice::Title { (TITLE * BOLD, 20.0) } else { (SMALL, 15.0) };
        for words in text::wrapped(paragraph, size, self.width - 2.0 * MARGIN) {
            self.lines.push(((MARGIN, self.height + line / 2.0), voice, words));
            self.height += line;
        }
    }

    fn heading(&mut self, heading: &str, left: f64, room: f64) {
        for words in text::wrapped(heading, BODY * BOLD, room) {
            self.lines.push(((left, self.height + LINE / 2.0 - 2.0), Voice::Heading, words));
            self.height += LINE;
        }
    }

    fn key(&mut self, key: &[(Pen, String)]) {
        let mut left = MARGIN;
        for (pen, name) in key {
            let lines = text::wrapped(name, BODY, self.width - 2.0 * MARGIN - SAMPLE);
            let width =
                if lines.len() > 1 { self.width } else { SAMPLE + text::widest(&lines, BODY) };
            if left > MARGIN && left + width > self.width - MARGIN {
                (left, self.height) = (MARGIN, self.height + LINE);
            }
            self.samples.push(((left, self.height + LINE / 2.0), *pen));
            for (number, words) in lines.into_iter().enumerate() {
                self.height += if number > 0 { LINE } else { 0.0 };
                self.lines.push(((left + SAMPLE, self.height + LINE / 2.0), Voice::Key, words));
            }
            left += width + 12.0;
        }
        if !key.is_empty() {
            self.height += LINE + 10.0;
        }
    }

    fn frame(&mut self, mut panel: Panel, left: f64, width: f64, longest_name: f64) {
        let x = panel.x.scale(panel.points().map(|(x, _)| x).collect(), width, true, longest_name);
        let (y, gutter) = (y_scale(&panel, longest_name), gutter_of(&panel, longest_name));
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

fn y_scale(panel: &Panel, longest_name: f64) -> Scale {
    panel.y.scale(panel.points().map(|(_, y)| y).collect(), panel.height, false, longest_name)
}

fn gutter_of(panel: &Panel, longest_name: f64) -> f64 {
    let label = if panel.y.label.is_empty() { 0.0 } else { LINE + 2.0 };
    match y_scale(panel, longest_name).widest_label() {
        0.0 => label,
        widest => label + widest + 2.0 * TICK,
    }
}

pub fn aside_width(column: &[String]) -> f64 {
    ASIDE_GAP + text::widest(column, SMALL)
}

fn colour_bar(shades: &Shades) -> Panel {
    let edges = shades.edges.iter().map(|edge| text::typeset(&edge.to_string())).collect();
    let x = Axis::new(&shades.label, Kind::Edges(edges));
    let mut bar = Panel::new(x, Axis::new("", Kind::Named(vec![String::new()])));
    let steps = shades.colours.iter().enumerate();
    bar.marks.extend(steps.map(|(step, &colour)| Mark::square(step, 0, colour, Vec::new())));
    Panel { height: 11.0, ..bar }
}
