//! KIF, and KI2, which differs only in how it writes the moves. Only the main line counts.

use encoding_rs::{EUC_JP, Encoding, SHIFT_JIS, UTF_8};

use super::kif_words::{
    DECLARATION_OR_TRY, closing_comment, digit, ending, piece, side, side_mark, written_move,
};
use super::position::Position;
use super::{Ending, Record, Side, Sink};
use crate::Reason;
use crate::game::{Chunk, Place};
use crate::text::{Origin, encoding_of, line_end, sample, trim};

/// The end of `先手：`, `後手：` and their like, in the encodings that programs write.
const NAME_KEYS: [(&[u8], &Encoding); 3] =
    [(b"\x8e\xe8\x81\x46", SHIFT_JIS), ("手：".as_bytes(), UTF_8), (b"\xbc\xea\xa1\xa7", EUC_JP)];

/// Keys that only a header has, beside those of names and hands.
const HEADER_KEYS: [&str; 9] =
    ["開始日時", "対局日", "開始日", "手合割", "棋戦", "場所", "表題", "持ち時間", "戦型"];

/// Whether `line` is `手数----指手--` or gives a player's name, in any encoding.
pub fn is_typical(line: &[u8]) -> bool {
    let leads = line.iter().take(7).take_while(|&&byte| byte != b'-').count();
    matches!(line, [0x80..=0xff, ..])
        && (matches!(line[leads..], [b'-', b'-', b'-', b'-', 0x80..=0xff, ..])
            || encoding_of_name_key(line).is_some())
}

fn encoding_of_name_key(line: &[u8]) -> Option<&'static Encoding> {
    let follows_one_character =
        |key: &[u8]| line.get(key.len() / 2..).is_some_and(|x| x.starts_with(key));
    NAME_KEYS.iter().find(|(key, _)| follows_one_character(key)).map(|&(_, encoding)| encoding)
}

/// The detector is slow, and a folder may hold 100,000 files. Nearly all have a player's name.
fn encoding(text: &[u8]) -> &'static Encoding {
    let mut lines = text.split(|byte| matches!(byte, b'\n' | b'\r'));
    lines
        .find_map(encoding_of_name_key)
        .unwrap_or_else(|| encoding_of(&sample(text), Origin::Japan))
}

pub fn read<S: Sink>(chunk: &mut Chunk, sink: &mut S) {
    let text = encoding(chunk.text).decode(chunk.text).0;
    let first = chunk.place(0);
    let mut lines = Chunk::new(text.as_bytes(), Place { line: 1, ..first });
    let (mut game, mut start, mut at) = (Kifu::new(sink), 0, 0);
    while at < text.len() {
        let end = line_end(text.as_bytes(), at);
        let line = text[at..end].trim_ascii_start();
        if game.is_followed_by(line) {
            game.hand_over(sink, || lines.place(start));
            start = at;
        }
        game.apply(line);
        at = end + if text[end..].starts_with("\r\n") { 2 } else { 1 };
    }
    game.hand_over(sink, || lines.place(start));
}

#[derive(Default)]
struct Kifu<'a> {
    record: Record<'a>,
    /// Rows of the board diagram that have been read.
    ranks: u8,
    last_square: u8,
    /// What stood in place of a last move.
    marker: &'a str,
    /// What a comment after the last move says, for want of anything else.
    commented_ending: Option<Ending>,
    in_variations: bool,
}

impl<'a> Kifu<'a> {
    fn new(sink: &impl Sink) -> Self {
        Self { record: Record::for_sink(sink), ..Self::default() }
    }

    fn hand_over<S: Sink>(&mut self, sink: &mut S, place: impl FnOnce() -> Place) {
        if let Some(ending) = self.commented_ending
            && self.record.outcome.is_none_or(|outcome| outcome == Err(Reason::NoResult))
        {
            self.record.outcome = Some(self.record.outcome_by(ending));
        }
        self.record.hand_over(sink, place);
        *self = Self::new(sink);
    }

    /// Files that were joined with `cat` have a header after the moves.
    fn is_followed_by(&self, line: &str) -> bool {
        let started = self.record.moves.is_some() || self.record.outcome.is_some();
        let opens =
            |key| HEADER_KEYS.contains(&key) || side(key).is_some() || holder(key).is_some();
        let may_be_key = |first: char| !first.is_ascii() && side_mark(first).is_none();
        started && line.starts_with(may_be_key) && field(line).is_some_and(|(key, _)| opens(key))
    }

    fn apply(&mut self, line: &'a str) {
        match line.as_bytes() {
            _ if self.in_variations => {}
            [] | [b'#' | b'&' | b'+', ..] => {}
            [b'*', ..] => {
                self.commented_ending = closing_comment(&line[1..]).or(self.commented_ending);
            }
            [b'0'..=b'9', ..] => {
                let digits = line.bytes().take_while(u8::is_ascii_digit).count();
                self.play_numbered(line[digits..].trim_start());
            }
            [b'|', ..] => self.set_rank(&line[1..]),
            _ => self.note(trim(line)),
        }
    }

