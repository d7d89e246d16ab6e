//! The granularities that remove pathology.

use plymeter_pathology::{Solver, Threshold, Thresholds, Values};

use super::{describe, estimate, legend, table, titled};
use crate::{Block, Report, Row, rows};

impl Report for Thresholds {
    fn blocks(&self) -> Vec<Block> {
        let dependent = self.cells.iter().any(|cell| cell.similarity > 0.0);
        let sampled = self.cells.iter().any(|cell| cell.solver != Solver::Exact);
        let rebounds = self.thresholds.iter().any(|found| found.first != found.granularity);
        let shown = |g: Option<u32>| g.map_or(format!("> {}", self.limit), |g| g.to_string());
        let row = |threshold: &Threshold| {
            let mut row = vec![titled("b", threshold.branching)];
            if self.model.values == Values::Uniform {
                row.push(titled("s", threshold.similarity));
            }
            row.push(titled("Level", threshold.level));
            row.push(titled("Least g", shown(threshold.granularity)));
            if sampled {
                let (low, high) = (shown(threshold.low), shown(threshold.high));
                row.push(titled(
                    "95% interval",
                    if low == high { low } else { format!("{low} to {high}") },
                ));
            }
            row.push(titled("p there", estimate(threshold.pathology, threshold.standard_error, 4)));
            if rebounds {
                row.push(titled("First reached", shown(threshold.first)));
            }
            row
        };
        let mut notes = vec![
            legend(&self.model.depths),
            format!("From the least g up to {}, p stays at or below the level.", self.limit),
        ];
        if self.thresholds.iter().any(|found| found.granularity.is_none()) {
            notes.push(format!("Where there is no such g, p is shown at {}.", self.limit));
        }
        if rebounds {
            notes.push(
                "Where p first reaches the level at a lower g, it rises above it again.".into(),
            );
        }
        vec![
            Block::Text(vec![describe(&self.model, dependent)]),
            Block::Table(table(0, self.thresholds.iter().map(row))),
            Block::Text(notes),
        ]
    }

    fn rows(&self) -> Vec<Row> {
        rows(&self.thresholds)
    }
}
