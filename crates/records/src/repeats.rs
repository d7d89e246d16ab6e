//! Finding the games that repeat another move for move.

use plymeter_rating::Outcome;
use rayon::prelude::*;

use crate::game::{Game, hash_text};

/// The date of a game that has none, which sorts last.
const NO_DATE: u32 = u32::MAX;

const OUTCOME: u64 = 0b11;
/// Set if the player with the higher number moved first.
const SWAPPED: u64 = 0b100;

/// A game that may be a repeat or half of a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Played {
    /// The two players, the one with the lower number first.
    pub meeting: (u32, u32),
    /// The fingerprint, or 0 without one. Its lowest bits are [`OUTCOME`] and [`SWAPPED`].
    game: u64,
    /// YYYYMMDD, with 99 for a part that is not known. [`NO_DATE`] also if the event is not known.
    date: u32,
    /// A hash of the event's name.
    event: u32,
    /// 0 without an opening.
    pub opening: u64,
}

impl Played {
    #[inline(always)]
    pub fn new(
        game: &Game,
        matchup: (u32, u32),
        outcome: Outcome,
        fingerprint: Option<u64>,
    ) -> Self {
        let has_event = !matches!(game.event, b"" | b"?" | b"-");
        let date = game.date().filter(|_| has_event);
        Self {
            meeting: (0, 0),
            game: fingerprint.unwrap_or(0) & !(OUTCOME | SWAPPED) | outcome as u64,
            date: date.map_or(NO_DATE, |date| date.with_unknown_parts_last()),
            event: hash_text(game.event) as u32,
            opening: game.moves.opening().unwrap_or(0),
        }
        .between(matchup)
    }

    pub fn outcome(self) -> Outcome {
        [Outcome::Loss, Outcome::Draw, Outcome::Win][(self.game & OUTCOME) as usize]
    }

    /// The same game with this first and second player.
    #[inline(always)]
    pub fn between(self, (first, second): (u32, u32)) -> Self {
        let game = self.game & !SWAPPED | if first > second { SWAPPED } else { 0 };
        Self { meeting: (first.min(second), first.max(second)), game, ..self }
    }

    /// The first and the second player.
    pub fn matchup(self) -> (u32, u32) {
        let (low, high) = self.meeting;
        if self.game & SWAPPED == 0 { (low, high) } else { (high, low) }
    }

    /// Orders games by their meeting, and brings equal ones together, in a single comparison.
    fn sort_key(&self) -> u128 {
        u128::from(self.meeting.0) << 96 | u128::from(self.meeting.1) << 64 | u128::from(self.game)
    }

    fn has_the_moves_of(self, other: Self) -> bool {
        self.sort_key() == other.sort_key() && self.game > OUTCOME | SWAPPED
    }

    /// Whether all the days on which this game may have been played are later than `other`'s.
    fn is_surely_after(self, other: Self) -> bool {
        let earliest = match self.date {
            NO_DATE => 0,
            date if date % 10_000 == 9999 => date - 9999,
            date if date % 100 == 99 => date - 99,
            date => date,
        };
        earliest > other.date
    }
}

/// Drops the repeats from `games`, and brings the games of each two players together. Each game
/// has a label, and `on_repeat` is given those of a repeat and of the game that it repeats.
///
/// Equal games are taken in the order of their dates. One is counted only if both its event and its
/// date differ from those of all that were counted before it.
pub fn drop_repeats<Label: Copy + Ord + Send>(
    games: &mut Vec<(Played, Label)>,
    mut on_repeat: impl FnMut(Label, Label),
) {
    games.par_sort_unstable_by(|a, b| a.0.sort_key().cmp(&b.0.sort_key()).then_with(|| a.cmp(b)));
    // The counted copies of the present game, by event.
    let mut events = foldhash::HashMap::<u32, usize>::default();
    let mut counted: usize = 0;
    for index in 0..games.len() {
        let (game, label) = games[index];
        match counted.checked_sub(1).filter(|&last| game.has_the_moves_of(games[last].0)) {
            None if events.is_empty() => {}
            None => events = Default::default(),
            Some(last) => {
                events.insert(games[last].0.event, last);
                let same_event = events.get(&game.event).copied();
                let same_date = (!game.is_surely_after(games[last].0)).then_some(last);
                if let Some(original) = same_event.or(same_date) {
                    let (original, original_label) = &mut games[original];
                    // Copies may differ in their book marks, and an opening makes pairs.
                    original.opening = original.opening.max(game.opening);
                    on_repeat(label, *original_label);
                    continue;
                }
            }
        }
        games[counted] = (game, label);
        counted += 1;
    }
    games.truncate(counted);
}
