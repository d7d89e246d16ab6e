//! A ladder: Elo against the rungs' limit and against their nodes, with the challengers marked.

use plymeter_jobs::ladder::{self, Challenger, LadderResult, Rung};
use plymeter_rating::Estimate;

use super::curves::parameter_axis;
use super::{interval_marks, limits, rating_axis, rating_notes};
use crate::ladder::axis::exact;
use crate::ladder::sentences::trend;
use crate::ladder::tables::place;
use crate::plot::{Axis, Mark, Panel, Pen, Picture, Side};

pub fn picture(result: &LadderResult) -> Picture {
    let (subject, x) = match result.axis {
        ladder::Axis::Depth => {
            let depths = result.rungs.iter().map(|rung| rung.level);
            ("depth", parameter_axis("Search depth (plies)", depths))
        }
        ladder::Axis::Nodes => ("node limit", Axis::log("Node limit")),
        ladder::Axis::Time => ("time", Axis::log("Seconds a move")),
    };
    let challengers = || (1..).map(Pen::nth).zip(&result.challengers);

    let mut by_level = Panel::new(x, rating_axis());
    by_level.marks.extend(rungs(result, |rung| Some(rung.level)));
    by_level.marks.extend(challengers().flat_map(|(pen, challenger)| placed(challenger, pen)));

    let mut by_nodes = Panel::new(Axis::log("Nodes a move"), rating_axis());
    let spent = |nodes: Option<f64>| nodes.filter(|&nodes| nodes > 0.0);
    by_nodes.marks.extend(rungs(result, |rung| spent(rung.entrant.nodes_per_move)));
    for (pen, Challenger { entrant, .. }) in challengers() {
        let Some(nodes) = spent(entrant.nodes_per_move) else { continue };
        by_nodes.marks.extend(interval_marks(entrant.rating, pen, |elo| (nodes, elo)));
    }
    for (place, Rung { entrant, level }) in result.rungs.iter().enumerate() {
        let Some(at) = spent(entrant.nodes_per_move).zip(entrant.rating.elo) else { continue };
        // Away from the line to the next rung.
        let falls = result.steps.get(place).is_some_and(|step| step.gain < Some(0.0));
        let side = if falls { Side::Above } else { Side::Below };
        by_nodes.marks.push(Mark::Label(at, side, exact(result.axis, *level)));
    }

    // Under a node limit the second panel would repeat the first, but for the challengers.
    let repeats = result.axis == ladder::Axis::Nodes && result.challengers.is_empty();
    let counted = result.rungs.iter().any(|rung| spent(rung.entrant.nodes_per_move).is_some());
    let mut panels = vec![by_level];
    panels.extend((counted && !repeats).then_some(by_nodes));
    let elos: Vec<_> = panels.iter().flat_map(Panel::points).map(|(_, elo)| elo).collect();
    panels.iter_mut().for_each(|panel| panel.y.covers.clone_from(&elos));

    let entry = |one: &Challenger| format!("{}: {}", one.entrant.name, place(result, one));
    let numbered = (panels.len() > 1).then(|| format!("A rung's number is its {subject}."));
    let mut key: Vec<_> = challengers().map(|(pen, one)| (pen, entry(one))).collect();
    if !key.is_empty() {
        key.insert(0, (Pen::FIRST, "Rungs".to_owned()));
    }
    // A rung is called after its engine and its level, as in `stockfish-d4`.
    let engine = result.rungs.first().and_then(|rung| rung.entrant.name.rsplit_once('-'));
    let engine = engine.map_or("the engine", |(engine, _)| engine);
    let entrants = result.rungs.iter().map(|rung| &rung.entrant);
    let entrants = entrants.chain(result.challengers.iter().map(|one| &one.entrant));
    Picture {
        columns: 2,
        key,
        ..Picture::new(format!("Strength of {engine} by {subject}"), panels)
    }
    .with_notes(rating_notes(&result.ratings, entrants.map(|entrant| entrant.rating)))
    .with_notes(numbered)
    .with_notes(trend(result))
}

fn rungs(result: &LadderResult, x: impl Fn(&Rung) -> Option<f64>) -> Vec<Mark> {
    let rated = result.rungs.iter().filter_map(|rung| Some((x(rung)?, rung.entrant.rating)));
    let rated: Vec<_> = rated.collect();
    let line = rated.iter().filter_map(|&(x, rating)| Some((x, rating.elo?))).collect();
    // Rungs that games do not link yet are on different scales.
    let line = (result.ratings.ratings.pools.len() == 1).then_some(Mark::Curve(line, Pen::FIRST));
    let marks =
        |&(x, rating): &(f64, Estimate)| interval_marks(rating, Pen::FIRST, move |y| (x, y));
    line.into_iter().chain(rated.iter().flat_map(marks)).collect()
}

/// A cross where the ladder is as strong as the challenger or, if it nowhere is, a stripe.
fn placed(challenger: &Challenger, pen: Pen) -> Vec<Mark> {
    let rating = challenger.entrant.rating;
    let level = rating.elo.or(rating.low).or(rating.high);
    let mut marks: Vec<_> = level.map(|elo| Mark::level(elo, pen.colour)).into_iter().collect();
    if let Some((at, elo)) = challenger.level.zip(rating.elo) {
        let across = Estimate { elo: None, low: challenger.level_low, high: challenger.level_high };
        marks.extend(interval_marks(across, pen, |level| (level, elo)));
        marks.extend(interval_marks(rating, pen, |elo| (at, elo)));
    } else if let Some((low, high)) = limits(rating) {
        marks.push(Mark::stripe(low, high, pen.colour));
    }
    marks
}
