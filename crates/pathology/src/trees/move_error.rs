//! The error of one search of one tree.

/// Of the moves tied for the best heuristic value, the share that is not truly best: the thesis'
/// Algorithm 2.
pub(super) fn move_error(truth: &[u16], heuristic: &[u16]) -> f64 {
    let (best, chosen) = (truth.iter().max(), heuristic.iter().max());
    let (mut tied, mut wrong) = (0u32, 0u32);
    for (true_value, value) in truth.iter().zip(heuristic) {
        // Counted without branches, which the CPU could not predict.
        let is_tied = Some(value) == chosen;
        tied += u32::from(is_tied);
        wrong += u32::from(is_tied & (Some(true_value) != best));
    }
    f64::from(wrong) / f64::from(tied)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_worked_example_of_the_thesis_has_an_error_of_a_half() {
        assert_eq!(super::move_error(&[0, 1, 1], &[1, 1, 0]), 0.5);
    }
}
