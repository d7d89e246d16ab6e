//! Sorting 32-bit values into bins, and counting them.

/// The top bits of a value that index the table of bins.
const GUIDE_BITS: u32 = 14;
/// Marks an entry of that table whose values fall into several bins.
const SPLIT: u16 = 1 << 15;

/// Finds a value's bin, nearly always in one step.
pub(super) struct Bins {
    /// The upper edge of each bin but the last.
    edges: Vec<u64>,
    /// The bin of the lowest value with these top bits.
    guide: Box<[u16; 1 << GUIDE_BITS]>,
}

impl Bins {
    /// The bins between these rising `edges`, of which there must be fewer than `SPLIT`.
    pub fn new(edges: &[u64]) -> Self {
        let mut guide = Box::new([0; 1 << GUIDE_BITS]);
        let mut bin = 0;
        for (top, entry) in (0u64..).zip(guide.iter_mut()) {
            let [start, end] = [top, top + 1].map(|top| top << (32 - GUIDE_BITS));
            bin += edges[bin..].iter().take_while(|&&edge| edge <= start).count();
            let is_split = edges.get(bin).is_some_and(|&edge| edge < end);
            *entry = bin as u16 | if is_split { SPLIT } else { 0 };
        }
        Self { edges: edges.to_vec(), guide }
    }

    /// Fills `bins` with those of the first `values`.
    #[inline(always)]
    pub fn find(&self, values: &[u32], bins: &mut [u16]) {
        let guide = &*self.guide;
        for (bin, &value) in bins.iter_mut().zip(values) {
            *bin = guide[(value >> (32 - GUIDE_BITS)) as usize];
            if *bin >= SPLIT {
                *bin = self.search(*bin - SPLIT, value);
            }
        }
    }

    /// The bin of a `value` that is in the bin `first` or a later one.
    #[cold]
    fn search(&self, first: u16, value: u32) -> u16 {
        let edges = self.edges[first.into()..].iter();
        first + edges.take_while(|&&edge| edge <= value.into()).count() as u16
    }
}

/// Sets `counts` to how often each bin occurs.
#[inline(always)]
pub(super) fn count(bins: &[u16], counts: &mut [u32]) {
    counts.fill(0);
    // Neighbours in a sorted tree share a bin, and would wait for each other's increments. So four
    // distant parts are counted in turn.
    let part = bins.len() / 4;
    let parts: [&[u16]; 4] = std::array::from_fn(|index| &bins[index * part..][..part]);
    for index in 0..part {
        for part in parts {
            counts[usize::from(part[index])] += 1;
        }
    }
    for &bin in &bins[4 * part..] {
        counts[usize::from(bin)] += 1;
    }
}
