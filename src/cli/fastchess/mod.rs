//! Standing in for fastchess: its arguments in, and its lines and files out.

mod arguments;
mod config;
pub mod flags;
mod lines;
mod observer;
mod pgn;
mod settings;

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use super::{Terminal, signals};
use crate::series::{self, End};
use crate::{Error, Result};
use config::Config;
use observer::{Observer, say};

/// The programs whose command lines are fastchess's, or nearly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runner {
    Fastchess,
    Cutechess,
    Shogitest,
}

impl Runner {
    /// Callers take the first number for the version.
    pub fn version(self) -> &'static str {
        match self {
            Self::Fastchess | Self::Cutechess => "fastchess 1.8.2",
            Self::Shogitest => "shogitest 0.1.1",
        }
    }

    fn defaults(self) -> Config {
        // The standard library seeds its hash tables from the system's random numbers.
        let usual = Config::usual(RandomState::new().hash_one(0));
        match self {
            Self::Fastchess => usual,
            Self::Shogitest => Config { shogi: true, config_name: String::new(), ..usual },
            Self::Cutechess => Config {
                output: config::CUTECHESS_OUTPUT,
                config_name: String::new(),
                ratinginterval: 0,
                games: 1,
                rounds: 1,
                ..usual
            },
        }
    }

    fn settings(self, words: &[String]) -> Result<Config> {
        let mut config = arguments::read(words, &self.defaults())?;
        config.settle()?;
        Ok(config)
    }

    /// Finds what is wrong with the arguments, without playing.
    pub fn check(self, words: &[String]) -> Result<()> {
        self.settings(words).map(drop)
    }

    /// Plays the tournament.
    pub fn run(self, words: &[String], terminal: &Terminal) -> Result<()> {
        let (started, config) = (Instant::now(), self.settings(words)?);
        let (series, mut scoreboard) = (config.series()?, config.scoreboard());
        if series.book.is_none() {
            say(
                "Warning: No opening book specified! All games start from the standard position.\n",
            )?;
        }
        let games = series.schedule.games(series.engines.len());
        let mut observer = Observer::new(&config, terminal, games, scoreboard.games())?;
        signals::catch();
        let end =
            series::play(&series, &mut scoreboard, &mut |event| observer.observe(event), terminal);
        // A series that failed at once must not replace the config of an earlier one.
        let saved = if scoreboard.games() > 0 { config.save(&scoreboard) } else { Ok(()) };
        let end = end?;
        if let End::Decided(verdict) = end {
            say(&observer.conclusion(&scoreboard, verdict))?;
        }
        say(&observer.faults())?;
        if matches!(end, End::Breakdown(_) | End::Cancelled) && !config.config_name.is_empty() {
            say(&format!(
                "Tournament was interrupted. To resume it, give -config file={}\n",
                config.config_name
            ))?;
        }
        let time = hours_minutes_seconds(started.elapsed());
        say(&format!("Finished match\nTotal Time: {time} (hours:minutes:seconds)\n"))?;
        match end {
            End::Breakdown(game) => Err(Error::Input(format!(
                "an engine stalled or disconnected in game {game}; to play on after that, add -recover"
            ))),
            _ => saved,
        }
    }
}

fn hours_minutes_seconds(time: Duration) -> String {
    let seconds = time.as_secs();
    format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}
