//! Whatever the bytes, the size of the chunks changes nothing, not even an error.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;

const CSV: &str = "A,B,first,\n|B,C,tie,\"x\nA,C,tie\"\n|C,A,C,12\" disk\r\n|\"A\",\"C\",0-1,\"\"\"\"\n|\
                   A,A,tie,\n|A,B,,\n|\n|,,,\n|first,second,winner,note\n";
const JSON: &str = "{\"left\":\"A\",\"right\":\"B\",\"winner\":\"left\"}\n|\n|\
                    {\"winner\":null,\"right\":\"A\",\"left\":7}\r\n|\
                    {\"left\":\"B\",\"x\":[\n{\"a\":1},\n{}],\"right\":\"A\",\"winner\":\"tie\"}\n";
const CSA: &str = "N+A\nN-B\n|N+B\nN-A\n|V2.2\n|/\n|PI82HI\n|PI\n|P1-KY *  * +TO\n|P+00AL\n|-\n|\
                   +7776FU\n|-3334FU,T1\n|'book\n|%TORYO\n|%KACHI\r\n|'summary:x:B win:A lose\n";
const KIF: &str = "先手：A\n|後手：B\n|手合割：角落ち\n|後手番\n|先手の持駒：歩十八 飛\n|1 ７六歩(77)\n|\
                   2 同　角成(88)\n|3 投了\n|4 先手 反則勝ち\n|変化：2手\n|まで2手で先手の勝ち\n|\u{7c}v香 ・\n";
const PGN: &str = "[White \"A\"]\n[Black \"B\"]\n|[White \"B\"]\n[Black \"A\"]\n|[Result \"0-1\"]\n|\n|\
                   1. e4 {book} e5 |d4 {book} d5 |1-0\n\n|1/2-1/2\n|*\n|{|}|[FEN \"8/8 w\"]\n";

/// A start, then so many pieces, then a few bytes overwritten.
fn file(start: &'static str, pieces: &'static str, most: usize) -> impl Strategy<Value = Vec<u8>> {
    let pieces = prop::collection::vec(select(pieces.split('|').collect::<Vec<_>>()), 0..most);
    let damage = prop::collection::vec(any::<(prop::sample::Index, u8)>(), 0..3);
    (pieces, damage).prop_map(move |(pieces, damage)| {
        let mut bytes = [start, &pieces.concat()].concat().into_bytes();
        for (index, byte) in damage {
            *index.get_mut(&mut bytes) = byte;
        }
        bytes
    })
}

fn summary(name: &str, bytes: &[u8], chunk_size: usize) -> String {
    let settings = Settings { list_skipped: true, ..Settings::default() };
    let summary = read_in_chunks(name, bytes, &settings, chunk_size).map(|reading| {
        let Reading { tally, repeats, skipped, .. } = reading;
        let mut records: Vec<_> = tally.scores().map(|(a, b, _)| (a, b)).collect();
        records.sort_unstable();
        let records: Vec<_> =
            records.iter().map(|&(a, b)| (a, b, tally.head_to_head(a, b))).collect();
        format!("{:?} {records:?} {repeats} {skipped:?}", tally.names())
    });
    summary.unwrap_or_else(|error| error.to_string())
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn chunks_change_nothing(
        (name, bytes) in prop_oneof![
            (Just("x.csv"), file("first,second,winner,note\n", CSV, 40)),
            (Just("x.jsonl"), file("\n", JSON, 30)),
            (Just("x.csa"), file("\n", CSA, 200)),
            (Just("x.kif"), file("\n", KIF, 40)),
            (Just("x.pgn"), file("\n", PGN, 8000)),
        ],
        chunk_size in 1..200_usize,
    ) {
        prop_assert_eq!(summary(name, &bytes, chunk_size), summary(name, &bytes, CHUNK), "{}", bytes.escape_ascii());
    }

    #[test]
    fn noise_is_never_a_game(
        name in select(&["x", "x.pgn", "x.csa", "x.kif", "x.csv", "x.jsonl", "x.xlsx"]),
        start in select(vec![&b""[..], b"\xff\xfe", b"\x1f\x8b", b"PK\x03\x04", b"\x28\xb5\x2f\xfd"]),
        noise in prop::collection::vec(any::<u8>(), 0..600),
    ) {
        let reading = read_bytes(name, &[start, &noise].concat(), &Settings::default());
        prop_assert_eq!(reading.map_or(0, |reading| reading.tally.games()), 0);
    }
}
