//! A test with a known end: Lorden's 2-SPRT, which for equal error rates is Anderson's triangle.
//!
//! Let Δ be the gap between the bounds in standard deviations of a game's score. The test passes
//! once the middle of the bounds is `1/2α` times as likely as the lower bound, and fails once it is
//! that much likelier than the upper. In terms of the LLR after `n` games, the limits are
//! `±(2·ln(1/2α) − nΔ²/4)`, so they meet. Where the LLR is a Brownian motion, each error is α.

use serde::{Deserialize, Serialize};

use super::normalized::ELO_PER_DEVIATION;
use super::{InvalidSprt, Scale, Sprt};

/// The rule by which a test stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stop {
    /// Wald's limits, which never move.
    #[default]
    Sprt,
    /// Limits that close in, so that there is a last game.
    Bounded,
}

impl Sprt {
    /// This test with the rule `stop`. A bounded one holds both errors to the smaller rate.
    pub fn stopping(self, stop: Stop) -> Result<Self, InvalidSprt> {
        match (stop, self.model) {
            (Stop::Sprt, _) => Self::new(self.bounds, self.model, self.alpha, self.beta),
            // Their gap in standard deviations is not known before the games are.
            (Stop::Bounded, Scale::Logistic) => Err(InvalidSprt::BoundedLogistic),
            (Stop::Bounded, Scale::Normalized) => {
                let pairs = (self.first_limit() / self.closing_speed() / 2.0).ceil();
                let most_games = Some((2.0 * pairs) as u64);
                Ok(Self { stop, most_games, ..self }.after(0))
            }
        }
    }

    /// This test with the limits that hold after so many `games`.
    pub fn after(self, games: u64) -> Self {
        match self.stop {
            Stop::Sprt => self,
            Stop::Bounded => {
                let upper = (self.first_limit() - self.closing_speed() * games as f64).max(0.0);
                Self { lower: 0.0 - upper, upper, ..self }
            }
        }
    }

    fn first_limit(&self) -> f64 {
        -2.0 * libm::log(2.0 * self.alpha.min(self.beta))
    }

    /// How far each limit of a bounded test moves in a game.
    pub(super) fn closing_speed(&self) -> f64 {
        ((self.bounds[1] - self.bounds[0]) / ELO_PER_DEVIATION).powi(2) / 4.0
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;
    use rayon::prelude::*;

    use super::*;
    use crate::Outcome::{Draw, Loss, Win};
    use crate::sprt::{Counts, Sequence, Verdict};

    fn test(high: f64, stop: Stop) -> Sprt {
        Sprt::new([0.0, high], Scale::Normalized, 0.05, 0.05).unwrap().stopping(stop).unwrap()
    }

    /// The chances of the five pair scores between strong engines, tilted to this normalized Elo.
    fn pentanomial(normalized_elo: f64) -> [f64; 5] {
        let tilted = |tilt: f64| {
            let even = [0.01, 0.24, 0.5, 0.24, 0.01];
            let cells: [f64; 5] =
                std::array::from_fn(|cell| even[cell] * (tilt * cell as f64).exp());
            cells.map(|cell| cell / cells.iter().sum::<f64>())
        };
        let (mut low, mut high) = (-1.0, 1.0);
        for _ in 0..50 {
            let middle = (low + high) / 2.0;
            let elo = Counts::Pairs(tilted(middle)).normalized_elo(95.0).unwrap().elo.unwrap();
            if elo < normalized_elo { low = middle } else { high = middle }
        }
        tilted(low)
    }

    struct Study {
        passes: f64,
        mean_games: f64,
        /// One test in a hundred takes more games.
        tail: u64,
        longest: u64,
    }

    fn simulate(test: Sprt, normalized_elo: f64, runs: usize) -> Study {
        let chances = pentanomial(normalized_elo);
        let run = |seed: usize| {
            let mut random = Xoshiro256PlusPlus::seed_from_u64(seed as u64);
            let mut sequence = Sequence::new(test);
            while sequence.verdict() == Verdict::Continue {
                let (mut rest, mut cell) = (random.random::<f64>(), 0);
                while cell < 4 && rest >= chances[cell] {
                    rest -= chances[cell];
                    cell += 1;
                }
                sequence
                    .add([[Loss, Loss], [Loss, Draw], [Draw, Draw], [Draw, Win], [Win, Win]][cell]);
            }
            (sequence.counts().games(), sequence.verdict() == Verdict::Pass)
        };
        let mut ends: Vec<_> = (0..runs).into_par_iter().map(run).collect();
        ends.sort_unstable();
        Study {
            passes: ends.iter().filter(|(_, passed)| *passed).count() as f64 / runs as f64,
            mean_games: ends.iter().map(|(games, _)| *games as f64).sum::<f64>() / runs as f64,
            tail: ends[runs * 99 / 100].0,
            longest: ends[runs - 1].0,
        }
    }

    /// Both rules, at each bound and in the middle. It prints the manual's table.
    fn study(high: f64, runs: usize) {
        for share in [0.0, 0.5, 1.0] {
            let [wald, bounded] = [Stop::Sprt, Stop::Bounded]
                .map(|stop| simulate(test(high, stop), share * high, runs));
            for (rule, study) in [("sprt", &wald), ("bounded", &bounded)] {
                let Study { passes, mean_games, tail, longest } = study;
                let (elo, passes) = (share * high, 100.0 * passes);
                println!(
                    "| {elo} | `{rule}` | {passes:.1}% | {mean_games:.0} | {tail} | {longest} |"
                );
            }
            assert!(Some(bounded.longest) <= test(high, Stop::Bounded).most_games);
            if share == 0.5 {
                assert!(2 * bounded.tail <= wald.tail);
            } else {
                assert!((0.04..=0.055).contains(&(bounded.passes - share).abs()));
            }
        }
    }

    #[test]
    fn keeps_its_error_rates_and_halves_the_tail() {
        study(50.0, 8000);
    }

    #[test]
    #[ignore = "a longer run of the same study, for the manual"]
    fn keeps_them_with_narrow_bounds() {
        study(10.0, 8000);
    }

    #[test]
    fn has_a_verdict_at_its_last_game() {
        let test = test(5.0, Stop::Bounded);
        let last = test.most_games.unwrap();
        assert_eq!(last, 88_944);
        assert_eq!(test.after(last - 100).verdict(0.0), Verdict::Continue);
        assert_eq!(test.after(last).verdict(-1e-9), Verdict::Fail);
        assert_eq!(test.after(last).verdict(1e-9), Verdict::Pass);
    }
}
