//! Ratings that change with time.

mod expectations;

use plymeter_rating::history::{CareerSettings, Careers, Day, Encounter, Normal, careers};
use plymeter_rating::{Anchor, Estimate, Score, Settings as RatingSettings, limits};
use plymeter_records::{Skipped, day_text};
use serde::{Deserialize, Serialize, Serializer};

use crate::input::{Period, Reading};
use crate::number::counted;
use crate::rate::{Model, RateSettings, Section};
use crate::settings::{Settings, read, refuse, within};
use crate::split::SplitSettings;
use crate::{Error, Monitor, Result};

/// They settle each interval to about 4%.
const USUAL_SAMPLES: usize = 256;

/// The model of ratings over time.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
#[cfg_attr(feature = "clap", command(next_help_heading = "Over time"))]
pub struct TimeSettings {
    /// Let each player's strength change from date to date
    #[cfg_attr(feature = "clap", arg(long))]
    #[serde(deserialize_with = "read")]
    pub over_time: bool,
    /// The standard deviation of a year's change [default: from the games]
    #[cfg_attr(feature = "clap", arg(long, value_name = "ELO"))]
    #[serde(deserialize_with = "read")]
    pub drift: Option<f64>,
    /// The standard deviation of new players' ratings [default: from the games]
    #[cfg_attr(feature = "clap", arg(long, value_name = "ELO"))]
    #[serde(deserialize_with = "read")]
    pub newcomer_spread: Option<f64>,
}

/// What a list over time shows.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
#[cfg_attr(feature = "clap", command(next_help_heading = "Over time"))]
pub struct TimeListing {
    /// List those who have played since this date, with their change [default: a year before the last game]
    #[cfg_attr(feature = "clap", arg(long, value_name = "DATE"))]
    #[serde(deserialize_with = "read")]
    pub change_since: Option<Period>,
    /// Draw this player's curve; any number of times [default: the first six]
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    #[serde(deserialize_with = "read")]
    pub curve: Vec<String>,
}

impl TimeSettings {
    /// `others` are more settings that need `over_time`, each with whether it is given.
    pub(crate) fn check(
        &self,
        model: &Model,
        links_versions: bool,
        others: &[(&str, bool)],
    ) -> Result<()> {
        let own =
            [("drift", self.drift.is_some()), ("newcomer_spread", self.newcomer_spread.is_some())];
        if !self.over_time {
            return refuse(&[&own[..], others].concat(), "needs `over_time`");
        }
        within("drift", self.drift, 1.0..=limits::ELO)?;
        within("newcomer_spread", self.newcomer_spread, 1.0..=limits::ELO)?;
        let unfit = [
            ("estimate", model.estimate.is_some()),
            ("method", model.method.is_some()),
            ("link_versions", links_versions),
        ];
        refuse(&unfit, "does not go with `over_time`")
    }

    /// Rates some `encounters` of a `reading`, which all have a day.
    pub(crate) fn careers(
        &self,
        (model, mut settings): (&Model, RatingSettings),
        (reading, encounters): (&Reading, &[Encounter]),
        own: CareerSettings,
        monitor: &dyn Monitor,
    ) -> Result<(Careers, RatingSettings)> {
        settings.samples = model.samples.unwrap_or(USUAL_SAMPLES);
        settings.advantage = Model::advantage_in(settings.advantage, reading);
        let own =
            CareerSettings { drift: self.drift, newcomer_spread: self.newcomer_spread, ..own };
        let fitting = |done, total| monitor.progress("Fitting", done, total);
        let sampling = |done, total| monitor.progress("Sampling", done, total);
        Ok((
            careers(reading.tally.names(), encounters, &settings, own, [&fitting, &sampling])?,
            settings,
        ))
    }
}

