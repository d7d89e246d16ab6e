//! The doubt about the scale of a Swiss event.

use crate::Error;
use crate::evidence::Evidence;
use crate::groups::Groups;
use crate::imagined::{Imagined, decisive_shares};
use crate::solver::{Lanes, Network, Position, Real, Tolerance};

/// The doubt about a Swiss event's scale, as a multiple of what halving its imagined games does.
const SCALE_DOUBT: f64 = 1.05;
/// No sample shrinks the scale below this share, let alone turns the list upside down.
const LEAST_SCALE: f64 = 0.4;

/// Where pairings follow results, the games say little of how far apart the top and the bottom
/// are: a close field looks much like a wide one. The ratings then depend on how many games are
/// imagined, so the samples vary along the line on which another number would move them.
#[derive(Default)]
pub(super) struct Sway {
    /// Each player's move for one standard deviation, and the most deviations that it goes back.
    /// Empty if no pool needs it.
    moves: Vec<[f32; 2]>,
}

impl Sway {
    pub fn new(
        evidence: &Evidence,
        groups: &Groups,
        imagined: &Imagined,
        network: &mut Network,
        centre: &Position,
        tolerance: Tolerance,
    ) -> Result<Self, Error> {
        if imagined.following.iter().all(|&following| following == 0.0) {
            return Ok(Self::default());
        }
        let points = imagined.added_to(evidence, 0.5);
        let wider = network.fit(centre, &points, &evidence.prior_leads(), tolerance)?;
        let decisive = decisive_shares(evidence, groups);
        let pools = &groups.pool[..evidence.origin() as usize];

        // How much the moves stretch a pool is their slope on its ratings.
        let (mut moves, mut spreads) = (Vec::new(), vec![Spread::default(); groups.main.len()]);
        for (player, &pool) in pools.iter().enumerate() {
            // Where most games are drawn, luck has little hand in the pairings.
            let doubt = SCALE_DOUBT * imagined.following[pool] * (2.0 * decisive[pool]).min(1.0);
            let moved = doubt * (wider.ratings[player] - centre.ratings[player]);
            spreads[pool].add(centre.ratings[player], moved);
            moves.push([moved as f32, 0.0]);
        }
        for ([_, back], &pool) in moves.iter_mut().zip(pools) {
            *back = ((1.0 - LEAST_SCALE) / spreads[pool].slope().max(1e-9)) as f32;
        }
        Ok(Self { moves })
    }

    /// Adds the sway of one standard `normal` variate in each lane to the players' `moves`.
    #[inline(always)]
    pub fn add(&self, normal: Lanes, moves: &mut [Lanes]) {
        for (moved, &[sway, back]) in moves.iter_mut().zip(&self.moves) {
            *moved += normal.max((-back).into()) * sway.into();
        }
    }
}

/// The sums for a least-squares line through points `(x, y)`.
#[derive(Clone, Copy, Default)]
struct Spread {
    points: f64,
    x: f64,
    y: f64,
    xx: f64,
    xy: f64,
}

impl Spread {
    fn add(&mut self, x: f64, y: f64) {
        self.points += 1.0;
        self.x += x;
        self.y += y;
        self.xx += x * x;
        self.xy += x * y;
    }

    fn slope(self) -> f64 {
        (self.points * self.xy - self.x * self.y) / (self.points * self.xx - self.x * self.x)
    }
}
