//! Chess and Chess960.

use cozy_chess::util::{display_san_move, display_uci_move, parse_san_move, parse_uci_move};
use cozy_chess::{BitBoard, Board, Color, File, GameStatus, Piece, Rank, Square, get_pawn_attacks};
use plymeter_rating::Outcome;

use super::{Ending, LineEnd, Move, Referee};
use crate::{Side, Tablebases, Termination};

pub struct Chess {
    board: Board,
    chess960: bool,
    /// The earlier positions since the last capture or pawn move.
    history: Vec<u64>,
}

impl Chess {
    pub fn standard(position: Option<&str>) -> Result<Self, String> {
        Self::new(position, false)
    }

    pub fn chess960(position: Option<&str>) -> Result<Self, String> {
        Self::new(position, true)
    }

    /// The FEN of one of Chess960's start positions, which are numbered from 0 to 959.
    pub fn chess960_start(number: u32) -> String {
        format!("{:#}", Board::chess960_startpos(number))
    }

    fn new(position: Option<&str>, chess960: bool) -> Result<Self, String> {
        let board = position.map_or(Ok(Board::default()), |text| parse(text, chess960))?;
        Ok(Self { board, chess960, history: Vec::new() })
    }

    fn apply(&mut self, chosen: cozy_chess::Move) -> Option<Move> {
        if !self.board.is_legal(chosen) {
            return None;
        }
        let in_protocol = self.in_protocol(chosen);
        let in_record = display_san_move(&self.board, chosen).to_string();
        self.history.push(self.key());
        self.board.play_unchecked(chosen);
        let is_capture_or_pawn_move = self.board.halfmove_clock() == 0;
        if is_capture_or_pawn_move {
            self.history.clear();
        }
        Some(Move { in_protocol, in_record, is_capture_or_pawn_move })
    }

    /// An engine's move on `board`, legal or not.
    fn read(&self, board: &Board, in_protocol: &str) -> Option<cozy_chess::Move> {
        // The parser would drop whatever follows the move, and a promotion to a king or pawn.
        let in_protocol = in_protocol.to_ascii_lowercase();
        if !matches!(in_protocol.as_bytes(), [_, _, _, _] | [_, _, _, _, b'q' | b'r' | b'b' | b'n'])
        {
            return None;
        }
        if self.chess960 {
            in_protocol.parse().ok()
        } else {
            parse_uci_move(board, &in_protocol).ok()
        }
    }

    fn in_protocol(&self, chosen: cozy_chess::Move) -> String {
        if self.chess960 {
            chosen.to_string()
        } else {
            display_uci_move(&self.board, chosen).to_string()
        }
    }

    fn can_take_en_passant(&self) -> bool {
        let mover = self.board.side_to_move();
        self.board.en_passant().is_some_and(|file| {
            let to = Square::new(file, Rank::Sixth.relative_to(mover));
            let pawns =
                get_pawn_attacks(to, !mover) & self.board.colored_pieces(mover, Piece::Pawn);
            pawns
                .iter()
                .any(|from| self.board.is_legal(cozy_chess::Move { from, to, promotion: None }))
        })
    }
}

impl Referee for Chess {
    fn side_to_move(&self) -> Side {
        if self.board.side_to_move() == Color::White { Side::First } else { Side::Second }
    }

    fn position(&self) -> String {
        if self.chess960 { format!("{:#}", self.board) } else { self.board.to_string() }
    }

    fn full_moves(&self) -> u32 {
        u32::from(self.board.fullmove_number()) - 1
    }

    fn key(&self) -> u64 {
        if self.can_take_en_passant() { self.board.hash() } else { self.board.hash_without_ep() }
    }

    fn legal_moves(&self) -> Vec<String> {
        moves_to(&self.board, BitBoard::FULL)
            .into_iter()
            .map(|legal| self.in_protocol(legal))
            .collect()
    }

    fn play(&mut self, in_protocol: &str) -> Option<Move> {
        self.apply(self.read(&self.board, in_protocol)?)
    }

    fn follow(&mut self, moves: &[&str]) -> LineEnd {
        let mut board = self.board.clone();
        for (index, word) in moves.iter().enumerate() {
            match self.read(&board, word) {
                Some(chosen) if board.is_legal(chosen) => board.play_unchecked(chosen),
                _ => return LineEnd::Illegal(index),
            }
        }
        let is_mate = !board.checkers().is_empty() && !board.generate_moves(|_| true);
        if is_mate { LineEnd::Mate } else { LineEnd::Open }
    }

    fn play_from_book(&mut self, text: &str) -> Option<Move> {
        self.play(text).or_else(|| {
            let san = text.trim_end_matches(['!', '?']).replace('0', "O");
            self.apply(parse_san_move(&self.board, &san).ok()?)
        })
    }

    fn ending(&self) -> Option<Ending> {
        let (key, can_move) = (self.key(), self.board.generate_moves(|_| true));
        if !can_move && !self.board.checkers().is_empty() {
            return Some(Ending::new(self.side_to_move().loses(), Termination::Checkmate));
        }
        // Where two of these hold, other runners name the earlier.
        let termination = if self.board.halfmove_clock() >= 100 {
            Termination::FiftyMoves
        } else if !self.can_win(Side::First) && !self.can_win(Side::Second) {
            Termination::InsufficientMaterial
        } else if self.history.iter().filter(|&&earlier| earlier == key).count() >= 2 {
            Termination::Repetition
        } else if !can_move {
            Termination::Stalemate
        } else {
            return None;
        };
        Some(Ending::new(Outcome::Draw, termination))
    }

