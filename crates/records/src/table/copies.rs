//! Finding a frame's identical rows, so that each kind is read once.
//!
//! The rows are sorted by their first column in one pass. Those of one value are then few enough
//! kinds to be counted within the processor's cache.

use std::ops::Range;

use foldhash::HashMap;

use super::column::Column;

/// Rows whose numbers are worked out together, a column at a time.
const BLOCK: usize = 1 << 10;

/// Rows with the same cells.
pub struct Kind<'a> {
    pub first_row: usize,
    pub copies: usize,
    /// By column.
    pub codes: &'a [u32],
}

pub struct Copies {
    columns: usize,
    first: usize,
    /// Each other column's index, and its number of codes. The last code is an empty cell.
    others: Vec<(usize, u32)>,
    /// Each row's index, and its other columns' codes as the digits of one number.
    rows: Vec<[u32; 2]>,
    /// Where the rows of each code of the first column end.
    ends: Vec<usize>,
}

impl Copies {
    /// Among the columns with these `indices`. None if they could hold too many kinds of row.
    pub fn find(columns: &[Column], indices: &[usize]) -> Option<Self> {
        let base = |index: usize| u32::try_from(columns[index].values.len() + 1).ok();
        let (&first, others) = indices.split_first()?;
        let others = others.iter().map(|&index| Some((index, base(index)?)));
        let others: Vec<_> = others.collect::<Option<_>>()?;
        // All their codes together must fit in one number.
        others.iter().try_fold(1u32, |kinds, &(_, base)| kinds.checked_mul(base))?;
        let (codes, empty) = (&columns[first].codes, base(first)? - 1);
        let mut rows = vec![[0; 2]; u32::try_from(codes.len()).ok()? as usize];

        // A counting sort: how many rows each code has, and from that where its next row goes.
        let mut next = vec![0; empty as usize + 1];
        for &code in codes {
            next[code.min(empty) as usize] += 1;
        }
        let mut start = 0;
        for slot in &mut next {
            (*slot, start) = (start, start + *slot);
        }
        for (start, codes) in (0..).step_by(BLOCK).zip(codes.chunks(BLOCK)) {
            let mut numbers = [0; BLOCK];
            for &(index, base) in &others {
                for (number, &code) in numbers.iter_mut().zip(&columns[index].codes[start..]) {
                    *number = *number * base + code.min(base - 1);
                }
            }
            for ((row, &code), number) in (start as u32..).zip(codes).zip(numbers) {
                let next = &mut next[code.min(empty) as usize];
                rows[*next] = [row, number];
                *next += 1;
            }
        }
        Some(Self { columns: columns.len(), first, others, rows, ends: next })
    }

    /// Gives `add` each kind within a `share` of all the rows.
    pub fn try_for_each<E>(
        &self,
        share: Range<usize>,
        mut add: impl FnMut(Kind) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut kinds = HashMap::<u32, (u32, u32)>::default();
        let (mut codes, mut start) = (vec![Column::NULL; self.columns], share.start);
        for (code, end) in (0..).zip(&self.ends) {
            let end = *end.clamp(&share.start, &share.end);
            for &[row, number] in &self.rows[std::mem::replace(&mut start, end)..end] {
                match kinds.get_mut(&number) {
                    Some((_, copies)) => *copies += 1,
                    None => drop(kinds.insert(number, (row, 1))),
                }
            }
            let found = kinds.len();
            codes[self.first] = code;
            for (mut number, (row, copies)) in kinds.drain() {
                for &(index, base) in self.others.iter().rev() {
                    (number, codes[index]) = (number / base, number % base);
                }
                add(Kind { first_row: row as usize, copies: copies as usize, codes: &codes })?;
            }
            // Or one player with many opponents would slow all that follow.
            kinds.shrink_to(4 * found);
        }
        Ok(())
    }
}
