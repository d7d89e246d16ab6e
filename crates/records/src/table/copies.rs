//! Finding a frame's identical rows, so that each kind is read once.
//!
//! Where there can be only few kinds, each has a counter. Otherwise the rows are sorted by their first
//! column in one pass. Those of one value are then few enough kinds to be counted within the
//! processor's cache.

use std::ops::Range;

use foldhash::HashMap;

use super::column::Column;

/// Rows whose numbers are worked out together, a column at a time.
const BLOCK: usize = 1 << 10;
/// The most kinds that get a counter each, if there are at least as many rows.
const FEW_KINDS: usize = 1 << 20;

/// Rows with the same cells.
pub struct Kind<'a> {
    pub first_row: usize,
    pub copies: usize,
    /// By column.
    pub codes: &'a [u32],
}

pub struct Copies<'a> {
    /// Those of all columns if the kinds are few, and otherwise of all but the first.
    digits: Digits<'a>,
    sorted: Option<Sorted>,
}

/// The codes in some of a row's columns, as the digits of one number.
struct Digits<'a> {
    columns: &'a [Column],
    /// Each one's index, and its number of codes. The last code is an empty cell.
    bases: Vec<(usize, u32)>,
    /// How many numbers there are.
    count: u32,
}

/// Rows in the order of one column's codes.
struct Sorted {
    column: usize,
    /// Each row's index, and its number.
    rows: Vec<[u32; 2]>,
    /// Where the rows of each code end.
    ends: Vec<usize>,
}

impl<'a> Copies<'a> {
    /// Among the columns with these `indices`. None if they could hold too many kinds of row.
    pub fn find(columns: &'a [Column], indices: &[usize]) -> Option<Self> {
        let (&first, others) = indices.split_first()?;
        let rows = u32::try_from(columns[first].codes.len()).ok()? as usize;
        if let Some(digits) = Digits::new(columns, indices)
            && digits.count as usize <= rows.min(FEW_KINDS)
        {
            return Some(Self { digits, sorted: None });
        }
        let digits = Digits::new(columns, others)?;
        Some(Self { sorted: Some(Sorted::by(first, &digits)), digits })
    }

    /// Gives `add` each kind within a `share` of all the rows.
    pub fn try_for_each<E>(
        &self,
        share: Range<usize>,
        mut add: impl FnMut(Kind) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut codes = vec![Column::NULL; self.digits.columns.len()];
        let mut add_kind = |codes: &mut [u32], number, (row, copies): (u32, u32)| {
            self.digits.spell(number, codes);
            add(Kind { first_row: row as usize, copies: copies as usize, codes })
        };
        let Some(Sorted { column, rows, ends }) = &self.sorted else {
            let mut kinds = (0..).zip(self.count_each(share)).filter(|(_, kind)| kind.1 > 0);
            return kinds.try_for_each(|(number, kind)| add_kind(&mut codes, number, kind));
        };
        let (mut kinds, mut start) = (HashMap::<u32, (u32, u32)>::default(), share.start);
        for (code, end) in (0..).zip(ends) {
            let end = *end.clamp(&share.start, &share.end);
            for &[row, number] in &rows[std::mem::replace(&mut start, end)..end] {
                match kinds.get_mut(&number) {
                    Some((_, copies)) => *copies += 1,
                    None => drop(kinds.insert(number, (row, 1))),
                }
            }
            let found = kinds.len();
            codes[*column] = code;
            for (number, kind) in kinds.drain() {
                add_kind(&mut codes, number, kind)?;
            }
            // Or one player with many opponents would slow all that follow.
            kinds.shrink_to(4 * found);
        }
        Ok(())
    }

    /// By number, the first row of that kind within a `share` of the rows, and its copies there.
    fn count_each(&self, share: Range<usize>) -> Vec<(u32, u32)> {
        let mut kinds = vec![(0, 0); self.digits.count as usize];
        // Backwards, so that the first row is the last to be written.
        for start in share.clone().step_by(BLOCK).rev() {
            let (numbers, length) = (self.digits.of_block(start), BLOCK.min(share.end - start));
            for (offset, &number) in numbers[..length].iter().enumerate().rev() {
                let kind = &mut kinds[number as usize];
                *kind = ((start + offset) as u32, kind.1 + 1);
            }
        }
        kinds
    }
}

impl<'a> Digits<'a> {
    /// None if the columns with these `indices` do not fit in one number.
    fn new(columns: &'a [Column], indices: &[usize]) -> Option<Self> {
        let (mut bases, mut count) = (Vec::new(), 1u32);
        for &index in indices {
            let base = u32::try_from(columns[index].values.len() + 1).ok()?;
            bases.push((index, base));
            count = count.checked_mul(base)?;
        }
        Some(Self { columns, bases, count })
    }

    /// The numbers of the rows from `start` on.
    fn of_block(&self, start: usize) -> [u32; BLOCK] {
        let mut numbers = [0; BLOCK];
        for &(index, base) in &self.bases {
            for (number, &code) in numbers.iter_mut().zip(&self.columns[index].codes[start..]) {
                *number = *number * base + code.min(base - 1);
            }
        }
        numbers
    }

    /// Sets its columns' `codes` to the digits of a `number`.
    fn spell(&self, mut number: u32, codes: &mut [u32]) {
        for &(index, base) in self.bases.iter().rev() {
            (number, codes[index]) = (number / base, number % base);
        }
    }
}

impl Sorted {
    /// A counting sort: how many rows each code has, and from that where its next row goes.
    fn by(column: usize, digits: &Digits) -> Self {
        let Column { codes, values, .. } = &digits.columns[column];
        let slot = |code: u32| values.len().min(code as usize);
        let mut next = vec![0; values.len() + 1];
        for &code in codes {
            next[slot(code)] += 1;
        }
        let mut start = 0;
        for place in &mut next {
            (*place, start) = (start, start + *place);
        }
        let mut rows = vec![[0; 2]; codes.len()];
        for (start, codes) in (0..).step_by(BLOCK).zip(codes.chunks(BLOCK)) {
            for ((row, &code), number) in (start as u32..).zip(codes).zip(digits.of_block(start)) {
                let next = &mut next[slot(code)];
                rows[*next] = [row, number];
                *next += 1;
            }
        }
        Self { column, rows, ends: next }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn both_ways_count_as_a_map_of_rows_does() {
        for (values, is_sorted) in [(3, false), (40, true)] {
            let column = |step: u32| Column {
                name: String::new(),
                values: vec![String::new(); values as usize],
                codes: (0..5000u32).map(|row| row * row / step % (values + 1)).collect(),
            };
            let columns = [7, 11, 13].map(column);
            let mut plain = BTreeMap::new();
            for row in 0..5000 {
                let codes: Vec<_> = columns.iter().map(|column| column.codes[row]).collect();
                plain.entry(codes).or_insert((row, 0)).1 += 1;
            }
            let (copies, mut found) =
                (Copies::find(&columns, &[0, 1, 2]).unwrap(), BTreeMap::new());
            assert_eq!(copies.sorted.is_some(), is_sorted);
            for share in [0..1500, 1500..5000] {
                let add = |kind: Kind| {
                    found.entry(kind.codes.to_vec()).or_insert((kind.first_row, 0)).1 +=
                        kind.copies;
                    Ok::<_, ()>(())
                };
                copies.try_for_each(share, add).unwrap();
            }
            assert_eq!(found, plain);
        }
    }
}
