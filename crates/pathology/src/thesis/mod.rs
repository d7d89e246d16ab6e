//! The whole thesis: its figures as data, and its claims with verdicts.
//!
//! `findings` runs the experiments. `figures` arranges their results as the thesis does, and
//! `claims` tests what it says of them, with the comparisons of `value` and `trend`.

mod claims;
mod figure;
mod figures;
mod findings;
mod slices;
mod trend;
mod value;
mod verdict;

pub use figure::{Axis, Figure, Point, Quantity, Series, Shape};
use serde::{Deserialize, Serialize};
pub use verdict::{Claim, Verdict};

use crate::error::Result;
use crate::sweep::{Runner, Sampling};

/// Every figure and table of the thesis, measured again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thesis {
    /// The precision and the seed of the experiments.
    pub sampling: Sampling,
    /// In the thesis' order.
    pub figures: Vec<Figure>,
    /// In the order of their figures.
    pub claims: Vec<Claim>,
}

impl Thesis {
    /// Runs every experiment with the precision of so many `trees`; the thesis used 30,000.
    pub fn run(trees: u64, seed: u64, runner: Runner) -> Result<Self> {
        let sampling = Sampling { trees, seed, ..Sampling::default() };
        let findings = findings::Findings::measure(sampling, runner)?;
        Ok(Self { sampling, figures: figures::all(&findings), claims: claims::all(&findings) })
    }

    /// The claims about `figure`.
    pub fn claims_about(&self, figure: &Figure) -> impl Iterator<Item = &Claim> {
        self.claims.iter().filter(|claim| claim.figure == figure.number)
    }
}
