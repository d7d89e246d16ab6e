//! The arithmetic that the solver needs.

use std::ops::{Add, AddAssign, Div, Mul, Sub, SubAssign};

/// One number, or several that are worked on side by side.
pub(crate) trait Real:
    Copy
    + From<f64>
    + From<f32>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + AddAssign
    + SubAssign
{
    const ZERO: Self;
    /// A floor for divisors, far below any weight that matters.
    const TINY: Self;

    fn abs(self) -> Self;
    fn max(self, other: Self) -> Self;
    /// `e^-self`, for `self` ≥ 0.
    fn decay(self) -> Self;
    fn ln(self) -> Self;
    /// `then` where `self` > 0, and `otherwise` elsewhere.
    fn if_positive(self, then: Self, otherwise: Self) -> Self;
    fn any_positive(self) -> bool;
    fn is_finite(self) -> bool;

    /// How far it lies outside ± `limit`, with its sign.
    #[inline(always)]
    fn beyond(self, limit: Self) -> Self {
        (self - limit).max(Self::ZERO) - (Self::ZERO - self - limit).max(Self::ZERO)
    }
}

/// Marks a loop over vectors of lanes. Without it the compiler also vectorises across the loop,
/// with gathers that are several times slower.
#[inline(always)]
pub(crate) fn one_at_a_time() {
    std::hint::black_box(());
}

/// `sums += factor × terms`.
#[inline(always)]
pub(super) fn add_scaled<V: Real>(sums: &mut [V], factor: V, terms: &[V]) {
    for (sum, &term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
        one_at_a_time();
    }
}

/// `products = factor × terms`.
#[inline(always)]
pub(super) fn set_scaled<V: Real>(products: &mut [V], factor: V, terms: &[V]) {
    for (product, &term) in products.iter_mut().zip(terms) {
        *product = factor * term;
        one_at_a_time();
    }
}

#[inline(always)]
pub(super) fn dot<V: Real>(a: &[V], b: &[V]) -> V {
    let mut sum = V::ZERO;
    for (&a, &b) in a.iter().zip(b) {
        sum += a * b;
        one_at_a_time();
    }
    sum
}

#[inline(always)]
pub(super) fn largest_part<V: Real>(values: &[V]) -> V {
    let mut largest = V::ZERO;
    for &value in values {
        largest = largest.max(value.abs());
        one_at_a_time();
    }
    largest
}

impl Real for f64 {
    const ZERO: Self = 0.0;
    const TINY: Self = 1e-200;

    #[inline(always)]
    fn abs(self) -> Self {
        self.abs()
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        if self > other { self } else { other }
    }

    #[inline(always)]
    fn decay(self) -> Self {
        libm::exp(-self)
    }

    #[inline(always)]
    fn ln(self) -> Self {
        libm::log(self)
    }

    #[inline(always)]
    fn if_positive(self, then: Self, otherwise: Self) -> Self {
        if self > 0.0 { then } else { otherwise }
    }

    #[inline(always)]
    fn any_positive(self) -> bool {
        self > 0.0
    }

    #[inline(always)]
    fn is_finite(self) -> bool {
        self.is_finite()
    }
}
