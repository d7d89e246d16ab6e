//! How much of a lead holds in later games.
//!
//! Form comes and goes, and a weak player who returns has often improved. So leads by ratings over
//! time are a little too large for games to come. The training games themselves show by how much.

use plymeter_rating::Score;
use plymeter_rating::history::{Day, Encounter, Forecast, Normal};

use crate::over_time::games_in;

/// Periods are tried, from the last back, until they hold so many games.
const ENOUGH_GAMES: u64 = 4_000;
const MOST_PERIODS: usize = 4;
/// Before any trial, all of a lead is thought to hold, within this standard deviation.
const DOUBT: f64 = 0.1;

/// Predictions that were made before their games, with the results.
#[derive(Default)]
pub struct Trials {
    /// Of the log-likelihood of the share, at 1.
    slope: f64,
    curvature: f64,
}

impl Trials {
    pub fn add(&mut self, lead: Normal, score: Score) {
        let expected =
            Forecast { advantage: Normal::default(), draw_rate: 0.0 }.chances(lead).score();
        let (logit, games) = ((expected / (1.0 - expected)).ln(), score.games() as f64);
        self.slope += logit * (score.points() - games * expected);
        self.curvature += logit * logit * games * expected * (1.0 - expected);
    }

    /// The likeliest share of a lead that holds, by one step of Newton's method from 1.
    pub fn share(&self) -> f64 {
        (1.0 + self.slope / (self.curvature + DOUBT.powi(-2))).clamp(0.5, 1.2)
    }
}

/// Where the last few periods of so many days begin and end among the `encounters`. At least half
/// of those come before the first.
pub fn periods(encounters: &[Encounter], days: Day) -> Vec<std::ops::Range<usize>> {
    let (mut periods, mut end, mut games) = (Vec::new(), encounters.len(), 0);
    while periods.len() < MOST_PERIODS && games < ENOUGH_GAMES {
        let first_day = encounters[end - 1].day.map(|last| last.saturating_sub(days));
        let start = encounters.partition_point(|encounter| encounter.day <= first_day);
        if 2 * start < encounters.len() {
            break;
        }
        games += games_in(&encounters[start..end]);
        periods.push(start..end);
        end = start;
    }
    periods
}
