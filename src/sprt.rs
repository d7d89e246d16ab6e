//! Sequential tests on finished games.

use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args};
use plymeter_arena::folder::saved_pairs;
use plymeter_rating::sprt::{Counts, Scale, Sequence, Sprt};
use plymeter_rating::{PlayerId, Tally};
use plymeter_report::matches::SprtResult;

use crate::input::{Input, Reading};
use crate::{Error, Monitor, Result};

/// In one cell of `--pairs` or `--games`.
const LARGEST_COUNT: u64 = 1_000_000_000_000;

/// The two Elo gains that a test tells apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds(pub [f64; 2]);

impl FromStr for Bounds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        numbers(text).map(Self).ok_or("write two numbers, as in 0,5".into())
    }
}

/// Exactly `N` numbers, as typed or as pasted from another tool: `1,2` or `[1, 2]`.
fn numbers<T: FromStr, const N: usize>(text: &str) -> Option<[T; N]> {
    let words = text.split([',', ' ', '[', ']']).filter(|word| !word.is_empty());
    words.map(|word| word.parse().ok()).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn cells<const N: usize>(text: &str) -> Result<[f64; N], String> {
    let cells =
        numbers::<u64, N>(text).filter(|cells| cells.iter().all(|&cell| cell <= LARGEST_COUNT));
    let cells = cells
        .ok_or(format!("write {N} whole numbers from 0 to 10^12, from worst result to best"))?;
    Ok(cells.map(|cell| cell as f64))
}

/// All of a test but its bounds.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Sequential test")]
pub struct Hypotheses {
    /// The kind of Elo that the bounds are in
    #[arg(long, default_value = "normalized", ignore_case = true, value_parser = scale())]
    pub model: Scale,
    /// The chance of passing a candidate that gains only the lower bound
    #[arg(long, default_value_t = 0.05, value_name = "CHANCE")]
    pub alpha: f64,
    /// The chance of failing a candidate that gains the upper bound
    #[arg(long, default_value_t = 0.05, value_name = "CHANCE")]
    pub beta: f64,
}

fn scale() -> impl TypedValueParser<Value = Scale> {
    PossibleValuesParser::new(["normalized", "logistic"]).map(|name| {
        if name.eq_ignore_ascii_case("logistic") { Scale::Logistic } else { Scale::Normalized }
    })
}

impl Hypotheses {
    pub fn test(&self, bounds: Bounds) -> Result<Sprt> {
        Sprt::new(bounds.0, self.model, self.alpha, self.beta)
            .map_err(|error| Error::Usage(error.to_string()))
    }
}

#[derive(Args, Clone, Debug)]
#[command(group(ArgGroup::new("results").args(["files", "pairs", "games"]).required(true)))]
#[group(skip)]
pub struct Options {
    /// The player under test, in files of games between two [default: a run's first engine]
    #[arg(long, value_name = "NAME")]
    pub candidate: Option<String>,
    /// Game pairs in which the candidate scored 0, ½, 1, 1½ and 2 points
    #[arg(long, value_name = "LL,LD,DD,WD,WW", value_parser = cells::<5>)]
    pub pairs: Option<[f64; 5]>,
    /// The candidate's losses, draws and wins in unpaired games
    #[arg(long, value_name = "L,D,W", value_parser = cells::<3>)]
    pub games: Option<[f64; 3]>,
    /// Test a gain of ELO1 against one of only ELO0
    #[arg(
        long,
        value_name = "ELO0,ELO1",
        default_value = "0,5",
        allow_hyphen_values = true,
        help_heading = "Sequential test"
    )]
    pub bounds: Bounds,
    #[command(flatten)]
    pub hypotheses: Hypotheses,
    #[command(flatten)]
    pub input: Input,
}

/// Tests counts, or the games in files.
pub fn sprt(options: &Options, monitor: &dyn Monitor) -> Result<SprtResult> {
    sprt_with(options, || options.input.read(monitor))
}

/// Like [`sprt`], for the games that `read` supplies.
pub fn sprt_with(options: &Options, read: impl FnOnce() -> Result<Reading>) -> Result<SprtResult> {
    let test = options.hypotheses.test(options.bounds)?;
    if let Some(counts) = options.pairs.map(Counts::Pairs).or(options.games.map(Counts::Games)) {
        return Ok(SprtResult {
            candidate: options.candidate.clone(),
            ..SprtResult::new(test, counts)
        });
    }
    let reading = read()?;
    // A run folder knows its candidate and its order, but an edited one can still be tested.
    let run = match &options.input.files[..] {
        [folder] => saved_pairs(folder).ok().flatten(),
        _ => None,
    };
    let aliases = options.input.all_aliases()?;
    let name = options.candidate.as_ref().or(run.as_ref().and_then(|(names, _)| names.first()));
    let [candidate, baseline] =
        players(&reading.tally, name.map(|name| aliases.main(name.trim())))?;
    let record = reading.tally.head_to_head(candidate, baseline);
    let is_paired = record.pairs.iter().any(|&pairs| pairs > 0.0);
    let counts =
        if is_paired { Counts::Pairs(record.pairs) } else { Counts::Games(record.singles) };
    let name = |player: PlayerId| reading.tally.names()[player as usize].clone();
    let path = run.and_then(|(names, pairs)| {
        let mut sequence = Sequence::new(test);
        let is_first = names.first() == Some(&name(candidate));
        for pair in pairs {
            sequence.add(
                pair.outcomes().map(|outcome| if is_first { outcome } else { outcome.reversed() }),
            );
        }
        (sequence.counts() == counts).then(|| sequence.path())
    });
    Ok(SprtResult {
        candidate: Some(name(candidate)),
        baseline: Some(name(baseline)),
        unpaired: record.score.games().saturating_sub(counts.games()),
        repeats: reading.repeats,
        path: path.unwrap_or_default(),
        ..SprtResult::new(test, counts)
    })
}

/// The candidate and its only opponent.
fn players(tally: &Tally, candidate: Option<&str>) -> Result<[PlayerId; 2]> {
    let names = tally.names();
    let listed = names.iter().take(10).cloned().collect::<Vec<_>>().join(", ")
        + if names.len() > 10 { ", …" } else { "" };
    if names.len() != 2 {
        return Err(Error::Input(format!(
            "a test needs games between two players, and these have {}: {listed}; choose two with --include",
            names.len()
        )));
    }
    let name =
        candidate.ok_or_else(|| Error::Usage(format!("name the --candidate, one of {listed}")))?;
    let id = tally
        .find(name)
        .ok_or_else(|| Error::Input(format!("no player is called '{name}'; there are {listed}")))?;
    Ok([id, 1 - id])
}
