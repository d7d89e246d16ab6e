//! Folders of format 2 that have no stored command, kept in `data/format-2`.

use crate::Bench;

const DUEL: &str = "match --game shogi --engine ./engine.sh,name=a,depth=2 \
    --engine ./engine.sh,name=b,depth=1 --max-plies 12 --sprt 0,5 --games 6 --out duel";
const LADDER: &str = "ladder --game chess --engine ./engine.sh,name=e --max-plies 12 --out ladder";

#[test]
fn their_own_command_teaches_them_to_resume() {
    let bench = Bench::with_data("format-2");
    let before = bench.read("duel/games.csa");
    assert_eq!(bench.json("sprt duel")["games"], 6);
    bench.fails("resume duel", 1, "run its own command once more");
    assert_eq!(bench.json(DUEL)["games"], 6);
    assert_eq!(bench.json("resume duel --games 10 --game-files")["sprt"]["games"], 10);
    assert!(bench.read("duel/games.csa").starts_with(&before));
    assert!(before.starts_with(&bench.read("duel/games/000001-1.csa")));
}

#[test]
fn a_ladder_gains_a_rung_between_its_two() {
    let bench = Bench::with_data("format-2");
    let before = bench.read("ladder/games.pgn");
    assert_eq!(bench.json(&format!("{LADDER} --depths 1-3 --games 30"))["games"], 30);
    assert!(bench.read("ladder/games.pgn").starts_with(&before));
}
