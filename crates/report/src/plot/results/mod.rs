//! Each result's pictures, as panels of marks.

mod comparison;
mod curves;
mod heat;
pub(crate) mod matrices;
mod puzzle;
pub(crate) mod ratings;
mod sprt;
mod sweep;
pub(crate) mod thesis;

use plymeter_rating::Estimate;

/// The ends of an estimate's interval, infinite where it has no limit. `None` if it has neither.
fn limits(estimate: Estimate) -> Option<(f64, f64)> {
    let Estimate { low, high, .. } = estimate;
    low.or(high)?;
    Some((low.unwrap_or(f64::NEG_INFINITY), high.unwrap_or(f64::INFINITY)))
}
