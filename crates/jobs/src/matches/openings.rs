//! Where a run's openings come from.

use std::path::PathBuf;

use plymeter_arena::{Game, LeftOut, Openings};
use serde::{Deserialize, Serialize};

use crate::number::counted;
use crate::settings::{SEED, Value, choice, read, within};
use crate::{Error, Monitor, Result};

/// As many as a book may hold.
const MOST_SKIPPED: u64 = 20_000_000;
const BUILT_IN_PLIES: u16 = 8;
/// No piece moves twice in a built-in opening, so longer ones run out of moves.
const MOST_BUILT_IN_PLIES: u16 = 20;

/// The order in which a book's lines are played: shuffled by the seed, or as in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "a doc comment would become a line of `--help`")]
pub enum Order {
    Random,
    Sequential,
}

impl Value for Order {
    fn from_text(text: &str) -> Result<Self, String> {
        choice(text)
    }
}

/// Where the games start.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
#[cfg_attr(feature = "clap", command(next_help_heading = "Openings"))]
pub struct OpeningSettings {
    /// A book: EPD, PGN, SFEN or `startpos moves …` lines [default: made from the seed]
    #[cfg_attr(feature = "clap", arg(long, visible_alias = "book", value_name = "FILE"))]
    #[serde(deserialize_with = "read")]
    pub openings: Option<PathBuf>,
    /// The order in which a book is used
    #[cfg_attr(feature = "clap", arg(long, value_enum, value_name = "ORDER", default_value_t = OpeningSettings::default().opening_order, ignore_case = true))]
    #[serde(deserialize_with = "read")]
    pub opening_order: Order,
    /// Cut a book's lines to this length, or make openings of it [default: whole lines, or 8]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[serde(deserialize_with = "read")]
    pub opening_plies: Option<u16>,
    /// Leave out a book's first N openings, in the order of use, as when another run has played them
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[serde(deserialize_with = "read")]
    pub skip_openings: Option<u64>,
    /// Seed of the openings and of the intervals
    #[cfg_attr(feature = "clap", arg(long, default_value_t = SEED, value_name = "N"))]
    #[serde(deserialize_with = "read")]
    pub seed: u64,
}

impl Default for OpeningSettings {
    fn default() -> Self {
        Self {
            openings: None,
            opening_order: Order::Random,
            opening_plies: None,
            skip_openings: None,
            seed: SEED,
        }
    }
}

impl OpeningSettings {
    pub(crate) fn check(&self) -> Result<()> {
        within("skip_openings", self.skip_openings, 0..=MOST_SKIPPED)?;
        within("opening_plies", self.opening_plies, 1..=u16::MAX)
    }

    /// Openings after which there is something to play, in games of at most `max_plies`.
    pub(crate) fn open(
        &self,
        game: Game,
        max_plies: Option<u32>,
        monitor: &dyn Monitor,
    ) -> Result<Openings> {
        let openings = self.all(game, max_plies, monitor)?;
        let Some(skipped @ 1..) = self.skip_openings else { return Ok(openings) };
        if !openings.is_book() {
            return Err(Error::setting(
                "skip_openings",
                "is for a book; for other built-in openings, change `seed`",
            ));
        }
        let mut rest = openings.skipping(skipped);
        match rest.available(1)? {
            0 => Err(Error::setting("skip_openings", "leaves no opening of the book")),
            _ => Ok(rest),
        }
    }

    fn all(&self, game: Game, max_plies: Option<u32>, monitor: &dyn Monitor) -> Result<Openings> {
        let Some(book) = &self.openings else { return self.built_in(game, max_plies) };
        let seed = (self.opening_order == Order::Random).then_some(self.seed);
        let (plies, max_plies) =
            (self.opening_plies.map(usize::from), max_plies.map(|most| most as usize));
        let openings = Openings::from_book(game, book, seed, plies, max_plies)?;
        let reasons = [
            (openings.finished(), "the game is already over"),
            (openings.too_long(), "`max_plies` leaves no move to play"),
        ];
        for (left_out, reason) in reasons {
            if let Some(LeftOut { lines, first }) = left_out {
                let (lines, book) = (counted(lines, "opening"), book.display());
                monitor.note(&format!(
                    "left out {lines} after which {reason} (see {book}, line {first})"
                ));
            }
        }
        if let unreadable @ 1.. = openings.unreadable() {
            let records = counted(unreadable, "record");
            monitor
                .note(&format!("left out {records} of the book with no moves, or an illegal one"));
        }
        Ok(openings)
    }

    fn built_in(&self, game: Game, max_plies: Option<u32>) -> Result<Openings> {
        let plies = self.opening_plies.unwrap_or(BUILT_IN_PLIES);
        if plies > MOST_BUILT_IN_PLIES {
            return Err(Error::Usage(format!(
                "with no book, `opening_plies` is at most {MOST_BUILT_IN_PLIES}"
            )));
        }
        if max_plies.is_some_and(|most| most <= plies.into()) {
            return Err(Error::Usage(format!(
                "the openings take {plies} plies, so nobody would move; raise `max_plies`, or lower \
                 `opening_plies`"
            )));
        }
        Ok(Openings::built_in(game, self.seed, plies.into()))
    }
}
