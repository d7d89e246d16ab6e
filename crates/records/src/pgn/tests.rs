//! The vector code against plain code, and cutting against reading the whole.

use proptest::prelude::*;
use proptest::sample::select;

use super::movetext::Marker;
use super::*;

/// A game's tags, moves and marker.
type Summary<'a> = (Vec<&'a [u8]>, Moves, Option<Marker>);

/// Pieces of good and broken PGN.
const PIECES: &str = "[Event \"e\"]\n|[White \"A\"]\n|[Black \"B\"]\n|[Result \"1-0\"]\r\n|[Round \"1\"]|\
    [FEN \"8/8 b - -\"]\n|\
    [FEN \"r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3\"]|[White \"a\\\"]|[Black \"C|[Whi|[|]|\"|\\|\n|\n|\n\n|\r| | |{|{|}|}|{book}|\
    { book }|{bad}|{+0.1/9 2s}|[%clk 0:01]|;|%|(|)|*|1-0|0-1\n|1/2-1/2\n\n|½-½|0-0|0-0-0|O-O|--|\
    12.|3...|e4 |Nxf3+ |e8=Q|Qa1xb2xc3d4|e2-e4|$1|!?|\u{feff}|-|=|b|1. d4 d5 2. c4 e6 3. Nc3 Nf6\n";

fn soup(pieces: usize) -> impl Strategy<Value = String> {
    let piece = select(PIECES.split('|').collect::<Vec<_>>());
    prop::collection::vec(piece, 0..pieces).prop_map(|pieces| pieces.concat())
}

fn records(lanes: impl Lanes, text: &[u8]) -> Vec<Summary<'_>> {
    let mut at = 0;
    let tags = [Tag::Date, Tag::White, Tag::Black, Tag::Result, Tag::Fen];
    std::iter::from_fn(|| next_game(lanes, text, &mut at))
        .map(|x| (tags.map(|tag| x.header.get(tag)).into(), x.body.moves, x.body.marker))
        .collect()
}

/// The moves of a text that has no tag and no result, a byte at a time.
fn naive_moves(text: &[u8]) -> Moves {
    let in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"-=".contains(byte);
    let (mut moves, mut depth, mut at) = (Moves::default(), 0_u32, 0);
    let until =
        |at: usize, ends: &[u8]| text[at..].iter().take_while(|x| !ends.contains(x)).count();
    while let Some(&byte) = text.get(at) {
        let rest = &text[at..];
        let mut length = 1;
        match byte {
            b'{' => {
                if depth == 0 && (rest.starts_with(b"{book}") || rest.starts_with(b"{ book ")) {
                    moves.mark_book();
                }
                length = until(at, b"}");
            }
            b';' => length = until(at, b"\n\r"),
            b'(' => depth += 1,
            b')' => depth = depth.saturating_sub(1),
            _ if in_word(&byte) => {
                length = rest.iter().take_while(|byte| in_word(byte)).count();
                if depth == 0 && byte.is_ascii_alphabetic() {
                    let word = rest[..length.min(8)].iter().rev();
                    moves.push(word.fold(0, |code, &byte| code << 8 | u64::from(byte)));
                }
            }
            _ => {}
        }
        at += length;
    }
    moves
}

/// What each kind of lanes that this processor has makes of `text`.
fn by_all_lanes(text: &[u8]) -> Vec<Vec<Summary<'_>>> {
    let all = [
        Some(records(Portable, text)),
        #[cfg(target_arch = "x86_64")]
        pulp::x86::V3::try_new().map(|simd| records(simd, text)),
        #[cfg(target_arch = "x86_64")]
        pulp::x86::V4::try_new().map(|simd| records(simd, text)),
    ];
    all.into_iter().flatten().collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, ..crate::seeded() })]

    #[test]
    fn masks_find_the_moves_that_a_plain_scan_finds(
        text in "e4 ([a-hNOx1-8=]{1,9}|O-O|[ \n.+!{}()]|;[a{}]{0,9}\n|\\{book\\}|\\{ book \\}|\\{[^\\[}b]{0,90}\\}){0,120}",
    ) {
        for read in by_all_lanes(text.as_bytes()) {
            prop_assert_eq!(read[0].1, naive_moves(text.as_bytes()));
        }
    }

    #[test]
    fn all_lanes_agree_wherever_the_blocks_fall(text in soup(150), margin in 0..64_usize) {
        // Tags near the end take the slow path, so the margin also sets the two against each other.
        let padded = [&b" ".repeat(margin), text.as_bytes(), &b"\n".repeat(margin)].concat();
        for read in by_all_lanes(&padded) {
            prop_assert_eq!(read, records(Portable, text.as_bytes()));
        }
    }

    #[test]
    fn a_cut_changes_no_game(text in soup(300), hidden in 0..400_usize, late in soup(20)) {
        // The cutter sees just so far that `late` is hidden from it, in whole or in part.
        let whole = [text.as_bytes(), &[b' '; PGN_LOOKAHEAD - 300], late.as_bytes()].concat();
        if let Some(at) = cut(&whole[..whole.len() - hidden]) {
            let parts = [records(Portable, &whole[..at]), records(Portable, &whole[at..])];
            prop_assert_eq!(parts.concat(), records(Portable, &whole));
        }
    }
}

#[test]
fn games_without_moves_or_line_breaks_can_be_cut() {
    for game in ["[White \"A\"]\n[Black \"B\"]\n", "[White \"A\"] [Black \"B\"] 1. e4 1-0 "] {
        let at = cut(game.repeat(2000).as_bytes()).unwrap();
        assert!(at > 1000 * game.len() && at.is_multiple_of(game.len()), "{at}");
    }
}
