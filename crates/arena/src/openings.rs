//! A run's openings: distinct, legal, and in an order that depends only on the settings.

use std::path::{Path, PathBuf};

use foldhash::HashSet;
use plymeter_records::book::Book;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use xxhash_rust::xxh3::{Xxh3, xxh3_64_with_seed};

use crate::limits::{LARGEST_BOOK, LONGEST_OPENING};
use crate::referee::Referee;
use crate::{Error, Game, Result};

/// Built-in openings have run out once this many tries in a row give no new one.
const FRUITLESS_TRIES: u32 = 20_000;

/// Where a game starts, and the moves that are played for the engines.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opening {
    /// A FEN or SFEN, unless it is the standard position.
    pub start: Option<String>,
    /// As engines say them.
    pub moves: Vec<String>,
}

impl Opening {
    /// The `position` command for the end of the opening.
    pub fn command(&self, game: Game) -> String {
        let word = if self.moves.is_empty() { "" } else { " moves " };
        [&game.protocol().position(self.start.as_deref()), word, &self.moves.join(" ")].concat()
    }

    /// A book's entry, cut to `plies`, and before any move that is illegal or ends the game.
    pub fn playable_part(
        game: Game,
        book: &Book,
        index: usize,
        plies: usize,
    ) -> Result<Self, String> {
        let (mut opening, mut referee) = look_up(game, book, index, 0)?;
        // The usual start is kept too if its move counters differ.
        let start = referee.position();
        let differs = opening.start.is_some() || start != game.referee(None)?.position();
        opening.start = differs.then(|| without_idle_en_passant(game, start));
        for text in book.entry(index).moves.into_iter().take(plies) {
            match referee.play_from_book(text) {
                Some(played) if referee.ending().is_none() => {
                    opening.moves.push(played.in_protocol)
                }
                _ => break,
            }
        }
        Ok(opening)
    }

    /// A referee at the end of the opening.
    pub fn referee(&self, game: Game) -> Result<Box<dyn Referee>, String> {
        let mut referee = game.referee(self.start.as_deref())?;
        for text in &self.moves {
            referee.play(text).ok_or_else(|| format!("{text} is not a legal move"))?;
        }
        Ok(referee)
    }
}

/// The lines of a book that leave nothing to play for one reason, among those looked at so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LeftOut {
    /// How many.
    pub lines: u64,
    /// The earliest of their line numbers.
    pub first: usize,
}

enum Source {
    BuiltIn { seed: u64, plies: usize },
    Book { path: PathBuf, book: Book, order: Vec<u32>, plies: usize },
}

/// Candidates are tried as they are needed, and only the numbers of the good ones are kept.
pub struct Openings {
    game: Game,
    source: Source,
    settings: Value,
    accepted: Vec<u32>,
    /// So many of those are not used.
    skipped: u64,
    positions: HashSet<u64>,
    tried: u32,
    is_exhausted: bool,
    /// An opening must be shorter than this.
    max_plies: usize,
    /// The book's entries that were left out, for each reason.
    finished: Vec<u32>,
    too_long: Vec<u32>,
}

impl Openings {
    /// Random quiet moves that leave material level and nothing to be won at once.
    pub fn built_in(game: Game, seed: u64, plies: usize) -> Self {
        let settings = json!({"book": null, "seed": seed, "plies": plies});
        Self::new(game, Source::BuiltIn { seed, plies }, settings)
    }

    /// A book's lines, cut to `plies`, and shuffled if there is a seed. Lines are left out if they
    /// end the game, by the rules or by reaching `max_plies`.
    pub fn from_book(
        game: Game,
        path: &Path,
        seed: Option<u64>,
        plies: Option<usize>,
        max_plies: Option<usize>,
    ) -> Result<Self> {
        let book =
            Book::open(path, LARGEST_BOOK).map_err(|error| Error::Openings(error.to_string()))?;
        if book.is_empty() {
            return Err(Error::Openings(format!("{} holds no opening", path.display())));
        }
        let mut hash = Xxh3::new();
        (0..book.len()).for_each(|index| hash.update(book.text(index).as_bytes()));
        let settings =
            json!({"book": format!("{:016x}", hash.digest()), "seed": seed, "plies": plies});
        let mut order: Vec<_> = (0..book.len() as u32).collect();
        if let Some(seed) = seed {
            order.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
        }
        let plies = plies.unwrap_or(usize::MAX);
        let mut openings =
            Self::new(game, Source::Book { path: path.into(), book, order, plies }, settings);
        openings.max_plies = max_plies.unwrap_or(usize::MAX);
        // This checks all of an ordinary book, and a fair sample of a huge one.
        if openings.available(10_000)? == 0 {
            let cause = match openings.too_long.len() {
                0 => "ends the game; `opening_plies` cuts lines short",
                _ => {
                    "leaves no move to play; raise `max_plies`, or cut lines short with `opening_plies`"
                }
            };
            return Err(Error::Openings(format!("every line of {} {cause}", path.display())));
        }
        Ok(openings)
    }

    fn new(game: Game, source: Source, settings: Value) -> Self {
        Self {
            game,
            source,
            settings,
            accepted: Vec::new(),
            skipped: 0,
            positions: HashSet::default(),
            tried: 0,
            is_exhausted: false,
            max_plies: usize::MAX,
            finished: Vec::new(),
            too_long: Vec::new(),
        }
    }

    /// The same, without the first so many.
    pub fn skipping(mut self, skipped: u64) -> Self {
        self.settings["skipped"] = skipped.into();
        Self { skipped, ..self }
    }

    /// What decides the openings, for a run folder to store.
    pub fn settings(&self) -> &Value {
        &self.settings
    }

