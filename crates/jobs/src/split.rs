//! A rating list for each value of a tag, such as each time control.

use std::path::PathBuf;

use plymeter_records::{Aliases, priors};
use serde::{Deserialize, Serialize};

use crate::input::Reading;
use crate::over_time::{TimeListing, TimeSettings};
use crate::rate::{Model, RateSettings, RatingList, Section, rate_with};
use crate::settings::{Settings, read, refuse};
use crate::{Error, Event, Monitor, Result};

/// The settings of [`rate_each`], and of [`rate_over_time`](crate::over_time::rate_over_time).
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
pub struct SplitSettings {
    /// Those of each list.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub rate: RateSettings,
    /// Make a list for each value of this tag, header or column
    #[cfg_attr(feature = "clap", arg(long, value_name = "TAG", help_heading = "Selection"))]
    #[serde(deserialize_with = "read")]
    pub split_by: Option<String>,
    /// Whether the ratings change with time.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub time: TimeSettings,
    /// What is then shown.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub period: TimeListing,
}

impl Settings for SplitSettings {
    fn check(&self) -> Result<()> {
        let Self { rate: RateSettings { model, versions, listing, .. }, time, period, .. } = self;
        let timed = [
            ("change_since", period.change_since.is_some()),
            ("curve", !period.curve.is_empty()),
            ("show", listing.show.contains(&Section::Curves)),
        ];
        time.check(model, versions.link_versions, &timed)?;
        if time.over_time {
            let timeless = [
                ("split_by", self.split_by.is_some()),
                ("best_versions", listing.best_versions),
                ("columns", !listing.columns.is_empty()),
                ("pools", listing.pools.is_some()),
            ];
            refuse(&timeless, "does not go with `over_time`")?;
            let is_one_table =
                matches!(listing.show[..], [] | [Section::Ratings | Section::Curves]);
            refuse(&[("show", !is_one_table)], "is either ratings or curves with `over_time`")?;
        }
        self.rate.check()
    }

    fn inputs(&self) -> Vec<PathBuf> {
        self.rate.inputs()
    }
}

/// A rating list for each value of a tag.
#[derive(Clone, Debug, Serialize)]
pub struct RatingLists {
    /// The tag, as the user spelt it.
    pub split_by: String,
    /// Those with the most games come first.
    pub lists: Vec<List>,
}

/// One of the [`RatingLists`].
#[derive(Clone, Debug, Serialize)]
pub struct List {
    /// Empty for the games that lack the tag.
    pub value: String,
    /// The ratings from those games alone.
    #[serde(flatten)]
    pub list: RatingList,
}

impl RatingLists {
    /// The heading of the list for `value`.
    pub fn title(&self, value: &str) -> String {
        match value {
            "" => format!("No {}", self.split_by),
            _ => format!("{} = {value}", self.split_by),
        }
    }
}

/// Reads the games, and rates those of each value of the tag on their own.
///
/// A list that cannot be rated is left out with a note, unless none can be.
pub fn rate_each(settings: &SplitSettings, monitor: &dyn Monitor) -> Result<RatingLists> {
    settings.check()?;
    let SplitSettings { rate, split_by: Some(tag), .. } = settings else {
        return Err(Error::setting("split_by", "must name a tag, header or column"));
    };
    let aliases = rate.input.all_aliases()?;
    // A mistake in a file of priors should show before the games are read.
    rate.model.settings(&aliases, rate.compute.seed)?;
    let mut readings = rate.compute.run(|| rate.read(Some(tag), monitor))?.lists;
    readings.sort_by_key(|(_, reading)| std::cmp::Reverse(reading.tally.games()));
    let priors = Priors::new(&rate.model, &aliases, &readings)?;

    let mut all = RatingLists { split_by: tag.to_owned(), lists: Vec::new() };
    let mut failures = Vec::new();
    for (value, reading) in readings {
        let monitor = &titled(monitor, all.title(&value));
        let settings = RateSettings { model: priors.model_for(&reading, monitor), ..rate.clone() };
        match rate_with(&settings, monitor, || Ok(reading)) {
            Ok(list) => all.lists.push(List { value, list }),
            Err(error @ Error::Rating(plymeter_rating::Error::Cancelled)) => return Err(error),
            Err(error) => failures.push((all.title(&value), error)),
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
        let (of_anchor, rest) = self.needs.split_at(self.model.anchor.len());
        let (of_anchors, of_relations) = rest.split_at(self.model.anchors.len());
        let model = Model {
            anchor: applicable(&self.model.anchor, of_anchor, reading),
            anchors: applicable(&self.model.anchors, of_anchors, reading),
            relations: applicable(&self.model.relations, of_relations, reading),
            ..self.model.clone()
        };
        let is_anchored = |model: &Model| !model.anchor.is_empty() || !model.anchors.is_empty();
        if is_anchored(self.model) && !is_anchored(&model) {
            monitor.note("no anchor has a game here, so this list has a scale of its own");
        }
        model
    }
}

/// The `priors` whose `needs` the reading meets. What fits no list stays, so that the rating
/// reports it.
fn applicable<T: Clone>(
    priors: &[T],
    needs: &[Option<Vec<Vec<String>>>],
    reading: &Reading,
) -> Vec<T> {
    let mut kept = Vec::new();
    for (prior, need) in priors.iter().zip(needs) {
        if need.as_ref().is_none_or(|need| meets(reading, need)) {
            kept.push(prior.clone());
        }
    }
    kept
}

fn meets(reading: &Reading, need: &[Vec<String>]) -> bool {
    need.iter().any(|names| names.iter().all(|name| reading.tally.find(name).is_some()))
}

/// Says which list each note is about.
fn titled(monitor: &dyn Monitor, title: String) -> impl Monitor {
    monitor.edited(move |event| match event {
        Event::Note(text) => Some(Event::Note(format!("{title}: {text}"))),
        other => Some(other),
    })
}
