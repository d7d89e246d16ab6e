//! The game, where it is left to the engines' handshake.

use crate::Bench;

/// Scripts that pass over the other protocol's greeting, hang at it, or exit at it.
fn bench() -> Bench {
    let bench = Bench::new();
    let only = |greeting, otherwise| {
        format!(
            "read word; [ $word = {greeting} ] || {otherwise}\n{{ echo $word; exec cat; }} | ENGINE"
        )
    };
    bench.script("chess", &only("uci", "{ read word; exit; }"));
    bench.script("shogi", &only("usi", "exec sleep 100"));
    bench.script("xboard", "echo 'Error (unknown command)'; exit 1");
    bench
}

#[test]
fn the_one_protocol_that_all_engines_speak_settles_the_game() {
    let bench = bench();
    for (game, file) in [("chess", "games.pgn"), ("shogi", "games.csa")] {
        let line = format!("match --engine ./{game} @both --depth 1 --games 2 --max-plies 20");
        bench.run(&format!("{line} --out {game}-run"), 0);
        assert!(bench.path(&format!("{game}-run/{file}")).exists());
        // It is the same run as one whose game was given.
        let errors = bench.run(&format!("{line} --game {game} --out {game}-run"), 0).1;
        assert!(errors.contains("already holds 2 games"), "{errors}");
    }
}

#[test]
fn any_other_handshake_is_an_error_that_says_why() {
    let bench = bench();
    bench.fails("match @a @b --depth 1", 2, "--game must be given, since the engines speak both");
    bench.fails("match --engine ./chess --engine ./shogi --depth 1", 1, "./shogi speaks USI");
    bench.fails("match --engine ./xboard @b --depth 1", 1, "speaks only UCI and USI");
}
