//! Monte Carlo tree search.

use plymeter_pathology::{UctCell, UctCells, UctGame, UctModel};

use super::study::{NEAREST, measures};
use super::{error_cells, flat, table, titled, word};
use crate::number::counted;
use crate::{Block, Report, Row};

/// A model's parameters, each with its symbol.
fn parameters(model: &UctModel) -> [(String, String); 6] {
    [
        titled("b", model.branching),
        titled("Critical", model.critical),
        titled("Noise", model.noise.map_or("measured".into(), |noise| noise.to_string())),
        titled("Height", model.height),
        titled("Backup", word(model.backup)),
        titled("c", model.exploration),
    ]
}

/// For each cell, the parameters that differ between cells, or those that do not.
pub(crate) fn settings(cells: &[UctCell], varying: bool) -> Vec<Vec<(String, String)>> {
    let all: Vec<_> = cells.iter().map(|cell| parameters(&cell.model)).collect();
    let varies: [bool; 6] =
        std::array::from_fn(|index| all.iter().any(|it| it[index] != all[0][index]));
    let chosen = |own: &[(String, String); 6]| {
        own.iter().zip(varies).filter(|it| it.1 == varying).map(|it| it.0.clone()).collect()
    };
    all.iter().map(chosen).collect()
}

/// `b = 2, c = 0.1`
pub(crate) fn in_words(settings: &[(String, String)]) -> String {
    let words =
        settings.iter().map(|(symbol, value)| format!("{} = {value}", symbol.to_lowercase()));
    words.collect::<Vec<_>>().join(", ")
}

impl Report for UctCells {
    fn blocks(&self) -> Vec<Block> {
        let (Some(first), Some(shared)) = (self.cells.first(), settings(&self.cells, false).pop())
        else {
            return Vec::new();
        };
        let row = |(cell, own): (&UctCell, Vec<_>)| {
            own.into_iter().chain(error_cells(&cell.by_depth())).collect()
        };
        let mut legend =
            "E(n) is the chance that UCT picks a losing move after n iterations.".to_owned();
        if let [least, .., most] = &first.errors[..] {
            legend += &format!(
                " More is worse where p = E({})/E({}) is above 1.",
                most.iterations, least.iterations
            );
        }
        let with =
            if shared.is_empty() { String::new() } else { format!(": {}", in_words(&shared)) };
        let mut blocks = vec![
            Block::Text(vec![format!("UCT on the critical win-loss game{with}.")]),
            Block::Table(table(0, self.cells.iter().zip(settings(&self.cells, true)).map(row))),
            Block::Text(vec![
                legend,
                format!("± is one standard error, over {}.", counted(first.trees, "tree")),
            ]),
        ];
        if !self.games.is_empty() {
            let row = |game: &UctGame| {
                let own = vec![titled("Critical", game.critical), titled("Height", game.height)];
                [own, measures(&game.likeness)].concat()
            };
            blocks.push(Block::Table(table(0, self.games.iter().map(row))));
            blocks.push(Block::Text(vec![NEAREST.into()]));
        }
        blocks
    }

    fn rows(&self) -> Vec<Row> {
        self.cells.iter().map(flat).collect()
    }
}
