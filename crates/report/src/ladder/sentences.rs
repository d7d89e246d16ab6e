//! The sentences under a ladder's tables.

use plymeter_jobs::ladder::{
    Axis, Challenger, LadderResult, Position, Precision, Rung, Step, Verdict,
};
use plymeter_rating::allocation::OUT_OF_REACH;
use plymeter_rating::{Estimate, Estimator};

use super::axis::{span, with_unit};
use crate::number::{fixed, signed};
use crate::rating::decimals;

/// What the run shows beyond its tables, and what to try where it shows too little.
pub(crate) fn findings(ladder: &LadderResult) -> Vec<String> {
    let challengers = ladder.challengers.iter().filter_map(|one| against_nearest(ladder, one));
    let steps = ladder.rungs.windows(2).zip(&ladder.steps);
    let wide = steps.filter_map(|(rungs, step)| wide_step(ladder, &rungs[0], &rungs[1], step));
    trend(ladder).into_iter().chain(challengers).chain(wide).collect()
}

/// Which steps pay, with no full stop, and then a sentence for each other verdict that occurs.
pub(crate) fn payoff(ladder: &LadderResult) -> (String, Vec<String>) {
    let more = match ladder.axis {
        Axis::Depth => "Deeper search",
        Axis::Nodes => "Searching more nodes",
        Axis::Time => "More time",
    };
    let pays = match stretches(ladder, Verdict::Gains) {
        Some(stretches) => format!("{more} pays {stretches}"),
        None => format!("{more} does not clearly pay at any step"),
    };
    let loses = stretches(ladder, Verdict::Loses).map(|it| format!("It plays worse {it}."));
    let unclear = stretches(ladder, Verdict::NotShown)
        .map(|it| format!("At each step {it}, the games cannot tell a gain from a loss."));
    (pays, loses.into_iter().chain(unclear).collect())
}

/// Such as `from depth 1 to 3 and from depth 5 to 6`, if any step has this `verdict`.
fn stretches(ladder: &LadderResult, verdict: Verdict) -> Option<String> {
    let (mut stretches, mut first) = (Vec::new(), 0);
    for steps in ladder.steps.chunk_by(|a, b| a.verdict == b.verdict) {
        let [from, to] = [first, first + steps.len()].map(|rung| ladder.rungs[rung].level);
        if steps[0].verdict == verdict {
            stretches.push(format!("from {}", span(ladder.axis, from, to)));
        }
        first += steps.len();
    }
    (!stretches.is_empty()).then(|| stretches.join(" and "))
}

pub(crate) fn trend(ladder: &LadderResult) -> Option<String> {
    let elo = in_words(ladder, ladder.gain_per_doubling?)?;
    Some(format!("Each doubling of the nodes is worth {elo}."))
}

pub(crate) fn method(ladder: &LadderResult) -> Vec<String> {
    let confidence = ladder.ratings.ratings.settings.confidence;
    let verdicts = format!(
        "Nodes and ms are for one move. The verdicts hold together at {confidence}% confidence."
    );
    let precision = ladder.precision.filter(|_| ladder.play.finished).map(|precision| {
        let Precision { elo, reached } = precision;
        let whose = if has_only_fixed_challengers(ladder) { "step" } else { "challenger" };
        match reached {
            true if has_gap(ladder) => format!("What games can measure here is within ± {elo}."),
            true => format!("Each {whose} is measured to within ± {elo}."),
            false => {
                format!("The games or openings ran out before each {whose} was within ± {elo}.")
            }
        }
    });
    [verdicts].into_iter().chain(precision).collect()
}

