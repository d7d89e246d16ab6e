//! A rating list for each value of a tag, such as each time control.
//!
//! ```
//! use plymeter::{Silent, options::parse, split::rate_each};
//!
//! let options = parse(["examples/depths.pgn", "--samples", "0"])?;
//! let lists = rate_each(&options, "White", &Silent)?;
//! assert_eq!(lists.lists[0].value, "Stockfish depth 1");
//! # Ok::<(), plymeter::Error>(())
//! ```

use std::ops::ControlFlow;

use plymeter_records::{Aliases, priors};
pub use plymeter_report::split::{List, RatingLists};

use crate::input::{Input, Reading};
use crate::rate::{Model, Options, rate_with};
use crate::{Error, Monitor, Result};

/// Reads the files, and rates the games of each value of `tag` on their own.
pub fn rate_each(options: &Options, tag: &str, monitor: &dyn Monitor) -> Result<RatingLists> {
    rate_each_with(options, tag, monitor, |input| input.read(monitor))
}

/// The way to read the games of `options` so that they are divided by `tag`.
pub fn input(options: &Options, tag: &str) -> Input {
    Input { split_by: Some(tag.to_owned()), ..options.input.clone() }
}

/// Like [`rate_each`], for the games that `read` supplies.
///
/// A list that cannot be rated is left out with a note, unless none can be.
pub fn rate_each_with(
    options: &Options,
    tag: &str,
    monitor: &dyn Monitor,
    read: impl FnOnce(&Input) -> Result<Reading> + Send,
) -> Result<RatingLists> {
    let aliases = options.input.all_aliases()?;
    options.model.settings(&aliases, options.compute.seed)?;
    let mut readings = options.compute.run(|| read(&input(options, tag)))?.lists;
    readings.sort_by_key(|(_, reading)| std::cmp::Reverse(reading.tally.games()));
    let priors = Priors::new(&options.model, &aliases, &readings)?;

    let mut all = RatingLists { split_by: tag.to_owned(), lists: Vec::new() };
    let mut failures = Vec::new();
    for (value, reading) in readings {
        let monitor = &Titled { title: all.title(&value), monitor };
        let options = Options { model: priors.model_for(&reading, monitor), ..options.clone() };
        match rate_with(&options, monitor, || Ok(reading)) {
            Ok(list) => all.lists.push(List { value, list }),
            Err(error @ Error::Rating(plymeter_rating::Error::Cancelled)) => return Err(error),
            Err(error) => failures.push((monitor.title.clone(), error)),
        }
    }
    if all.lists.is_empty() && !failures.is_empty() {
        return Err(failures.swap_remove(0).1);
    }
    for (title, error) in failures {
        monitor.note(&format!("{title}: no list is made: {error}"));
    }
    Ok(all)
}

/// The players whom each of a model's anchors and files needs. An anchor that has games in some
/// lists is no mistake, and is passed over in the others.
struct Priors<'a> {
    model: &'a Model,
    /// In the order of the model's flags, then its files of anchors, then those of relations: the
    /// sets of players, of which a list must have all of any one. None if no list has.
    needs: Vec<Option<Vec<Vec<String>>>>,
}

impl<'a> Priors<'a> {
    fn new(model: &'a Model, aliases: &Aliases, readings: &[(String, Reading)]) -> Result<Self> {
        let main = |name: &str| aliases.main(name).to_owned();
        let mut needs: Vec<Vec<Vec<String>>> = Vec::new();
        for anchor in &model.anchor {
            needs.push(vec![vec![main(&anchor.name)]]);
        }
        for path in &model.anchors {
            needs.push(priors::read_anchors(path)?.iter().map(|x| vec![main(&x.0)]).collect());
        }
        for path in &model.relations {
            let relations = priors::read_relations(path)?;
            needs.push(relations.iter().map(|x| vec![main(&x.0), main(&x.1)]).collect());
        }
        let is_met = |need: &Vec<_>| readings.iter().any(|(_, reading)| meets(reading, need));
        Ok(Self { model, needs: needs.into_iter().map(|x| Some(x).filter(is_met)).collect() })
    }

    fn model_for(&self, reading: &Reading, monitor: &dyn Monitor) -> Model {
        let mut model = self.model.clone();
        let mut needs = self.needs.iter().map(Option::as_ref);
        // What fits no list stays, so that the rating reports it.
        let mut applies = || needs.next().flatten().is_none_or(|need| meets(reading, need));
        model.anchor.retain(|_| applies());
        model.anchors.retain(|_| applies());
        model.relations.retain(|_| applies());
        let is_anchored = |model: &Model| !model.anchor.is_empty() || !model.anchors.is_empty();
        if is_anchored(self.model) && !is_anchored(&model) {
            monitor.note("no anchor has a game here, so this list has a scale of its own");
        }
        model
    }
}

fn meets(reading: &Reading, need: &[Vec<String>]) -> bool {
    need.iter().any(|names| names.iter().all(|name| reading.tally.find(name).is_some()))
}

/// Says which list each note is about.
struct Titled<'a> {
    title: String,
    monitor: &'a dyn Monitor,
}

impl Monitor for Titled<'_> {
    fn progress(&self, stage: &str, done: u64, total: u64) -> ControlFlow<()> {
        self.monitor.progress(stage, done, total)
    }

    fn note(&self, text: &str) {
        self.monitor.note(&format!("{}: {text}", self.title));
    }
}
