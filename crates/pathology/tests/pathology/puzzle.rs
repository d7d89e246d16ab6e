use plymeter_pathology::{Heuristic, Moves, PuzzleStudy, Runner, Variant};

fn study(moves: &str, heuristics: &[Heuristic]) -> PuzzleStudy {
    PuzzleStudy {
        variants: Some(vec![moves.parse().unwrap()]),
        heuristics: heuristics.to_vec(),
        granularities: vec![None],
        depths: vec![1, 5],
        noise: 0.1,
        draws: 2,
        seed: 1,
    }
}

fn variant(study: &PuzzleStudy) -> Variant {
    study.run(Runner::default()).unwrap().variants.remove(0)
}

#[test]
fn the_variants_have_their_known_counts() {
    let all = PuzzleStudy { variants: None, ..study("straight", &[]) };
    let variants = all.run(Runner::default()).unwrap().variants;
    let with_boards = |boards| variants.iter().filter(|variant| variant.boards == boards).count();
    assert_eq!([variants.len(), with_boards(181_440), with_boards(362_880)], [126, 31, 95]);

    let groups = variants.chunk_by(|a, b| a.branching == b.branching).map(<[_]>::len);
    assert_eq!(groups.collect::<Vec<_>>(), [4, 4, 8, 16, 12, 21, 20, 10, 16, 6, 4, 4, 1]);
    assert_eq!([variants[0].branching, variants[125].branching], [14.0 / 9.0, 40.0 / 9.0]);

    for (moves, longest, mean) in [("straight", 31, 21.9724), ("straight,diagonal", 20, 13.0545)] {
        let variant = variants.iter().find(|variant| Ok(variant.moves) == moves.parse()).unwrap();
        assert_eq!(variant.longest_solution, longest);
        assert!((variant.mean_solution - mean).abs() < 5e-5);
        let gap = variant.synthetic.unwrap().clustering - variant.measured.clustering.unwrap();
        assert!(gap.abs() < 0.05);
    }
}

#[test]
fn the_true_distance_errs_only_when_cut_into_too_few_classes() {
    let granularities = vec![None, Some(32), Some(8)];
    let perfect =
        PuzzleStudy { noise: 0.0, granularities, ..study("straight", &[Heuristic::Gaussian]) };
    let runs = variant(&perfect).runs;
    let errors: Vec<f64> = runs.iter().map(|run| run.errors.errors[0].error).collect();
    assert!(errors[..2] == [0.0, 0.0] && errors[2] > 0.1, "{errors:?}");
}

#[test]
fn only_noisy_heuristics_have_a_standard_error() {
    let runs = variant(&study("straight", &[Heuristic::Manhattan, Heuristic::Pessimistic])).runs;
    assert_eq!(runs[0].errors.standard_error, Some(0.0));
    assert!(runs[1].errors.standard_error > Some(0.0) && runs[1].deeper_worse_standard_error > 0.0);
}

#[test]
fn moves_are_read_in_any_order_and_case() {
    assert_eq!("w, s,E n".parse(), Ok(Moves::STRAIGHT));
    assert_eq!("ne,Straight".parse::<Moves>().unwrap().to_string(), "N,E,S,W,NE");
    assert!("up".parse::<Moves>().unwrap_err().contains("'up' is not one of"));
}
