//! Maps and scenarios in the Moving AI formats.

use std::fmt::{self, Write};

use crate::error::{Error, Result, require};
use crate::limits;

/// The costs of moves. They are whole, so that equal paths tie exactly, and their ratio is √2 to
/// seven digits.
pub(super) const STRAIGHT: u32 = 2378;
pub(super) const DIAGONAL: u32 = 3363;

/// The moves, as steps along x and y.
pub(super) const STEPS: [[i32; 2]; 8] =
    [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

/// A column and a row, counted from 0 at the top left.
pub type Spot = [u32; 2];

/// A grid of cells that are free or blocked. Moves go to the eight neighbours, and cut no corner.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    /// In cells.
    pub width: u32,
    /// Likewise.
    pub height: u32,
    is_free: Vec<bool>,
    /// For each cell, a bit for each of the [`STEPS`] that may be taken.
    exits: Vec<u8>,
    /// For each cell, a number that it shares with those that it can reach.
    regions: Vec<u32>,
}

/// The cost between two spots with nothing in the way.
#[inline(always)]
pub(super) fn octile([x, y]: Spot, [other_x, other_y]: Spot) -> u32 {
    let (across, down) = (x.abs_diff(other_x), y.abs_diff(other_y));
    STRAIGHT * across.max(down) + (DIAGONAL - STRAIGHT) * across.min(down)
}

impl Map {
    /// Reads a header with `height` and `width`, the line `map`, and a line for each row, in which
    /// `.`, `G` and `S` are free.
    pub fn parse(text: &str) -> Result<Self> {
        let mut lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
        let (mut width, mut height) = (None, None);
        for line in lines.by_ref().take_while(|line| !line.eq_ignore_ascii_case("map")) {
            let (word, number) = line.split_once(char::is_whitespace).unwrap_or_default();
            match &*word.to_ascii_lowercase() {
                "width" => width = number.trim().parse().ok(),
                "height" => height = number.trim().parse().ok(),
                _ => {}
            }
        }
        let no_header = || {
            Error::Invalid(
                "a Moving AI map begins with `type octile`, `height H`, `width W` and `map`".into(),
            )
        };
        let (width, height): (u32, u32) = width.zip(height).ok_or_else(no_header)?;
        limits::within("a map's width", width, limits::MAP_SIDE)?;
        limits::within("a map's height", height, limits::MAP_SIDE)?;
        let mut is_free = Vec::new();
        for (line, row) in lines.zip(1..) {
            require(line.len() == width as usize, || {
                format!("row {row} has {} cells, not {width}", line.chars().count())
            })?;
            for cell in line.bytes().map(|byte| byte.to_ascii_uppercase()) {
                require(b".GS@OTW".contains(&cell), || {
                    format!("row {row} has the unknown cell '{}'", cell.escape_ascii())
                })?;
                is_free.push(b".GS".contains(&cell));
            }
        }
        let rows = is_free.len() / width as usize;
        require(rows == height as usize, || format!("the map has {rows} rows, not {height}"))?;
        let mut map = Self { width, height, is_free, exits: Vec::new(), regions: Vec::new() };
        limits::within("a map's free cells", map.free_cells(), limits::FREE_CELLS)?;
        map.exits = (0..map.cells()).map(|cell| map.exits_of(map.spot(cell))).collect();
        map.regions = map.find_regions();
        Ok(map)
    }

    fn exits_of(&self, [x, y]: Spot) -> u8 {
        let is_free = |across, down| {
            self.is_free([x.wrapping_add_signed(across), y.wrapping_add_signed(down)])
        };
        let is_open = |[across, down]: [i32; 2]| {
            is_free(0, 0) && is_free(across, down) && is_free(across, 0) && is_free(0, down)
        };
        STEPS.into_iter().zip(0..).map(|(step, bit)| u8::from(is_open(step)) << bit).sum()
    }

    fn find_regions(&self) -> Vec<u32> {
        let (mut regions, mut stack) = (vec![u32::MAX; self.cells()], Vec::new());
        for first in 0..self.cells() {
            stack.push(first);
            while let Some(cell) = stack.pop() {
                if regions[cell] == u32::MAX {
                    regions[cell] = first as u32;
                    stack.extend(self.moves(cell).map(|(next, _)| next));
                }
            }
        }
        regions
    }

