//! Estimates and their standard errors, from sums that can be merged.
//!
//! Each job adds up its own trees, and the jobs' sums are merged in a fixed order. So a result
//! does not depend on where or when a job ran.

mod mean;
mod results;
mod spread;
mod sums;

pub(crate) use mean::Mean;
pub use results::{DepthError, Errors, Similarity};
pub(crate) use spread::Spread;
pub(crate) use sums::{Sums, Target, TreeError};
