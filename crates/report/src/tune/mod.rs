//! The result of tuning.

pub(crate) mod files;

use plymeter_jobs::tune::{Interval, Method, Narrowing, TuneResult, Tuned};
use serde_json::json;

use crate::matches::{forfeits, summary};
use crate::number::{count, counted, signed};
use crate::{Align, Block, Report, Row, Table, rows};

/// Live standings must fit a terminal.
const STANDINGS_ROWS: usize = 16;

/// The answer, in one sentence.
pub(crate) fn headline(result: &TuneResult) -> String {
    let games = counted(result.games, "game");
    if result.changed().next().is_none() {
        return format!("After {games}, no value is shown to be better than its start.");
    }
    let Interval { elo, low, high } = result.gain;
    let [elo, low, high] = [elo, low, high].map(|figure| signed(figure, 1));
    format!("Expected gain: {elo} Elo (95%: {low} to {high}), after {games}.")
}

/// The short form that is shown during a run: the parameters that gain most.
pub(crate) fn standings(result: &TuneResult) -> Vec<Block> {
    let mut shown: Vec<_> = result.parameters.iter().map(|it| &it.tuned).collect();
    if shown.len() > STANDINGS_ROWS {
        shown =
            by_gain(result).into_iter().take(STANDINGS_ROWS).map(|index| shown[index]).collect();
    }
    vec![Block::Table(table(shown)), Block::Text(vec![headline(result)])]
}

/// The parameters' indexes, from the largest gain to the least.
pub(crate) fn by_gain(result: &TuneResult) -> Vec<usize> {
    let gain = |index: &usize| result.parameters[*index].tuned.gain.elo;
    let mut indexes: Vec<_> = (0..result.parameters.len()).collect();
    indexes.sort_by(|a, b| gain(b).total_cmp(&gain(a)));
    indexes
}

fn table<'a>(parameters: impl IntoIterator<Item = &'a Tuned>) -> Table {
    let mut table = Table::new([
        ("Parameter", Align::Left),
        ("Start", Align::Right),
        ("Tuned", Align::Right),
        ("Best is within", Align::Right),
        ("Gain (Elo)", Align::Right),
        ("Matters", Align::Left),
    ]);
    for Tuned { name, start, value, low, high, matters, gain, .. } in parameters {
        table.push([
            name.clone(),
            start.to_string(),
            value.to_string(),
            format!("{low} to {high}"),
            if value == start { String::new() } else { signed(gain.elo, 1) },
            if *matters { "yes" } else { "unclear" }.into(),
        ]);
    }
    table
}

/// What a reader must know beside the gain.
pub(crate) fn remarks(result: &TuneResult) -> Vec<String> {
    let mut lines = Vec::new();
    if result.play.same_moves {
        lines.push(
            "No value has changed any move. Check that the engine uses these options.".into(),
        );
    }
    let mut lost = result.play.endings.clone();
    lost.retain(|ending, _| ending.is_forfeit());
    if !lost.is_empty() {
        let games = counted(lost.values().sum(), "game");
        lines.push(format!("The engine forfeited {games}: {}.", forfeits::listed(&lost)));
    }
    for (index, Narrowing { name, fails_at, limit, .. }) in result.narrowings.iter().enumerate() {
        let is_cut_again =
            |it: &Narrowing| it.name == *name && (it.fails_at < it.limit) == (fails_at < limit);
        if !result.narrowings[index + 1..].iter().any(is_cut_again) {
            let (beyond, kept) = if fails_at > limit { ("more", "less") } else { ("less", "more") };
            lines.push(format!(
                "It forfeits with {name} at {fails_at} or {beyond}, so that was kept at {limit} or {kept}."
            ));
        }
    }
    for parameter in result.parameters.iter().filter(|it| it.tuned.matters) {
        let Tuned { name, value, start, .. } = &parameter.tuned;
        let is_cut = result.narrowings.iter().any(|cut| cut.name == *name && cut.limit == *value);
        if [parameter.min, parameter.max].contains(value) && value != start && !is_cut {
            lines.push(format!(
                "{name} has reached the end of its range; a wider one may gain more."
            ));
        }
    }
    if result.repeats > 0 {
        let games = count(result.repeats);
        lines.push(format!(
            "{games} games repeated others, and do not count; a longer book avoids that."
        ));
    }
    lines
}

/// The table of all parameters, and what its words mean.
pub(crate) fn values(result: &TuneResult) -> Vec<Block> {
    let mut terms = vec![
        "Intervals are 95%, and allow for the values having been chosen from these games."
            .to_owned(),
        "A parameter matters if some value in its range is shown to lose over 1 Elo.".into(),
    ];
    terms.push(match result.method {
        Method::Model => "One that the games say too little about stays at its start.".into(),
        Method::Spsa => {
            "The values are SPSA's. The rest is from curves fitted to its games.".into()
        }
    });
    vec![Block::Table(table(result.parameters.iter().map(|it| &it.tuned))), Block::Text(terms)]
}

/// The values as flags, and where the files are.
pub(crate) fn pastes(result: &TuneResult) -> Vec<Block> {
    let folder = &result.play.folder;
    let files =
        format!("The files tuned-* in {folder} have these values in each format of parameters.");
    let files = (!result.play.is_under_way()).then_some(Block::Text(vec![files]));
    [Block::Verbatim(vec![files::flags(result)])].into_iter().chain(files).collect()
}

impl Report for TuneResult {
    fn blocks(&self) -> Vec<Block> {
        let mut lines = vec![headline(self)];
        if self.play.was_interrupted() {
            lines.push("The run was stopped early; the same command carries on.".into());
        }
        let mut blocks = vec![Block::Text([lines, remarks(self)].concat())];
        blocks.extend(self.verification.as_ref().and_then(summary::of_match));
        blocks.extend(values(self));
        blocks.extend(pastes(self));
        blocks
    }

    fn rows(&self) -> Vec<Row> {
        rows(self.parameters.iter().map(|parameter| {
            let Tuned { name, start, value, low, high, matters, gain, .. } = &parameter.tuned;
            json!({
                "name": name, "start": start, "value": value, "low": low, "high": high,
                "matters": matters, "gain": gain.elo, "gain_low": gain.low, "gain_high": gain.high,
                "min": parameter.min, "max": parameter.max,
            })
        }))
    }
}