    /// False outside the map.
    pub fn is_free(&self, spot @ [x, y]: Spot) -> bool {
        x < self.width && y < self.height && self.is_free[self.cell(spot)]
    }

    pub(super) fn free_cells(&self) -> usize {
        self.is_free.iter().filter(|&&is_free| is_free).count()
    }

    pub(super) fn cells(&self) -> usize {
        self.is_free.len()
    }

    #[inline(always)]
    pub(super) fn cell(&self, [x, y]: Spot) -> usize {
        (y * self.width + x) as usize
    }

    #[inline(always)]
    pub(super) fn spot(&self, cell: usize) -> Spot {
        [cell as u32 % self.width, cell as u32 / self.width]
    }

    pub(super) fn region(&self, cell: usize) -> u32 {
        self.regions[cell]
    }

    /// Whether both spots are free, and a path leads from one to the other.
    pub(super) fn connects(&self, [a, b]: [Spot; 2]) -> bool {
        self.is_free(a) && self.is_free(b) && self.region(self.cell(a)) == self.region(self.cell(b))
    }

    /// Each step that may be taken from a cell, and its cost.
    #[inline(always)]
    pub(super) fn steps(
        &self,
        cell: usize,
    ) -> impl Iterator<Item = ([i32; 2], u32)> + Clone + use<> {
        let mut exits = self.exits[cell];
        std::iter::from_fn(move || {
            let bit = exits.trailing_zeros() as usize;
            exits &= exits.wrapping_sub(1);
            Some((*STEPS.get(bit)?, if bit < 4 { STRAIGHT } else { DIAGONAL }))
        })
    }

    /// How far a step moves in the numbering of the cells.
    #[inline(always)]
    pub(super) fn shift(&self, [across, down]: [i32; 2]) -> i32 {
        down * self.width as i32 + across
    }

    /// Each cell that is one move from a cell, and the cost of that.
    #[inline(always)]
    pub(super) fn moves(&self, cell: usize) -> impl Iterator<Item = (usize, u32)> + Clone {
        self.steps(cell)
            .map(move |(step, cost)| (cell.wrapping_add_signed(self.shift(step) as isize), cost))
    }

    /// Reads the starts and goals of a scenario file. Each line ends with the map's width and
    /// height, those two spots, and the shortest length. A problem with nowhere to go is left out.
    pub fn parse_scenarios(&self, text: &str) -> Result<Vec<[Spot; 2]>> {
        let mut problems = Vec::new();
        for (line, number) in text.replace("\r\n", "\n").split(['\n', '\r']).zip(1..) {
            let words: Vec<_> = line.split_whitespace().collect();
            if words.first().is_none_or(|word| word.eq_ignore_ascii_case("version")) {
                continue;
            }
            let refusal = |problem: &str| Error::Invalid(format!("line {number}: {problem}"));
            let last = words
                .len()
                .checked_sub(7)
                .map(|first| &words[first..first + 6])
                .unwrap_or_default();
            let numbers: Vec<u32> = last.iter().filter_map(|word| word.parse().ok()).collect();
            let [width, height, x, y, goal_x, goal_y] = numbers[..] else {
                return Err(refusal(
                    "write a bucket, a map, its width and height, a start's x and y, a goal's, and a length",
                ));
            };
            let spots = [[x, y], [goal_x, goal_y]];
            if (width, height) != (self.width, self.height) {
                return Err(refusal(&format!(
                    "it is for a map of {width} × {height}, not of {} × {}",
                    self.width, self.height
                )));
            }
            if !self.connects(spots) {
                return Err(refusal(
                    "no path leads from its start to its goal; it may be for another map",
                ));
            }
            problems.extend((spots[0] != spots[1]).then_some(spots));
        }
        require(!problems.is_empty(), || "it holds no problem".into())?;
        Ok(problems)
    }
}

/// As [`Map::parse`] reads it.
impl fmt::Display for Map {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "type octile\nheight {}\nwidth {}\nmap", self.height, self.width)?;
        for row in self.is_free.chunks(self.width as usize) {
            for &is_free in row {
                out.write_char(if is_free { '.' } else { '@' })?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}