/// The part of a reading's history that has days.
pub(crate) fn dated<'a>(reading: &'a Reading, monitor: &dyn Monitor) -> Result<&'a [Encounter]> {
    let (undated, dated) =
        reading.history.split_at(reading.history.partition_point(|it| it.day.is_none()));
    if dated.is_empty() {
        return Err(Error::Input(
            "no game has a date; if a table has them, name their column with `input_column` date=HEADER".into(),
        ));
    }
    if let games @ 1.. = games_in(undated) {
        monitor.note(&format!("left out {} without a date", counted(games, "game")));
    }
    Ok(dated)
}

pub(crate) fn games_in(encounters: &[Encounter]) -> u64 {
    encounters.iter().map(|encounter| encounter.score.games()).sum()
}

/// A day, which is written as `2026-01-31`. Its number counts from the start of 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date(pub Day);

impl std::fmt::Display for Date {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.pad(&day_text(self.0))
    }
}

impl Serialize for Date {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

/// A rating on a date.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct CurvePoint {
    /// The mean date of the player's games in one step of time.
    pub date: Date,
    /// With its interval.
    #[serde(flatten)]
    pub rating: Estimate,
}

/// One player through time.
#[derive(Clone, Debug, Serialize)]
pub struct PlayerOverTime {
    /// As in the games.
    pub name: String,
    /// Counted from 1. None if it has not played in the period.
    pub rank: Option<usize>,
    /// On the date of the last of all games.
    #[serde(flatten)]
    pub rating: Estimate,
    /// Over the period. None unless it has played both before its start and since.
    pub change: Option<Estimate>,
    /// Whether it is an anchor, and so does not change.
    pub anchored: bool,
    /// Of all time.
    pub games: u64,
    /// Its results in them.
    #[serde(flatten)]
    pub score: Score,
    /// The date of its first game.
    pub first_game: Date,
    /// That of its last.
    pub last_game: Date,
    /// A point for each step of time in which it has played.
    pub curve: Vec<CurvePoint>,
}

/// The present list, and how each player has come to its rating.
#[derive(Clone, Debug, Serialize)]
pub struct RatingsOverTime {
    /// Those who have played in the period, strongest first, and then the others.
    pub players: Vec<PlayerOverTime>,
    /// The standard deviation of a year's change, in Elo.
    pub drift: f64,
    /// That of a new player's rating.
    pub newcomer_spread: f64,
    /// The mean of that.
    pub newcomer_mean: f64,
    /// What moving first is worth, where the model has that.
    pub advantage: Option<Estimate>,
    /// The start of the period.
    pub change_since: Date,
    /// The date of the first game.
    pub first_game: Date,
    /// That of the last.
    pub last_game: Date,
    /// Within so many days, a player has one rating.
    pub step_days: Day,
    /// Those that were rated.
    pub games: u64,
    /// Those that could not be, by reason.
    pub skipped_by_reason: Vec<Skipped>,
    /// Those that were dropped because they repeat another move for move.
    pub repeats: u64,
    /// They set the level, if there are any.
    pub anchors: Vec<Anchor>,
    /// If there are none, the players of the period have this mean now.
    pub mean: f64,
    /// The level of the intervals, in percent.
    pub confidence: f64,
    /// Behind the intervals.
    pub samples: usize,
    /// How it is to be shown.
    #[serde(skip)]
    pub view: View,
}

/// How ratings over time are shown.
#[derive(Clone, Debug, Default)]
pub struct View {
    /// The players whose curves were asked for.
    pub drawn: Vec<PlayerOverTime>,
    /// Whether the table holds the curves' points instead of the list.
    pub lists_curves: bool,
    /// None suits them to the intervals.
    pub decimals: Option<usize>,
    /// Whether the drift and the newcomers' spread were given.
    pub given: [bool; 2],
    /// The files that the games came from, in words.
    pub source: Option<String>,
    /// The games, and the names that their players' numbers stand for.
    pub(crate) history: (Vec<Encounter>, Vec<String>),
}

