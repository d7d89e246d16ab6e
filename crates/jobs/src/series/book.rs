//! A series' openings, in the order that fastchess gives the same book and seed.
//!
//! Workers that share a test shuffle the book alike and start at different places in it, so any
//! other order would make them repeat each other's openings.

use std::path::PathBuf;

use plymeter_arena::limits::LARGEST_BOOK;
use plymeter_arena::{Game, Opening};
use plymeter_records::book::Book;
use rand_mt::Mt64;

use super::Series;
use crate::{Error, Result};

/// A book, and how it is gone through.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BookSettings {
    /// In any format that a match reads.
    pub file: PathBuf,
    /// The book is shuffled if there is one.
    pub seed: Option<u64>,
    /// The openings that are passed over, after shuffling.
    pub skipped: u64,
    /// Its lines are cut to this length.
    pub plies: Option<usize>,
}

pub(super) struct Openings<'a> {
    game: Game,
    book: Option<(&'a BookSettings, Book)>,
    /// The entries that are used, over and over. Only those are ever parsed.
    order: Vec<u32>,
}

impl<'a> Openings<'a> {
    /// For a series that has played so many rounds before.
    pub fn new(series: &'a Series, rounds_played: u64) -> Result<Self> {
        let game = series.rules.game;
        let Some(settings) = &series.book else {
            return Ok(Self { game, book: None, order: Vec::new() });
        };
        let book = Book::open(&settings.file, LARGEST_BOOK)?;
        if book.is_empty() {
            return Err(Error::Input(format!("{} holds no opening", settings.file.display())));
        }
        let mut order: Vec<_> = (0..book.len() as u32).collect();
        if let Some(seed) = settings.seed {
            shuffle(&mut order, seed);
        }
        order.rotate_left(
            (settings.skipped.saturating_add(rounds_played) % book.len() as u64) as usize,
        );
        order.truncate(series.schedule.rounds.try_into().unwrap_or(usize::MAX));
        Ok(Self { game, book: Some((settings, book)), order })
    }

    pub fn get(&self, number: u64) -> Result<Opening> {
        let Some((settings, book)) = &self.book else { return Ok(Opening::default()) };
        let index = self.order[(number % self.order.len() as u64) as usize] as usize;
        Opening::playable_part(self.game, book, index, settings.plies.unwrap_or(usize::MAX))
            .map_err(|cause| {
                Error::Input(format!(
                    "{}, line {}: {cause}",
                    settings.file.display(),
                    book.line(index)
                ))
            })
    }
}

/// Fisher and Yates's shuffle from the front, on the remainders of a 64-bit Mersenne Twister.
fn shuffle(order: &mut [u32], seed: u64) {
    let mut random = Mt64::new(seed);
    for place in 0..order.len() - 1 {
        let rest = (order.len() - place) as u64;
        order.swap(place, place + (random.next_u64() % rest) as usize);
    }
}
