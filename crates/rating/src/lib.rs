//! Tallies in; ratings, intervals and sequential tests out.

mod scale;
mod score;
pub mod sprt;
mod tally;

pub use scale::{ELO_PER_LOGIT, expected_score, normal_cdf};
pub use score::{Outcome, Score};
pub use tally::{HeadToHead, PlayerId, Tally};
