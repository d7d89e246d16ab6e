//! Predicting games that are yet to be played.

use std::collections::BTreeSet;

use plymeter_rating::history::{Chances, Normal};
use plymeter_rating::{Estimate, Settings as RatingSettings, Tally};
use plymeter_records::{Aliases, Fixture, read_fixtures};
use serde::Serialize;

use super::trained::{Trained, Trainer};
use super::{PredictSettings, Training};
use crate::input::Period;
use crate::number::counted;
use crate::over_time::{Date, dated};
use crate::settings::Settings;
use crate::{Error, Monitor, Result};

const MOST_FIXTURES: usize = 1_000_000;
const NEWCOMERS_NAMED: usize = 10;

/// One game to come.
#[derive(Clone, Debug, Serialize)]
pub struct Prediction {
    /// It moves first or plays at home, unless the game is `neutral`.
    pub first: String,
    /// Its opponent.
    pub second: String,
    /// None if none was given.
    pub date: Option<Date>,
    /// Whether neither has the advantage.
    pub neutral: bool,
    /// For the first.
    #[serde(flatten)]
    pub chances: Chances,
    /// Its expected score.
    pub score: f64,
    /// Its lead in Elo, with the advantage.
    #[serde(flatten)]
    pub lead: Estimate,
}

/// The chances in some games to come.
#[derive(Clone, Debug, Serialize)]
pub struct Predictions {
    /// The pairings, and then the fixtures.
    pub predictions: Vec<Prediction>,
    /// The model behind them.
    pub training: Training,
    /// The level of the leads' intervals, in percent.
    pub confidence: f64,
}

/// Rates the games, and gives the chances in the pairings and the fixtures.
pub fn predict(settings: &PredictSettings, monitor: &dyn Monitor) -> Result<Predictions> {
    settings.check()?;
    let (aliases, mut trainer) = (settings.input.all_aliases()?, Trainer::new(settings)?);
    let listed = settings.fixtures.as_deref().map(read_fixtures).transpose()?.unwrap_or_default();
    if listed.len() > MOST_FIXTURES {
        return Err(Error::Input(format!(
            "at most {MOST_FIXTURES} fixtures are predicted at once"
        )));
    }
    settings.compute.run(|| {
        let has_history = settings.needs_dates();
        let mut reading = match has_history {
            true => settings.input.read_history(None, monitor)?,
            false => settings.input.read(monitor)?,
        };
        if !has_history {
            reading.history = reading.tally.encounters();
        }
        let encounters =
            if settings.time.over_time { dated(&reading, monitor)? } else { &reading.history };
        let today = encounters.last().and_then(|encounter| encounter.day).unwrap_or_default();
        let dates = listed.iter().filter_map(|fixture| fixture.date).chain(settings.on);
        let ahead = dates.map(|date| date.first_day() - today).max().unwrap_or(0);
        let trained = trainer.train(&reading, encounters, ahead, monitor)?;
        let mut fixtures = Vec::new();
        for text in &settings.pairing {
            let names = pairing(text, &aliases, &trained, &reading.tally)?;
            fixtures.push(Fixture { names, date: None, is_neutral: false });
        }
        fixtures.extend(listed);

        let confidence = settings.model.confidence.0;
        let samples = settings.model.samples.unwrap_or(1);
        let estimate =
            Normal::estimator(&RatingSettings { confidence, samples, ..RatingSettings::default() });
        let (mut predictions, mut newcomers) = (Vec::new(), BTreeSet::new());
        for Fixture { names, date, is_neutral } in &fixtures {
            let names = names.each_ref().map(|name| aliases.main(name));
            if names[0] == names[1] {
                return Err(Error::Input(format!("\"{}\" cannot play itself", names[0])));
            }
            newcomers.extend(names.into_iter().filter(|name| !trained.knows(name)));
            let (day, neutral) =
                (date.or(settings.on).map(Period::first_day), *is_neutral || settings.neutral);
            let (lead, chances) = trained.expect(names, !neutral, day.unwrap_or(today));
            let ([first, second], date) = (names.map(String::from), day.map(Date));
            let (score, lead) = (chances.score(), estimate(lead));
            predictions.push(Prediction { first, second, date, neutral, chances, score, lead });
        }
        if !newcomers.is_empty() {
            let named: Vec<_> = newcomers.iter().take(NEWCOMERS_NAMED).copied().collect();
            let more = if newcomers.len() > named.len() { " and others" } else { "" };
            let players = counted(newcomers.len() as u64, "player");
            monitor.note(&format!(
                "no game was found of {players}, taken to be new: \"{}\"{more}",
                named.join("\", \"")
            ));
        }
        Ok(Predictions { predictions, training: trained.training, confidence })
    })
}

/// The two names of `A,B`. A name may hold a comma itself, as `Carlsen, Magnus` does.
fn pairing(text: &str, aliases: &Aliases, trained: &Trained, tally: &Tally) -> Result<[String; 2]> {
    let halves = |(at, _): (usize, &str)| {
        [&text[..at], &text[at + 1..]]
            .map(|name| aliases.main(name.trim().trim_matches('"')).to_owned())
    };
    let strangers = |names: &[String; 2]| names.iter().filter(|name| !trained.knows(name)).count();
    let names = text.match_indices(',').map(halves).min_by_key(strangers);
    let names = names.ok_or_else(|| {
        Error::setting("pairing", format!("has '{text}': write two names, as in A,B"))
    })?;
    // One who is typed and not known is more likely misspelt than new.
    for name in names.iter().filter(|name| trained.forerunner(name).is_none()) {
        tally.require(name)?;
    }
    Ok(names)
}
