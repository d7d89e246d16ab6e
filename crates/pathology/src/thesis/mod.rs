//! The whole thesis: its figures as data, and its claims with verdicts.

mod claims;
mod figure;
mod figures;
mod findings;
mod slices;
mod trend;

pub use figure::{Axis, Figure, Point, Quantity, Series, Shape};
use serde::{Deserialize, Serialize};

use crate::{Result, Runner, Sampling};

/// Every figure and table of the thesis, measured again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thesis {
    pub sampling: Sampling,
    /// In the thesis' order.
    pub figures: Vec<Figure>,
    pub claims: Vec<Claim>,
}

/// Something that the thesis says of a figure, beside what was measured.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Claim {
    /// The [`Figure::number`] that it is about.
    pub figure: String,
    pub claim: String,
    pub measured: String,
    pub verdict: Verdict,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    DoesNotHold,
    /// The sampling error is too large to tell.
    Unclear,
    Holds,
}

impl Verdict {
    pub fn text(self) -> &'static str {
        match self {
            Self::DoesNotHold => "does not hold",
            Self::Unclear => "unclear",
            Self::Holds => "holds",
        }
    }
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
