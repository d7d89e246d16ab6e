//! The tuner on made-up engines. The full study is the example `study`.

mod support;

use plymeter_tuning::{Method, Outcome, Parameter, Spsa, Trial, Tuner};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;
use support::{FAMILIES, Family, Landscape, START_LOSS};

fn real(start: f64, min: f64, max: f64) -> Parameter {
    Parameter {
        name: format!("from {min}"),
        is_integer: false,
        start,
        min,
        max,
        c_end: None,
        r_end: None,
    }
}

fn run(parameters: Vec<Parameter>, pairs: u64, mut play: impl FnMut(&Trial) -> Outcome) -> Tuner {
    let mut tuner = Tuner::new(parameters, Method::Model, 1);
    for pair in 0..pairs {
        let trial = tuner.plan(pair);
        tuner.record(&trial, play(&trial));
    }
    tuner
}

/// Two games without draws, between players of this strength.
fn play(trial: &Trial, elo: impl Fn(&[f64]) -> f64, random: &mut Xoshiro256PlusPlus) -> Outcome {
    let score = 1.0 / (1.0 + 10f64.powf((elo(&trial.values[1]) - elo(&trial.values[0])) / 400.0));
    let wins = i8::from(random.random_bool(score)) + i8::from(random.random_bool(score));
    Outcome { lead: 2 * wins - 2, ..Outcome::default() }
}

#[test]
fn the_model_beats_spsa_with_three_times_the_games_and_knows_its_gain() {
    let landscapes: Vec<_> =
        (0..4).flat_map(|seed| FAMILIES.map(|family| Landscape::new(family, 8, seed))).collect();
    let runs: Vec<_> = landscapes.par_iter().map(|it| it.tune(20_000)).collect();
    let spsa: f64 = landscapes.par_iter().map(|it| it.loss_of_spsa(60_000, (0.05, 0.002))).sum();
    let model: f64 = runs.iter().map(|run| run.1).sum();
    assert!(model < spsa, "{model} against {spsa}");
    let covered =
        runs.iter().filter(|(it, loss)| (it.gain.low..it.gain.high).contains(&(START_LOSS - loss)));
    assert!(covered.count() >= 20);
}

#[test]
fn an_engine_that_is_already_tuned_loses_next_to_nothing() {
    let landscape = |seed| Landscape::new(Family::Quadratic, 16, seed).started_at_the_best();
    let loss: f64 = (0..4u64).into_par_iter().map(|seed| landscape(seed).tune(20_000).1).sum();
    assert!(loss / 4.0 < 1.0, "{loss}");
}

#[test]
fn a_range_that_is_far_too_wide_does_no_harm_and_an_idle_parameter_stays() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let elo = |values: &[f64]| -((values[0] - 140.0) / 6.0).powi(2);
    let parameters = vec![real(100.0, 0.0, 10_000.0), real(1.0, -5.0, 5.0)];
    let estimate = run(parameters, 5000, |trial| play(trial, elo, &mut random)).estimate();
    let [wide, idle] = &estimate.parameters[..] else { panic!() };
    assert!(wide.matters && elo(&[wide.value]) > -3.0, "{}", wide.value);
    assert_eq!((idle.matters, idle.value), (false, 1.0));
}

#[test]
fn plans_do_not_depend_on_how_far_ahead_they_are_made() {
    let landscape = Landscape::new(Family::Skewed, 4, 0);
    let trials = |ahead: usize| {
        let mut tuner = Tuner::new(landscape.parameters.clone(), Method::Model, 1);
        let (mut planned, mut random) = (Vec::new(), landscape.dice());
        for pair in 0..600 {
            while planned.len() <= pair + ahead && tuner.can_plan(planned.len() as u64) {
                planned.push(tuner.plan(planned.len() as u64));
            }
            let lead = landscape.play(&planned[pair].values, &mut random);
            tuner.record(&planned[pair], Outcome { lead, ..Outcome::default() });
        }
        planned[..600].to_vec()
    };
    assert_eq!(trials(0), trials(1000));
}

#[test]
fn only_the_values_that_cause_forfeits_are_cut_off() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let parameters = (0..30).map(|min| real(50.0, f64::from(min), 100.0)).collect();
    let tuner = run(parameters, 3000, |trial| {
        // Some forfeits have nothing to do with the values.
        let fails = |it: &Vec<f64>| it[3] > 58.0 || it[7] < 49.0 || random.random_bool(0.01);
        let forfeited = trial.values.each_ref().map(fails);
        Outcome { forfeited, ..play(trial, |_| 0.0, &mut random) }
    });
    assert!(tuner.narrowings().iter().all(|cut| ["from 3", "from 7"].contains(&&*cut.name)));
    let ranges = tuner.ranges();
    assert!((55.0..=58.0).contains(&ranges[3].max) && (49.0..50.0).contains(&ranges[7].min));
}

#[test]
fn spsa_follows_fishtests_formulas() {
    let (c_end, r_end, pairs) = (4.0, 0.01, 500.0f64);
    let parameter = Parameter { c_end: Some(c_end), r_end: Some(r_end), ..real(50.0, 0.0, 100.0) };
    let ranges = [parameter.range()];
    let (mut spsa, mut theta, mut signs) = (Spsa::new(&[parameter], 3), 50.0, String::new());
    for pair in 0..500 {
        let (k, big_a) = (pair as f64 + 1.0, 0.1 * pairs);
        let c = c_end * pairs.powf(0.101) / k.powf(0.101);
        let a = r_end * c_end * c_end * (big_a + pairs).powf(0.602) / (big_a + k).powf(0.602);
        let [first, second] = spsa.plan(pair, 500, &ranges).map(|values| values[0]);
        let (sign, lead) = ((first - second).signum(), (pair % 5) as i8 - 2);
        assert!(
            (first - theta - c * sign).abs() < 0.01 && (second - theta + c * sign).abs() < 0.01
        );
        spsa.record(pair, 500, lead, &ranges);
        theta += a / c * f64::from(lead) * sign;
        signs.push(if sign > 0.0 { '+' } else { '-' });
    }
    assert!((spsa.theta[0] - theta).abs() < 1e-9);
    // A stored run depends on these.
    assert_eq!(&signs[..16], "++++--+----++-++");
}
