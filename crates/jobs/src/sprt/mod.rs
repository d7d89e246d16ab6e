//! Sequential tests on finished games.

mod files;
mod hypotheses;
mod result;

use std::path::PathBuf;

use plymeter_arena::folder::SavedRun;
use plymeter_arena::{Round, Totals};
use plymeter_rating::PlayerId;
use plymeter_rating::sprt::Sequence;
pub use plymeter_rating::sprt::{Counts, Scale, Sprt, Step, Stop, Verdict};
use serde::Deserialize;

use crate::duel::Duel;
use crate::input::{Input, Reading};
use crate::rate::Model;
#[cfg(feature = "clap")]
use crate::settings::Value;
use crate::settings::{SEED, Settings, read, within};
use crate::{Error, Monitor, Result, Silent};
pub use hypotheses::{Bounds, Hypotheses};
pub use result::{Forfeits, SprtResult};

/// In one cell of the counts.
const LARGEST_COUNT: u64 = 1_000_000_000_000;
const DEFAULT_BOUNDS: Bounds = Bounds([0.0, 5.0]);

/// The settings of [`sprt`]. The results are those of `input`, of `pairs` or of `games`.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
pub struct SprtSettings {
    /// The player under test, in files of games between two [default: a run's first engine]
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    #[serde(deserialize_with = "read")]
    pub candidate: Option<String>,
    /// Game pairs in which the candidate scored 0, ½, 1, 1½ and 2 points
    #[cfg_attr(feature = "clap", arg(long, value_name = "LL,LD,DD,WD,WW", value_parser = <[u64; 5]>::from_text))]
    #[serde(deserialize_with = "read")]
    pub pairs: Option<[u64; 5]>,
    /// The candidate's losses, draws and wins in unpaired games
    #[cfg_attr(feature = "clap", arg(long, value_name = "L,D,W", value_parser = <[u64; 3]>::from_text))]
    #[serde(deserialize_with = "read")]
    pub games: Option<[u64; 3]>,
    /// Test a gain of ELO1 against one of only ELO0 [default: a run's own test, or 0,5]
    #[cfg_attr(feature = "clap", arg(long, value_name = "ELO0,ELO1", value_parser = Bounds::from_text))]
    #[cfg_attr(
        feature = "clap",
        arg(allow_hyphen_values = true, help_heading = "Sequential test")
    )]
    #[serde(deserialize_with = "read")]
    pub bounds: Option<Bounds>,
    /// The rest of the test.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub hypotheses: Hypotheses,
    /// The games.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub input: Input,
}

impl SprtSettings {
    fn counts(&self) -> Option<Counts> {
        let pairs = self.pairs.map(|cells| Counts::Pairs(cells.map(|cell| cell as f64)));
        pairs.or(self.games.map(|cells| Counts::Games(cells.map(|cell| cell as f64))))
    }
}

impl Settings for SprtSettings {
    fn check(&self) -> Result<()> {
        match (self.input.has_games(), self.pairs.is_some(), self.games.is_some()) {
            (false, false, false) => {
                return Err(Error::Usage(
                    "name a file of games, or give `pairs` or `games`".into(),
                ));
            }
            (true, true, _) => {
                return Err(Error::setting("pairs", "cannot be used with files of games"));
            }
            (true, _, true) => {
                return Err(Error::setting("games", "cannot be used with files of games"));
            }
            (_, true, true) => return Err(Error::setting("games", "cannot be used with `pairs`")),
            _ => {}
        }
        within("pairs", self.pairs.into_iter().flatten().max(), 0..=LARGEST_COUNT)?;
        within("games", self.games.into_iter().flatten().max(), 0..=LARGEST_COUNT)?;
        self.input.check()
    }

    fn inputs(&self) -> Vec<PathBuf> {
        self.input.paths()
    }
}

/// Tests counts, or the games in files.
pub fn sprt(settings: &SprtSettings, monitor: &dyn Monitor) -> Result<SprtResult> {
    settings.check()?;
    // A file that only looks like a run's can still be tested as any other.
    let run = match &settings.input.files[..] {
        [folder] if folder.is_dir() => SavedRun::open(folder).ok().flatten(),
        [file] => SavedRun::of_games_file(file).ok().flatten(),
        _ => None,
    };
    let own = run.as_ref().and_then(|run| run.test);
    let bounds = settings.bounds.or(own.map(|own| Bounds(own.bounds))).unwrap_or(DEFAULT_BOUNDS);
    let test = settings.hypotheses.test(bounds, own)?;
    if let Some(counts) = settings.counts() {
        return Ok(SprtResult {
            candidate: settings.candidate.clone(),
            duel: Some(Duel::of_counts(counts)),
            ..SprtResult::new(test, counts)
        });
    }
    let reading = settings.input.read(monitor)?;
    let aliases = settings.input.all_aliases()?;
    let main = |name: &String| aliases.main(name.trim()).to_owned();
    let run_names: Vec<_> = run.iter().flat_map(SavedRun::names).map(|name| main(&name)).collect();
    let first_engine = run_names.iter().find(|name| reading.tally.find(name).is_some());
    let candidate = settings.candidate.as_ref().map(main).or(first_engine.cloned());
    let players = files::players(&reading.tally, candidate.as_deref())?;
    let result = test_of_games(test, &reading, players, run, &run_names)?;

    let record = reading.tally.head_to_head(players[0], players[1]);
    let names = players.map(|player| reading.tally.names()[player as usize].clone());
    let duel = match Model::default().rate(reading, SEED, &Silent) {
        Ok(list) => Duel::rated(&list.ratings, [&names[0], &names[1]], record),
        Err(_) => Duel::of_counts(result.counts),
    };
    Ok(SprtResult { duel: Some(duel.with_counts(result.counts)), ..result })
}

/// The test of the first of two `players`. If the games are a whole `run`'s, it is the run's own.
fn test_of_games(
    test: Sprt,
    reading: &Reading,
    players: [PlayerId; 2],
    run: Option<SavedRun>,
    run_names: &[String],
) -> Result<SprtResult> {
    let on_files = || files::test_of_files(test, reading, players);

    // The seals of an edited games file are of no use, but its games are.
    let Some(mut pairs) = run.and_then(|run| run.rounds().ok()) else { return on_files() };
    let engines = players
        .map(|player| run_names.iter().position(|name| reading.tally.find(name) == Some(player)));
    let [Some(candidate), Some(baseline)] = engines else { return on_files() };
    pairs.retain(|pair| {
        [[candidate, baseline], [baseline, candidate]].contains(&pair.pairing.engines)
    });
    let totals = Totals::of(run_names, &pairs);
    let is_whole_duel = run_names.len() == 2
        && pairs.iter().all(|pair| pair.second.is_some())
        && [reading.tally.games(), reading.repeats]
            == [totals.games - totals.repeats, totals.repeats];
    if is_whole_duel {
        return Ok(test_of_run(test, run_names, &pairs, candidate));
    }
    Ok(SprtResult { forfeits: Some(Forfeits::new(&totals, candidate, baseline)), ..on_files()? })
}

/// The test that a duel runs on its own `pairs`, of the engine with the index `candidate`.
pub(crate) fn test_of_run(
    test: Sprt,
    names: &[String],
    pairs: &[Round],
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
