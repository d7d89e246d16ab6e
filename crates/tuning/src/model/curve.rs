//! How an engine's strength may depend on one parameter.

use crate::evidence::{Batch, Comparisons, LANES, expected_lead};

/// A curve's size is its loss at this distance from its best value, in spans.
const REACH: f32 = 0.25;
/// Keeps every loss within single precision.
const LARGEST_SIZE: f64 = 18.0;

/// A single peak. Places on it are offsets.
#[derive(Clone, Copy, Debug)]
pub struct Curve {
    /// Whether the parameter does nothing. The other fields then count for nothing.
    pub is_flat: bool,
    /// Whether its start is a guess, however well the other parameters are tuned.
    pub is_stray: bool,
    /// The place of the peak, which may lie outside the range.
    pub best: f64,
    /// The logarithm of the Elo lost at [`REACH`].
    pub size: f64,
    /// About how much larger the size is at [`REACH`] above the peak, and smaller below it.
    pub skew: f64,
    /// Roughly the power of the distance with which the loss grows: 1 is a V, and 2 a parabola.
    pub power: f64,
    pub cliff: Option<Cliff>,
}

/// A sudden loss, for all values from the edge on, away from the peak.
#[derive(Clone, Copy, Debug)]
pub struct Cliff {
    pub edge: f64,
    /// The logarithm of the Elo lost.
    pub drop: f64,
}

/// A curve in the form that is quickest to read. Single precision doubles the width of the vectors.
#[derive(Clone, Copy, Debug)]
pub struct Profile {
    pub best: f64,
    /// 0 if the curve is flat.
    scale: f32,
    skew: f32,
    shape: [f32; 3],
    /// What lies outside costs `drop`.
    safe: [f32; 2],
    drop: f32,
}

impl Curve {
    pub fn profile(&self) -> Profile {
        let mut profile = Profile {
            best: self.best,
            scale: 0.0,
            skew: self.skew as f32,
            shape: self.shape(),
            safe: [f32::NEG_INFINITY, f32::INFINITY],
            drop: 0.0,
        };
        if !self.is_flat {
            profile.scale = (self.size.clamp(-LARGEST_SIZE, LARGEST_SIZE) as f32).exp();
            if let Some(Cliff { edge, drop }) = self.cliff {
                profile.safe[usize::from(edge > self.best)] = edge as f32;
                profile.drop = (drop as f32).exp();
            }
        }
        profile
    }

    /// How much of the loss at [`REACH`] grows with the distance, its square and its cube.
    pub fn shape(&self) -> [f32; 3] {
        let power = self.power.clamp(1.0, 3.0) as f32;
        let (linear, cube) = ((2.0 - power).max(0.0), (power - 2.0).max(0.0));
        [linear, 1.0 - linear - cube, cube]
    }
}

/// The loss of a curve of this shape at this distance from its peak, as a share of its size.
pub fn share_lost([linear, square, cube]: [f32; 3], distance: f32) -> f32 {
    let reaches = distance * (1.0 / REACH);
    reaches * (linear + reaches * (square + reaches * cube))
}

impl Profile {
    pub fn is_flat(&self) -> bool {
        self.scale == 0.0
    }

    /// The Elo by which the value at `offset` is worse than the best.
    pub fn loss(&self, offset: f64) -> f64 {
        self.quick_loss(offset as f32).into()
    }

    #[inline(always)]
    fn quick_loss(&self, offset: f32) -> f32 {
        let distance = offset - self.best as f32;
        // Near the peak this is like the exponential of the tilt, but it never turns a slope round.
        let tilt = self.skew * (1.0 / REACH) * distance;
        let factor = if tilt > 0.0 { 1.0 + tilt } else { 1.0 / (1.0 - tilt) };
        let is_over_the_edge = (offset < self.safe[0]) | (offset > self.safe[1]);
        let drop = if is_over_the_edge { self.drop } else { 0.0 };
        self.scale * factor * share_lost(self.shape, distance.abs()) + drop
    }

    /// The Elo by which it is better than the start.
    pub fn gain(&self, offset: f64) -> f64 {
        self.loss(0.0) - self.loss(offset)
    }

    /// The log-likelihood of these comparisons, less that under a flat curve.
    pub fn fit(&self, comparisons: &Comparisons) -> f64 {
        if self.is_flat() {
            return 0.0;
        }
        let mut fits = [0.0; LANES];
        for Batch { low, high, lead, weight } in comparisons.batches() {
            for lane in 0..LANES {
                let expected =
                    expected_lead(self.quick_loss(low[lane]) - self.quick_loss(high[lane]));
                fits[lane] += weight[lane] * expected * (lead[lane] - 0.5 * expected);
            }
        }
        fits.iter().sum::<f32>().into()
    }
}
