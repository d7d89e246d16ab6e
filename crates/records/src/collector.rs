//! One thread's count of the games that it has read.

use std::collections::BTreeMap;

use foldhash::HashMap;
use plymeter_rating::{Outcome, Score};

use crate::game::{Game, Place};
use crate::limits::LONGEST_NAME;
use crate::spellings::{Notation, Spellings};
use crate::text::tidy;
use crate::{Period, Reason, Rename, Settings};

/// What a name in a file stands for, after aliases and filters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// An index into [`Collector::names`].
    Kept(u32),
    LeftOut,
    Missing,
}

/// A game that may be a repeat or half of a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Played {
    /// The first and the second player.
    pub matchup: (u32, u32),
    /// The fingerprint, or 0 without one, with the outcome in its two lowest bits.
    game: u64,
    /// 0 without an opening.
    pub opening: u64,
}

impl Played {
    pub fn outcome(self) -> Outcome {
        [Outcome::Loss, Outcome::Draw, Outcome::Win][self.game as usize & 3]
    }

    /// The two players, whoever moved first.
    pub fn meeting(self) -> (u32, u32) {
        let (first, second) = self.matchup;
        (first.min(second), first.max(second))
    }

    pub fn repeats(self, other: Self) -> bool {
        self.matchup == other.matchup && self.game == other.game && self.game > 3
    }
}

/// The games skipped for one reason.
#[derive(Debug, Default)]
pub struct Skips {
    pub games: u64,
    /// The earliest alone, unless all are to be listed.
    pub places: Vec<Place>,
}

pub struct Collector<'a> {
    pub settings: &'a Settings,
    /// Those of the file that is being read.
    renames: &'a [Rename],
    spellings: Spellings<Player>,
    ids: HashMap<String, u32>,
    pub names: Vec<String>,
    pub left_out_names: Vec<String>,
    /// By first and second player.
    pub scores: HashMap<(u32, u32), Score>,
    pub unsided: HashMap<(u32, u32), Score>,
    pub played: Vec<Played>,
    pub skips: BTreeMap<Reason, Skips>,
    pub left_out: u64,
    /// Games and rows seen, whatever became of them.
    pub records: u64,
    /// Whether any game or row said who moved first, rather than only listing two names.
    pub says_who_moved_first: bool,
}

