use plymeter_pathology::{Backup, Cell, Method, Mix, Model, Runner, Solver, Sweep, Values};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::{cases, first, one_cell, sampled};

const MIXES: [Mix; 4] = [Mix::Random, Mix::Edges, Mix::Triangular, Mix::Smooth];

prop_compose! {
    fn models()(height in 2..=4u32)(
        height in Just(height),
        depths in subsequence((1..=height).collect::<Vec<_>>(), 1..=height as usize),
        noise in 0.03..0.3,
        top_share in 0.2..0.8,
        overflow in any::<bool>(),
        backup in select(&[Backup::Minimin, Backup::Minimin, Backup::Minimax]),
        mix in select(&MIXES),
    ) -> Model {
        Model { height, depths, noise, top_share, overflow, backup, mix, ..Model::default() }
    }
}

fn assert_agrees_with_the_literal_method(sweep: &Sweep) -> Solver {
    let trees = 12_000;
    let [fast, literal] = [Method::Auto, Method::Sample].map(|m| sampled(sweep, m, trees, 3));
    for (fast, literal) in fast.errors.errors.iter().zip(&literal.errors.errors) {
        // The last term covers errors so rare that the literal method met none.
        let room = 4.0 * fast.standard_error.hypot(literal.standard_error) + 3.0 / trees as f64;
        assert!((fast.error - literal.error).abs() < room, "{fast:?} {literal:?} in {sweep:?}");
    }
    fast.solver
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn the_exact_method_agrees_with_the_literal_one(model in models(), b in 2..=4u32, g in 2..30u32) {
        let solver = assert_agrees_with_the_literal_method(&one_cell(&model, b, g, 0.0));
        assert_eq!(solver, Solver::Exact);
    }

    #[test]
    fn shared_trees_agree_with_the_literal_method(
        model in models(),
        b in 2..=4u32,
        g in 2..30u32,
        s in prop_oneof![4 => 0.01..1.0, 1 => Just(1.0)],
    ) {
        assert_agrees_with_the_literal_method(&one_cell(&model, b, g, s));
    }
}

#[test]
fn both_fast_solvers_agree_with_the_literal_method_on_every_kind_of_tree() {
    let usual = Model { height: 4, depths: vec![1, 3, 4], ..Model::default() };
    let mixes = MIXES.map(|mix| (Model { mix, ..usual.clone() }, 0.6));
    let walks = [Values::Walk, Values::NormalisedSum]
        .map(|values| (Model { values, ..usual.clone() }, 0.0));
    for (model, s) in mixes.iter().chain(&walks) {
        let solver = |b, g| assert_agrees_with_the_literal_method(&one_cell(model, b, g, *s));
        assert_eq!([solver(4, 12), solver(2, 200)], [Solver::Integrated, Solver::Drawn]);
    }
}

/// Each error and then p, with their standard errors.
fn figures(cell: &Cell) -> Vec<(f64, f64)> {
    let errors = cell.errors.errors.iter().map(|at| (at.error, at.standard_error));
    let measured = cell.measured.into_iter().flat_map(|m| {
        [
            m.clustering.zip(m.clustering_standard_error),
            m.correlation.zip(m.correlation_standard_error),
        ]
    });
    errors
        .chain(cell.errors.pathology.zip(cell.errors.standard_error))
        .chain(measured.flatten())
        .collect()
}

#[test]
fn standard_errors_match_the_spread_over_seeds() {
    const SEEDS: u64 = 150;
    for (backup, method, solver) in [
        (Backup::Minimin, Method::Auto, Solver::Integrated),
        (Backup::Minimax, Method::Auto, Solver::Drawn),
        (Backup::Minimin, Method::Sample, Solver::Literal),
    ] {
        let model = Model { height: 4, depths: vec![1, 4], backup, ..Model::default() };
        let measure_similarity = solver == Solver::Drawn;
        let sweep = Sweep { measure_similarity, ..one_cell(&model, 3, 8, 0.3) };
        let cells: Vec<Cell> = (0..SEEDS).map(|seed| sampled(&sweep, method, 2500, seed)).collect();
        assert_eq!(cells[0].solver, solver);
        for figure in 0..figures(&cells[0]).len() {
            let mean = |part: &dyn Fn((f64, f64)) -> f64| {
                cells.iter().map(|cell| part(figures(cell)[figure])).sum::<f64>() / SEEDS as f64
            };
            let centre = mean(&|(value, _)| value);
            let spread = mean(&|(value, _)| (value - centre).powi(2)).sqrt();
            let ratio = spread / mean(&|(_, standard_error)| standard_error);
            assert!((0.8..1.2).contains(&ratio), "{solver:?}, figure {figure}: {ratio}");
        }
    }
}

#[test]
fn fewer_integrated_trees_are_as_precise_as_the_literal_ones() {
    for (granularity, similarity) in [(3, 0.2), (10, 0.5), (30, 0.9), (20, 1.0)] {
        let sweep = one_cell(&Model::default(), 3, granularity, similarity);
        let [fast, literal] = [Method::Auto, Method::Sample].map(|m| sampled(&sweep, m, 30_000, 1));
        assert!(fast.trees < literal.trees);
        for (fast, literal) in figures(&fast).iter().zip(figures(&literal)) {
            assert!(fast.1 < 1.02 * literal.1, "{fast:?} {literal:?} at g = {granularity}");
        }
    }
}

#[test]
fn an_error_that_has_not_shown_yet_gets_every_tree() {
    let model = Model { noise: 0.0, ..Model::default() };
    let cell = sampled(&one_cell(&model, 3, 5, 0.5), Method::Auto, 3000, 1);
    assert_eq!((cell.solver, cell.trees), (Solver::Integrated, 3000));
}

#[test]
fn a_cell_meets_the_same_trees_in_any_sweep() {
    let alone = one_cell(&Model::default(), 3, 9, 0.4);
    let among =
        Sweep { granularities: vec![9, 4, 31], similarities: vec![0.4, 0.1], ..alone.clone() };
    for (alone, among) in figures(&first(&alone)).iter().zip(figures(&first(&among))) {
        assert!((alone.0 - among.0).abs() < 1e-12);
    }
}

/// The values come from a separate implementation.
#[test]
fn measured_similarity_matches_the_reference_values() {
    let mut sweep = one_cell(&Model::default(), 6, 30, 0.0);
    (sweep.similarities, sweep.measure_similarity, sweep.sampling.trees) =
        (vec![0.0, 0.5, 1.0], true, 200);
    let cells = sweep.run(Runner::default()).unwrap().cells;
    for (cell, expected) in cells.iter().zip([[0.807, 0.370], [0.618, 0.598], [0.030, 0.999]]) {
        let measured = cell.measured.unwrap();
        assert!((measured.clustering.unwrap() - expected[0]).abs() < 0.005, "{cell:?}");
        assert!((measured.correlation.unwrap() - expected[1]).abs() < 0.005, "{cell:?}");
    }
}

#[test]
fn trees_with_no_spread_have_no_measured_similarity() {
    let flat = Model { values: Values::Walk, step: 0.0, ..Model::default() };
    let sweep = Sweep { measure_similarity: true, ..one_cell(&flat, 2, 5, 0.0) };
    let measured = sampled(&sweep, Method::Auto, 10, 1).measured.unwrap();
    assert_eq!((measured.clustering, measured.correlation), (None, None));
}
