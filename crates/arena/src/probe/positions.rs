//! The positions to examine: distinct, each with a choice of moves, and in a fixed order.

use foldhash::HashSet;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::{Value, json};

use super::Records;
use crate::referee::Referee;
use crate::{Game, Openings, Result};

/// The first plies of a game come from a book, and are much the same in all.
const BOOK_PLIES: usize = 8;

/// Asking for more of them only lengthens the list.
pub struct Positions {
    /// FENs or SFENs.
    pub list: Vec<String>,
    /// For each, the number of the game or opening that it is from.
    pub sources: Vec<usize>,
    /// Games that were passed over, because they have an illegal move or position.
    pub illegal_games: u64,
    pub(super) settings: Value,
    seen: HashSet<u64>,
}

impl Positions {
    fn new(settings: Value) -> Self {
        Self {
            list: Vec::new(),
            sources: Vec::new(),
            illegal_games: 0,
            settings,
            seen: HashSet::default(),
        }
    }

    /// The ends of up to `wanted` openings.
    pub fn from_openings(game: Game, openings: &mut Openings, wanted: usize) -> Result<Self> {
        let mut positions = Self::new(openings.settings().clone());
        let mut number = 0;
        while positions.list.len() < wanted && openings.available(number + 1)? > number {
            let end = openings.get(number)?.referee(game);
            positions.offer(&*end.map_err(crate::Error::Openings)?, number as usize);
            number += 1;
        }
        Ok(positions)
    }

    /// Up to `wanted` positions drawn from games. No game gives a second before each has given one,
    /// since positions from one game are alike.
    pub fn from_records(game: Game, records: &Records, seed: u64, wanted: usize) -> Self {
        let mut positions = Self::new(json!({"records": records.hash(), "seed": seed}));
        let mut games: Vec<_> = (0..records.len()).collect();
        games.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
        for round in 0.. {
            games.retain(|&number| {
                if positions.list.len() == wanted {
                    return false;
                }
                let entry = records.entry(number);
                let length = entry.moves.len();
                let first = if length > BOOK_PLIES { BOOK_PLIES } else { length };
                let mut plies: Vec<_> = (first..=length).collect();
                let random =
                    &mut Xoshiro256PlusPlus::seed_from_u64(seed.rotate_left(32) ^ number as u64);
                plies.shuffle(random);
                let Some(&ply) = plies.get(round) else { return false };
                let reached = game.referee(entry.start).ok().and_then(|mut referee| {
                    let mut moves = entry.moves[..ply].iter();
                    moves.all(|text| referee.play_from_book(text).is_some()).then_some(referee)
                });
                match &reached {
                    Some(referee) => positions.offer(&**referee, number),
                    None => positions.illegal_games += 1,
                }
                reached.is_some()
            });
            if games.is_empty() {
                break;
            }
        }
        positions
    }

    fn offer(&mut self, referee: &dyn Referee, source: usize) {
        let has_choice = referee.ending().is_none() && referee.legal_moves().len() > 1;
        if has_choice && self.seen.insert(referee.key()) {
            self.list.push(referee.position());
            self.sources.push(source);
        }
    }
}
