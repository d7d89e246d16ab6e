//! JKF, the JSON kifu format of Kifu for JS and ShogiHome. Only the main line counts.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::replay::{Direction, Flank, Written};
use super::{Record, Side, Sink, csa, kif_words};
use crate::error::Fault;
use crate::game::Chunk;
use crate::json::{Text, Values, syntax};

#[derive(Deserialize)]
struct Kifu<'a> {
    #[serde(borrow, default)]
    header: BTreeMap<Text<'a>, Value>,
    initial: Option<Initial<'a>>,
    moves: Vec<Turn<'a>>,
}

#[derive(Deserialize)]
struct Initial<'a> {
    preset: &'a str,
    data: Option<Setup<'a>>,
}

#[derive(Deserialize)]
struct Setup<'a> {
    color: Color,
    /// By file, then by rank.
    #[serde(borrow)]
    board: Vec<Vec<Square<'a>>>,
    hands: [BTreeMap<&'a str, u8>; 2],
}

#[derive(Deserialize)]
struct Square<'a> {
    color: Option<Color>,
    kind: Option<&'a str>,
}

/// The format's first version had `true` for sente.
#[derive(Clone, Copy, Deserialize)]
#[serde(untagged)]
enum Color {
    Number(u8),
    IsSente(bool),
}

impl Color {
    fn side(self) -> Side {
        match self {
            Self::Number(0) | Self::IsSente(true) => Side::Sente,
            _ => Side::Gote,
        }
    }
}

#[derive(Deserialize)]
struct Turn<'a> {
    #[serde(rename = "move", borrow)]
    played: Option<Move<'a>>,
    special: Option<Text<'a>>,
    comments: Option<Vec<Text<'a>>>,
}

#[derive(Deserialize)]
struct Move<'a> {
    from: Option<Coordinates>,
    /// It may be left out where it is the same as the last move's.
    to: Option<Coordinates>,
    piece: &'a str,
    promote: Option<bool>,
    relative: Option<&'a str>,
}

#[derive(Clone, Copy, Deserialize)]
struct Coordinates {
    x: u8,
    y: u8,
}

impl Coordinates {
    fn square(self) -> u8 {
        10 * self.x.min(10) + self.y.min(10)
    }
}

/// Whether the JSON that starts with `head` is a game, and not a table.
pub fn is_game(head: &[u8]) -> bool {
    let mut keys = head.split(|&byte| byte == b'"').skip(1);
    let (key, after) = (keys.next().unwrap_or_default(), keys.next().unwrap_or_default());
    let opens = |bracket: u8| after.contains(&bracket);
    let has = |key: &str| memchr::memmem::find(head, key.as_bytes()).is_some();
    match key {
        b"header" | b"initial" => opens(b'{') && has("\"moves\""),
        b"moves" => opens(b'[') && has("\"piece\""),
        _ => false,
    }
}

/// Reads one game, or several that follow each other or stand in an array.
pub fn read<S: Sink>(chunk: &mut Chunk, sink: &mut S) -> Result<(), Fault> {
    let mut games = Values::new(chunk.text);
    while let Some((start, kifu)) = games.next::<Kifu>() {
        let kifu = kifu.map_err(|error| syntax(chunk.place(start).line, "a JKF game", &error))?;
        let mut record = Record::for_sink(sink);
        for (key, value) in &kifu.header {
            let value = value.as_str().unwrap_or_default().as_bytes();
            if let Some(side) = kif_words::side(&key.0) {
                record.names[side as usize] = Some(value);
            }
            record.add_fact(key.0.as_bytes(), value);
        }
        if let Some(initial) = &kifu.initial {
            set_up(initial, &mut record);
        }
        play(&kifu.moves, &mut record);
        record.hand_over(sink, || chunk.place(start));
    }
    Ok(())
}

fn set_up(initial: &Initial, record: &mut Record) {
    let position = &mut record.position;
    let Some(setup) = &initial.data else {
        if initial.preset != "HIRATE" {
            position.set_handicap(|handicap| handicap.jkf == initial.preset);
        }
        return;
    };
    position.mover = setup.color.side();
    for (file, squares) in (1..=9).zip(&setup.board) {
        for (rank, square) in (1..=9).zip(squares) {
            let side = square.color.map_or(Side::Sente, Color::side);
            position.put(side, 10 * file + rank, square.kind.map_or(0, piece));
        }
    }
    for (side, hand) in [Side::Sente, Side::Gote].into_iter().zip(&setup.hands) {
        for (kind, &count) in hand {
            position.give(side, piece(kind), count);
        }
    }
}

fn play(turns: &[Turn], record: &mut Record) {
    let mut last_square = 0;
    for turn in turns {
        if let Some(played) = &turn.played {
            let written = written(played, last_square);
            record.follow_moves();
            record.play_written(record.mover(), &written);
            last_square = written.to;
        } else if let Some(Text(special)) = &turn.special {
            record.end(csa::ending(special.as_bytes()));
        }
    }
    let comments = turns.last().into_iter().flat_map(|turn| turn.comments.iter().flatten());
    for ending in comments.filter_map(|comment| kif_words::closing_comment(&comment.0)) {
        record.end(ending);
    }
}

fn written(played: &Move, last_square: u8) -> Written {
    let mut written = Written {
        from: played.from.map(Coordinates::square),
        to: played.to.map_or(last_square, Coordinates::square),
        piece: piece(played.piece),
        promotes: played.promote == Some(true),
        ..Written::default()
    };
    for letter in played.relative.unwrap_or_default().bytes() {
        match letter {
            b'L' => written.flank = Some(Flank::Left),
            b'C' => written.flank = Some(Flank::Straight),
            b'R' => written.flank = Some(Flank::Right),
            b'U' => written.direction = Some(Direction::Forward),
            b'M' => written.direction = Some(Direction::Sideways),
            b'D' => written.direction = Some(Direction::Back),
            b'H' => written.from = Some(0),
            _ => {}
        }
    }
    written
}

fn piece(name: &str) -> u8 {
    name.as_bytes().first_chunk().map_or(0, |&name| csa::piece(name))
}
