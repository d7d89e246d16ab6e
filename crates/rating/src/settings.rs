//! What to assume, and how to find the intervals.

use serde::Serialize;

use crate::{Error, limits};

/// A rating known beforehand.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Anchor {
    pub name: String,
    pub elo: f64,
    /// The standard deviation of a loose anchor; 0 fixes the rating.
    pub deviation: f64,
}

/// A difference known beforehand: `player` is about `lead` ± `deviation` Elo above `other`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Relation {
    pub player: String,
    pub other: String,
    pub lead: f64,
    pub deviation: f64,
}

/// What moving first is worth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Advantage {
    None,
    /// So many Elo.
    Fixed(f64),
    /// Fitted. It is an error if the games cannot tell it.
    Fit,
    /// Fitted if the games can tell it, and otherwise nothing.
    FitIfPossible,
    /// Fitted if the games clearly show it, and leaving it out would move some rating by more than
    /// its standard error. Otherwise nothing.
    FitIfNeeded,
}

/// Which rating is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Estimator {
    /// With a few imagined games, which reduce the bias of short events and rate perfect scores.
    #[serde(rename = "reduced")]
    Reduced,
    /// The ratings under which the games are likeliest. A perfect score has none.
    #[serde(rename = "ml")]
    MaximumLikelihood,
}

/// How the samples behind the intervals are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// Random weights on the results, and on a few imagined games.
    Bayes,
    /// Games drawn with replacement. It implies [`Estimator::MaximumLikelihood`].
    Bootstrap,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub anchors: Vec<Anchor>,
    pub relations: Vec<Relation>,
    /// The mean rating of each pool that has no anchor.
    pub mean: f64,
    /// Where there are no anchors and this player is in the largest group, it is fixed at `mean`.
    pub usual_anchor: Option<String>,
    pub advantage: Advantage,
    pub estimate: Estimator,
    /// The percentage of intervals that should hold the true rating.
    pub confidence: f64,
    /// 0 gives ratings alone.
    pub samples: usize,
    pub method: Method,
    pub seed: u64,
}

impl Settings {
    pub const CONFIDENCE: f64 = 95.0;
    pub const SAMPLES: usize = 1000;

    /// Checks all that does not depend on the games.
    pub fn check(&self) -> Result<(), Error> {
        let Self { confidence, samples, .. } = *self;
        if !(1.0..100.0).contains(&confidence) {
            return refuse(format!(
                "the confidence is a percentage from 1 to under 100, such as 95, not {confidence}"
            ));
        }
        // With fewer, the interval's ends would lie beyond the most extreme samples.
        let fewest = (200.0 / (100.0 - confidence) - 1.001).ceil() as usize;
        if (1..fewest).contains(&samples) {
            return refuse(format!(
                "{confidence}% intervals need at least {fewest} samples, not {samples}"
            ));
        }
        if samples > limits::SAMPLES {
            return refuse(format!(
                "{samples} samples are more than the limit of {}",
                limits::SAMPLES
            ));
        }
        within("the mean", self.mean, -limits::ELO, limits::ELO)?;
        if let Advantage::Fixed(elo) = self.advantage {
            within("the advantage", elo, -limits::ADVANTAGE, limits::ADVANTAGE)?;
        }
        for Anchor { name, elo, deviation } in &self.anchors {
            check_prior(
                &format!("the anchor \"{name}\""),
                *elo,
                (*deviation != 0.0).then_some(*deviation),
            )?;
        }
        for Relation { player, other, lead, deviation } in &self.relations {
            if player == other {
                return refuse(format!(
                    "a relation needs two players, but names \"{player}\" twice"
                ));
            }
            check_prior(
                &format!("the relation of \"{player}\" to \"{other}\""),
                *lead,
                Some(*deviation),
            )?;
        }
        Ok(())
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            anchors: Vec::new(),
            relations: Vec::new(),
            mean: 0.0,
            usual_anchor: None,
            advantage: Advantage::FitIfNeeded,
            estimate: Estimator::Reduced,
            confidence: Self::CONFIDENCE,
            samples: Self::SAMPLES,
            method: Method::Bayes,
            seed: 1,
        }
    }
}

fn check_prior(what: &str, elo: f64, deviation: Option<f64>) -> Result<(), Error> {
    within(what, elo, -limits::ELO, limits::ELO)?;
    deviation.map_or(Ok(()), |deviation| {
        within(
            &format!("the standard deviation of {what}"),
            deviation,
            limits::TIGHTEST_PRIOR,
            limits::ELO,
        )
    })
}

fn within(what: &str, elo: f64, low: f64, high: f64) -> Result<(), Error> {
    if (low..=high).contains(&elo) {
        return Ok(());
    }
    refuse(format!("{what} must be from {low} to {high} Elo, not {elo}"))
}

fn refuse(reason: String) -> Result<(), Error> {
    Err(Error::Settings(reason))
}
