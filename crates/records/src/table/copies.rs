//! Finding a frame's identical rows, so that each kind is read once.
//!
//! The rows are sorted by their first column in one pass. Those of one value are then few enough
//! kinds to be counted within the processor's cache.

use std::ops::Range;

use foldhash::HashMap;

use super::frame::Column;

pub struct Copies {
    /// Each row's index, and its other columns' codes as one number.
    rows: Vec<[u32; 2]>,
    /// Where the rows of each value of the first column end.
    ends: Vec<usize>,
}

impl Copies {
    /// Among the columns with these `indices`. None if they could hold too many kinds of row.
    pub fn find(columns: &[Column], indices: &[usize]) -> Option<Self> {
        let (&first, others) = indices.split_first()?;
        let first = &columns[first];
        let rows = u32::try_from(first.codes.len()).ok()?;
        // The last code of each column stands for an empty cell.
        let empty = |column: &Column| column.values.len() as u32;
        let others: Vec<_> = others
            .iter()
            .map(|&index| (&columns[index].codes[..], empty(&columns[index])))
            .collect();
        others.iter().try_fold(1u32, |kinds, (_, empty)| kinds.checked_mul(empty + 1))?;

        let values = first.codes.iter().map(|&code| code.min(empty(first)) as usize);
        let mut next = vec![0; first.values.len() + 1];
        values.clone().for_each(|value| next[value] += 1);
        next.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        let mut sorted = vec![[0; 2]; rows as usize];
        for (row, value) in values.enumerate() {
            let digit =
                |rest, &(codes, empty): &(&[u32], u32)| rest * (empty + 1) + codes[row].min(empty);
            sorted[next[value]] = [row as u32, others.iter().fold(0, digit)];
            next[value] += 1;
        }
        Some(Self { rows: sorted, ends: next })
    }

    /// Gives `add` the first row and the number of each kind, for a `share` of all the rows.
    pub fn try_for_each<E>(
        &self,
        share: Range<usize>,
        mut add: impl FnMut(usize, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut kinds = HashMap::<u32, (u32, u32)>::default();
        let mut start = share.start;
        for end in self.ends.iter().map(|end| end.clamp(&share.start, &share.end)) {
            for &[row, rest] in &self.rows[start..*end] {
                match kinds.get_mut(&rest) {
                    Some((_, copies)) => *copies += 1,
                    None => drop(kinds.insert(rest, (row, 1))),
                }
            }
            let found = kinds.len();
            kinds.drain().try_for_each(|(_, (row, copies))| add(row as usize, copies as usize))?;
            // Or one player with many opponents would slow all that follow.
            kinds.shrink_to(4 * found);
            start = *end;
        }
        Ok(())
    }
}
