//! The quick part of the ladder study, and what a ladder's readers rely on.

mod reading;
#[expect(dead_code, reason = "other tests use the rest")]
#[path = "../rating/simulate.rs"]
mod simulate;
mod study;

use std::collections::VecDeque;

use plymeter_rating::allocation::{Allocator, Goal};
use plymeter_rating::{Anchor, Estimate};
use study::Design;

fn quick(steps: &[f64], precision: f64) -> Design {
    Design { precision, samples: 2000, ..Design::of_steps(steps) }
}

fn games_between(pairings: &[[usize; 2]], a: usize, b: usize) -> usize {
    2 * pairings.iter().filter(|&&pairing| pairing == [a, b] || pairing == [b, a]).count()
}

fn play(design: &Design, goal: Goal) -> Vec<[usize; 2]> {
    design.play(&mut design.allocator(goal), 1)
}

#[test]
fn the_yardstick_agrees_with_a_duel_by_hand() {
    // (1.96 × 173.7 / 30)² / (½ × ½)
    let needed = Design::of_steps(&[0.0]).games_needed();
    assert!(needed.iter().all(|games| (games - 515.2).abs() < 0.5), "{needed:?}");
}

#[test]
fn ten_even_rungs_take_few_more_games_than_the_best_allocation() {
    let design = Design::of_steps(&[150.0; 9]);
    let ([round_robin, best], games) = (design.games_needed(), design.study(6).games);
    assert!((best..1.15 * best).contains(&games), "{games} against {best}");
    assert!(round_robin > 2.5 * games, "{games} against {round_robin}");
}

#[test]
fn so_do_uneven_rungs_that_draw() {
    let design = Design { draw_rate: 0.3, ..Design::of_steps(&[-40.0, 90.0, 0.0, 400.0, 30.0]) };
    let ([_, best], games) = (design.games_needed(), design.study(12).games);
    assert!((0.95 * best..1.15 * best).contains(&games), "{games} against {best}");
}

#[test]
fn intervals_cover_despite_the_choices_and_the_stopping() {
    let coverage = quick(&[250.0, 40.0, 150.0], 70.0).study(200).coverage;
    assert!((92.0..98.5).contains(&coverage), "{coverage}%");
}

#[test]
fn equal_rungs_seldom_get_a_verdict() {
    // Steps judged one by one would give 14%. So few runs scatter by one point around the true share.
    let share = quick(&[0.0; 3], 70.0).study(400).false_verdicts;
    assert!(share < 7.0, "{share}%");
}

#[test]
fn a_run_ends_with_each_interval_of_interest_within_the_precision() {
    let steps = quick(&[200.0, 50.0, 300.0], 50.0);
    let challenged = steps.clone().with_challengers(&[120.0, 500.0]);
    for design in [Design { anchor: Some(3), ..challenged.clone() }, challenged, steps] {
        let reach = |Estimate { elo, low, high }: Estimate| {
            (high.unwrap() - elo.unwrap()).max(elo.unwrap() - low.unwrap())
        };
        let widest = design.estimates(&design.run(1)).into_iter().map(reach).fold(0.0, f64::max);
        assert!((45.0..=50.0).contains(&widest), "{widest}");
    }
}

#[test]
fn pairings_do_not_depend_on_how_many_pairs_are_under_way() {
    let design = quick(&[100.0, 200.0, 50.0], 40.0).with_challengers(&[220.0]);
    let one_by_one = play(&design, design.goal(1));
    let mut allocator = design.allocator(design.goal(1));
    let (mut open, mut pairings) = (VecDeque::new(), Vec::new());
    while !allocator.is_precise() {
        open.extend(std::iter::from_fn(|| allocator.deal()));
        assert!(open.len() > 16, "a whole wave is always in hand");
        let pairing = open.pop_front().unwrap();
        allocator.record(pairing, design.outcomes(1, pairings.len(), pairing));
        pairings.push(pairing);
    }
    assert_eq!(pairings, one_by_one);
}

#[test]
fn a_run_that_is_resumed_anywhere_or_extended_is_the_same_run() {
    let design = quick(&[100.0, 200.0, 50.0], 60.0);
    let whole = play(&design, design.goal(1));
    assert!(whole.starts_with(&play(&design, Goal { precision: Some(90.0), ..design.goal(1) })));
    for saved in [1, 15, 16, 17, 100, whole.len() - 1, whole.len()] {
        assert_eq!(
            play(&design, Goal { most_pairs: saved as u64, ..design.goal(1) }),
            whole[..saved]
        );
        let mut allocator = design.allocator(design.goal(1));
        allocator.resume(whole[..saved].iter().copied());
        assert_eq!(design.play(&mut allocator, 1), whole);
    }
}

#[test]
fn a_challenger_meets_the_rungs_near_it() {
    let design = Design { anchor: Some(4), ..quick(&[300.0; 5], 30.0).with_challengers(&[1150.0]) };
    let pairings = play(&design, design.goal(1));
    assert!(games_between(&pairings, 6, 4) > pairings.len(), "over half of the games");
    assert!(games_between(&pairings, 6, 0) <= 4);
}

#[test]
fn a_hopeless_step_gets_few_games_and_does_not_hold_the_run_up() {
    let design = quick(&[100.0, 3000.0, 100.0], 30.0);
    let pairings = play(&design, Goal { most_pairs: 5000, ..design.goal(1) });
    let across: usize =
        [[0, 2], [0, 3], [1, 2], [1, 3]].map(|[a, b]| games_between(&pairings, a, b)).iter().sum();
    assert!(pairings.len() < 800 && (80..250).contains(&across), "{across} of {}", pairings.len());
}

#[test]
fn nor_does_a_challenger_that_wins_everything() {
    let design = quick(&[100.0, 100.0], 30.0).with_challengers(&[3000.0]);
    assert!(play(&design, Goal { most_pairs: 5000, ..design.goal(1) }).len() < 200);
}

#[test]
fn no_two_players_get_more_pairs_than_there_are_openings() {
    let design = quick(&[200.0; 3], 10.0);
    let pairings = play(&design, Goal { openings: 20, ..design.goal(1) });
    assert!((0..4).all(|a| (0..a).all(|b| games_between(&pairings, a, b) == 40)));
}

#[test]
fn a_precision_that_the_anchors_cannot_give_is_refused() {
    let design = quick(&[100.0], 30.0).with_challengers(&[50.0]);
    let with = |deviation| {
        let mut goal = design.goal(1);
        goal.settings.anchors.push(Anchor { name: "0".into(), elo: 0.0, deviation });
        Allocator::new(&design.names(), goal)
    };
    assert!(with(20.0).unwrap_err().to_string().contains("too loose"));
    assert!(design.play(&mut with(10.0).unwrap(), 1).len() < 2000);
}

#[test]
fn a_goal_that_does_not_fit_the_players_is_an_error() {
    let refused = |names: &[&str], rungs| {
        let names: Vec<_> = names.iter().map(|&name| name.to_owned()).collect();
        Allocator::new(&names, Goal::new(rungs, Default::default())).is_err()
    };
    assert!(refused(&["a", "b"], 0) && refused(&["a", "b"], 3));
    assert!(refused(&["a"], 1) && refused(&["a", "a"], 2));
    assert!(!refused(&["a", "b"], 2));
}
