//! What ratings say of a ladder: each step's gain, the trend, and where other players fit in.

use serde::Serialize;

use crate::groups::Standing;
use crate::sampling::percentile;
use crate::{ELO_PER_LOGIT, Estimate, Ratings};

/// The share of the allowed errors that verdicts spend. The rest is held back, since a run's games
/// and its end were chosen by its results.
const ERRORS_SPENT: f64 = 0.8;

/// Whether a rung is shown to differ from the one below.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// It is stronger.
    Gains,
    /// It is weaker.
    Loses,
    /// The games leave both possible.
    #[serde(rename = "not shown")]
    NotShown,
}

/// A point on a ladder's axis, and its interval. Each part is infinite where it is off the ladder.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// `None` next to a rung that won or lost everything against the player.
    pub at: Option<f64>,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end of the interval.
    pub high: f64,
}

/// Rated players as the rungs of a ladder.
pub struct Ladder<'a> {
    ratings: &'a Ratings,
    /// Each rung's index among the rated players, lowest first. One with no games has none.
    rungs: Vec<Option<usize>>,
}

impl<'a> Ladder<'a> {
    /// `rungs` are names, lowest first. A name that is not rated is a rung with no games yet.
    pub fn new(ratings: &'a Ratings, rungs: &[String]) -> Self {
        Self { ratings, rungs: rungs.iter().map(|name| ratings.find(name).ok()).collect() }
    }

    /// Each rung's gain over the one below, from the second rung on.
    pub fn gains(&self) -> Vec<Estimate> {
        (1..self.rungs.len())
            .map(|rung| self.gain(rung, self.ratings.settings.confidence))
            .collect()
    }

    fn gain(&self, rung: usize, confidence: f64) -> Estimate {
        let step = self.rungs[rung].zip(self.rungs[rung - 1]);
        let gain = step.and_then(|(to, from)| self.ratings.difference_at(to, from, confidence));
        gain.unwrap_or_default()
    }

    /// The verdict on each step, by Holm's method: the confidence holds for all of them together.
    pub fn verdicts(&self) -> Vec<Verdict> {
        let mut verdicts = vec![Verdict::NotShown; self.rungs.len().saturating_sub(1)];
        let open = |all: &[Verdict]| all.iter().filter(|&&one| one == Verdict::NotShown).count();
        while let before @ 1.. = open(&verdicts) {
            let confidence =
                100.0 - ERRORS_SPENT * (100.0 - self.ratings.settings.confidence) / before as f64;
            for (below, verdict) in verdicts.iter_mut().enumerate() {
                match self.gain(below + 1, confidence) {
                    Estimate { low: Some(low), .. } if low > 0.0 => *verdict = Verdict::Gains,
                    Estimate { high: Some(high), .. } if high < 0.0 => *verdict = Verdict::Loses,
                    _ => {}
                }
            }
            if open(&verdicts) == before {
                break;
            }
        }
        verdicts
    }

    /// The Elo for each unit of `levels`, by least squares over the rungs that have a level and
    /// that no perfect score parts from the rest.
    pub fn slope(&self, levels: &[Option<f64>]) -> Option<Estimate> {
        let point = |(&rung, &level): (&Option<usize>, &Option<f64>)| {
            let player = &self.ratings.players[rung?];
            let is_measured = player.pool == 1 && self.ratings.is_in_main_group(rung?);
            is_measured.then_some((rung?, level?, player.rating.elo?))
        };
        let points: Vec<_> = self.rungs.iter().zip(levels).filter_map(point).collect();
        let mean = points.iter().map(|point| point.1).sum::<f64>() / points.len() as f64;
        let spread: f64 = points.iter().map(|point| (point.1 - mean).powi(2)).sum();
        // Levels that hardly differ would give a slope of any size.
        if spread < 0.1 {
            return None;
        }
        let (mut slope, mut samples) = (0.0, vec![0.0; self.ratings.settings.samples]);
        for (rung, level, elo) in points {
            let weight = (level - mean) / spread;
            slope += weight * elo;
            let drawn = samples.iter_mut().zip(self.ratings.samples(rung));
            drawn.for_each(|(sum, elo)| *sum += weight as f32 * elo);
        }
        let settings = &self.ratings.settings;
        let slope = Estimate::sampled(slope / ELO_PER_LOGIT, &samples, settings.confidence);
        Some(slope.within(Standing::Level, settings.estimate))
    }

