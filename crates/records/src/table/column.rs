//! A column of a table in memory.

/// A column as its distinct values and, for each row, the index of one.
#[derive(Clone, Debug, Default)]
pub struct Column {
    /// The header.
    pub name: String,
    /// As a CSV file would spell them.
    pub values: Vec<String>,
    /// [`Column::NULL`], like any index past the values, is an empty cell.
    pub codes: Vec<u32>,
}

impl Column {
    /// The code of an empty cell.
    pub const NULL: u32 = u32::MAX;

    #[inline]
    pub(super) fn cell(&self, code: u32) -> &[u8] {
        self.values.get(code as usize).map_or(b"", String::as_bytes)
    }

    pub(super) fn cell_in_row(&self, row: usize) -> &[u8] {
        self.cell(self.codes[row])
    }
}
