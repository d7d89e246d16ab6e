//! Normal and Gamma variates, sixteen at a time.

use std::f64::consts::PI;

use rand::Rng;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::solver::{LANES, Lanes, Real};

/// A Gamma distribution, with the constants of Marsaglia and Tsang's method.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    d: f32,
    c: f32,
    /// A shape under 1 is drawn as one larger by 1, times a uniform variate to this power; else 0.
    boost: f32,
}

impl Shape {
    pub fn new(shape: f64) -> Self {
        let (raised, boost) =
            if shape < 1.0 { (shape + 1.0, 1.0 / shape.max(1e-9)) } else { (shape, 0.0) };
        let d = raised - 1.0 / 3.0;
        Self { d: d as f32, c: (1.0 / (9.0 * d).sqrt()) as f32, boost: boost as f32 }
    }
}

pub(super) struct Variates {
    /// A xoshiro128+ generator in each lane.
    state: [[u32; LANES]; 4],
    spare_normal: Option<Lanes>,
}

impl Variates {
    pub fn new(mut seeds: Xoshiro256PlusPlus) -> Self {
        let state = [[(); LANES]; 4].map(|words| words.map(|()| seeds.next_u32()));
        Self { state, spare_normal: None }
    }

    /// Uniform in (0, 1].
    #[inline(always)]
    pub fn uniform(&mut self) -> Lanes {
        let [a, b, c, d] = &mut self.state;
        Lanes::from_fn(|lane| {
            let bits = a[lane].wrapping_add(d[lane]);
            let shifted = b[lane] << 9;
            c[lane] ^= a[lane];
            d[lane] ^= b[lane];
            b[lane] ^= c[lane];
            a[lane] ^= d[lane];
            c[lane] ^= shifted;
            d[lane] = d[lane].rotate_left(11);
            ((bits >> 1) as i32 | 1) as f32 / (1u32 << 31) as f32
        })
    }

    /// By Box and Muller's method.
    #[inline(always)]
    pub fn normal(&mut self) -> Lanes {
        if let Some(spare) = self.spare_normal.take() {
            return spare;
        }
        let radius = (self.uniform().ln() * (-2.0).into()).abs().sqrt();
        // The sine's and cosine's series converge fast on half the angle.
        let half = (self.uniform() - 0.5.into()) * PI.into();
        let square = half * half;
        let sine = half
            * square.polynomial([1.0, -1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0]);
        let cosine = square.polynomial([
            1.0,
            -0.5,
            1.0 / 24.0,
            -1.0 / 720.0,
            1.0 / 40320.0,
            -1.0 / 3_628_800.0,
        ]);
        self.spare_normal = Some((radius + radius) * sine * cosine);
        radius * (cosine * cosine - sine * sine)
    }

    #[inline(always)]
    pub fn gamma(&mut self, shape: Shape) -> Lanes {
        let mut gamma = Lanes::ZERO;
        loop {
            let (candidate, complete) = self.candidate(shape);
            gamma = gamma.if_positive(gamma, candidate);
            if complete || !gamma.if_positive(Lanes::ZERO, 1.0.into()).any_positive() {
                break;
            }
        }
        if shape.boost > 0.0 {
            gamma * (self.uniform().ln() * (-shape.boost).into()).decay()
        } else {
            gamma
        }
    }

    /// A variate in each lane that is accepted, and at most 0 in the others. True if surely all are.
    #[inline(always)]
    fn candidate(&mut self, shape: Shape) -> (Lanes, bool) {
        let (normal, luck) = (self.normal(), self.uniform());
        let (d, one) = (Lanes::from(shape.d), Lanes::from(1.0));
        let root = normal * shape.c.into() + one;
        let (cube, square) = (root * root * root, normal * normal);
        // The chance of rejection is under z⁴ / (108 · d · min(root, 1)), which needs no logarithm.
        let doubt = square * square - luck * d * 108.0.into() * (root - one).if_positive(one, root);
        if !doubt.any_positive() {
            return (d * cube, true);
        }
        let margin = square * 0.5.into() + d * (one - cube + cube.ln()) - (one - luck).ln();
        (doubt.if_positive(margin, one).if_positive(d * cube, Lanes::ZERO), false)
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_distr::Gamma;

    use super::*;

    #[test]
    fn gammas_are_distributed_as_a_scalar_generators() {
        const DRAWS: usize = 160_000;
        let mut plain = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut variates = Variates::new(Xoshiro256PlusPlus::seed_from_u64(2));
        for shape in [0.3, 0.75, 1.0, 2.5, 40.0, 1e6] {
            let mut ours: Vec<_> =
                (0..DRAWS / LANES).flat_map(|_| variates.gamma(Shape::new(shape)).0).collect();
            let gamma = Gamma::new(shape, 1.0).unwrap();
            let mut theirs: Vec<_> = (0..DRAWS).map(|_| plain.sample(gamma) as f32).collect();
            ours.sort_by(f32::total_cmp);
            theirs.sort_by(f32::total_cmp);
            for level in [0.002, 0.025, 0.2, 0.5, 0.8, 0.975, 0.998] {
                let limit = theirs[(level * DRAWS as f64) as usize];
                let share = ours.partition_point(|&value| value < limit) as f64 / DRAWS as f64;
                let error = (2.0 * level * (1.0 - level) / DRAWS as f64).sqrt();
                assert!((share - level).abs() < 4.0 * error, "shape {shape}: {share} for {level}");
            }
        }
    }
}