/// Whether a figure of interest lies across a gap that more games would not close.
fn has_gap(ladder: &LadderResult) -> bool {
    let Some(Precision { elo: precision, .. }) = ladder.precision else { return false };
    let is_wide = |estimate: Estimate| match estimate {
        Estimate { elo: Some(elo), low: Some(low), high: Some(high) } => {
            (high - elo).max(elo - low) > precision
        }
        _ => true,
    };
    match has_only_fixed_challengers(ladder) {
        true => ladder.steps.iter().map(Step::estimate).any(is_wide),
        false => ladder.challengers.iter().map(|one| one.entrant.rating).any(is_wide),
    }
}

/// If so, or if there are none, the run was played for the steps.
fn has_only_fixed_challengers(ladder: &LadderResult) -> bool {
    ladder.challengers.iter().all(|challenger| challenger.entrant.fixed)
}

/// `+54 Elo (95% interval +31 to +77)`, or the one limit that is known.
fn in_words(ladder: &LadderResult, estimate: Estimate) -> Option<String> {
    let show = |elo| signed(elo, decimals(&ladder.ratings));
    let confidence = ladder.ratings.ratings.settings.confidence;
    let Estimate { elo, low, high } = estimate;
    let limits = [low.unwrap_or(f64::NEG_INFINITY), high.unwrap_or(f64::INFINITY)].map(show);
    let whole = |elo| format!("{} Elo ({confidence}% interval {})", show(elo), limits.join(" to "));
    elo.map(whole)
        .or(low.map(|low| format!("over {} Elo", show(low))))
        .or(high.map(|high| format!("under {} Elo", show(high))))
}

fn against_nearest(ladder: &LadderResult, challenger: &Challenger) -> Option<String> {
    let (name, nearest) = (&challenger.entrant.name, challenger.nearest.as_ref()?);
    let advice = match challenger.position {
        Position::Above => " Add higher rungs to place it: plymeter resume keeps these games.",
        Position::Below => " Add lower rungs to place it: plymeter resume keeps these games.",
        _ => "",
    };
    Some(format!("{name} against {nearest}: {}.{advice}", in_words(ladder, challenger.lead)?))
}

fn wide_step(ladder: &LadderResult, from: &Rung, to: &Rung, step: &Step) -> Option<String> {
    let decimals = decimals(&ladder.ratings);
    let perfect = |winner: &str, loser: &str, limit: f64| {
        let lead = format!("{winner} is over {} Elo above {loser}", fixed(limit, decimals));
        match limit > 0.0 {
            true => format!("{lead}, which took no point from it."),
            false => format!("{loser} took no point from {winner}."),
        }
    };
    // A plain bootstrap's interval can be open without a perfect score.
    let is_reduced = ladder.ratings.ratings.settings.estimate == Estimator::Reduced;
    let open_is_perfect = is_reduced || step.gain.is_none();
    let known = match step.estimate() {
        Estimate { low: Some(low), high: None, .. } if open_is_perfect => {
            perfect(&step.to, &step.from, low)
        }
        Estimate { low: None, high: Some(high), .. } if open_is_perfect => {
            perfect(&step.from, &step.to, -high)
        }
        Estimate { elo: Some(gain), .. } if gain.abs() > OUT_OF_REACH => {
            format!("{} and {} are too far apart for games to tell much.", step.from, step.to)
        }
        _ => return None,
    };
    let listed =
        |levels: Vec<f64>| levels.iter().map(f64::to_string).collect::<Vec<_>>().join(", ");
    let between = ladder.axis.between(from.level, to.level);
    let nodes = from.entrant.nodes_per_move.zip(to.entrant.nodes_per_move);
    let by_nodes = nodes.map(|(from, to)| Axis::Nodes.between(from, to)).unwrap_or_default();
    let advice = match (between.is_empty(), by_nodes.is_empty()) {
        (false, _) => {
            format!(" Add rungs in between: {}.", with_unit(ladder.axis, &listed(between)))
        }
        (true, false) => {
            format!(" A ladder of --node-counts has rungs in between: {}.", listed(by_nodes))
        }
        (true, true) => String::new(),
    };
    Some(known + &advice)
}
