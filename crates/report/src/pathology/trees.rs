//! A sweep over synthetic trees.

use plymeter_pathology::{Cell, Cells, Solver, Values};

use super::{describe, error_cells, estimate, flat, legend, table, titled};
use crate::number::{count, counted};
use crate::{Block, Report, Row};

impl Report for Cells {
    fn blocks(&self) -> Vec<Block> {
        let dependent = self.cells.iter().any(|cell| cell.similarity > 0.0);
        let sampled = self.cells.iter().any(|cell| cell.solver != Solver::Exact);
        let row = |cell: &Cell| {
            let mut row = vec![titled("b", cell.branching), titled("g", cell.granularity)];
            if self.model.values == Values::Uniform {
                row.push(titled("s", cell.similarity));
            }
            row.extend(error_cells(&cell.errors));
            if let Some(measured) = cell.measured {
                let clustering =
                    estimate(measured.clustering, measured.clustering_standard_error, 3);
                let correlation =
                    estimate(measured.correlation, measured.correlation_standard_error, 3);
                row.extend([titled("Clustering", clustering), titled("Correlation", correlation)]);
            }
            if sampled {
                let exact = cell.solver == Solver::Exact;
                row.push(titled("Trees", if exact { "exact".into() } else { count(cell.trees) }));
            }
            row
        };
        let precision = if sampled {
            let trees = counted(self.sampling.trees, "tree");
            format!("± is one standard error, at the precision of {trees} with drawn noise.")
        } else {
            "The errors are exact.".to_owned()
        };
        vec![
            Block::Text(vec![describe(&self.model, dependent)]),
            Block::Table(table(0, self.cells.iter().map(row))),
            Block::Text(vec![legend(&self.model.depths), precision]),
        ]
    }

    fn rows(&self) -> Vec<Row> {
        self.cells.iter().map(flat).collect()
    }
}
