//! Arithmetic on eight numbers at a time.
//!
//! It is written on plain arrays, which the compiler turns into vector code. Nothing is fused or
//! reordered, so every CPU gives the same bits.

use std::array::from_fn;

pub(super) const LANES: usize = 8;
pub(super) type Lanes = [f64; LANES];

/// `sum` + `a` · `b` in each lane.
#[inline(always)]
pub(super) fn add_product(sum: Lanes, a: Lanes, b: Lanes) -> Lanes {
    from_fn(|lane| sum[lane] + a[lane] * b[lane])
}

/// eˣ for x ≤ 0, with no branch or call, so that eight of them compile to vector code.
#[inline(always)]
pub(super) fn exp(x: f64) -> f64 {
    /// Adding this rounds to a whole number, and leaves that number in the low bits.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    /// Smaller chances become 0, before their products turn subnormal and slow.
    const FLOOR: f64 = -50.0;
    /// 1/12!, 1/11!, … 1/1!
    const SERIES: [f64; 12] = {
        let (mut series, mut power) = ([1.0; 12], 2);
        while power <= 12 {
            series[12 - power] = series[13 - power] / power as f64;
            power += 1;
        }
        series
    };
    // eˣ = 2ⁿ · eʳ, where n is x / ln 2 rounded, and the rest r is small enough for the series.
    let rounded = x * std::f64::consts::LOG2_E + ROUNDER;
    let rest = x - (rounded - ROUNDER) * std::f64::consts::LN_2;
    let mut series = 0.0;
    for coefficient in SERIES {
        series = (series + coefficient) * rest;
    }
    // 2ⁿ: n and the bias of 1023 go into the exponent's bits.
    let scale = f64::from_bits(rounded.to_bits().wrapping_add(1023) << 52);
    if x < FLOOR { 0.0 } else { (1.0 + series) * scale }
}

#[cfg(test)]
mod tests {
    #[test]
    fn exp_agrees_with_the_library() {
        for x in (0..5000).map(|step| f64::from(step) * -0.01) {
            assert!((super::exp(x) / x.exp() - 1.0).abs() < 1e-14, "{x}");
        }
        assert_eq!([super::exp(0.0), super::exp(-1e12)], [1.0, 0.0]);
    }
}
