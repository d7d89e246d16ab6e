//! The KIF format. Only the main line counts.

use std::cell::RefCell;

use encoding_rs::Encoding;

use super::position::{
    BISHOP, GOLD, KING, KNIGHT, LANCE, PAWN, PROMOTED, Piece, Position, ROOK, SILVER,
};
use super::{Ending, Record, Side};
use crate::Reason;
use crate::collector::Collector;
use crate::game::{Chunk, Place};
use crate::text::{Origin, encoding_of, line_end, sample, trim};

/// The squares that each 手合割 empties.
const HANDICAPS: [(&str, &[u8]); 16] = [
    ("香落", &[11]),
    ("右香落", &[91]),
    ("角落", &[22]),
    ("飛車落", &[82]),
    ("飛落", &[82]),
    ("飛香落", &[82, 11]),
    ("二枚落", &[82, 22]),
    ("三枚落", &[82, 22, 11]),
    ("四枚落", &[82, 22, 11, 91]),
    ("五枚落", &[82, 22, 11, 91, 81]),
    ("左五枚落", &[82, 22, 11, 91, 21]),
    ("六枚落", &[82, 22, 11, 91, 21, 81]),
    ("左七枚落", &[82, 22, 11, 91, 21, 81, 31]),
    ("右七枚落", &[82, 22, 11, 91, 21, 81, 71]),
    ("八枚落", &[82, 22, 11, 91, 21, 81, 31, 71]),
    ("十枚落", &[82, 22, 11, 91, 21, 81, 31, 71, 41, 61]),
];

/// Whether `line` is `手数----指手--`, in any encoding.
pub fn heads_the_moves(line: &[u8]) -> bool {
    let leads = line.iter().take(7).take_while(|&&byte| byte != b'-').count();
    matches!(line, [0x80..=0xff, ..])
        && matches!(line[leads..], [b'-', b'-', b'-', b'-', 0x80..=0xff, ..])
}

pub fn read(chunk: &mut Chunk, collector: &mut Collector) {
    let text = encoding(chunk.text).decode(chunk.text).0;
    let first = chunk.place(0);
    let mut lines = Chunk::new(text.as_bytes(), Place { line: 1, ..first });
    let (mut game, mut start, mut at) = (Kifu::default(), 0, 0);
    while at < text.len() {
        let end = line_end(text.as_bytes(), at);
        let line = text[at..end].trim_ascii_start();
        if game.is_followed_by(line) {
            std::mem::take(&mut game).record.add_to(collector, || lines.place(start));
            start = at;
        }
        game.apply(line);
        at = end + if text[end..].starts_with("\r\n") { 2 } else { 1 };
    }
    game.record.add_to(collector, || lines.place(start));
}

/// The detector is slow, and a folder may hold 100,000 files. So it is shown the line above
/// the moves, which all files of one writer share, and its last answer is kept.
fn encoding(text: &[u8]) -> &'static Encoding {
    thread_local!(static LAST: RefCell<(Vec<u8>, &'static Encoding)> =
        const { RefCell::new((Vec::new(), &encoding_rs::UTF_8_INIT)) });
    let mut lines = text.split(|byte| matches!(byte, b'\n' | b'\r'));
    let shown = lines.find(|line| heads_the_moves(line) && line.len() < 100);
    let shown = shown.map_or_else(|| sample(text), <[u8]>::to_vec);
    LAST.with_borrow_mut(|last| {
        if last.0 != shown {
            let encoding = encoding_of(&shown, Origin::Japan);
            *last = (shown, encoding);
        }
        last.1
    })
}

#[derive(Default)]
struct Kifu<'a> {
    record: Record<'a>,
    /// Rows of the board diagram that have been read.
    ranks: u8,
    last_square: u8,
    in_variations: bool,
}

impl<'a> Kifu<'a> {
    /// Files that were joined with `cat` have a header after the moves.
    fn is_followed_by(&self, line: &str) -> bool {
        let started = self.record.moves.is_some() || self.record.outcome.is_some();
        let opens = |key| ["開始日時", "対局日", "手合割"].contains(&key) || side(key).is_some();
        let is_header = || field(line).is_some_and(|(key, _)| opens(key) || holder(key).is_some());
        started && !line.starts_with(|c: char| c.is_ascii()) && is_header()
    }

    fn apply(&mut self, line: &'a str) {
        match line.as_bytes() {
            _ if self.in_variations => {}
            [] | [b'*' | b'#' | b'&' | b'+', ..] => {}
            [b'0'..=b'9', ..] => {
                let digits = line.bytes().take_while(u8::is_ascii_digit).count();
                self.play(line[digits..].trim_start());
            }
            [b'|', ..] => self.set_rank(&line[1..]),
            _ => self.note(trim(line)),
        }
    }