    /// Whether they come from a file, and not from the seed alone.
    pub fn is_book(&self) -> bool {
        matches!(self.source, Source::Book { .. })
    }

    /// Whether these are built-in openings of a length at which there are millions.
    pub fn is_plentiful(&self) -> bool {
        matches!(self.source, Source::BuiltIn { plies: 8..=16, .. })
    }

    /// How many of `wanted` openings there are. Lines that reach the same position count once.
    pub fn available(&mut self, wanted: u64) -> Result<u64> {
        let mut fruitless = 0;
        while (self.accepted.len() as u64) < self.skipped + wanted && !self.is_exhausted {
            if self.admit(self.tried)? {
                self.accepted.push(self.tried);
                fruitless = 0;
            }
            (self.tried, fruitless) = (self.tried + 1, fruitless + 1);
            self.is_exhausted = match &self.source {
                Source::Book { order, .. } => self.tried as usize == order.len(),
                Source::BuiltIn { .. } => fruitless > FRUITLESS_TRIES || self.tried == u32::MAX,
            };
        }
        Ok(wanted.min((self.accepted.len() as u64).saturating_sub(self.skipped)))
    }

    /// The book's lines at whose end the rules have ended the game.
    pub fn finished(&self) -> Option<LeftOut> {
        self.left_out(&self.finished)
    }

    /// The book's lines that reach the most plies of a game.
    pub fn too_long(&self) -> Option<LeftOut> {
        self.left_out(&self.too_long)
    }

    /// The book's shogi records that gave no line.
    pub fn unreadable(&self) -> u64 {
        match &self.source {
            Source::Book { book, .. } => book.unreadable(),
            Source::BuiltIn { .. } => 0,
        }
    }

    fn left_out(&self, entries: &[u32]) -> Option<LeftOut> {
        let Source::Book { book, .. } = &self.source else { return None };
        let first = book.line(*entries.iter().min()? as usize);
        Some(LeftOut { lines: entries.len() as u64, first })
    }

    /// Whether a candidate is playable and new. If so, its position is taken.
    fn admit(&mut self, number: u32) -> Result<bool> {
        let Some((opening, referee)) = self.candidate(number)? else { return Ok(false) };
        if let Source::Book { order, .. } = &self.source {
            let entry = order[number as usize];
            if referee.ending().is_some() {
                self.finished.push(entry);
                return Ok(false);
            }
            if opening.moves.len() >= self.max_plies {
                self.too_long.push(entry);
                return Ok(false);
            }
        }
        Ok(self.positions.insert(referee.key()))
    }

    /// The opening with this number, counted from 0. Past the last, they start again.
    pub fn get(&mut self, number: u64) -> Result<Opening> {
        let index = number.checked_rem(self.available(number + 1)?).map(|it| self.skipped + it);
        let found = index.map(|index| self.candidate(self.accepted[index as usize])).transpose()?;
        let none =
            || Error::Openings("no balanced opening is this long; lower `opening_plies`".into());
        Ok(found.flatten().ok_or_else(none)?.0)
    }

    fn candidate(&self, number: u32) -> Result<Option<(Opening, Box<dyn Referee>)>> {
        match &self.source {
            &Source::BuiltIn { seed, plies } => {
                Ok(invent(self.game, xxh3_64_with_seed(&number.to_le_bytes(), seed), plies))
            }
            Source::Book { path, book, order, plies } => {
                let index = order[number as usize] as usize;
                look_up(self.game, book, index, *plies).map(Some).map_err(|cause| {
                    let (path, line) = (path.display(), book.line(index));
                    Error::Openings(format!("{path}, line {line}: {cause}"))
                })
            }
        }
    }
}

/// A FEN that names an en passant square only if a pawn can take there.
fn without_idle_en_passant(game: Game, start: String) -> String {
    let [pieces, turn, castling, _, clock, number] = start.split(' ').collect::<Vec<_>>()[..]
    else {
        return start;
    };
    let without = [pieces, turn, castling, "-", clock, number].join(" ");
    let key = |position: &str| game.referee(Some(position)).map(|referee| referee.key());
    if key(&without) == key(&start) { without } else { start }
}

fn invent(game: Game, seed: u64, plies: usize) -> Option<(Opening, Box<dyn Referee>)> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let start =
        game.variant().map(|it| (it.start_position)(random.random_range(0..it.start_positions)));
    let mut referee = game.referee(start.as_deref()).ok()?;
    let mut choose = |count| random.random_range(0..count as u32) as usize;
    let moves = (0..plies).map(|_| Some(referee.play_quiet(&mut choose)?.in_protocol));
    let opening = Opening { start, moves: moves.collect::<Option<_>>()? };
    (referee.is_calm() && referee.ending().is_none()).then_some((opening, referee))
}

fn look_up(
    game: Game,
    book: &Book,
    index: usize,
    plies: usize,
) -> Result<(Opening, Box<dyn Referee>), String> {
    if book.text(index).len() > LONGEST_OPENING {
        return Err(format!("an opening takes at most {} MiB", LONGEST_OPENING >> 20));
    }
    let entry = book.entry(index);
    let mut referee = game.referee(entry.start).map_err(|cause| {
        format!("'{:.100}' is no {game} position: {cause}", entry.start.unwrap_or_default())
    })?;
    let standard = game.referee(None)?.key();
    let start = (game.variant().is_some() || referee.key() != standard).then(|| referee.position());
    let mut moves = Vec::new();
    for text in entry.moves.into_iter().take(plies) {
        let played = referee.play_from_book(text);
        moves.push(
            played
                .ok_or_else(|| format!("'{text:.20}' is not a legal {game} move here"))?
                .in_protocol,
        );
    }
    Ok((Opening { start, moves }, referee))
}
