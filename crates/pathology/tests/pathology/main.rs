mod exact;
mod executor;
mod puzzle;
mod sampling;
mod settings;
mod space;
mod threshold;

use plymeter_pathology::{Cell, Method, Model, Runner, Sampling, Sweep};
use proptest::test_runner::{Config, RngSeed};

/// The same generated cases on every run.
fn cases(cases: u32) -> Config {
    let rng_seed = RngSeed::Fixed(1);
    Config { cases, rng_seed, failure_persistence: None, max_shrink_iters: 0, ..Config::default() }
}

fn one_cell(model: &Model, branching: u32, granularity: u32, similarity: f64) -> Sweep {
    Sweep {
        model: model.clone(),
        branchings: vec![branching],
        granularities: vec![granularity],
        similarities: vec![similarity],
        ..Sweep::default()
    }
}

fn first(sweep: &Sweep) -> Cell {
    sweep.run(Runner::default()).unwrap().cells.remove(0)
}

fn sampled(sweep: &Sweep, method: Method, trees: u64, seed: u64) -> Cell {
    first(&Sweep { sampling: Sampling { method, trees, seed }, ..sweep.clone() })
}
