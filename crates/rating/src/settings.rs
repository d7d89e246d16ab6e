//! What to assume, and how to find the intervals.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Error, limits};

/// A rating known beforehand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Anchor {
    /// A player who has games.
    pub name: String,
    /// Its rating.
    pub elo: f64,
    /// The standard deviation of a loose anchor; 0 fixes the rating.
    #[serde(default)]
    pub deviation: f64,
}

/// A difference known beforehand: `player` is about `lead` ± `deviation` Elo above `other`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Relation {
    /// The player who leads, or trails if `lead` is negative.
    pub player: String,
    /// The player it is measured against.
    pub other: String,
    /// The expected difference, in Elo.
    pub lead: f64,
    /// The standard deviation of that normal prior, in Elo.
    pub deviation: f64,
}

/// What moving first is worth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Advantage {
    /// Nothing.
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Estimator {
    /// With a few imagined games, which reduce the bias of short events and rate perfect scores.
    #[serde(rename = "reduced")]
    Reduced,
    /// The ratings under which the games are likeliest. A perfect score has none.
    #[serde(rename = "ml")]
    MaximumLikelihood,
}

/// How the samples behind the intervals are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// Random weights on the results, and on a few imagined games.
    Bayes,
    /// Games drawn with replacement. It implies [`Estimator::MaximumLikelihood`].
    Bootstrap,
}

/// What [`rate`](crate::rate()) assumes. The defaults are those of the command line.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// They set the level of their pools, and join those into one.
    pub anchors: Vec<Anchor>,
    /// They act like games between their two players.
    pub relations: Vec<Relation>,
    /// The mean rating of each pool that has no anchor.
    pub mean: f64,
    /// Where there are no anchors and this player is in the largest group, it is fixed at `mean`.
    pub usual_anchor: Option<String>,
    /// One value for all pools.
    pub advantage: Advantage,
    /// The plain bootstrap overrides it.
    pub estimate: Estimator,
    /// The percentage of intervals that should hold the true rating.
    pub confidence: f64,
    /// 0 gives ratings alone.
    pub samples: usize,
    /// It matters only to the intervals, except that it can imply an estimate.
    pub method: Method,
    /// It chooses the samples, and moves no rating.
    pub seed: u64,
}

impl Settings {
    /// The default of [`Self::confidence`].
    pub const CONFIDENCE: f64 = 95.0;
    /// The default of [`Self::samples`].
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

impl FromStr for Anchor {
    type Err = &'static str;

    /// `NAME=ELO` or `NAME=ELO,SD`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const WRONG: &str = "write NAME=ELO or NAME=ELO,SD, such as Gikou=1800";
        let (name, numbers) = text.rsplit_once('=').ok_or(WRONG)?;
        let (elo, deviation) = numbers.split_once([',', '±']).unwrap_or((numbers, "0"));
        match (elo.trim().parse(), deviation.trim().parse()) {
            (Ok(elo), Ok(deviation)) => Ok(Self { name: name.trim().to_owned(), elo, deviation }),
            _ => Err(WRONG),
        }
    }
}

impl FromStr for Advantage {
    type Err = &'static str;

    /// `fit`, or a number of Elo.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.eq_ignore_ascii_case("fit") {
            return Ok(Self::Fit);
        }
        text.parse().map(Self::Fixed).map_err(|_| "write fit, or a number of Elo")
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
