//! The thesis' claims, and each of its figures as a table.

use plymeter_pathology::{Claim, Figure, Point, Quantity, Series, Thesis, Verdict};
use serde_json::json;

use super::{estimate, table, titled};
use crate::number::counted;
use crate::{Block, Report, Row, Table, rows};

/// How many claims have each verdict.
pub(crate) fn tally(thesis: &Thesis) -> String {
    let count = |verdict| thesis.claims.iter().filter(|claim| claim.verdict == verdict).count();
    format!(
        "Of {} claims: {} holding, {} with exceptions, {} not holding, {} unclear.",
        thesis.claims.len(),
        count(Verdict::Holds),
        count(Verdict::HoldsWithExceptions),
        count(Verdict::DoesNotHold),
        count(Verdict::Unclear)
    )
}

/// What the verdicts rest on.
pub(crate) fn rules(thesis: &Thesis) -> Vec<String> {
    vec![
        "A curve turns back if it moves the wrong way by over 2% and 4 standard errors.".into(),
        "A trend holds with exceptions if some curves turn back, but nine in ten end as it says."
            .into(),
        format!(
            "± is one standard error, at the precision of {} with drawn noise.",
            counted(thesis.sampling.trees, "tree")
        ),
    ]
}

impl Report for Thesis {
    fn blocks(&self) -> Vec<Block> {
        let mut blocks = Vec::new();
        for figure in &self.figures {
            let lines = |claim: &Claim| {
                let verdict = claim.verdict.text().to_uppercase();
                [format!("{verdict}: {}.", claim.claim), format!("  Measured: {}.", claim.measured)]
            };
            let lines: Vec<String> = self.claims_about(figure).flat_map(lines).collect();
            if !lines.is_empty() {
                blocks.extend([heading(figure), Block::Text(lines)]);
            }
        }
        blocks.push(Block::Text([vec![tally(self)], rules(self)].concat()));
        blocks
    }

    fn rows(&self) -> Vec<Row> {
        rows(&self.claims)
    }
}

impl Report for Figure {
    fn blocks(&self) -> Vec<Block> {
        let mut blocks = vec![heading(self)];
        for series in &self.series {
            if self.series.len() > 1 {
                blocks.push(Block::Text(vec![series.name.clone()]));
            }
            blocks.push(Block::Table(grid(self, series)));
        }
        blocks
    }

    fn rows(&self) -> Vec<Row> {
        let row = |series: &Series, point: &Point| {
            let mut fields = vec![("series", json!(series.name))];
            let mut add = |name, quantity: Quantity, value: Option<f64>| {
                fields.push((
                    name,
                    if is_whole(quantity) { json!(value.map(|v| v as u32)) } else { json!(value) },
                ));
            };
            if let Some(y) = &self.y {
                add(y.quantity.name(), y.quantity, point.y);
            }
            add(self.x.quantity.name(), self.x.quantity, Some(point.x));
            add(self.quantity.name(), self.quantity, point.value);
            if self.quantity == Quantity::Threshold {
                add("low", self.quantity, point.low);
                add("high", self.quantity, point.high);
            } else {
                add("standard_error", self.quantity, point.standard_error);
            }
            fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
        };
        self.series.iter().flat_map(|s| s.points.iter().map(move |point| row(s, point))).collect()
    }
}

fn heading(figure: &Figure) -> Block {
    Block::Heading(format!("{}. {}", figure.number, figure.title))
}

fn is_whole(quantity: Quantity) -> bool {
    matches!(quantity, Quantity::Branching | Quantity::Granularity | Quantity::Threshold)
}

/// A column for each x, and a row for each y.
fn grid(figure: &Figure, series: &Series) -> Table {
    let decimals = if is_whole(figure.quantity) { 0 } else { 3 };
    let cell = |point: &Point| {
        let title = format!("{} = {}", figure.x.quantity.symbol(), point.x);
        (title, estimate(point.value, point.standard_error, decimals))
    };
    let row = |points: &[Point]| {
        let name =
            figure.y.as_ref().zip(points[0].y).map(|(axis, y)| titled(axis.quantity.symbol(), y));
        name.into_iter().chain(points.iter().map(cell)).collect()
    };
    table(0, series.points.chunks(figure.x.values.len()).map(row))
}
