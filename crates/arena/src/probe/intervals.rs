//! Intervals of rates, means and paired ratios. Each takes the normal quantile `z` of its level.

use std::collections::BTreeMap;

use plymeter_rating::normal_quantile;

/// The `z` of a two-sided interval at this percentage.
pub fn quantile(confidence: f64) -> f64 {
    normal_quantile(0.5 + confidence / 200.0)
}

/// The `z` to use for the mean of `values`, where those from the same one of `games` may be alike.
/// It grows as far as whole games scatter more than independent positions would.
pub fn widened(z: f64, values: &[f64], games: &[usize]) -> f64 {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    let (mut by_game, mut independent) = (BTreeMap::new(), 0.0);
    for (value, game) in values.iter().zip(games) {
        *by_game.entry(game).or_insert(0.0) += value - mean;
        independent += (value - mean).powi(2);
    }
    if by_game.len() == 1 || by_game.len() == values.len() {
        return z;
    }
    let (count, squares) =
        (by_game.len() as f64, by_game.values().map(|sum| sum * sum).sum::<f64>());
    // The scatter of a few games is itself uncertain, so this is about Student's t.
    let t = z * (1.0 + (z * z + 1.0) / (4.0 * (count - 1.0)));
    z.max(t * (squares * count / (count - 1.0) / independent).sqrt())
}

/// Wilson's interval for `hits` of `trials`.
pub fn rate(hits: f64, trials: f64, z: f64) -> [f64; 2] {
    let reach = z * (hits * (trials - hits) / trials + z * z / 4.0).sqrt();
    [-reach, reach].map(|reach| ((hits + z * z / 2.0 + reach) / (trials + z * z)).clamp(0.0, 1.0))
}

/// For the mean of values that are mostly 0 and now and then large. It is normal on the scale of
/// logarithms, which gives it the longer upper side that such a mean needs. `None` if all are 0.
pub fn skewed_mean(values: &[f64], z: f64) -> Option<[f64; 2]> {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
    let factor = (z * (squares / (count - 1.0) / count).sqrt() / mean).exp();
    factor.is_finite().then(|| [mean / factor, mean * factor])
}

/// Bonett and Price's interval for the ratio of two rates over the same trials, from the trials
/// with a hit in `both`, only `above` the line, and only `below` it. It may reach infinity.
pub fn paired_ratio(both: f64, above: f64, below: f64, z: f64) -> [f64; 2] {
    let any = both + above + below;
    if any == 0.0 {
        return [0.0, f64::INFINITY];
    }
    let hits = [both + above, both + below];
    let paired = ((above + below + 2.0) / ((hits[0] + 1.0) * (hits[1] + 1.0))).sqrt();
    let apart: f64 =
        hits.iter().map(|hits| ((1.0 - (hits + 1.0) / (any + 2.0)) / (hits + 1.0)).sqrt()).sum();
    let [top, bottom] = hits.map(|hits| rate(hits, any, z * paired / apart));
    [top[0] / bottom[1], if hits[1] > 0.0 { top[1] / bottom[0] } else { f64::INFINITY }]
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    /// The percentage of 2,000 studies of 200 positions whose interval holds `truth`.
    fn coverage(truth: f64, interval: impl Fn(&[f64]) -> [f64; 2]) -> f64 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let holds = |_: &u32| {
            let draws: Vec<f64> = (0..200).map(|_| random.random()).collect();
            let [low, high] = interval(&draws);
            (low..=high).contains(&truth)
        };
        (0..2000).filter(holds).count() as f64 / 20.0
    }

    #[test]
    fn wilsons_limits_are_one_quantile_from_the_observed_rate() {
        let z = quantile(95.0);
        assert!((z - 1.959964).abs() < 1e-6);
        for limit in rate(81.0, 263.0, z) {
            let deviation = (limit * (1.0 - limit) / 263.0).sqrt();
            assert!(((81.0 / 263.0 - limit).abs() / deviation - z).abs() < 1e-9);
        }
    }

    #[test]
    fn a_paired_ratio_is_covered_whether_errors_are_shared_or_rare() {
        for [both, above, below] in [[0.2, 0.03, 0.08], [0.01, 0.02, 0.06], [0.1, 0.1, 0.1]] {
            let held = coverage((both + above) / (both + below), |draws| {
                let under = |share| draws.iter().filter(|&&draw| draw < share).count() as f64;
                let [a, b, c] = [both, both + above, both + above + below].map(under);
                paired_ratio(a, b - a, c - b, quantile(95.0))
            });
            assert!((93.5..97.5).contains(&held), "{held}% for {both}, {above}, {below}");
        }
    }

    #[test]
    fn a_rate_is_covered_when_each_game_has_its_own() {
        // Twenty games of nine positions. Each game's rate is between 0 and 0.8.
        let games = Vec::from_fn(180, |position| position / 9);
        let held = |widens: bool| {
            coverage(0.4, |draws| {
                let is_hit = |at: usize| f64::from(draws[at] < 0.8 * draws[180 + games[at]]);
                let (hits, z) = (Vec::from_fn(180, is_hit), quantile(95.0));
                rate(hits.iter().sum(), 180.0, if widens { widened(z, &hits, &games) } else { z })
            })
        };
        assert!(held(false) < 85.0 && (93.0..97.0).contains(&held(true)), "{}%", held(true));
    }

    #[test]
    fn a_skewed_mean_is_covered() {
        // Three moves in ten lose something, exponentially with a mean of 100.
        let held = coverage(30.0, |draws| {
            let loss = |draw: &f64| (-100.0 * (draw / 0.3).ln()).max(0.0);
            skewed_mean(&draws.iter().map(loss).collect::<Vec<_>>(), quantile(95.0)).unwrap()
        });
        assert!((93.0..97.0).contains(&held), "{held}%");
    }
}