/// Reads the games, and rates their players at each date.
pub fn rate_over_time(settings: &SplitSettings, monitor: &dyn Monitor) -> Result<RatingsOverTime> {
    let time = TimeSettings { over_time: true, ..settings.time.clone() };
    let settings = &SplitSettings { time, ..settings.clone() };
    settings.check()?;
    settings.rate.compute.run(|| rate_checked(settings, monitor))
}

fn rate_checked(settings: &SplitSettings, monitor: &dyn Monitor) -> Result<RatingsOverTime> {
    let SplitSettings {
        rate: RateSettings { model, input, compute, listing, .. },
        time,
        period,
        ..
    } = settings;
    let aliases = input.all_aliases()?;
    let mut rating = model.settings(&aliases, compute.seed)?;
    let reading = input.read_history(None, monitor)?;
    model.drop_absent_priors(&mut rating, &reading.tally, monitor);
    let encounters = dated(&reading, monitor)?;
    let since = period.change_since.map(Period::first_day);
    if let Some(last) = encounters[encounters.len() - 1].day.filter(|&last| since > Some(last)) {
        return Err(Error::setting(
            "change_since",
            format!("is after the last game, on {}", Date(last)),
        ));
    }
    let own = CareerSettings { since, ..CareerSettings::default() };
    let (careers, rating) = time.careers((model, rating), (&reading, encounters), own, monitor)?;

    let estimate = Normal::estimator(&rating);
    let mut players = players(&careers, reading.tally.names(), &estimate);
    let mut drawn = Vec::new();
    for name in period.curve.iter().map(|name| aliases.main(name)) {
        reading.tally.require(name)?;
        drawn.extend(players.iter().find(|player| player.name == name).cloned());
    }
    players.retain(|player| player.games >= listing.min_games.unwrap_or(0));
    players.truncate(listing.top.map_or(usize::MAX, |top| top as usize));
    for (player, rank) in players.iter_mut().zip(1..) {
        player.rank = (player.last_game.0 >= careers.since).then_some(rank);
    }
    Ok(RatingsOverTime {
        players,
        drift: careers.drift,
        newcomer_spread: careers.newcomer.deviation,
        newcomer_mean: careers.newcomer.elo,
        advantage: careers.advantage.map(&estimate),
        change_since: Date(careers.since),
        first_game: Date(careers.days[0]),
        last_game: Date(careers.days[1]),
        step_days: careers.step_days,
        games: games_in(encounters),
        skipped_by_reason: reading.skipped.clone(),
        repeats: reading.repeats,
        mean: rating.mean,
        confidence: rating.confidence,
        samples: rating.samples,
        anchors: rating.anchors,
        view: View {
            drawn,
            lists_curves: listing.show.contains(&Section::Curves),
            decimals: listing.decimals.map(usize::from),
            given: [time.drift.is_some(), time.newcomer_spread.is_some()],
            source: input.short_source(),
            history: (encounters.to_vec(), reading.tally.names().to_vec()),
        },
    })
}

/// In the order of the list, but not yet ranked.
fn players(
    all: &Careers,
    names: &[String],
    estimate: &impl Fn(Normal) -> Estimate,
) -> Vec<PlayerOverTime> {
    let mut careers: Vec<_> = all.careers.iter().collect();
    careers.sort_by(|a, b| {
        let [a_is_idle, b_is_idle] = [a, b].map(|career| career.days[1] < all.since);
        a_is_idle.cmp(&b_is_idle).then(b.now.elo.total_cmp(&a.now.elo))
    });
    let mut players = Vec::with_capacity(careers.len());
    for career in careers {
        let point = |&(day, rating)| CurvePoint { date: Date(day), rating: estimate(rating) };
        players.push(PlayerOverTime {
            name: names[career.player].clone(),
            rank: None,
            rating: estimate(career.now),
            change: career.change.filter(|_| !career.is_constant).map(estimate),
            anchored: career.is_constant,
            games: career.score.games(),
            score: career.score,
            first_game: Date(career.days[0]),
            last_game: Date(career.days[1]),
            curve: career.curve.iter().map(point).collect(),
        });
    }
    players
}
