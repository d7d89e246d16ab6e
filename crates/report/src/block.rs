//! What a person reads: headings, sentences and tables, as plain text with no markup.

/// One piece of a report.
#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    /// The title of what follows.
    Heading(String),
    /// A paragraph, one sentence a line.
    Text(Vec<String>),
    /// Lines that keep their spaces, in a font of fixed width.
    Verbatim(Vec<String>),
    /// Rows under titled columns.
    Table(Table),
}

/// The side to which a column's cells keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// For names.
    Left,
    /// For numbers.
    Right,
}

/// Cells that are already rounded for reading.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    /// Each with its title.
    pub columns: Vec<(String, Align)>,
    /// A cell beyond the last column is not shown.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub(crate) fn new<'a>(columns: impl IntoIterator<Item = (&'a str, Align)>) -> Self {
        let columns = columns.into_iter().map(|(title, align)| (title.to_owned(), align)).collect();
        Self { columns, rows: Vec::new() }
    }

    pub(crate) fn push(&mut self, row: impl IntoIterator<Item = String>) {
        self.rows.push(row.into_iter().collect());
    }
}
