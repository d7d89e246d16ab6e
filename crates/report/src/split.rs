//! Several rating lists, one for each value of a tag.

use serde::Serialize;

use crate::{Block, RatingList, Report, Row};

#[derive(Clone, Debug, Serialize)]
pub struct RatingLists {
    /// The tag, as the user spelt it.
    pub split_by: String,
    /// Those with the most games come first.
    pub lists: Vec<List>,
}

#[derive(Clone, Debug, Serialize)]
pub struct List {
    /// Empty for the games that lack the tag.
    pub value: String,
    #[serde(flatten)]
    pub list: RatingList,
}

impl RatingLists {
    /// The heading of the list for `value`.
    pub fn title(&self, value: &str) -> String {
        match value {
            "" => format!("No {}", self.split_by),
            _ => format!("{} = {value}", self.split_by),
        }
    }
}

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
