//! Whether the games tell what moving first is worth.

mod finite;

pub(crate) use finite::{check_finite, standing};

use crate::Error;
use crate::evidence::Contest;
use crate::solver::Network;

/// Less information than this, a thousandth of one game's, is only rounding.
pub(crate) const LEAST_INFORMATION: f64 = 2.5e-4;

/// Fails if any advantage would fit as well as any other, once the ratings shift to suit it.
pub(crate) fn check_distinct(network: &Network, contests: &[Contest]) -> Result<(), Error> {
    let terms = network.even_weights(contests).into_iter().zip(network.slopes());
    let information: f64 = terms.map(|(weight, slope)| weight * slope * slope).sum();
    if information < LEAST_INFORMATION { Err(Error::AdvantageUnknown) } else { Ok(()) }
}
