//! Several rating lists, one for each value of a tag.

use plymeter_jobs::split::{List, RatingLists};

use crate::{Block, Report, Row};

impl Report for RatingLists {
    fn blocks(&self) -> Vec<Block> {
        let mut blocks = Vec::new();
        for List { value, list } in &self.lists {
            blocks.push(Block::Heading(self.title(value)));
            blocks.extend(list.blocks());
        }
        blocks
    }

    /// Each list's rows, after a column that tells the list.
    fn rows(&self) -> Vec<Row> {
        let mut rows = Vec::new();
        for List { value, list } in &self.lists {
            for own in list.rows() {
                let mut row = Row::from_iter([("list".to_owned(), value.as_str().into())]);
                row.extend(own);
                rows.push(row);
            }
        }
        rows
    }
}
