//! Ratings against time, and against a family's versions.

use plymeter_jobs::over_time::{Date, PlayerOverTime, RatingsOverTime};
use plymeter_jobs::rate::RatingList;
use plymeter_jobs::versions::Family;
use plymeter_rating::Estimate;

use super::curves::{Curve, Value};
use super::{limits, rating_axis, rating_notes};
use crate::over_time::{account, reference};
use crate::plot::axis::Kind;
use crate::plot::text::{BODY, shortened};
use crate::plot::{Axis, Mark, Panel, Pen, Picture};
use crate::rating::families::shown_families;

const YEAR: f64 = 365.2425;
/// Curves in one panel, unless more are asked for by name.
const USUAL_CURVES: usize = 6;
const MOST_CURVES: usize = 12;
const SMALL_PANEL: f64 = 160.0;
/// In pixels. One long name would leave room for no other on the axis.
const LONGEST_LABEL: f64 = 72.0;

/// The players that were asked for, or else the first few.
pub fn together(result: &RatingsOverTime) -> Picture {
    let (players, most) = match &result.view.drawn[..] {
        [] => (&result.players[..], USUAL_CURVES),
        drawn => (drawn, MOST_CURVES),
    };
    let players = &players[..players.len().min(most)];
    let key =
        players.iter().enumerate().map(|(index, it)| (Pen::nth(index), it.name.clone())).collect();
    let panel = Panel { height: 360.0, ..curves(result, players) };
    with_notes(Picture { key, ..Picture::new("Ratings over time", vec![panel]) }, result)
}

/// A panel for each of the first so many players.
pub fn apart(result: &RatingsOverTime, most: usize) -> Picture {
    let panel = |player: &PlayerOverTime| Panel {
        height: SMALL_PANEL,
        ..curves(result, std::slice::from_ref(player)).titled(&player.name)
    };
    let panels = result.players.iter().take(most).map(panel).collect();
    with_notes(
        Picture { columns: 3, ..Picture::new("The first players, one by one", panels) },
        result,
    )
}

fn with_notes(picture: Picture, result: &RatingsOverTime) -> Picture {
    let bands =
        (result.samples > 0).then(|| format!("Bands are {}% intervals.", result.confidence));
    picture.with_notes([account(result), reference(result)]).with_notes(bands)
}

fn curves(result: &RatingsOverTime, players: &[PlayerOverTime]) -> Panel {
    let first = players.iter().map(|player| player.first_game).min().unwrap_or(result.first_game);
    let last = players.iter().map(|player| player.last_game).max().unwrap_or(result.last_game);
    let has_years = f64::from(last.0 - first.0) > 3.0 * YEAR;
    let x = |Date(day)| {
        if has_years { 1970.0 + f64::from(day) / YEAR } else { f64::from(day - first.0) }
    };
    let label = if has_years { "Year".into() } else { format!("Days since {first}") };
    let mut panel =
        Panel::new(Axis::new(label, Kind::Whole).covering([x(first), x(last)]), rating_axis());
    let mut lines = Vec::new();
    for (index, player) in players.iter().enumerate() {
        let mut points: Vec<_> = player.curve.iter().map(|it| (x(it.date), it.rating)).collect();
        if player.anchored {
            points =
                [player.first_game, player.last_game].map(|date| (x(date), player.rating)).into();
        }
        let side = |end: fn(Estimate) -> Option<f64>| {
            points.iter().filter_map(move |&(x, it)| Some((x, end(it)?)))
        };
        let (pen, band) = (
            Pen::nth(index),
            side(|it| it.low).chain(side(|it| it.high).rev()).collect::<Vec<_>>(),
        );
        panel.marks.extend((!band.is_empty()).then_some(Mark::Band(band, pen.colour)));
        lines.push(Mark::Curve(side(|it| it.elo).collect(), pen));
        lines.extend(side(|it| it.elo).next_back().map(|end| Mark::Dot(end, pen)));
    }
    panel.marks.extend(lines);
    panel
}

/// The first so many families that have several versions. None if there is none.
pub fn families(list: &RatingList, most: usize) -> Option<Picture> {
    let families = shown_families(list);
    let drawn = &families[..families.len().min(most)];
    let height = if drawn.len() > 2 { SMALL_PANEL } else { 280.0 };
    let panels: Vec<_> =
        drawn.iter().map(|family| Panel { height, ..versions(list, family) }).collect();
    let ratings =
        drawn.iter().flat_map(|it| &it.versions).map(|&it| list.ratings.players[it].rating);
    let rest = (families.len() > most)
        .then(|| format!("These are the first {most} of {} families.", families.len()));
    let key =
        vec![(Pen::FIRST, "Versions, oldest first".into()), (Pen::SECOND, "Best version".into())];
    (!panels.is_empty()).then(|| {
        Picture { columns: 2, key, ..Picture::new("Progress from version to version", panels) }
            .with_notes(rating_notes(list, ratings))
            .with_notes(rest)
    })
}

fn versions(list: &RatingList, family: &Family) -> Panel {
    let (mut labels, mut points, mut best) = (Vec::new(), Vec::new(), None);
    for (place, &version) in family.versions.iter().enumerate() {
        let player = &list.ratings.players[version];
        let label =
            player.name.strip_prefix(&family.name).map(|it| it.trim_start_matches([' ', '_', '-']));
        let label = label.filter(|label| !label.is_empty()).unwrap_or(&player.name);
        labels.push(shortened(label, BODY, LONGEST_LABEL));
        let Some(value) = player.rating.elo else { continue };
        points.push((place as f64, Value { value, interval: limits(player.rating) }));
        best = best
            .or((version == family.best).then_some(Mark::Dot((place as f64, value), Pen::SECOND)));
    }
    let mut panel =
        Panel::new(Axis::new("", Kind::Named(labels)), rating_axis()).titled(&family.name);
    panel.marks = Curve { name: String::new(), points }.marks(Pen::FIRST, true);
    panel.marks.extend(best);
    panel
}