    /// The rung that is most surely close in strength to `player`, and the player's lead over it.
    pub fn nearest(&self, player: usize) -> Option<(usize, Estimate)> {
        let lead = |(rung, index): (usize, &Option<usize>)| {
            let lead = self.ratings.difference(player, (*index)?)?;
            let distance = lead.low.into_iter().chain(lead.high).map(f64::abs).reduce(f64::max)?;
            let is_open = self.ratings.standing(player, (*index)?) != Standing::Level;
            Some((is_open, distance, rung, lead))
        };
        let leads = self.rungs.iter().enumerate().filter_map(lead);
        let nearest = leads.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        nearest.map(|(_, _, rung, lead)| (rung, lead))
    }

    /// The level at which the ladder is as strong as `player`, given each rung's. `None` if games
    /// do not link them all, or if there is not one level for each rung.
    pub fn place(&self, player: usize, levels: &[f64]) -> Option<Place> {
        if levels.is_empty() || levels.len() != self.rungs.len() {
            return None;
        }
        let lead = |rung: &Option<usize>| {
            let lead = self.ratings.difference(player, (*rung)?)?;
            Some(match self.ratings.standing(player, (*rung)?) {
                Standing::Level => lead.elo?,
                Standing::Above => f64::INFINITY,
                Standing::Below => f64::NEG_INFINITY,
                Standing::Unknown => f64::NAN,
            })
        };
        let leads: Vec<_> = self.rungs.iter().map(lead).collect::<Option<_>>()?;
        let at = Some(level_of(&leads, levels)).filter(|at| !at.is_nan());

        let rungs = self.rungs.iter().flatten();
        let drawn: Vec<_> = rungs.map(|&rung| self.ratings.lead_samples(player, rung)).collect();
        let sample = |number: usize| {
            let leads: Vec<_> = drawn.iter().map(|leads| f64::from(leads[number])).collect();
            level_of(&leads, levels)
        };
        let samples: Vec<_> = (0..self.ratings.settings.samples).map(sample).collect();
        let (bottom, top) = (levels[0], levels[levels.len() - 1]);
        let limit = |share: f64, unknown: f64| {
            let level = |&level: &f64| if level.is_nan() { unknown } else { level };
            let off_ladder = |level: f64| level.clamp(bottom - 1.0, top + 1.0) as f32;
            let samples: Vec<_> = samples.iter().map(level).map(off_ladder).collect();
            match percentile(&samples, share).unwrap_or(unknown) {
                level if level < bottom => f64::NEG_INFINITY,
                level if level > top => f64::INFINITY,
                level => level,
            }
        };
        let tail = (1.0 - self.ratings.settings.confidence / 100.0) / 2.0;
        let (mut low, mut high) =
            (limit(tail, f64::NEG_INFINITY), limit(1.0 - tail, f64::INFINITY));
        if at.is_none() {
            // Samples bound a perfect score on one side only, so all that is known is the step.
            low = levels.iter().copied().rfind(|&level| level <= low).unwrap_or(low);
            high = levels.iter().copied().find(|&level| level >= high).unwrap_or(high);
        }
        Some(Place {
            at,
            low: at.map_or(low, |at| at.min(low)),
            high: at.map_or(high, |at| at.max(high)),
        })
    }
}

/// The lowest level, plus the stretch of the axis on which a player with these `leads` is the
/// stronger. That is where the straight lines between the rungs pass it, and it is still defined
/// where they do so more than once. NaN if that depends on a lead that is not finite.
fn level_of(leads: &[f64], levels: &[f64]) -> f64 {
    if leads.iter().all(|&lead| lead > 0.0) {
        return f64::INFINITY;
    }
    if leads.iter().all(|&lead| lead < 0.0) {
        return f64::NEG_INFINITY;
    }
    let stretch = |(leads, levels): (&[f64], &[f64])| {
        let share = match [leads[0], leads[1]] {
            [a, b] if a > 0.0 && b > 0.0 => 1.0,
            [a, b] if a <= 0.0 && b <= 0.0 => 0.0,
            [a, b] if (a - b).is_finite() => a.max(b) / (a - b).abs(),
            _ => f64::NAN,
        };
        share * (levels[1] - levels[0])
    };
    levels[0] + leads.windows(2).zip(levels.windows(2)).map(stretch).sum::<f64>()
}
