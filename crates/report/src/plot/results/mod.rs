//! Each result's pictures, as panels of marks.

pub(crate) mod comparison;
mod curves;
mod heat;
pub(crate) mod ladder;
mod lookahead;
pub(crate) mod matrices;
mod paths;
mod predict;
mod probe;
pub(crate) mod progress;
mod puzzle;
pub(crate) mod ratings;
mod several;
pub(crate) mod split;
mod sprt;
mod sweep;
pub(crate) mod thesis;
pub(crate) mod tune;

use plymeter_jobs::rate::RatingList;
use plymeter_rating::Estimate;

use super::axis::Kind;
use super::panel::Point;
use super::{Axis, Mark, Pen};
use crate::rating::method::{account, reference};

/// The ends of an estimate's interval, infinite where it has no limit. `None` if it has neither.
fn limits(estimate: Estimate) -> Option<(f64, f64)> {
    let Estimate { low, high, .. } = estimate;
    low.or(high)?;
    Some((low.unwrap_or(f64::NEG_INFINITY), high.unwrap_or(f64::INFINITY)))
}

/// An estimate's interval and dot, where `place` says how a value lies in the panel.
fn interval_marks(
    estimate: Estimate,
    pen: Pen,
    place: impl Fn(f64) -> Point,
) -> impl Iterator<Item = Mark> {
    let span = limits(estimate).map(|(low, high)| Mark::Span(place(low), place(high), pen));
    span.into_iter().chain(estimate.elo.map(|elo| Mark::Dot(place(elo), pen)))
}

fn rating_axis() -> Axis {
    Axis::new("Rating (Elo)", Kind::Linear)
}

/// The caption of a picture of `list` that shows these ratings.
fn rating_notes(list: &RatingList, drawn: impl Iterator<Item = Estimate>) -> Vec<String> {
    let settings = &list.ratings.settings;
    let open = drawn.filter_map(limits).any(|(low, high)| (high - low).is_infinite());
    let notes = [
        Some(account(list)),
        Some(reference(list)),
        (settings.samples > 0).then(|| format!("Bars are {}% intervals.", settings.confidence)),
        open.then(|| "An arrow means that the games set only one limit.".to_owned()),
    ];
    notes.into_iter().flatten().collect()
}
