//! The games that ladders take against the fewest possible, and how often their results hold.

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/rating/simulate.rs"]
mod simulate;
#[path = "../tests/ladder/study.rs"]
mod study;

use study::Design;

fn main() {
    let even = |rungs: usize, step| Design::of_steps(&vec![step; rungs - 1]);
    let uneven = Design::of_steps(&[-40.0, 90.0, 0.0, 285.0, 450.0, 120.0, 30.0]);
    let challenged = even(6, 200.0).with_challengers(&[660.0]);
    let designs = [
        ("10 rungs 150 apart", even(10, 150.0), 200),
        ("10 rungs 150 apart, to ± 60", Design { precision: 60.0, ..even(10, 150.0) }, 200),
        ("6 rungs 60 apart, 40% draws", Design { draw_rate: 0.4, ..even(6, 60.0) }, 300),
        ("4 rungs 400 apart", even(4, 400.0), 400),
        ("8 uneven rungs", uneven.clone(), 200),
        ("8 uneven rungs, 30% draws", Design { draw_rate: 0.3, ..uneven }, 200),
        ("6 equal rungs", even(6, 0.0), 2000),
        ("A challenger on 6 rungs 200 apart", challenged.clone(), 500),
        ("The same, anchored at the second rung", Design { anchor: Some(1), ..challenged }, 500),
    ];
    println!(
        "| Ladder | Runs | Games | Best possible | Excess | Round robin | Coverage | False verdicts |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for (name, design, runs) in designs {
        let ([round_robin, best], found) = (design.games_needed(), design.study(runs));
        println!(
            "| {name} | {runs} | {:.0} | {best:.0} | {:+.0}% | {:.1}× | {:.1}% | {:.1}% |",
            found.games,
            100.0 * (found.games / best - 1.0),
            round_robin / found.games,
            found.coverage,
            found.false_verdicts,
        );
    }
}
