//! Tuning: results of game pairs in; the next values to try, and the best ones, out.
//!
//! A [`Tuner`] names a [`Trial`] for each pair, and is told how it went. It plays no games and
//! keeps no files.

#![warn(missing_docs)]

mod blame;
mod choice;
mod design;
mod estimate;
mod evidence;
mod model;
mod parameter;
mod spsa;
mod tuner;

use rand::SeedableRng;

pub use blame::Narrowing;
pub use estimate::{Estimate, Interval, Point, Tuned};
pub use parameter::{Parameter, Range};
pub use spsa::Spsa;
pub use tuner::{Method, Outcome, Purpose, Step, Trial, Tuner};

type Random = rand_xoshiro::Xoshiro256PlusPlus;

/// The random numbers of one pair, which do not depend on when it is planned.
fn random_for(seed: u64, pair: u64) -> Random {
    Random::seed_from_u64(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ pair)
}