    fn look_up(&self, tablebases: &Tablebases) -> Option<Outcome> {
        let for_mover = tablebases.outcome(&self.board)?;
        Some(if self.side_to_move() == Side::First { for_mover } else { for_mover.reversed() })
    }

    fn can_win(&self, side: Side) -> bool {
        let pieces = |piece| self.board.pieces(piece);
        let color = if side == Side::First { Color::White } else { Color::Black };
        let [ours, theirs] =
            [color, !color].map(|color| self.board.colors(color) - pieces(Piece::King));
        let (knights, bishops) = (pieces(Piece::Knight), pieces(Piece::Bishop));
        if ours.is_empty() {
            false
        } else if ours.len() == 1 && ours.is_subset(knights) {
            // The king must be hemmed in by a piece that cannot take the knight.
            !theirs.is_subset(pieces(Piece::Queen))
        } else if ours.is_subset(bishops) {
            let one_colour = bishops.is_subset(BitBoard::DARK_SQUARES)
                || bishops.is_subset(BitBoard::LIGHT_SQUARES);
            !one_colour || !(knights | pieces(Piece::Pawn)).is_empty()
        } else {
            true
        }
    }

    fn play_quiet(&mut self, choose: &mut dyn FnMut(usize) -> usize) -> Option<Move> {
        let mut quiet = moves_to(&self.board, !self.board.occupied());
        let mover = self.board.side_to_move();
        // Early moves of the king, the queen or a rook spoil a position without losing material.
        quiet.retain(|quiet| {
            matches!(
                (self.board.piece_on(quiet.from), quiet.from.rank().relative_to(mover)),
                (Some(Piece::Pawn), Rank::Second)
                    | (Some(Piece::Knight | Piece::Bishop), Rank::First)
            )
        });
        quiet.sort_unstable_by_key(|quiet| (quiet.from, quiet.to));
        let index = (!quiet.is_empty()).then(|| choose(quiet.len()))?;
        self.apply(quiet[index])
    }

    fn is_calm(&self) -> bool {
        self.board.null_move().is_some_and(|passed| !can_gain(&passed) && !can_gain(&self.board))
    }
}

fn moves_to(board: &Board, targets: BitBoard) -> Vec<cozy_chess::Move> {
    let mut found = Vec::new();
    board.generate_moves(|mut moves| {
        moves.to &= targets;
        found.extend(moves);
        false
    });
    found
}

fn after(board: &Board, legal: cozy_chess::Move) -> Board {
    let mut after = board.clone();
    after.play_unchecked(legal);
    after
}

/// Whether the side to move can mate, or win material by an exchange on one square.
fn can_gain(board: &Board) -> bool {
    let mates = |legal| after(board, legal).status() == GameStatus::Won;
    exchange(board, board.colors(!board.side_to_move())) > 0
        || moves_to(board, BitBoard::FULL).into_iter().any(mates)
}

/// The most pawns' worth that the side to move wins by taking on one of `targets`.
fn exchange(board: &Board, targets: BitBoard) -> i32 {
    let gain = |capture: cozy_chess::Move| {
        let taken =
            board.piece_on(capture.to).map_or(0, |piece| [1, 3, 3, 5, 9, 0][piece as usize]);
        taken - exchange(&after(board, capture), capture.to.bitboard())
    };
    moves_to(board, targets).into_iter().map(gain).fold(0, i32::max)
}

/// Reads a FEN, an X-FEN, a Shredder-FEN or an EPD.
fn parse(text: &str, chess960: bool) -> Result<Board, String> {
    let fields: Vec<_> = text
        .split(|c: char| c.is_whitespace() || c == ';')
        .filter(|field| !field.is_empty())
        .collect();
    let [pieces, turn, castling, en_passant, ref rest @ ..] = fields[..] else {
        return Err("a FEN or EPD has at least four fields".into());
    };
    let number = |index: usize| rest.get(index).and_then(|word| word.parse::<u16>().ok());
    let operand = |name| number(rest.iter().position(|&word| word == name)? + 1);
    let clock = number(0).or_else(|| operand("hmvc")).unwrap_or(0).min(100);
    let move_number = number(0).and(number(1)).or_else(|| operand("fmvn")).unwrap_or(1).max(1);
    let board = |castling: &str| {
        Board::from_fen(
            &format!("{pieces} {turn} {castling} {en_passant} {clock} {move_number}"),
            true,
        )
        .map_err(|error| error.to_string().trim_end_matches('.').to_lowercase())
    };
    let bare = board("-")?;
    let rook_file = |letter: char| {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        let rooks =
            bare.colored_pieces(color, Piece::Rook) & Rank::First.relative_to(color).bitboard();
        let (king, mut files) = (bare.king(color).file(), rooks.iter().map(Square::file));
        let file = match letter.to_ascii_lowercase() {
            'k' => files.last().filter(|&file| file > king),
            'q' => files.next().filter(|&file| file < king),
            file => File::try_from(file).ok(),
        };
        let file = file.ok_or("the castling rights do not fit the board")?;
        if !chess960 && (king != File::E || !matches!(file, File::A | File::H)) {
            return Err("these castling rights need `game` chess960");
        }
        Ok(if color == Color::White { char::from(file).to_ascii_uppercase() } else { file.into() })
    };
    match castling {
        "-" => Ok(bare),
        _ => board(&castling.chars().map(rook_file).collect::<Result<String, _>>()?),
    }
}
