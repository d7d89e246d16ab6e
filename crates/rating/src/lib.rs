//! Tallies in; ratings, intervals and sequential tests out.
//!
//! ```
//! use plymeter_rating::{Score, Settings, Tally, UNWATCHED, rate};
//!
//! let mut tally = Tally::default();
//! let (new, old) = (tally.player("new"), tally.player("old"));
//! tally.add(new, old, Score::new(30, 0, 10));
//!
//! let ratings = rate(&tally, &Settings::default(), UNWATCHED)?;
//! let lead = ratings.difference(ratings.find("new")?, ratings.find("old")?).unwrap();
//! assert_eq!(lead.elo.map(f64::round), Some(185.0));
//! assert!(lead.low > Some(0.0));
//! # Ok::<(), plymeter_rating::Error>(())
//! ```

#![deny(missing_docs)]
#![forbid(unsafe_code)]

mod advantage;
pub mod allocation;
mod arrows;
mod draws;
mod error;
mod evidence;
mod expectation;
mod first_move;
mod fit;
mod groups;
pub mod history;
mod imagined;
pub mod ladder;
mod level;
pub mod limits;
mod list;
mod misfit;
pub mod ordo;
mod rate;
mod ratings;
mod roster;
mod sampling;
mod scale;
mod score;
mod settings;
mod solver;
pub mod sprt;
mod tally;

pub use error::Error;
pub use expectation::Expectation;
pub use misfit::Misfit;
pub use rate::{Progress, UNWATCHED, rate};
pub use ratings::{Estimate, FirstMove, Matchup, Player, Pool, Ratings, Reference};
pub use scale::{ELO_PER_LOGIT, expected_score, normal_cdf, normal_quantile};
pub use score::{Outcome, Score};
pub use settings::{Advantage, Anchor, Estimator, Method, Relation, Settings};
pub use tally::{HeadToHead, PlayerId, Tally};
