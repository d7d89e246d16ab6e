//! The 8-puzzle and its variants.

use plymeter_pathology::{PuzzleRun, Puzzles, Variant};

use super::{
    error_cells, estimate, flat, legend, likeness_cells, spread_place, table, titled, word,
};
use crate::number::{count, fixed};
use crate::{Block, Report, Row};

impl Report for Puzzles {
    fn blocks(&self) -> Vec<Block> {
        let runs = || self.variants.iter().flat_map(|v| v.runs.iter().map(move |run| (v, run)));
        let several = self.variants.len() > 1;
        let depths = runs().take(1).flat_map(|(_, run)| &run.errors.errors).map(|at| at.depth);
        let mut notes = vec![
            legend(&depths.collect::<Vec<_>>()),
            "Better and worse are the percentages of boards where the last depth beats the first, or loses to it.".into(),
        ];
        if runs().any(|(_, run)| run.heuristic.is_noisy()) {
            notes.push(format!(
                "The noise is {} of the longest solution; ± is one standard error over {} draws of it.",
                self.noise, self.draws
            ));
        }
        let row = |(variant, run): (&Variant, _)| {
            several
                .then(|| titled("Moves", variant.moves))
                .into_iter()
                .chain(run_cells(run))
                .collect()
        };
        vec![
            Block::Table(table(1, self.variants.iter().map(variant_cells))),
            Block::Text(vec![
                "Nearest trees are the synthetic ones closest in branching, then in clustering factor.".into(),
            ]),
            Block::Table(table(1 + usize::from(several), runs().map(row))),
            Block::Text(notes),
        ]
    }

    fn rows(&self) -> Vec<Row> {
        let mut rows = Vec::new();
        for variant in &self.variants {
            let shared = spread_place(flat(variant));
            rows.extend(
                variant
                    .runs
                    .iter()
                    .map(|run| shared.clone().into_iter().chain(flat(run)).collect()),
            );
        }
        rows
    }
}

fn variant_cells(variant: &Variant) -> Vec<(String, String)> {
    let own = [
        titled("Moves", variant.moves),
        titled("Boards", count(variant.boards)),
        titled("b", fixed(variant.branching, 2)),
        titled("Longest", variant.longest_solution),
        titled("Mean", fixed(variant.mean_solution, 2)),
    ];
    own.into_iter().chain(likeness_cells(variant.measured, variant.synthetic)).collect()
}

fn run_cells(run: &PuzzleRun) -> Vec<(String, String)> {
    let percent = |share: f64, error: f64| estimate(Some(100.0 * share), Some(100.0 * error), 2);
    let mut cells = vec![titled("Heuristic", word(run.heuristic))];
    cells.extend(run.granularity.map(|granularity| titled("g", granularity)));
    cells.extend(error_cells(&run.errors));
    cells.push(titled("Better", percent(run.deeper_better, run.deeper_better_standard_error)));
    cells.push(titled("Worse", percent(run.deeper_worse, run.deeper_worse_standard_error)));
    cells
}