impl<'a> Collector<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self {
            settings,
            renames: &[],
            spellings: Spellings::new(),
            ids: HashMap::default(),
            names: Vec::new(),
            left_out_names: Vec::new(),
            scores: HashMap::default(),
            unsided: HashMap::default(),
            played: Vec::new(),
            skips: BTreeMap::new(),
            left_out: 0,
            records: 0,
            says_who_moved_first: false,
        }
    }

    /// Sets the other names of the players in the games that follow.
    pub fn rename(&mut self, renames: &'a [Rename]) {
        if self.renames != renames {
            self.renames = renames;
            self.spellings = Spellings::new();
        }
    }

    #[inline(always)]
    pub fn add_game(&mut self, game: &Game, place: impl FnOnce() -> Place) {
        self.says_who_moved_first = true;
        let players = self.players(game.names, game.notation);
        let outcome = self.admit(players, game.date, 1).and_then(|matchup| {
            matchup.map(|matchup| game.outcome.map(|outcome| (matchup, outcome))).transpose()
        });
        let (matchup, outcome) = match outcome {
            Ok(Some((_, Outcome::Draw))) if self.settings.ignore_draws => {
                return self.left_out += 1;
            }
            Ok(Some(kept)) => kept,
            Ok(None) => return,
            Err(reason) => return self.skip(reason, 1, place()),
        };
        let fingerprint = game.moves.fingerprint().filter(|_| !self.settings.keep_repeats);
        match (fingerprint, game.moves.opening()) {
            (None, None) => add_to(&mut self.scores, matchup, outcome.into()),
            (fingerprint, opening) => self.played.push(Played {
                matchup,
                game: fingerprint.unwrap_or(0) & !3 | outcome as u64,
                opening: opening.unwrap_or(0),
            }),
        }
    }

    /// Adds a row of a table: a `score` from the first name's side, or a game with no result.
    #[inline(always)]
    pub fn add_row(&mut self, row: Row, place: impl FnOnce() -> Place) {
        let players = self.players(row.names, Notation::Table);
        let all = |games: u64| games * row.copies;
        let score = row.score.map(|one| Score::new(all(one.wins), all(one.draws), all(one.losses)));
        let games = score.map_or(row.copies, Score::games);
        match (self.admit(players, row.date, games), score) {
            (Ok(Some(matchup)), Some(mut score)) => {
                if self.settings.ignore_draws {
                    self.left_out += std::mem::take(&mut score.draws);
                }
                let scores = if row.sided { &mut self.scores } else { &mut self.unsided };
                add_to(scores, matchup, score);
            }
            (Ok(Some(_)), None) => self.skip(Reason::NoResult, games, place()),
            (Err(reason), _) if games > 0 => self.skip(reason, games, place()),
            _ => {}
        }
    }

    /// The matchup to which some games belong, or None if the settings leave them out.
    #[inline(always)]
    fn admit(
        &mut self,
        players: [Player; 2],
        date: Option<Period>,
        games: u64,
    ) -> Result<Option<(u32, u32)>, Reason> {
        self.records += 1;
        let in_range = match self.settings.needs_dates() {
            true => date.and_then(|date| self.settings.covers(date)),
            false => Some(true),
        };
        match (players, in_range) {
            ([Player::LeftOut, _] | [_, Player::LeftOut], _) | (_, Some(false)) => {
                self.left_out += games;
                Ok(None)
            }
            ([Player::Missing, _] | [_, Player::Missing], _) => Err(Reason::MissingName),
            ([first, second], _) if first == second => Err(Reason::SelfPlay),
            (_, None) => Err(Reason::NoDate),
            ([Player::Kept(first), Player::Kept(second)], _) => Ok(Some((first, second))),
        }
    }

    #[inline(always)]
    fn players(&mut self, [first, second]: [&[u8]; 2], notation: Notation) -> [Player; 2] {
        match [self.spellings.get(first, notation), self.spellings.get(second, notation)] {
            [Some(first), Some(second)] => [first, second],
            [a, b] => [
                a.unwrap_or_else(|| self.new_spelling(first, notation)),
                b.unwrap_or_else(|| self.new_spelling(second, notation)),
            ],
        }
    }

    #[cold]
    fn new_spelling(&mut self, spelling: &[u8], notation: Notation) -> Player {
        if spelling.trim_ascii().len() > LONGEST_NAME {
            return Player::Missing;
        }
        let Settings { aliases, only, exclude, .. } = self.settings;
        let text = notation.text(spelling.trim_ascii());
        let text = tidy(&text);
        let renamed = self.renames.iter().find(|rename| tidy(&rename.from) == text);
        let name = aliases.main(renamed.map_or(&text, |rename| &rename.to));
        let player = if name.is_empty() || name == "?" {
            Player::Missing
        } else if exclude.contains(name) || only.as_ref().is_some_and(|only| !only.contains(name)) {
            self.left_out_names.push(name.to_owned());
            Player::LeftOut
        } else {
            Player::Kept(*self.ids.entry(name.to_owned()).or_insert_with(|| {
                self.names.push(name.to_owned());
                self.names.len() as u32 - 1
            }))
        };
        self.spellings.insert(spelling, notation, player);
        player
    }

    #[cold]
    fn skip(&mut self, reason: Reason, games: u64, place: Place) {
        let skips = self.skips.entry(reason).or_default();
        skips.games += games;
        match skips.places.first_mut() {
            Some(first) if !self.settings.list_skipped => *first = place.min(*first),
            _ => skips.places.push(place),
        }
    }
}

/// Unlike `entry`, a lookup is inlined.
#[inline(always)]
fn add_to(scores: &mut HashMap<(u32, u32), Score>, matchup: (u32, u32), score: Score) {
    match scores.get_mut(&matchup) {
        Some(total) => *total += score,
        None => drop(scores.insert(matchup, score)),
    }
}

/// What a row of a table says.
pub struct Row<'a> {
    pub names: [&'a [u8]; 2],
    pub score: Option<Score>,
    /// Whether the first name moved first.
    pub sided: bool,
    pub date: Option<Period>,
    /// How many rows say the same.
    pub copies: u64,
}
