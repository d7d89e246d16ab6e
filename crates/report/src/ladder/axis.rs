//! The levels of a ladder's rungs, in words.

use plymeter_jobs::ladder::Axis;

use crate::number::{count, fixed};

/// A rung's level: `4`, `1,024` or `0.25`.
pub(crate) fn exact(axis: Axis, level: f64) -> String {
    match axis {
        Axis::Depth | Axis::Nodes => count(level.round() as u64),
        Axis::Time => ((1000.0 * level).round() / 1000.0).to_string(),
    }
}

/// An estimated level: `4.3`, `1,450` or `0.354`.
pub(super) fn rough(axis: Axis, level: f64) -> String {
    let digit = 10f64.powi(level.log10().floor() as i32 - 2);
    match axis {
        Axis::Depth => fixed(level, 1),
        _ => exact(axis, (level / digit).round() * digit),
    }
}

/// `depth 4`, `1,024 nodes` or `0.25 s`.
pub(super) fn with_unit(axis: Axis, number: &str) -> String {
    match axis {
        Axis::Depth => format!("depth {number}"),
        Axis::Nodes => format!("{number} nodes"),
        Axis::Time => format!("{number} s"),
    }
}

/// `depth 2 to 4` or `1,024 to 4,096 nodes`.
pub(super) fn span(axis: Axis, from: f64, to: f64) -> String {
    with_unit(axis, &format!("{} to {}", exact(axis, from), exact(axis, to)))
}
