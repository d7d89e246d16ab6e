//! Shogi.

use std::sync::LazyLock;

use plymeter_rating::Outcome;
use rsshogi::board::position::ValidationError;
use rsshogi::board::{self, Move32List, Position, generate_legal_all_move32};
use rsshogi::types::{Color, Move32, PieceType, Square};

use super::declaration::Declaration;
use super::{Ending, LineEnd, Move, Referee};
use crate::{Side, Termination};

static HOME: LazyLock<Position> = LazyLock::new(board::hirate_position);

pub struct Shogi {
    position: Position,
    declaration: Declaration,
    /// Each position so far, the start included, and whether its side to move was in check.
    history: Vec<(u64, bool)>,
}

impl Shogi {
    pub fn new(sfen: Option<&str>) -> Result<Self, String> {
        board::init();
        let position = sfen.map_or_else(|| Ok(HOME.clone()), parse)?;
        let declaration = Declaration::new(&position);
        let mut referee = Self { position, declaration, history: Vec::new() };
        referee.remember();
        Ok(referee)
    }

    fn remember(&mut self) {
        self.history.push((self.key(), !self.position.checkers().is_empty()));
    }

    /// An engine's move, unless it is illegal.
    fn legal(&self, in_protocol: &str) -> Option<Move32> {
        let chosen =
            rsshogi::types::Move::from_usi(in_protocol).filter(|chosen| chosen.is_normal())?;
        self.position.is_legal_move(chosen).then(|| self.position.move32_from_move(chosen))
    }

    fn apply(&mut self, legal: Move32) -> Option<Move> {
        let sign = if self.side_to_move() == Side::First { "+" } else { "-" };
        let in_record = [sign, legal.to_csa()?.trim_start_matches(['+', '-'])].concat();
        let is_capture_or_pawn_move = !self.position.is_square_empty(legal.to_sq())
            || self.position.moved_piece_before(legal).piece_type() == PieceType::PAWN;
        self.position.apply_move32(legal);
        self.remember();
        Some(Move { in_protocol: legal.to_usi(), in_record, is_capture_or_pawn_move })
    }

    /// The fourth occurrence of a position draws, unless one side has checked since the first.
    fn repetition(&self) -> Option<Ending> {
        let key = self.key();
        let same = self.history.iter().enumerate().rev().filter(|(_, earlier)| earlier.0 == key);
        let first = same.map(|(ply, _)| ply).nth(3)?;
        let always_in_check = |skip| {
            self.history[first + 1..].iter().rev().skip(skip).step_by(2).all(|&(_, check)| check)
        };
        Some(match (always_in_check(0), always_in_check(1)) {
            (true, false) => Ending::new(self.side_to_move().wins(), Termination::PerpetualCheck),
            (false, true) => Ending::new(self.side_to_move().loses(), Termination::PerpetualCheck),
            _ => Ending::new(Outcome::Draw, Termination::Repetition),
        })
    }
}

impl Referee for Shogi {
    fn side_to_move(&self) -> Side {
        if self.position.turn() == Color::BLACK { Side::First } else { Side::Second }
    }

    fn position(&self) -> String {
        self.position.to_sfen(None)
    }

    fn full_moves(&self) -> u32 {
        (u32::from(self.position.game_ply()) - 1) / 2
    }

    fn key(&self) -> u64 {
        self.position.key().low_u64()
    }

    fn legal_moves(&self) -> Vec<String> {
        moves(&self.position).iter().map(|legal| legal.to_usi()).collect()
    }

    fn play(&mut self, in_protocol: &str) -> Option<Move> {
        self.apply(self.legal(in_protocol)?)
    }

    fn follow(&mut self, moves: &[&str]) -> LineEnd {
        let mut made = Vec::with_capacity(moves.len());
        for word in moves {
            let Some(legal) = self.legal(word) else { break };
            self.position.apply_move32(legal);
            made.push(legal);
        }
        let end = if made.len() < moves.len() {
            LineEnd::Illegal(made.len())
        } else if !self.position.checkers().is_empty() && self.position.is_mated() {
            LineEnd::Mate
        } else {
            LineEnd::Open
        };
        for legal in made.into_iter().rev() {
            self.position.undo_move32(legal).expect("the move was just made");
        }
        end
    }

