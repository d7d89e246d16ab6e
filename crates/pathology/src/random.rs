//! Random numbers that do not depend on how the work was split.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

pub(crate) type Random = Xoshiro256PlusPlus;

/// The generator that belongs to `keys`, such as a seed and the number of a tree.
pub(crate) fn for_keys(keys: &[u64]) -> Random {
    Random::seed_from_u64(hash(keys))
}

/// It multiplies by large odd numbers, and moves the high bits down in between.
#[inline]
pub(crate) fn hash(keys: &[u64]) -> u64 {
    let mut hash = 0u64;
    for &key in keys {
        let product = (hash ^ key).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        hash = (product ^ (product >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(32);
    }
    hash
}
