//! Sixteen `f32`s that the compiler keeps in vector registers.
//!
//! Callers run under `pulp::Arch::dispatch`, and everything here is inlined into them. Only exactly
//! rounded operations are used, with no fused multiply-add, so every processor gives the same bits.

use std::f32::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};
use std::ops::{Add, AddAssign, Div, Mul, Sub, SubAssign};

use super::Real;

pub(crate) const LANES: usize = 16;

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct Lanes(pub [f32; LANES]);

impl Lanes {
    #[inline(always)]
    pub fn from_fn(mut value: impl FnMut(usize) -> f32) -> Self {
        let mut lanes = Self::ZERO;
        for (lane, slot) in lanes.0.iter_mut().enumerate() {
            *slot = value(lane);
        }
        lanes
    }

    #[inline(always)]
    pub fn sqrt(self) -> Self {
        Self::from_fn(|lane| self.0[lane].sqrt())
    }

    /// The polynomial with these coefficients, lowest power first.
    #[inline(always)]
    pub fn polynomial<const N: usize>(self, coefficients: [f64; N]) -> Self {
        let mut sum = Self::from(coefficients[N - 1]);
        for power in (0..N - 1).rev() {
            sum = sum * self + coefficients[power].into();
        }
        sum
    }

    pub fn sum(self) -> f64 {
        self.0.into_iter().map(f64::from).sum()
    }
}

impl From<f64> for Lanes {
    #[inline(always)]
    fn from(value: f64) -> Self {
        Self([value as f32; LANES])
    }
}

impl From<f32> for Lanes {
    #[inline(always)]
    fn from(value: f32) -> Self {
        Self([value; LANES])
    }
}

macro_rules! lane_by_lane {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::from_fn(|lane| self.0[lane].$method(other.0[lane]))
            }
        }
    )*};
}
lane_by_lane!(Add add, Sub sub, Mul mul, Div div);

impl AddAssign for Lanes {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Lanes {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Real for Lanes {
    const ZERO: Self = Self([0.0; LANES]);
    const TINY: Self = Self([1e-18; LANES]);

    #[inline(always)]
    fn abs(self) -> Self {
        Self::from_fn(|lane| self.0[lane].abs())
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self::from_fn(
            |lane| if self.0[lane] > other.0[lane] { self.0[lane] } else { other.0[lane] },
        )
    }

    /// Stops at `e^-30`, so that products stay clear of slow subnormal numbers.
    #[inline(always)]
    fn decay(self) -> Self {
        // Adding 1.5 × 2^23 rounds to a whole number, and leaves that in the low bits.
        let rounder = Self::from(12_582_912.0);
        let exponent = (Self::ZERO - self).max((-30.0).into());
        let whole = exponent * LOG2_E.into() + rounder;
        let rest = exponent - (whole - rounder) * LN_2.into();
        let series = [1.0, 1.0, 1.0 / 2.0, 1.0 / 6.0, 1.0 / 24.0, 1.0 / 120.0, 1.0 / 720.0];
        let power = |lane: usize| f32::from_bits(whole.0[lane].to_bits().wrapping_add(127) << 23);
        rest.polynomial(series) * Self::from_fn(power)
    }

    #[inline(always)]
    fn ln(self) -> Self {
        let power =
            |lane: usize| self.0[lane].to_bits().wrapping_sub(FRAC_1_SQRT_2.to_bits()) as i32 >> 23;
        let scaled = |lane: usize| self.0[lane].to_bits().wrapping_sub((power(lane) << 23) as u32);
        let near_one = Self::from_fn(|lane| f32::from_bits(scaled(lane)));
        let ratio = (near_one - 1.0.into()) / (near_one + 1.0.into());
        ratio * (ratio * ratio).polynomial([2.0, 2.0 / 3.0, 2.0 / 5.0, 2.0 / 7.0])
            + Self::from_fn(|lane| power(lane) as f32 * LN_2)
    }

    #[inline(always)]
    fn if_positive(self, then: Self, otherwise: Self) -> Self {
        Self::from_fn(|lane| if self.0[lane] > 0.0 { then.0[lane] } else { otherwise.0[lane] })
    }

    #[inline(always)]
    fn any_positive(self) -> bool {
        self.0.iter().fold(false, |any, &value| any | (value > 0.0))
    }

    #[inline(always)]
    fn is_finite(self) -> bool {
        self.0.iter().fold(true, |all, value| all & value.is_finite())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn decay_and_ln_match_the_standard_library(x in 0f32..30.0) {
            let x = f64::from(x);
            let decayed = f64::from(Lanes::from(x).decay().0[0]);
            prop_assert!((decayed / (-x).exp() - 1.0).abs() < 3e-6);
            let logarithm = f64::from(Real::ln(Lanes::from(decayed)).0[0]);
            prop_assert!((logarithm - decayed.ln()).abs() < 3e-7 * x.max(1.0));
        }
    }
}
