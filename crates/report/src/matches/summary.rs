//! The block that opens a duel's result: short, in ASCII and in the field's words, for pasting.

use plymeter_jobs::duel::Duel;
use plymeter_jobs::matches::{EngineUse, MatchResult, Pace};
use plymeter_jobs::sprt::{Counts, Scale, Sprt, SprtResult, Verdict};
use plymeter_rating::Estimate;

use super::sprt::{cells, llr_and_limits};
use crate::Block;
use crate::number::{count, fixed, percent, signed};
use crate::rating::{chance, decimals_for};

/// Lines of a label and a value.
#[derive(Default)]
struct Summary(Vec<String>);

/// None unless the match is a duel.
pub(crate) fn of_match(result: &MatchResult) -> Option<Block> {
    let (Some(duel), [first, second]) = (&result.duel, &result.play.engines[..]) else {
        return None;
    };
    let mut summary = Summary(vec![format!("{} vs {}", first.name, second.name)]);
    summary.results(duel, result.sprt.as_ref());
    summary.forfeits([first, second].map(EngineUse::forfeited));
    let of_each = |show: fn(&EngineUse) -> String| both([first, second].map(show));
    summary.line("Limit", of_each(|engine| engine.limit.clone()));
    summary.line("Threads", of_each(|engine| or_default(engine.threads, "")));
    summary.line("Hash", of_each(|engine| or_default(engine.hash_megabytes, " MB")));
    summary.line("Book", result.book.as_deref().unwrap_or("built in"));
    if let Some(pace) = result.pace {
        summary.line("Speed", speed(pace));
    }
    Some(Block::Verbatim(summary.0))
}

/// None for a test that is part of a match.
pub(crate) fn of_test(test: &SprtResult) -> Option<Block> {
    let mut summary = Summary::default();
    if let (Some(candidate), Some(baseline)) = (&test.candidate, &test.baseline) {
        summary.0.push(format!("{candidate} vs {baseline}"));
    }
    summary.results(test.duel.as_ref()?, Some(test));
    if let Some(forfeits) = &test.forfeits {
        summary.forfeits([&forfeits.candidate, &forfeits.baseline].map(|all| all.values().sum()));
    }
    Some(Block::Verbatim(summary.0))
}

/// A match so far, on one line.
pub(crate) fn headline(result: &MatchResult) -> String {
    let mut parts = vec![format!("{} games", count(result.ratings.ratings.games))];
    if let Some(Duel { difference: Some(difference), confidence, .. }) = result.duel {
        parts.push(format!("Elo {}", estimate(difference, confidence)));
    }
    parts.extend(result.sprt.as_ref().map(|test| format!("LLR {}", ratio(test))));
    let forfeits = result.play.forfeited();
    parts.extend((forfeits > 0).then(|| format!("forfeits {}", count(forfeits))));
    parts.extend(result.pace.map(speed));
    parts.join("; ")
}

impl Summary {
    fn line(&mut self, label: &str, value: impl AsRef<str>) {
        self.0.push(format!("{label:8} | {}", value.as_ref()));
    }

    fn results(&mut self, duel: &Duel, test: Option<&SprtResult>) {
        for (label, figure) in [("Elo", duel.difference), ("nElo", duel.normalized_elo)] {
            if let Some(figure) = figure {
                self.line(label, estimate(figure, duel.confidence));
            }
        }
        if let Some(superiority) = duel.superiority {
            self.line("LOS", chance(superiority));
        }
        if let Some(result) = test {
            self.test(result);
        }
        self.line("Games", games(duel));
        if let Counts::Pairs(_) = duel.counts {
            self.line("Ptnml", format!("[{}]", cells(&duel.counts)));
        }
    }

    fn test(&mut self, result: &SprtResult) {
        let Sprt { bounds: [low, high], alpha, beta, model, .. } = result.test;
        let unit = match model {
            Scale::Normalized => "nElo",
            Scale::Logistic => "Elo",
        };
        let mut test = format!("[{low}, {high}] {unit}, alpha {alpha}, beta {beta}");
        if let Some(most) = result.test.most_games {
            test += &format!(", bounded at {most} games");
        }
        self.line("SPRT", test);
        let verdict = match result.verdict {
            Verdict::Pass => "pass",
            Verdict::Fail => "fail",
            Verdict::Continue => "continue",
        };
        self.line("LLR", format!("{}: {verdict}", ratio(result)));
    }

    fn forfeits(&mut self, by_each: [u64; 2]) {
        match by_each {
            [0, 0] => self.line("Forfeits", "none"),
            _ => self.line("Forfeits", by_each.map(count).join(" vs ")),
        }
    }
}

/// Such as `+97 (95%: +38 to +161)`. What the games leave open is `inf`.
fn estimate(estimate: Estimate, confidence: f64) -> String {
    let decimals = decimals_for([estimate].into_iter());
    let show = |elo: Option<f64>, open: &str| elo.map_or(open.into(), |elo| signed(elo, decimals));
    let Estimate { elo, low, high } = estimate;
    match (low, high) {
        (None, None) => show(elo, "unknown"),
        _ => {
            let elo = show(elo, if low.is_some() { "+inf" } else { "-inf" });
            format!("{elo} ({confidence}%: {} to {})", show(low, "-inf"), show(high, "+inf"))
        }
    }
}

fn ratio(result: &SprtResult) -> String {
    let [llr, lower, upper] = llr_and_limits(result);
    format!("{llr} ({lower}, {upper})")
}

fn games(duel: &Duel) -> String {
    match (duel.score, duel.counts.games()) {
        (Some(score), _) if score.games() > 0 => format!(
            "{} (W {}, L {}, D {}), score {}",
            score.games(),
            score.wins,
            score.losses,
            score.draws,
            percent(score.points() / score.games() as f64, 1)
        ),
        (_, 0) => "0".into(),
        (_, games) => format!("{games}, score {}", percent(duel.counts.score(), 1)),
    }
}

/// One value if both engines have it, and otherwise each one's.
fn both([first, second]: [String; 2]) -> String {
    if first == second { first } else { format!("{first} vs {second}") }
}

fn or_default(value: Option<u64>, unit: &str) -> String {
    value.map_or("default".into(), |value| format!("{value}{unit}"))
}

fn speed(pace: Pace) -> String {
    let decimals = if pace.games_a_minute < 10.0 { 1 } else { 0 };
    let rate = format!("{} games a minute", fixed(pace.games_a_minute, decimals));
    let Some(seconds) = pace.seconds_left else { return rate };
    let left = match seconds {
        ..90.0 => format!("{} s", seconds.ceil()),
        ..5400.0 => format!("{} min", fixed(seconds / 60.0, 0)),
        _ => format!("{} h", fixed(seconds / 3600.0, 1)),
    };
    format!("{rate}, about {left} left")
}
