//! Where a run's openings come from.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use plymeter_arena::{Game, LeftOut, Openings};
use plymeter_report::number::counted;

use crate::{Error, Monitor, Result};

const BUILT_IN_PLIES: u16 = 8;
/// No piece moves twice in a built-in opening, so longer ones run out of moves.
const MOST_BUILT_IN_PLIES: u16 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Order {
    Random,
    Sequential,
}

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Openings")]
pub struct OpeningOptions {
    /// A book: EPD, PGN, SFEN or `startpos moves …` lines [default: made from the seed]
    #[arg(long, visible_alias = "book", value_name = "FILE")]
    pub openings: Option<PathBuf>,
    /// The order in which a book is used
    #[arg(long, value_enum, value_name = "ORDER", default_value_t = Order::Random, ignore_case = true)]
    pub opening_order: Order,
    /// Cut a book's lines to this length, or make openings of it [default: whole lines, or 8]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    pub opening_plies: Option<u16>,
    /// Seed of the openings and of the intervals
    #[arg(long, default_value_t = 1, value_name = "N")]
    pub seed: u64,
}

impl OpeningOptions {
    /// Openings after which there is something to play, in games of at most `max_plies`.
    pub fn open(
        &self,
        game: Game,
        max_plies: Option<u32>,
        monitor: &dyn Monitor,
    ) -> Result<Openings> {
        let Some(book) = &self.openings else { return self.built_in(game, max_plies) };
        let seed = (self.opening_order == Order::Random).then_some(self.seed);
        let (plies, max_plies) =
            (self.opening_plies.map(usize::from), max_plies.map(|most| most as usize));
        let openings = Openings::from_book(game, book, seed, plies, max_plies)?;
        let reasons = [
            (openings.finished(), "the game is already over"),
            (openings.too_long(), "--max-plies leaves no move to play"),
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
                "with no book, --opening-plies is at most {MOST_BUILT_IN_PLIES}"
            )));
        }
        if max_plies.is_some_and(|most| most <= plies.into()) {
            return Err(Error::Usage(format!(
                "the openings take {plies} plies, so nobody would move; raise --max-plies, or lower \
                 --opening-plies"
            )));
        }
        Ok(Openings::built_in(game, self.seed, plies.into()))
    }
}