    fn ending(&self) -> Option<Ending> {
        let mate = Ending::new(self.side_to_move().loses(), Termination::Checkmate);
        self.position.is_mated().then_some(mate).or_else(|| self.repetition())
    }

    fn may_declare(&self) -> bool {
        self.declaration.is_allowed(&self.position)
    }

    fn play_quiet(&mut self, choose: &mut dyn FnMut(usize) -> usize) -> Option<Move> {
        let mut quiet = moves(&self.position);
        quiet.retain(|quiet| !quiet.is_promotion() && self.position.is_square_empty(quiet.to_sq()));
        // Only pieces that are still at home, lest the moves undo each other. A lance is best left there.
        quiet.retain(|quiet| {
            let piece = self.position.moved_piece_before(*quiet);
            !quiet.is_drop()
                && piece == HOME.piece_on(quiet.from_sq())
                && piece.piece_type() != PieceType::LANCE
        });
        quiet.as_mut_slice().sort_unstable_by_key(|quiet| quiet.to_move().raw());
        let index = (!quiet.is_empty()).then(|| choose(quiet.len()))?;
        self.apply(quiet.as_slice()[index])
    }

    fn is_calm(&self) -> bool {
        let mut position = self.position.clone();
        position.checkers().is_empty()
            && !can_gain(&mut position)
            && position.apply_null_move().is_ok()
            && !can_gain(&mut position)
    }
}

fn moves(position: &Position) -> Move32List {
    let mut list = Move32List::new();
    generate_legal_all_move32(position, &mut list);
    list
}

/// Whether the side to move can take a dearer piece, or take or promote without being taken.
fn can_gain(position: &mut Position) -> bool {
    // Nothing, pawn, lance, knight, silver, bishop, rook, gold; then the king and promoted pieces.
    let value = |position: &Position, square: Square| {
        *[0, 1, 3, 4, 5, 8, 10, 6]
            .get(position.piece_on(square).piece_type().to_index())
            .unwrap_or(&12)
    };
    moves(position).iter().filter(|attack| !attack.is_drop()).any(|&attack| {
        let (taker, taken) = (value(position, attack.from_sq()), value(position, attack.to_sq()));
        if taken == 0 && !attack.is_promotion() {
            return false;
        }
        position.apply_move32(attack);
        let safe = moves(position).iter().all(|reply| reply.to_sq() != attack.to_sq());
        position.undo_move32(attack).expect("the move was just made");
        safe || taken > taker
    })
}

fn parse(sfen: &str) -> Result<Position, String> {
    let fields: Vec<_> = sfen.split_whitespace().collect();
    let [pieces, turn, hands, ref rest @ ..] = fields[..] else {
        return Err("an SFEN has at least three fields".into());
    };
    let ply = rest
        .first()
        .and_then(|ply| ply.parse::<u16>().ok())
        .filter(|ply| (1..10_000).contains(ply));
    let read = |turn| {
        board::position_from_sfen(&format!("{pieces} {turn} {hands} {}", ply.unwrap_or(1)))
            .map_err(|error| error.to_string())
    };
    let position = read(turn)?;
    position.validate().map_err(|error| match error {
        ValidationError::DoublePawn { .. } => "one side has two pawns on a file",
        ValidationError::InvalidPlacement { .. } => "a piece stands where it could never move",
        _ => "there are too many pieces of one kind",
    })?;
    if Color::iter().any(|color| position.king_square(color).is_none()) {
        return Err("each side needs a king".into());
    }
    if !read(if turn == "b" { "w" } else { "b" })?.checkers().is_empty() {
        return Err("the side that has just moved is in check".into());
    }
    Ok(position)
}
