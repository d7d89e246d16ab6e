//! How fast a match is going.

use std::time::Instant;

use serde::Serialize;

use crate::sprt::SprtResult;

/// The speed of a match that is under way.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Pace {
    /// Since the match was last started.
    pub games_a_minute: f64,
    /// The likely time until a test has its verdict, or until the last game if that is sooner.
    pub seconds_left: Option<f64>,
}

/// Times the games that one call plays.
pub(super) struct Stopwatch {
    started: Instant,
    /// Those of earlier calls.
    games_before: u64,
    /// The most that the match can have.
    last_game: u64,
}

impl Stopwatch {
    pub fn start(games_before: u64, last_game: u64) -> Self {
        Self { started: Instant::now(), games_before, last_game }
    }

    /// Now that the match has these `games`. None before the first new one.
    pub fn pace(&self, games: u64, test: Option<&SprtResult>) -> Option<Pace> {
        let played = games.checked_sub(self.games_before).filter(|&played| played > 0)?;
        let games_a_second = played as f64 / self.started.elapsed().as_secs_f64();
        let to_the_end = self.last_game.saturating_sub(games) as f64;
        let games_left = match test {
            Some(result) => result.test.games_to_verdict(&result.counts),
            None => Some(to_the_end),
        };
        let seconds_left = games_left.map(|games| games.min(to_the_end) / games_a_second);
        Some(Pace { games_a_minute: 60.0 * games_a_second, seconds_left })
    }
}
