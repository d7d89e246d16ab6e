//! Shogi records. All formats give the same hash for a game, so a copy in another is a repeat.
//!
//! A format's reader fills a [`Record`] for each game and hands it to a [`Sink`], which either
//! counts it or keeps its moves.

mod count;
pub mod csa;
pub mod jkf;
pub mod kif;
mod kif_words;
mod position;
mod replay;

pub use count::add_numbered_games;
use plymeter_rating::Outcome;

use crate::Reason;
use crate::game::{Moves, Place};
use position::{Piece, Position};
use replay::{Replay, Written};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Side {
    #[default]
    Sente,
    Gote,
}

impl Side {
    fn other(self) -> Self {
        if self == Self::Sente { Self::Gote } else { Self::Sente }
    }

    /// A win for this side, as sente's outcome.
    fn wins(self) -> Outcome {
        if self == Self::Sente { Outcome::Win } else { Outcome::Loss }
    }
}

/// What a closing marker says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ending {
    MoverLoses,
    MoverWins,
    Loses(Side),
    Draw,
    Unplayed,
    Unfinished,
}

/// Takes the games that a reader finds.
pub trait Sink {
    /// Whether it will ask for [`Record::usi`], for which the moves must be followed on a board.
    const SPELLS_MOVES: bool;

    /// Whether it needs all of a record's header.
    fn needs_facts(&self) -> bool {
        false
    }

    fn add(&mut self, record: &Record, place: impl FnOnce() -> Place);
}

/// A game as far as it has been read.
#[derive(Default)]
pub struct Record<'a> {
    /// Sente's and gote's.
    names: [Option<&'a [u8]>; 2],
    /// The keys and values of the header, if they are wanted.
    facts: Option<Vec<(&'a [u8], &'a [u8])>>,
    date: &'a [u8],
    event: &'a [u8],
    site: &'a [u8],
    /// The start position.
    position: Position,
    /// None until the first move fixes the start position.
    moves: Option<Moves>,
    last_mover: Option<Side>,
    /// Sente's, once a marker has been read.
    outcome: Option<Result<Outcome, Reason>>,
    spells_moves: bool,
    /// The present position, where that is needed.
    replay: Option<Box<Replay>>,
}

impl<'a> Record<'a> {
    fn for_sink<S: Sink>(sink: &S) -> Self {
        Self {
            spells_moves: S::SPELLS_MOVES,
            facts: sink.needs_facts().then(Vec::new),
            ..Self::default()
        }
    }

    /// Gives this game to `sink`, and starts the next.
    fn hand_over<S: Sink>(&mut self, sink: &mut S, place: impl FnOnce() -> Place) {
        if self.names != [None; 2] || self.moves.is_some() || self.outcome.is_some() {
            sink.add(self, place);
        }
        *self = Self::for_sink(sink);
    }

    /// `sfen … moves …`, unless a move cannot be made, or there are none and the start is the usual.
    pub fn usi(&self) -> Option<String> {
        match &self.replay {
            Some(replay) => Some(format!("sfen {} moves{}", self.position.sfen(), replay.usi()?)),
            None => {
                self.position.start().opening().map(|_| format!("sfen {}", self.position.sfen()))
            }
        }
    }

    fn add_fact(&mut self, key: &'a [u8], value: &'a [u8]) {
        if let Some(facts) = &mut self.facts {
            facts.push((key, value));
        }
        match english_key(key) {
            b"START_TIME" if self.date.is_empty() => self.date = value,
            b"EVENT" => self.event = value,
            b"SITE" => self.site = value,
            _ => {}
        }
    }

    fn mover(&self) -> Side {
        self.last_mover.map_or(self.position.mover, Side::other)
    }

    /// Squares are 10 × file + rank, and a drop comes from 0. `piece` is as it stands afterwards.
    #[inline]
    fn play(&mut self, side: Side, from: u8, to: u8, piece: Piece) {
        if self.outcome.is_some() {
            return;
        }
        let moves = match &mut self.moves {
            Some(moves) => moves,
            None => self.begin(side),
        };
        moves.push(u64::from_le_bytes([from, to, piece, 0, 0, 0, 0, 0]));
        self.last_mover = Some(side);
        if let Some(replay) = &mut self.replay {
            replay.play(side, from, to, piece);
        }
    }

    #[cold]
    fn begin(&mut self, side: Side) -> &mut Moves {
        self.position.mover = side;
        if self.spells_moves {
            self.follow_moves();
        }
        self.moves.insert(self.position.start())
    }

    /// Keeps track of the position from here on. It is of use only before the first move.
    fn follow_moves(&mut self) -> &mut Replay {
        self.replay.get_or_insert_with(|| Box::new(Replay::new(&self.position, self.spells_moves)))
    }

    /// Plays a move that may not say which square it leaves.
    fn play_written(&mut self, side: Side, written: &Written) {
        let from = match written.from {
            Some(from) => from,
            None => self.follow_moves().origin(side, written),
        };
        self.play(side, from, written.to, written.piece_afterwards());
    }

    fn mark_book(&mut self) {
        if let Some(moves) = &mut self.moves {
            moves.mark_book();
        }
    }

    /// The first marker counts: servers log what a client goes on sending.
    fn end(&mut self, ending: Ending) {
        self.outcome.get_or_insert(self.outcome_by(ending));
    }

    fn outcome_by(&self, ending: Ending) -> Result<Outcome, Reason> {
        match ending {
            Ending::MoverLoses => Ok(self.mover().other().wins()),
            Ending::MoverWins => Ok(self.mover().wins()),
            Ending::Loses(side) => Ok(side.other().wins()),
            Ending::Draw => Ok(Outcome::Draw),
            Ending::Unplayed => Err(Reason::Unplayed),
            Ending::Unfinished => Err(Reason::NoResult),
        }
    }
}

/// CSA's key for what KIF's `key` tells, so that one `--where` serves both. Others stay as they are.
fn english_key(key: &[u8]) -> &[u8] {
    const KEYS: [(&str, &str); 8] = [
        ("開始日時", "START_TIME"),
        ("対局日", "START_TIME"),
        ("開始日", "START_TIME"),
        ("終了日時", "END_TIME"),
        ("棋戦", "EVENT"),
        ("場所", "SITE"),
        ("持ち時間", "TIME_LIMIT"),
        ("戦型", "OPENING"),
    ];
    if key.is_ascii() {
        return key;
    }
    let known = KEYS.iter().find(|(japanese, _)| japanese.as_bytes() == key);
    known.map_or(key, |(_, english)| english.as_bytes())
}
