//! The distribution of results that best explains the frequencies seen, under one hypothesis.
//!
//! Cell `i` of `N` scores `i / (N - 1)`.

use std::array::from_fn;

fn scores<const N: usize>() -> [f64; N] {
    from_fn(|cell| cell as f64 / (N - 1) as f64)
}

/// The most likely distribution whose mean score is `mean`.
pub fn with_mean<const N: usize>(seen: &[f64; N], mean: f64) -> [f64; N] {
    constrained(seen, &scores().map(|score| score - mean))
}

/// The most likely distribution whose mean is `lead` standard deviations above one half.
pub fn with_lead<const N: usize>(seen: &[f64; N], lead: f64) -> [f64; N] {
    let scores = scores::<N>();
    let mut fit = [1.0 / N as f64; N];
    // The constraint is not linear, so it is linearized at each fit until the fit stands still.
    for _ in 0..200 {
        let mean: f64 = (0..N).map(|i| fit[i] * scores[i]).sum();
        let spread = (0..N).map(|i| fit[i] * (scores[i] - mean).powi(2)).sum::<f64>().sqrt();
        let excess = scores.map(|score| {
            score - 0.5 - lead * spread * (1.0 + ((score - mean) / spread).powi(2)) / 2.0
        });
        let last = std::mem::replace(&mut fit, constrained(seen, &excess));
        if (0..N).all(|i| (fit[i] - last[i]).abs() < 1e-11) {
            break;
        }
    }
    fit
}

/// The most likely distribution under which `excess` averages zero.
fn constrained<const N: usize>(seen: &[f64; N], excess: &[f64; N]) -> [f64; N] {
    let least = excess.iter().copied().fold(f64::INFINITY, f64::min);
    let most = excess.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    // Newton's method on the Lagrange multiplier, kept between the two poles by bisection.
    let (mut low, mut high) = (-1.0 / most, -1.0 / least);
    let mut multiplier = 0.0;
    for _ in 0..200 {
        let terms = excess.map(|excess| excess / (1.0 + multiplier * excess));
        let value: f64 = (0..N).map(|i| seen[i] * terms[i]).sum();
        let slope: f64 = (0..N).map(|i| seen[i] * terms[i] * terms[i]).sum();
        *(if value > 0.0 { &mut low } else { &mut high }) = multiplier;
        let next = multiplier + value / slope;
        if value.abs() < 1e-15 || next == multiplier {
            break;
        }
        multiplier = if low < next && next < high { next } else { (low + high) / 2.0 };
    }
    from_fn(|i| seen[i] / (1.0 + multiplier * excess[i]))
}
