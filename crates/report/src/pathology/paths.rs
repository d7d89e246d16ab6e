//! Path-finding on a map.

use plymeter_pathology::{PathProblem, Paths};
use serde_json::json;

use super::study::{NEAREST, measures};
use super::{estimate, legend, table, titled};
use crate::number::{counted, fixed, percent};
use crate::{Block, Report, Row, rows};

const WORST_LISTED: usize = 5;

pub(crate) fn headline(paths: &Paths) -> String {
    let problems = counted(paths.problems.len() as u64, "problem");
    match paths.walks.len() {
        1 => format!("{problems} on {}.", paths.name),
        _ => format!(
            "{} of {problems} on {} are pathological: some depth walks further than the one before.",
            percent(paths.pathological, 1),
            paths.name
        ),
    }
}

fn worst(paths: &Paths, problem: &PathProblem) -> Option<Vec<(String, String)>> {
    let (deeper, _) = problem.worst_step()?;
    let walk = |index: usize| {
        format!("{} at depth {}", fixed(problem.walked[index], 1), paths.walks[index].depth)
    };
    let [start, goal] = [problem.start, problem.goal].map(|[x, y]| format!("{x}, {y}"));
    Some(vec![
        titled("Start", start),
        titled("Goal", goal),
        titled("Shortest", fixed(problem.shortest, 1)),
        titled("Walks", walk(deeper - 1)),
        titled("And then", walk(deeper)),
    ])
}

impl Report for Paths {
    fn blocks(&self) -> Vec<Block> {
        let mut by_depth = Vec::new();
        for (at, walks) in self.errors.errors.iter().zip(&self.walks) {
            by_depth.push(vec![
                titled("Depth", at.depth),
                titled("E(d)", estimate(Some(at.error), Some(at.standard_error), 3)),
                titled(
                    "Walk over shortest",
                    estimate(Some(walks.ratio), Some(walks.standard_error), 2),
                ),
                titled(
                    "Further than before",
                    walks.longer.map(|share| percent(share, 1)).unwrap_or_default(),
                ),
            ]);
        }
        let mut notes =
            vec![legend(&self.walks.iter().map(|walks| walks.depth).collect::<Vec<_>>())];
        let p = self
            .errors
            .pathology
            .map(|p| format!("Here p = {}. ", estimate(Some(p), self.errors.standard_error, 3)));
        notes
            .push(p.unwrap_or_default() + "Errors are of the first move; ± is one standard error.");
        let mut blocks = vec![
            Block::Text(vec![headline(self)]),
            Block::Table(table(0, by_depth)),
            Block::Text(notes),
        ];
        let listed: Vec<_> =
            self.problems.iter().take(WORST_LISTED).filter_map(|it| worst(self, it)).collect();
        if !listed.is_empty() {
            blocks.extend([
                Block::Text(vec!["The worst problems:".into()]),
                Block::Table(table(2, listed)),
            ]);
        }
        blocks.extend([
            Block::Table(table(0, [measures(&self.likeness)])),
            Block::Text(vec![NEAREST.into()]),
        ]);
        blocks
    }

    fn rows(&self) -> Vec<Row> {
        rows(self.errors.errors.iter().zip(&self.walks).map(|(at, walks)| {
            json!({
                "depth": at.depth, "error": at.error, "standard_error": at.standard_error,
                "ratio": walks.ratio, "ratio_standard_error": walks.standard_error, "longer": walks.longer,
            })
        }))
    }
}
