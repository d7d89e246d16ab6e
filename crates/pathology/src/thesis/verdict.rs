//! A claim of the thesis, and whether it holds.

use serde::{Deserialize, Serialize};

/// Something that the thesis says of a figure, beside what was measured.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Claim {
    /// The [`Figure::number`](crate::Figure::number) that it is about.
    pub figure: String,
    /// What the thesis says, in our words.
    pub claim: String,
    /// The figures on which the verdict rests, in words.
    pub measured: String,
    /// Whether they bear the claim out.
    pub verdict: Verdict,
}

/// Whether a claim holds. Verdicts are ordered from the worst for the claim to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// The measurements contradict it, by more than their sampling error.
    DoesNotHold,
    /// The sampling error is too large to tell.
    Unclear,
    /// A trend that nearly all curves follow from end to end, though some turn back on the way.
    HoldsWithExceptions,
    /// The measurements agree with it, by more than their sampling error.
    Holds,
}

impl Verdict {
    /// As it stands in a table.
    pub fn text(self) -> &'static str {
        match self {
            Self::DoesNotHold => "does not hold",
            Self::Unclear => "unclear",
            Self::HoldsWithExceptions => "holds with exceptions",
            Self::Holds => "holds",
        }
    }

    /// The verdict on a claim about exact figures.
    pub(super) fn exactly(holds: bool) -> Self {
        if holds { Self::Holds } else { Self::DoesNotHold }
    }

    /// The weakest of the verdicts on a claim's parts.
    pub(super) fn all_of(verdicts: impl IntoIterator<Item = Self>) -> Self {
        verdicts.into_iter().min().unwrap_or(Self::Unclear)
    }
}

/// What was measured, in words, and what follows from it.
pub(super) struct Judgement {
    pub measured: String,
    pub verdict: Verdict,
}
