//! One experiment at several values of its noise, height and the like.

use plymeter_jobs::pathology::{Several, Varied};

use crate::{Block, Report, Row};

/// `height = 5, noise = 0.1`
pub(crate) fn title<T>(run: &Varied<T>) -> String {
    let words =
        run.varied.iter().map(|(key, value)| format!("{} = {value}", key.replace('_', " ")));
    words.collect::<Vec<_>>().join(", ")
}

impl<T: Report> Report for Several<T> {
    /// The sentences that end every run's report are given once.
    fn blocks(&self) -> Vec<Block> {
        let mut all: Vec<_> = self.runs.iter().map(|run| run.result.blocks()).collect();
        let ending = all.first().and_then(|blocks| blocks.last().cloned());
        let ending = ending.filter(|ending| all.iter().all(|blocks| blocks.last() == Some(ending)));
        let mut blocks = Vec::new();
        for (run, own) in self.runs.iter().zip(&mut all) {
            own.truncate(own.len() - usize::from(ending.is_some()));
            blocks.push(Block::Heading(title(run)));
            blocks.append(own);
        }
        blocks.extend(ending);
        blocks
    }

    fn rows(&self) -> Vec<Row> {
        let mut rows = Vec::new();
        for Varied { varied, result } in &self.runs {
            rows.extend(
                result
                    .rows()
                    .into_iter()
                    .map(|row| varied.clone().into_iter().chain(row).collect()),
            );
        }
        rows
    }
}
