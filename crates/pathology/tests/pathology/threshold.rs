use plymeter_pathology::{Backup, Model, Runner, Sampling, Sweep, Threshold, ThresholdSearch};

fn search(
    model: &Model,
    branching: u32,
    similarity: f64,
    levels: &[f64],
    limit: u32,
) -> Vec<Threshold> {
    let search = ThresholdSearch {
        model: model.clone(),
        branchings: vec![branching],
        similarities: vec![similarity],
        levels: levels.to_vec(),
        limit,
        sampling: Sampling { trees: 5000, ..Sampling::default() },
    };
    search.run(Runner::default()).unwrap().thresholds
}

#[test]
fn the_exact_table_3_1_is_found() {
    for (branching, expected) in [
        (2, [Some(9), Some(10), Some(10)]),
        (3, [Some(23), Some(27), Some(33)]),
        (4, [Some(46), Some(66), Some(146)]),
        (5, [Some(76), Some(144), None]),
    ] {
        let found = search(&Model::default(), branching, 0.0, &[1.02, 1.0, 0.98], 200);
        assert_eq!(found.iter().map(|found| found.first).collect::<Vec<_>>(), expected);
        assert!(found.iter().all(|t| [t.low, t.high, t.first] == [t.granularity; 3]));
    }
}

#[test]
fn skipping_granularities_finds_what_trying_them_all_does() {
    const LIMIT: u32 = 160;
    for (backup, branching) in
        [(Backup::Minimin, 2), (Backup::Minimin, 5), (Backup::Minimax, 3), (Backup::Minimax, 9)]
    {
        let model = Model { backup, ..Model::default() };
        let granularities = (2..=LIMIT).collect();
        let all = Sweep {
            model: model.clone(),
            branchings: vec![branching],
            granularities,
            ..Sweep::default()
        };
        let cells = all.run(Runner::default()).unwrap().cells;
        let p = |g: u32| cells[g as usize - 2].errors.pathology.unwrap();
        for level in [30, 53, 77, 101, 131, 158].map(|g| p(g) + 1e-9) {
            let found = search(&model, branching, 0.0, &[level], LIMIT)[0];
            let stays = (2..=LIMIT).rev().take_while(|&g| p(g) <= level).last();
            let first = (2..=LIMIT).find(|&g| p(g) <= level);
            assert_eq!((found.granularity, found.first), (stays, first), "{backup:?} {found:?}");
        }
    }
}

#[test]
fn a_sampled_threshold_lies_in_its_interval() {
    let found = search(&Model::default(), 3, 0.1, &[1.0], 60)[0];
    let [low, middle, high] = [found.low, found.granularity, found.high].map(Option::unwrap);
    assert!(low <= middle && middle <= high && high < 27, "{found:?}");
    assert!(found.pathology.unwrap() <= 1.0 && found.standard_error.unwrap() > 0.0);
}
