use plymeter_pathology::{Backup, Model, Solver};

use crate::{first, one_cell};

fn errors(model: &Model, branching: u32, granularity: u32) -> Vec<f64> {
    let cell = first(&one_cell(model, branching, granularity, 0.0));
    assert_eq!((cell.solver, cell.trees), (Solver::Exact, 0));
    assert!(cell.errors.errors.iter().all(|at| at.standard_error == 0.0));
    cell.errors.errors.iter().map(|at| at.error).collect()
}

/// The values come from a separate implementation of the same formulas.
#[test]
fn errors_match_the_reference_values() {
    for (backup, branching, granularity, expected) in [
        (Backup::Minimin, 2, 2, [0.003_095, 0.024_519]),
        (Backup::Minimin, 2, 11, [0.160_497, 0.153_436]),
        (Backup::Minimin, 6, 30, [0.429_614, 0.477_687]),
        (Backup::Minimin, 10, 40, [0.449_970, 0.497_867]),
        (Backup::Minimax, 2, 6, [0.078_372, 0.088_662]),
        (Backup::Minimax, 5, 20, [0.423_657, 0.429_790]),
    ] {
        let found = errors(&Model { backup, ..Model::default() }, branching, granularity);
        for (found, expected) in found.iter().zip(expected) {
            assert!((found - expected).abs() < 2e-6, "{found} at {branching}, {granularity}");
        }
    }
}

/// In so vast a tree, half of the root moves are in the top class and the rest in the next. The
/// deepest search sees the highest overflow class below every move, and so picks at random.
#[test]
fn a_tree_of_chess_size_keeps_its_digits() {
    let tall = errors(&Model { height: 20, depths: vec![1, 20], ..Model::default() }, 35, 40);
    let low = errors(&Model { height: 8, depths: vec![1], ..Model::default() }, 35, 40);
    assert!((tall[0] - low[0]).abs() < 1e-9);
    assert!((tall[1] - (0.5 - 0.5f64.powi(35))).abs() < 1e-9);
}

#[test]
fn with_no_noise_there_is_no_error_and_no_pathology() {
    for backup in [Backup::Minimin, Backup::Minimax] {
        let model = Model { noise: 0.0, backup, ..Model::default() };
        assert_eq!(errors(&model, 4, 25), [0.0, 0.0]);
        assert_eq!(first(&one_cell(&model, 4, 25, 0.0)).errors.pathology, None);
    }
}
