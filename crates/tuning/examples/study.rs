//! The model beside SPSA on made-up engines: `study [LANDSCAPES]` prints a table of the Elo lost.

#[path = "../tests/support/mod.rs"]
mod support;

use rayon::prelude::*;
use support::{FAMILIES, Family, Landscape, START_LOSS};

const GAMES: u64 = 40_000;
/// `c_end` as a share of the span, and `r_end`. The usual ones come first.
const GAINS: [(f64, f64); 10] = [
    (0.05, 0.002),
    (0.05, 0.008),
    (0.05, 0.03),
    (0.1, 0.002),
    (0.1, 0.008),
    (0.2, 0.0005),
    (0.2, 0.002),
    (0.2, 0.008),
    (0.3, 0.0005),
    (0.3, 0.002),
];

/// The model's constants were chosen on lower seeds.
const FIRST_SEED: u64 = 1000;

fn main() {
    let count: u64 = std::env::args().nth(1).map_or(100, |it| it.parse().expect("a number"));
    println!(
        "| Parameters | Landscape | Model | SPSA | SPSA, 3× games | SPSA, 4× | SPSA, best gains \
         | Model from the best | Gain covered |\n|--:|---|--:|--:|--:|--:|--:|--:|--:|"
    );
    for parameters in [4, 16, 64] {
        for family in FAMILIES {
            let seeds = FIRST_SEED..FIRST_SEED + count;
            let all = || {
                seeds.clone().into_par_iter().map(|seed| Landscape::new(family, parameters, seed))
            };
            let mean = |sum: f64| sum / count as f64;
            let spsa = |games, gains| mean(all().map(|it| it.loss_of_spsa(games, gains)).sum());

            let (mut model, mut covered) = (0.0, 0.0);
            for (estimate, loss) in all().map(|it| it.tune(GAMES)).collect::<Vec<_>>() {
                model += mean(loss);
                covered += f64::from(
                    (estimate.gain.low..=estimate.gain.high).contains(&(START_LOSS - loss)),
                );
            }
            let from_best = mean(all().map(|it| it.started_at_the_best().tune(GAMES).1).sum());
            let by_gains = GAINS.map(|gains| spsa(GAMES, gains));
            let best = by_gains.into_iter().fold(f64::INFINITY, f64::min);
            let [thrice, four_times] = [3, 4].map(|times| spsa(times * GAMES, GAINS[0]));
            println!(
                "| {parameters} | {family:?} | {model:.2} | {:.2} | {thrice:.2} | {four_times:.2} | {best:.2} \
                 | {from_best:.2} | {:.0}% |",
                by_gains[0],
                100.0 * mean(covered)
            );
        }
    }
    let start = std::time::Instant::now();
    Landscape::new(Family::Quadratic, 500, FIRST_SEED).tune(GAMES);
    println!(
        "\nWith 500 parameters, all the planning takes {:.1} s.",
        start.elapsed().as_secs_f64()
    );
}
