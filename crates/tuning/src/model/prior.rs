//! What the curves of one engine have in common. It is learnt with them, so that a parameter with
//! weak evidence borrows from the others: if they all start near their best, so does it, probably.

use rand::RngExt;
use rand_distr::{Beta, Distribution, StandardNormal};

use super::curve::{Cliff, Curve};
use crate::Random;

/// What is expected of an engine's usual size, skew and power, each with its standard deviation.
const SIZE: (f64, f64) = (1.5, 2.5);
const SKEW: (f64, f64) = (-1.8, 1.0);
const POWER: (f64, f64) = (1.2, 0.6);
/// The usual distance runs from an engine that is already tuned to one whose values are guesses.
/// The prior leans to the second, or weak evidence would be taken to show the first.
const DISTANCES: std::ops::Range<f64> = -6.5..-1.0;
const LEANING: f64 = 2.0;
/// How much the sizes and the powers differ between parameters.
const SIZE_SPREAD: f64 = 1.2;
const POWER_SPREAD: f64 = 0.3;
/// So many parameters are about 0.15 spans from their peak, wherever the others are.
const STRAY_SHARE: f64 = 0.15;
const STRAY_DISTANCE: f64 = -1.9;
/// The usual cliff, and how much they differ: about 55 Elo, within a factor of 3.
const DROP: (f64, f64) = (4.0, 1.1);

#[derive(Clone, Copy, Debug)]
pub struct Prior {
    /// The logarithm of how far the peaks are from their starts.
    pub distance: f64,
    /// The usual size.
    pub size: f64,
    /// The logarithm of how skewed the curves are.
    pub skew: f64,
    /// The usual power.
    pub power: f64,
    pub flat_share: f64,
    pub cliff_share: f64,
}

impl Prior {
    pub fn first() -> Self {
        Self {
            distance: 0.1f64.ln(),
            size: SIZE.0,
            skew: SKEW.0,
            flat_share: 0.25,
            cliff_share: 0.05,
            power: POWER.0,
        }
    }

    /// The log-density of the first four fields, before any game.
    pub fn own_density(&self) -> f64 {
        if !DISTANCES.contains(&self.distance) {
            return f64::NEG_INFINITY;
        }
        normal((self.size - SIZE.0) / SIZE.1)
            + normal((self.skew - SKEW.0) / SKEW.1)
            + normal((self.power - POWER.0) / POWER.1)
            + LEANING * self.distance
    }

    /// The log-density of a curve's peak, size, skew and drop.
    pub fn density(&self, curve: &Curve) -> f64 {
        let drop = curve.cliff.map_or(0.0, |cliff| normal((cliff.drop - DROP.0) / DROP.1));
        let distance = self.distance_of(curve.is_stray);
        heavy_tailed(curve.best * (-distance).exp()) - distance
            + heavy_tailed((curve.size - self.size) / SIZE_SPREAD)
            + normal(curve.skew * (-self.skew).exp())
            - self.skew
            + normal((curve.power - self.power) / POWER_SPREAD)
            + drop
    }

    /// A curve for a parameter whose offsets are within `bounds`.
    pub fn draw(&self, bounds: [f64; 2], random: &mut Random) -> Curve {
        let is_stray = self.draw_stray(random);
        Curve {
            is_stray,
            is_flat: random.random_bool(self.flat_share),
            best: self.distance_of(is_stray).exp() * draw_heavy_tailed(random),
            size: self.size + SIZE_SPREAD * draw_heavy_tailed(random),
            skew: self.skew.exp() * draw_normal(random),
            power: self.power + POWER_SPREAD * draw_normal(random),
            cliff: self.draw_cliff(bounds, random),
        }
    }

    fn distance_of(&self, is_stray: bool) -> f64 {
        if is_stray { STRAY_DISTANCE } else { self.distance }
    }

    pub fn draw_stray(&self, random: &mut Random) -> bool {
        random.random_bool(STRAY_SHARE)
    }

    pub fn draw_cliff(&self, [low, high]: [f64; 2], random: &mut Random) -> Option<Cliff> {
        random.random_bool(self.cliff_share).then(|| Cliff {
            edge: random.random_range(low..=high),
            drop: DROP.0 + DROP.1 * draw_normal(random),
        })
    }

    /// Draws the shares anew, given the curves.
    pub fn redraw_shares(&mut self, curves: &[Curve], random: &mut Random) {
        let flat = curves.iter().filter(|curve| curve.is_flat).count() as f64;
        let cliffs = curves.iter().filter(|curve| curve.cliff.is_some()).count() as f64;
        let all = curves.len() as f64;
        // Before any game, a quarter are thought to be flat, and one in forty to have a cliff.
        let mut share = |yes, no| Beta::new(yes, no).expect("positive counts").sample(random);
        self.flat_share = share(2.0 + flat, 6.0 + all - flat);
        self.cliff_share = share(0.5 + cliffs, 20.0 + all - cliffs);
    }
}

fn normal(deviations: f64) -> f64 {
    -0.5 * deviations * deviations
}

pub fn draw_normal(random: &mut Random) -> f64 {
    random.sample(StandardNormal)
}

/// Student's t with four degrees of freedom, so that one parameter can be unlike all the others.
fn heavy_tailed(deviations: f64) -> f64 {
    -2.5 * (1.0 + 0.25 * deviations * deviations).ln()
}

fn draw_heavy_tailed(random: &mut Random) -> f64 {
    let squares: f64 = (0..4).map(|_| draw_normal(random).powi(2)).sum();
    draw_normal(random) / (0.25 * squares).sqrt()
}
