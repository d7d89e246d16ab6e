//! Where a run's openings come from.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use plymeter_arena::{Game, Openings};

use crate::{Error, Result};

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
    pub fn open(&self, game: Game) -> Result<Openings> {
        let Some(book) = &self.openings else {
            return match self.opening_plies.unwrap_or(BUILT_IN_PLIES) {
                plies @ ..=MOST_BUILT_IN_PLIES => {
                    Ok(Openings::built_in(game, self.seed, plies.into()))
                }
                _ => Err(Error::Usage(format!(
                    "with no book, --opening-plies is at most {MOST_BUILT_IN_PLIES}"
                ))),
            };
        };
        let seed = (self.opening_order == Order::Random).then_some(self.seed);
        Ok(Openings::from_book(game, book, seed, self.opening_plies.map(usize::from))?)
    }
}
