//! A job's events, as a person is told them.

use std::sync::atomic::{AtomicUsize, Ordering};

use plymeter_jobs::Event;

use crate::number::counted;
use crate::{Block, ladder, matches, tune};

/// Later forfeits are only counted.
const FORFEITS_TOLD: usize = 10;

/// What a person is shown of an event.
#[derive(Clone, Debug, PartialEq)]
pub enum Remark {
    /// Text that stays.
    Note(String),
    /// The same, about something that may make the result wrong.
    Warning(String),
    /// The result so far, which replaces the last one.
    Standings {
        /// For a screen.
        blocks: Vec<Block>,
        /// One line, for a log.
        headline: String,
    },
}

/// Puts the events of one job into words.
#[derive(Debug, Default)]
pub struct Commentary {
    forfeits: AtomicUsize,
}

impl Commentary {
    /// None for an event that is not worth a word, such as progress or a single pair.
    pub fn remark(&self, event: Event) -> Option<Remark> {
        Some(match event {
            Event::Note(text) => Remark::Note(text),
            Event::Warning(text) => Remark::Warning(text),
            Event::Forfeit(forfeit) => match self.forfeits.fetch_add(1, Ordering::Relaxed) + 1 {
                ..FORFEITS_TOLD => Remark::Note(forfeit.to_string()),
                FORFEITS_TOLD => {
                    Remark::Note(format!("{forfeit}\nFurther forfeits are only counted."))
                }
                _ => return None,
            },
            Event::Flaw(flaw) => Remark::Note(format!(
                "{flaw}\nIf it happens again with this engine, that is not shown."
            )),
            Event::Replayed => Remark::Note(
                "plymeter was paused during a timed game, so that game was played again".into(),
            ),
            Event::MatchStandings(result) => Remark::Standings {
                blocks: matches::standings(&result),
                headline: matches::summary::headline(&result),
            },
            Event::LadderStandings(result) => Remark::Standings {
                blocks: ladder::standings(&result),
                headline: counted(result.ratings.ratings.games, "game"),
            },
            Event::TuneStandings(result) => Remark::Standings {
                blocks: tune::standings(&result),
                headline: tune::headline(&result),
            },
            _ => return None,
        })
    }
}
