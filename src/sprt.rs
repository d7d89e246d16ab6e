//! Sequential tests on finished games.

use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args};
use plymeter_arena::folder::SavedRun;
use plymeter_arena::{Pair, Totals};
use plymeter_rating::sprt::{Counts, Scale, Sequence, Sprt};
use plymeter_rating::{PlayerId, Tally};
use plymeter_report::matches::{Forfeits, SprtResult};

use crate::input::{Input, Reading};
use crate::{Error, Monitor, Result};

/// In one cell of `--pairs` or `--games`.
const LARGEST_COUNT: u64 = 1_000_000_000_000;

const DEFAULT_BOUNDS: Bounds = Bounds([0.0, 5.0]);
const DEFAULT_ERROR_RATE: f64 = 0.05;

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
    /// The kind of Elo that the bounds are in [default: normalized]
    #[arg(long, ignore_case = true, value_parser = scale())]
    pub model: Option<Scale>,
    /// The chance of passing a candidate that gains only the lower bound [default: 0.05]
    #[arg(long, value_name = "CHANCE")]
    pub alpha: Option<f64>,
    /// The chance of failing a candidate that gains the upper bound [default: 0.05]
    #[arg(long, value_name = "CHANCE")]
    pub beta: Option<f64>,
}

fn scale() -> impl TypedValueParser<Value = Scale> {
    PossibleValuesParser::new(["normalized", "logistic"]).map(|name| {
        if name.eq_ignore_ascii_case("logistic") { Scale::Logistic } else { Scale::Normalized }
    })
}

impl Hypotheses {
    /// The test with these bounds. What is not given is taken from a run's `own` test, if any.
    pub fn test(&self, bounds: Bounds, own: Option<Sprt>) -> Result<Sprt> {
        let model = self.model.or(own.map(|own| own.model)).unwrap_or(Scale::Normalized);
        let alpha = self.alpha.or(own.map(|own| own.alpha)).unwrap_or(DEFAULT_ERROR_RATE);
        let beta = self.beta.or(own.map(|own| own.beta)).unwrap_or(DEFAULT_ERROR_RATE);
        Sprt::new(bounds.0, model, alpha, beta).map_err(|error| Error::Usage(error.to_string()))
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
    /// Test a gain of ELO1 against one of only ELO0 [default: a run's own test, or 0,5]
    #[arg(
        long,
        value_name = "ELO0,ELO1",
        allow_hyphen_values = true,
        help_heading = "Sequential test"
    )]
    pub bounds: Option<Bounds>,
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
    // A file that only looks like a run's can still be tested as any other.
    let run = match &options.input.files[..] {
        [folder] if folder.is_dir() => SavedRun::open(folder).ok().flatten(),
        [file] => SavedRun::of_games_file(file).ok().flatten(),
        _ => None,
    };
    let own = run.as_ref().and_then(|run| run.test);
    let bounds = options.bounds.or(own.map(|own| Bounds(own.bounds))).unwrap_or(DEFAULT_BOUNDS);
    let test = options.hypotheses.test(bounds, own)?;
    if let Some(counts) = options.pairs.map(Counts::Pairs).or(options.games.map(Counts::Games)) {
        return Ok(SprtResult {
            candidate: options.candidate.clone(),
            ..SprtResult::new(test, counts)
        });
    }
    let reading = read()?;
    let aliases = options.input.all_aliases()?;
    let main = |name: &String| aliases.main(name.trim()).to_owned();
    let run_names: Vec<_> = run.iter().flat_map(SavedRun::names).map(|name| main(&name)).collect();
    let first_engine = run_names.iter().find(|name| reading.tally.find(name).is_some());
    let candidate = options.candidate.as_ref().map(main).or(first_engine.cloned());
    let players = players(&reading.tally, candidate.as_deref())?;
    let on_files = || test_of_files(test, &reading, players);

    // The seals of an edited games file are of no use, but its games are.
    let Some(mut pairs) = run.and_then(|run| run.pairs().ok()) else { return on_files() };
    let engines = players
        .map(|player| run_names.iter().position(|name| reading.tally.find(name) == Some(player)));
    let [Some(candidate), Some(baseline)] = engines else { return on_files() };
    pairs.retain(|pair| {
        [[candidate, baseline], [baseline, candidate]].contains(&pair.pairing.engines)
    });
    let totals = Totals::of(&run_names, &pairs);
    let is_whole_duel = run_names.len() == 2
        && [reading.tally.games(), reading.repeats]
            == [totals.games - totals.repeats, totals.repeats];
    if is_whole_duel {
        return Ok(test_of_run(test, &run_names, &pairs, candidate));
    }
    Ok(SprtResult { forfeits: Some(Forfeits::new(&totals, candidate, baseline)), ..on_files()? })
}

/// The test that a duel runs on its own `pairs`, of the engine with the index `candidate`.
pub(crate) fn test_of_run(
    test: Sprt,
    names: &[String],
    pairs: &[Pair],
    candidate: usize,
) -> SprtResult {
    // Short games finish first, so the pairs beyond an unfinished one are no fair sample.
    let in_order =
        (0..).zip(pairs).take_while(|(number, pair)| pair.pairing.number == *number).count();
    let mut sequence = Sequence::new(test);
    for pair in &pairs[..in_order] {
        pair.add_to_test(&mut sequence, candidate);
    }
    let result = SprtResult::of_run(&sequence, &Totals::of(names, pairs), candidate);
    SprtResult {
        repeats: 2 * in_order as u64 - result.games,
        waiting: 2 * (pairs.len() - in_order) as u64,
        ..result
    }
}

/// Tests the pairs if there are any, and otherwise the single games.
fn test_of_files(
    test: Sprt,
    reading: &Reading,
    [candidate, baseline]: [PlayerId; 2],
) -> Result<SprtResult> {
    let record = reading.tally.head_to_head(candidate, baseline);
    let is_paired = record.pairs.iter().any(|&pairs| pairs > 0.0);
    let counts =
        if is_paired { Counts::Pairs(record.pairs) } else { Counts::Games(record.singles) };
    let name = |player: PlayerId| reading.tally.names()[player as usize].clone();
    Ok(SprtResult {
        candidate: Some(name(candidate)),
        baseline: Some(name(baseline)),
        unpaired: record.score.games().saturating_sub(counts.games()),
        repeats: reading.repeats,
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
