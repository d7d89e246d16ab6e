//! Path-finding: errors and walks by depth, and the worst problem on its map.

use plymeter_pathology::{Map, Paths, Spot};

use super::curves::{Curve, Measure, Value, curves_panel, keyed};
use crate::number::fixed;
use crate::pathology::paths::headline;
use crate::plot::axis::Kind;
use crate::plot::palette::GRID;
use crate::plot::{Axis, Mark, Panel, Pen, Picture};
use crate::{Illustrated, Page, Report};

const DEPTH: &str = "Lookahead d (moves)";
/// A larger part of a map is drawn more coarsely.
const MOST_DRAWN_CELLS: u32 = 170;
/// About a panel's width, so that the cells are nearly square.
const MAP_HEIGHT: f64 = 270.0;

impl Illustrated for Paths {
    fn picture(&self) -> Picture {
        let errors = [Curve::of_errors(String::new(), &self.errors)];
        let points = self
            .walks
            .iter()
            .map(|it| (it.depth.into(), Value::sampled(it.ratio, Some(it.standard_error))));
        let walks = [Curve { name: String::new(), points: points.collect() }];
        let mut panels = vec![
            curves_panel(DEPTH, &Measure::Error, &errors, true).titled("The first move"),
            curves_panel(DEPTH, &Measure::Share("Walk over the shortest path"), &walks, true)
                .titled("The whole walk"),
        ];
        panels.iter_mut().for_each(|panel| panel.height = 200.0);
        panels.extend(worst_walks(self));
        let mut picture = keyed(&format!("Real-time search on {}", self.name), panels, &[]);
        if !self.drawn.is_empty() {
            picture.key = vec![(Pen::PLAIN, "Start".into()), (Pen::SECOND, "Goal".into())];
        }
        Picture { columns: 2, ..picture }.with_notes([headline(self)])
    }

    fn page(&self) -> Page {
        Page::plain("Path-finding", self.picture(), self.blocks())
    }
}

/// Rows count down, and an axis counts up.
fn point([x, y]: Spot) -> (f64, f64) {
    (x.into(), -f64::from(y))
}

fn worst_walks(paths: &Paths) -> Vec<Panel> {
    let Some((problem, (deeper, _))) =
        paths.problems.first().and_then(|it| Some((it, it.worst_step()?)))
    else {
        return Vec::new();
    };
    // The least square that holds both walks, with a margin.
    let stops = || paths.drawn.iter().flat_map(|(_, stops)| stops);
    let ends = [0, 1].map(|axis| {
        stops().fold([u32::MAX, 0], |[low, high], it| [low.min(it[axis]), high.max(it[axis])])
    });
    let side = ends.iter().map(|[low, high]| high - low).max().unwrap_or(0) * 6 / 5 + 8;
    let corner = ends.map(|[low, high]| low.midpoint(high).saturating_sub(side / 2));
    let walls = walls(&paths.map, corner, side);

    let mut panels = Vec::new();
    for ((depth, stops), walked) in paths.drawn.iter().zip(&problem.walked[deeper - 1..]) {
        let ([left, top], [right, bottom]): ([f64; 2], [f64; 2]) =
            (point(corner).into(), point(corner.map(|it| it + side)).into());
        let x = Axis::new("x", Kind::Whole).covering([left, right]);
        let mut panel = Panel::new(x, Axis::new("−y", Kind::Whole).covering([top, bottom]));
        panel.marks.clone_from(&walls);
        panel.marks.push(Mark::Curve(stops.iter().copied().map(point).collect(), Pen::FIRST));
        panel.marks.extend([
            Mark::Dot(point(problem.start), Pen::PLAIN),
            Mark::Dot(point(problem.goal), Pen::SECOND),
        ]);
        let title = format!("Worst case, depth {depth}: {} long", fixed(*walked, 0));
        panels.push(Panel { height: MAP_HEIGHT, ..panel.titled(title) });
    }
    panels
}

/// A rectangle for each run of blocked cells along a row of a square.
fn walls(map: &Map, [left, top]: Spot, side: u32) -> Vec<Mark> {
    let (stride, mut marks) = (side.div_ceil(MOST_DRAWN_CELLS), Vec::new());
    let columns: Vec<_> = (left..left + side).step_by(stride as usize).collect();
    for y in (top..top + side).step_by(stride as usize) {
        let runs = columns.chunk_by(|&a, &b| map.is_free([a, y]) == map.is_free([b, y]));
        for run in runs.filter(|run| !map.is_free([run[0], y])) {
            let [from, to] = [[run[0], y], [run[run.len() - 1] + stride, y + stride]].map(point);
            marks.push(Mark::Cell(
                (from.0 - 0.5, from.1 + 0.5),
                (to.0 - 0.5, to.1 + 0.5),
                GRID,
                Vec::new(),
            ));
        }
    }
    marks
}