    fn note(&mut self, line: &'a str) {
        let record = &mut self.record;
        if let Some((key, value)) = field(line) {
            match (key, side(key), holder(key)) {
                (_, Some(side), _) => record.names[side as usize] = Some(value.as_bytes()),
                (_, _, Some(side)) => set_hand(&mut record.position, side, value),
                ("変化", ..) => self.in_variations = true,
                ("手合割", ..) if self.ranks == 0 => set_handicap(&mut record.position, value),
                ("開始日時" | "対局日", ..) if record.date.is_empty() => {
                    record.date = value.as_bytes()
                }
                _ => {}
            }
        } else if let Some(side) = line.strip_suffix('番').and_then(side) {
            record.position.mover = side;
        } else if let Some(winner) = footer_winner(line)
            && record.outcome.is_some_and(|outcome| outcome == Ok(winner.other().wins()))
        {
            record.outcome = Some(Err(Reason::ResultsDisagree));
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

    fn play(&mut self, text: &str) {
        match self.parse_move(text) {
            Some((from, to, piece)) => {
                self.record.play(self.record.mover(), from, to, piece);
                self.last_square = to;
            }
            None if text.starts_with("パス") => self.record.play(self.record.mover(), 0, 0, 0),
            // A line of the header may start with a digit too.
            None if self.record.moves.is_none()
                && field(text).is_some_and(|x| !x.0.contains('(')) => {}
            None => self.record.end(ending(text)),
        }
    }

    /// Reads `７六歩(77)`, `同　角成(88)`, `５五成桂(43)` and `２三歩打`.
    fn parse_move(&self, text: &str) -> Option<(u8, u8, Piece)> {
        let mut symbols = text.chars();
        let to = match symbols.find(|c| !matches!(c, '▲' | '△' | '☗' | '☖'))? {
            '同' => self.last_square,
            file => 10 * digit(file)? + digit(symbols.next()?)?,
        };
        let mut moved = match symbols.find(|c| !matches!(c, '　' | ' ' | '同'))? {
            '成' => piece(symbols.next()?) | PROMOTED,
            symbol => piece(symbol),
        };
        let (mut from, mut declined) = (0, false);
        while let Some(symbol) = symbols.next().filter(|&symbol| symbol != ' ' && symbol != '打') {
            match symbol {
                '不' => declined = true,
                '成' if !declined => moved |= PROMOTED,
                '(' => {
                    let [file, rank] =
                        [(); 2].map(|()| symbols.next().and_then(digit).unwrap_or(0));
                    from = 10 * file + rank;
                    break;
                }
                _ => {}
            }
        }
        Some((from, to, moved))
    }
}

/// A header's key and value.
fn field(line: &str) -> Option<(&str, &str)> {
    line.split_once(['：', ':']).map(|(key, value)| (trim(key), trim(value)))
}

fn side(word: &str) -> Option<Side> {
    match word {
        "先手" | "下手" => Some(Side::Sente),
        "後手" | "上手" => Some(Side::Gote),
        _ => None,
    }
}

fn holder(key: &str) -> Option<Side> {
    key.strip_suffix("の持駒").or_else(|| key.strip_suffix("の持ち駒")).and_then(side)
}

/// The winner by `まで77手で先手の勝ち`.
fn footer_winner(line: &str) -> Option<Side> {
    side(line.strip_prefix("まで")?.strip_suffix("の勝ち")?.rsplit_once('で')?.1)
}

fn ending(text: &str) -> Ending {
    let named = text.get(.."先手".len()).and_then(side);
    let marker = if named.is_some() { &text["先手".len()..] } else { text };
    let marker = marker.trim_start_matches([' ', '　', 'の']);
    let is = |words: &[&str]| words.iter().any(|word| marker.starts_with(word));
    if is(&["投了", "切れ負け", "時間切れ", "Time-up", "反則負け", "詰"]) {
        named.map_or(Ending::MoverLoses, Ending::Loses)
    } else if is(&["入玉勝ち", "宣言勝ち", "反則勝ち"]) {
        named.map_or(Ending::MoverWins, |side| Ending::Loses(side.other()))
    } else if is(&["千日手", "持将棋", "引き分け", "最大手数"]) {
        Ending::Draw
    } else {
        Ending::Unfinished
    }
}

fn set_handicap(position: &mut Position, name: &str) {
    if !name.contains('落') {
        return;
    }
    let known = HANDICAPS.iter().find(|(known, _)| name.starts_with(known));
    position.set_standard();
    position.mover = Side::Gote;
    // A handicap of another name has no known squares, so it is marked by taking the king.
    for &square in known.map_or(&[51][..], |(_, squares)| squares) {
        position.put(Side::Gote, square, 0);
    }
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

fn digit(symbol: char) -> Option<u8> {
    const KANJI: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];
    match symbol {
        '1'..='9' => Some(symbol as u8 - b'0'),
        '１'..='９' => Some((symbol as u32 - '０' as u32) as u8),
        _ => {
            let value = |sum, (value, kanji)| sum + value * u8::from(kanji == symbol);
            Some((1..).zip(KANJI).fold(0, value)).filter(|&value| value > 0)
        }
    }
}

fn piece(symbol: char) -> Piece {
    match symbol {
        '歩' => PAWN,
        '香' => LANCE,
        '桂' => KNIGHT,
        '銀' => SILVER,
        '金' => GOLD,
        '角' => BISHOP,
        '飛' => ROOK,
        '玉' | '王' => KING,
        'と' => PAWN | PROMOTED,
        '杏' => LANCE | PROMOTED,
        '圭' => KNIGHT | PROMOTED,
        '全' => SILVER | PROMOTED,
        '馬' => BISHOP | PROMOTED,
        '龍' | '竜' => ROOK | PROMOTED,
        _ => 0,
    }
}
