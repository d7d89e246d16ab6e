//! Ordo's model of draws.
//!
//! The chances of a win, a draw and a loss keep `D² = k·W·L`, where k follows from the draw rate of
//! equal players, and `W + D/2` is the logistic expected score (Ballicora, the manual of Ordo).

/// How often two equal players draw, from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DrawRate(pub f64);

/// The rate is kept this far from 0 and 1, at which some results would be impossible.
const EDGE: f64 = 1e-9;

impl DrawRate {
    /// The chances of a loss, a draw and a win at a `lead` in logits.
    pub fn chances(self, lead: f64) -> [f64; 3] {
        let rate = self.0.clamp(EDGE, 1.0 - EDGE);
        let underdog = 1.0 / (1.0 + libm::exp(lead.abs()));
        let spread = 4.0 * underdog * (1.0 - underdog);
        let draw = spread / (1.0 + (1.0 + self.bend() * spread).sqrt());
        // From the relation, since a subtraction would leave the underdog's chance no digits.
        let favourite_wins = 1.0 - underdog - draw / 2.0;
        let upset = (draw * (1.0 - rate) / (2.0 * rate)).powi(2) / favourite_wins;
        if lead < 0.0 { [favourite_wins, draw, upset] } else { [upset, draw, favourite_wins] }
    }

    /// How fast the logarithm of each of those chances grows with the lead.
    pub fn slopes(self, lead: f64) -> [f64; 3] {
        let [loss, draw, win] = self.chances(lead);
        let score = win + draw / 2.0;
        let variance = score * (loss + draw / 2.0);
        let of_draw = 2.0 * variance * (1.0 - 2.0 * score) / ((self.bend() * draw + 1.0) * draw);
        let of_favourite = (variance - lead.signum() * of_draw * draw / 2.0) / win.max(loss);
        match lead.is_sign_negative() {
            true => [-of_favourite, of_draw, 2.0 * of_draw + of_favourite],
            false => [2.0 * of_draw - of_favourite, of_draw, of_favourite],
        }
    }

    /// The a of `a·D² + 2D = 4p(1 − p)`, which is the relation in terms of the expected score p.
    fn bend(self) -> f64 {
        let rate = self.0.clamp(EDGE, 1.0 - EDGE);
        (1.0 - 2.0 * rate) / (rate * rate)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chances_keep_the_expected_score_and_slopes_are_their_derivatives() {
        for rate in [0.05, 0.5, 0.9].map(DrawRate) {
            assert!((rate.chances(0.0)[1] - rate.0).abs() < 1e-12);
            for lead in [-6.0, -0.7, 0.0, 0.2, 3.0] {
                let [loss, draw, win] = rate.chances(lead);
                assert!((loss + draw + win - 1.0).abs() < 1e-12);
                assert!((win + draw / 2.0 - 1.0 / (1.0 + libm::exp(-lead))).abs() < 1e-12);
                for (result, slope) in rate.slopes(lead).into_iter().enumerate() {
                    let [before, after] =
                        [-1e-6, 1e-6].map(|step| rate.chances(lead + step)[result].ln());
                    assert!(
                        ((after - before) / 2e-6 - slope).abs() < 1e-6,
                        "{rate:?} {lead} {result}"
                    );
                }
            }
        }
    }
}