    fn note(&mut self, line: &'a str) {
        let record = &mut self.record;
        if line.starts_with(|first| side_mark(first).is_some()) {
            self.play_marked(line);
        } else if let Some(footer) = line.strip_prefix("まで") {
            self.read_footer(footer);
        } else if let Some((key, value)) = field(line) {
            record.add_fact(key.as_bytes(), value.as_bytes());
            match (key, side(key), holder(key)) {
                (_, Some(side), _) => record.names[side as usize] = Some(value.as_bytes()),
                (_, _, Some(side)) => set_hand(&mut record.position, side, value),
                ("変化", ..) => self.in_variations = true,
                ("手合割", ..) if self.ranks == 0 && value.contains('落') => {
                    record.position.set_handicap(|handicap| value.starts_with(handicap.kif));
                }
                _ => {}
            }
        } else if let Some(side) = line.strip_suffix('番').and_then(side) {
            record.position.mover = side;
        }
    }

    fn set_rank(&mut self, row: &str) {
        self.ranks = (self.ranks + 1).min(10);
        let mut owner = Side::Sente;
        let mut files = (1..=9).rev().filter(|_| self.ranks < 10);
        for symbol in row.chars().take_while(|&c| c != '|').filter(|c| !c.is_whitespace()) {
            if matches!(symbol, 'v' | 'V' | '^') {
                owner = if symbol == '^' { Side::Sente } else { Side::Gote };
            } else if let Some(file) = files.next() {
                self.record.position.put(owner, 10 * file + self.ranks, piece(symbol));
                owner = Side::Sente;
            }
        }
    }

    /// A line of KIF: one move, or the ending.
    fn play_numbered(&mut self, text: &'a str) {
        let record = &mut self.record;
        match written_move(text, self.last_square) {
            Some(written) => {
                // KIF names the square that a move leaves, but some writers omit the 打 of a drop.
                let from = written.from.unwrap_or(0);
                record.play(record.mover(), from, written.to, written.piece_afterwards());
                (self.last_square, self.commented_ending) = (written.to, None);
            }
            None if text.starts_with("パス") => record.play(record.mover(), 0, 0, 0),
            // A line of the header may start with a digit too.
            None if record.moves.is_none() && field(text).is_some_and(|x| !x.0.contains('(')) => {}
            None if record.outcome.is_some() => {}
            None => {
                record.end(ending(text));
                self.marker = text;
            }
        }
    }

    /// A line of KI2: several moves, each after its side's mark.
    fn play_marked(&mut self, line: &str) {
        // In UTF-8 all the marks start with this byte, and no other part of a move does.
        let mut starts = memchr::memchr_iter(0xe2, line.as_bytes()).peekable();
        while let Some(start) = starts.next() {
            let text = &line[start..starts.peek().copied().unwrap_or(line.len())];
            let Some(side) = text.chars().next().and_then(side_mark) else { continue };
            match written_move(text, self.last_square) {
                Some(written) => {
                    self.record.follow_moves();
                    self.record.play_written(side, &written);
                    (self.last_square, self.commented_ending) = (written.to, None);
                }
                None if text.contains("パス") => self.record.play(side, 0, 0, 0),
                None => {}
            }
        }
    }

    /// What follows the `まで` of `まで77手で先手の勝ち`.
    fn read_footer(&mut self, footer: &str) {
        let footer = footer.trim_start_matches(['、', ' ']);
        let verdict = footer.trim_start_matches(char::is_numeric);
        let plies = footer[..footer.len() - verdict.len()].parse::<u64>().ok();
        let verdict = verdict.trim_start_matches(['手', 'で', '、', ' ', '　']);
        let ending = self.winner_by_name(verdict).unwrap_or_else(|| ending(verdict));
        let record = &mut self.record;
        if record.moves.is_none() && plies.is_some_and(|plies| plies % 2 == 1) {
            // The moves were left out, so only their number tells whose turn it was.
            record.last_mover = Some(record.position.mover);
        }
        let by_footer = record.outcome_by(ending);
        record.outcome = Some(match (record.outcome, ending) {
            (None | Some(Err(Reason::NoResult)), _) | (_, Ending::Unplayed) => by_footer,
            (Some(Ok(by_marker)), Ending::Loses(loser)) if by_marker == loser.wins() => {
                match self.marker.starts_with(DECLARATION_OR_TRY) {
                    true => by_footer,
                    false => Err(Reason::ResultsDisagree),
                }
            }
            // An impasse may be won on points, and a repetition lost by its checks.
            (Some(Ok(_)), Ending::Loses(_)) => by_footer,
            (Some(by_marker), _) => by_marker,
        });
    }

    /// Some footers have the winner's name in place of the side.
    fn winner_by_name(&self, verdict: &str) -> Option<Ending> {
        let winner = verdict.strip_suffix("の勝ち").filter(|winner| side(winner).is_none())?;
        match self.record.names.map(|name| name == Some(winner.as_bytes())) {
            [true, false] => Some(Ending::Loses(Side::Gote)),
            [false, true] => Some(Ending::Loses(Side::Sente)),
            _ => None,
        }
    }
}

/// A header's key and value.
fn field(line: &str) -> Option<(&str, &str)> {
    line.split_once(['：', ':']).map(|(key, value)| (trim(key), trim(value)))
}

fn holder(key: &str) -> Option<Side> {
    key.strip_suffix("の持駒").or_else(|| key.strip_suffix("の持ち駒")).and_then(side)
}

/// Reads `飛二 角 歩十七`.
fn set_hand(position: &mut Position, side: Side, text: &str) {
    let is_piece = |symbol| piece(symbol) != 0;
    for (symbol, number) in text.chars().filter(|&c| is_piece(c)).zip(text.split(is_piece).skip(1))
    {
        let values = number.chars().filter_map(|c| if c == '十' { Some(10) } else { digit(c) });
        position.give(side, piece(symbol), values.fold(0, u8::saturating_add).max(1));
    }
}
