//! Any problem or game, beside the thesis' trees.

use plymeter_pathology::{Likeness, Studies, Study, StudyRun};

use super::{estimate, flat, legend, likeness_cells, spread_place, table, titled, word};
use crate::number::{count, fixed};
use crate::{Block, Report, Row};

pub(super) const NEAREST: &str = "g counts the true values. Nearest trees are the thesis' that are closest in b, g and clustering factor.";

pub(super) fn measures(likeness: &Likeness) -> Vec<(String, String)> {
    let own = [titled("b", fixed(likeness.branching, 2)), titled("g", count(likeness.granularity))];
    own.into_iter().chain(likeness_cells(likeness.measured, likeness.synthetic)).collect()
}

/// What tells a run from the others of its study.
pub(crate) fn run_name(run: &StudyRun) -> String {
    match run.backup {
        Some(backup) => format!("{}, {}", run.heuristic, word(backup)),
        None => run.heuristic.clone(),
    }
}

/// A column for each run, since there are often many depths.
fn errors(study: &Study) -> Vec<Vec<(String, String)>> {
    let row = |title: String, cell: &dyn Fn(&StudyRun) -> String| {
        let cells = study.runs.iter().map(|run| (run_name(run), cell(run)));
        [(study.name.clone(), title)].into_iter().chain(cells).collect()
    };
    let depths = study.runs.first().map_or(&[][..], |run| &run.found.errors.errors);
    let mut rows = Vec::new();
    for (index, at) in depths.iter().enumerate() {
        rows.push(row(format!("E({})", at.depth), &|run| {
            let at = run.found.errors.errors[index];
            estimate(Some(at.error), Some(at.standard_error), 4)
        }));
    }
    if depths.len() > 1 {
        rows.push(row("p".into(), &|run| {
            estimate(run.found.errors.pathology, run.found.errors.standard_error, 4)
        }));
        rows.push(row("Deeper is better".into(), &|run| fixed(run.found.deeper_better, 4)));
        rows.push(row("Deeper is worse".into(), &|run| fixed(run.found.deeper_worse, 4)));
    }
    rows
}

impl Report for Studies {
    fn blocks(&self) -> Vec<Block> {
        let mut blocks: Vec<_> =
            self.studies.iter().map(|study| Block::Table(table(1, errors(study)))).collect();
        let runs = || self.studies.iter().flat_map(|study| &study.runs);
        let depths: Vec<_> =
            runs().take(1).flat_map(|run| &run.found.errors.errors).map(|at| at.depth).collect();
        let mut notes = vec![legend(&depths)];
        if depths.len() > 1 {
            notes.push("The last two rows are the shares of positions where the last depth beats the first, or loses to it.".into());
        }
        if runs().any(|run| run.backup.is_some()) {
            notes.push("Only positions in which some move is a mistake are judged.".into());
        }
        let is_sampled =
            runs().flat_map(|run| &run.found.errors.errors).any(|at| at.standard_error > 0.0);
        notes.push(
            if is_sampled { "± is one standard error." } else { "The errors are exact." }.into(),
        );
        let row = |study: &Study| {
            [
                vec![titled("Name", &study.name), titled("Positions", count(study.positions))],
                measures(&study.likeness),
            ]
            .concat()
        };
        blocks.extend([
            Block::Text(notes),
            Block::Table(table(1, self.studies.iter().map(row))),
            Block::Text(vec![NEAREST.into()]),
        ]);
        blocks
    }

    fn rows(&self) -> Vec<Row> {
        let mut rows = Vec::new();
        for study in &self.studies {
            let shared = spread_place(flat(study));
            rows.extend(
                study.runs.iter().map(|run| shared.clone().into_iter().chain(flat(run)).collect()),
            );
        }
        rows
    }
}
