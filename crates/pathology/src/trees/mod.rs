//! Synthetic trees, and four ways to find their move error.
//!
//! | Module | Trees | Noise |
//! |---|---|---|
//! | [`exact`] | none: independent trees have a closed form | integrated |
//! | [`integrated`] | one serves every cell | integrated, given the tree |
//! | [`drawn`] | one serves every cell | one draw serves every cell |
//! | [`literal`] | fresh for each cell | fresh for each cell |

mod classes;
pub(crate) mod drawn;
pub(crate) mod exact;
pub(crate) mod forest;
pub(crate) mod integrated;
mod leaves;
pub(crate) mod literal;
mod model;
pub(crate) mod similarity;

pub(crate) use model::Tree;
pub use model::{Backup, Mix, Model, Values};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

pub(crate) type Random = Xoshiro256PlusPlus;

/// The generator that belongs to `keys`, so that no draw depends on how the work was split.
pub(crate) fn random(keys: &[u64]) -> Random {
    let mixed = keys.iter().fold(0u64, |state, &key| {
        let product = (state ^ key).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (product ^ product >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(32)
    });
    Random::seed_from_u64(mixed)
}

/// Of the moves tied for the best heuristic value, the share that is not truly best: the thesis'
/// Algorithm 2.
pub(crate) fn move_error(truth: &[u16], heuristic: &[u16]) -> f64 {
    let (best, chosen) = (truth.iter().max(), heuristic.iter().max());
    let (mut tied, mut wrong) = (0u32, 0u32);
    for (true_value, value) in truth.iter().zip(heuristic) {
        tied += u32::from(Some(value) == chosen);
        wrong += u32::from((Some(value) == chosen) & (Some(true_value) != best));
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
