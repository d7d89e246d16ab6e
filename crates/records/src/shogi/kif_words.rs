//! The Japanese words of KIF and KI2: sides, pieces, moves and endings.

use super::position::{BISHOP, GOLD, KING, KNIGHT, LANCE, PAWN, PROMOTED, Piece, ROOK, SILVER};
use super::replay::{Direction, Flank, Written};
use super::{Ending, Side};

pub(super) fn side(word: &str) -> Option<Side> {
    match word {
        "先手" | "下手" => Some(Side::Sente),
        "後手" | "上手" => Some(Side::Gote),
        _ => None,
    }
}

/// The side whose move starts with `symbol`.
pub(super) fn side_mark(symbol: char) -> Option<Side> {
    match symbol {
        '▲' | '☗' | '▼' => Some(Side::Sente),
        '△' | '☖' | '▽' => Some(Side::Gote),
        _ => None,
    }
}

/// Reads `７六歩(77)`, `同　角成(88)`, `５五成桂(43)`, `２三歩打` and `５八金右上`.
#[inline(always)]
pub fn written_move(text: &str, last_square: u8) -> Option<Written> {
    let mut symbols = text.chars();
    let first = symbols.next()?;
    let to = match if side_mark(first).is_some() { symbols.next()? } else { first } {
        '同' => last_square,
        file => 10 * digit(file)? + digit(symbols.next()?)?,
    };
    let piece = match symbols.find(|c| !matches!(c, '　' | ' ' | '同'))? {
        '成' => piece(symbols.next()?) | PROMOTED,
        symbol => piece(symbol),
    };
    let mut written = Written { to, piece, ..Written::default() };
    let mut declines = false;
    while let Some(symbol) = symbols.next() {
        match symbol {
            '(' => {
                let [file, rank] = [(); 2].map(|()| symbols.next().and_then(digit).unwrap_or(0));
                written.from = Some(10 * file + rank);
                break;
            }
            ' ' => break,
            '打' => {
                written.from = Some(0);
                break;
            }
            '不' => declines = true,
            '成' => written.promotes = !declines,
            '左' => written.flank = Some(Flank::Left),
            '直' => written.flank = Some(Flank::Straight),
            '右' => written.flank = Some(Flank::Right),
            '上' | '行' | '入' => written.direction = Some(Direction::Forward),
            '寄' => written.direction = Some(Direction::Sideways),
            '引' => written.direction = Some(Direction::Back),
            _ => {}
        }
    }
    Some(written)
}

/// MyShogi writes this for a declaration, and also for a try, which the other side wins.
pub const DECLARATION_OR_TRY: &str = "勝ち宣言";

const LOSSES: [&str; 7] = ["投了", "切れ負け", "時間切れ", "Time-up", "反則負け", "詰", "負け"];
const WINS: [&str; 7] =
    ["入玉勝ち", "入玉宣言", "宣言勝ち", DECLARATION_OR_TRY, "反則勝ち", "王手連続千日手", "勝ち"];
const DRAWS: [&str; 5] = ["千日手", "持将棋", "引き分け", "引分", "最大手数"];

/// What stands in place of a last move, or after `まで77手で`. It speaks of the side to move, unless
/// it names one: `投了`, `先手 反則負け`, `時間切れにより後手の勝ち`.
pub(super) fn ending(text: &str) -> Ending {
    let text = text.rsplit_once("により").map_or(text, |(_, verdict)| verdict);
    let named = text.get(.."先手".len()).and_then(side);
    let marker = if named.is_some() { &text["先手".len()..] } else { text };
    let marker = marker.trim_start_matches([' ', '　', 'の']);
    let is = |words: &[&str]| words.iter().any(|word| marker.starts_with(word));
    if is(&LOSSES) {
        named.map_or(Ending::MoverLoses, Ending::Loses)
    } else if is(&WINS) {
        named.map_or(Ending::MoverWins, |side| Ending::Loses(side.other()))
    } else if is(&["トライ"]) {
        // The last move was the winner's king reaching its goal.
        named.map_or(Ending::MoverLoses, |side| Ending::Loses(side.other()))
    } else if is(&DRAWS) {
        Ending::Draw
    } else if is(&["不戦"]) {
        Ending::Unplayed
    } else {
        Ending::Unfinished
    }
}

/// 81Dojo tells these endings only in a comment after the last move. Its comment for a lost
/// connection does not say whose.
pub(super) fn closing_comment(comment: &str) -> Option<Ending> {
    match comment.trim_ascii_end().strip_suffix("にて終局")? {
        "時間切れ" => Some(Ending::MoverLoses),
        "反則手" => Some(Ending::MoverWins),
        _ => None,
    }
}

/// The least size at which no two symbols of one table share a slot.
const SLOTS: usize = 69;

/// A table in which one look finds a symbol. A `match` would be mispredicted at nearly every move.
const fn table(symbols: &[(char, u8)]) -> [(char, u8); SLOTS] {
    let (mut table, mut index) = ([('\0', 0); SLOTS], 0);
    while index < symbols.len() {
        let slot = symbols[index].0 as usize % SLOTS;
        assert!(table[slot].1 == 0);
        table[slot] = symbols[index];
        index += 1;
    }
    table
}

#[inline]
fn look_up(table: &[(char, u8); SLOTS], symbol: char) -> u8 {
    let (known, value) = table[symbol as usize % SLOTS];
    if known == symbol { value } else { 0 }
}

#[inline]
pub fn digit(symbol: char) -> Option<u8> {
    const KANJI: [(char, u8); SLOTS] = table(&[
        ('一', 1),
        ('二', 2),
        ('三', 3),
        ('四', 4),
        ('五', 5),
        ('六', 6),
        ('七', 7),
        ('八', 8),
        ('九', 9),
    ]);
    match symbol {
        '1'..='9' => Some(symbol as u8 - b'0'),
        '１'..='９' => Some((symbol as u32 - '０' as u32) as u8),
        _ => Some(look_up(&KANJI, symbol)).filter(|&value| value > 0),
    }
}

#[inline]
pub fn piece(symbol: char) -> Piece {
    const PIECES: [(char, u8); SLOTS] = table(&[
        ('歩', PAWN),
        ('香', LANCE),
        ('桂', KNIGHT),
        ('銀', SILVER),
        ('金', GOLD),
        ('角', BISHOP),
        ('飛', ROOK),
        ('玉', KING),
        ('王', KING),
        ('と', PAWN | PROMOTED),
        ('杏', LANCE | PROMOTED),
        ('圭', KNIGHT | PROMOTED),
        ('全', SILVER | PROMOTED),
        ('馬', BISHOP | PROMOTED),
        ('龍', ROOK | PROMOTED),
        ('竜', ROOK | PROMOTED),
    ]);
    look_up(&PIECES, symbol)
}
