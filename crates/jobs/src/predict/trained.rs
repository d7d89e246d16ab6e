//! A model that has been fitted to some games, and what it expects of others.

use std::collections::HashMap;

use plymeter_rating::history::{
    Belief, CareerSettings, Careers, Chances, Day, Encounter, Forecast, Links, Normal, tally_of,
};
use plymeter_rating::{Advantage, Settings, Tally};
use serde::Serialize;

use super::PredictSettings;
use super::trust::{Trials, periods};
use crate::input::Reading;
use crate::over_time::games_in;
use crate::rate::{Model, RatingList};
use crate::versions::{Families, rate_families};
use crate::{Event, Monitor, Result};

/// The least and the most days of a period on which a model is tried.
const TRIAL_DAYS: [Day; 2] = [30, 365];
/// In standard deviations of a step from one version to the next.
const SIDE_BRANCH: f64 = 3.0;

/// How the games became ratings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ModelKind {
    /// One rating for each player, as `rate` gives.
    Plain,
    /// The same, with linked versions.
    LinkVersions,
    /// Ratings over time.
    OverTime,
}

/// What a model has learnt, apart from its ratings.
#[derive(Clone, Debug, Serialize)]
pub struct Training {
    /// Which it is.
    pub model: ModelKind,
    /// Those that it has learnt from.
    pub games: u64,
    /// What moving first is worth, in Elo.
    pub advantage: f64,
    /// How often two equal players draw.
    pub draw_rate: f64,
    /// The standard deviation of a new player's rating.
    pub newcomer_spread: f64,
    /// That of a year's change, in ratings over time.
    pub drift: Option<f64>,
    /// The share of a lead that is taken to hold. It is 1 but in ratings over time.
    pub trust: f64,
    /// Between linked versions.
    pub version_links: Option<Links>,
}

/// All that is needed to train, which is read before the games.
pub struct Trainer<'a> {
    settings: &'a PredictSettings,
    rating: Settings,
    families: Families,
    /// The last fit's drift and spread, from which the next starts.
    guesses: Option<[f64; 2]>,
    /// None until the first fit.
    trials: Option<Trials>,
}

enum Strengths {
    List(Box<RatingList>, Families),
    Careers(Careers),
}

pub struct Trained {
    strengths: Strengths,
    forecast: Forecast,
    newcomer: Normal,
    /// In a list, how far players meet their equals.
    likeness: f64,
    /// Each player's index in the list or the careers.
    players: HashMap<String, usize>,
    pub training: Training,
}

impl<'a> Trainer<'a> {
    pub fn new(settings: &'a PredictSettings) -> Result<Self> {
        let aliases = settings.input.all_aliases()?;
        let rating = settings.model.settings(&aliases, settings.compute.seed)?;
        let families = Families::read(settings.versions.families.as_deref(), &aliases)?;
        Ok(Self { settings, rating, families, guesses: None, trials: None })
    }

    /// Fits the model to some `encounters` of a `reading`, to predict so many `days` ahead.
    pub fn train(
        &mut self,
        reading: &Reading,
        encounters: &[Encounter],
        days: Day,
        monitor: &dyn Monitor,
    ) -> Result<Trained> {
        if self.settings.time.over_time && self.trials.is_none() {
            self.trials = Some(Trials::default());
            let hushed =
                monitor.edited(|event| (!matches!(event, Event::Note(_))).then_some(event));
            for period in periods(encounters, days.clamp(TRIAL_DAYS[0], TRIAL_DAYS[1])) {
                // It fails where an anchor has not yet played. The last fit reports any other cause.
                if let Ok(earlier) = self.fit(reading, &encounters[..period.start], &hushed) {
                    self.learn(&earlier, reading, &encounters[period]);
                }
            }
        }
        let mut trained = self.fit(reading, encounters, monitor)?;
        trained.training.trust = self.trials.as_ref().map_or(1.0, Trials::share);
        Ok(trained)
    }

    /// Takes the results of games that were later than those of a `trained` model.
    pub fn learn(&mut self, trained: &Trained, reading: &Reading, later: &[Encounter]) {
        let Some(trials) = &mut self.trials else { return };
        for &Encounter { day, players, is_sided, score } in later {
            let names = players.map(|player| reading.tally.names()[player as usize].as_str());
            trials.add(trained.lead(names, is_sided, day.unwrap_or_default()), score);
        }
    }

    fn fit(
        &mut self,
        reading: &Reading,
        encounters: &[Encounter],
        monitor: &dyn Monitor,
    ) -> Result<Trained> {
        let PredictSettings { model, time, versions, .. } = self.settings;
        let part = part_of(reading, encounters);
        let mut rating = self.rating.clone();
        model.drop_absent_priors(&mut rating, &part.tally, monitor);
        // An advantage that would move no rating still moves the chances.
        if Model::advantage_in(rating.advantage, reading) == Advantage::FitIfNeeded {
            rating.advantage = Advantage::FitIfPossible;
        }
        let strengths = if time.over_time {
            let own = CareerSettings { guesses: self.guesses, ..CareerSettings::default() };
            let (careers, _) =
                time.careers((model, rating), (&part, &part.history), own, monitor)?;
            self.guesses = Some([careers.drift, careers.newcomer.deviation]);
            return Ok(Trained::new(Strengths::Careers(careers), part.tally.names(), encounters));
        } else if versions.link_versions {
            rate_families(model, rating, part, (&mut self.families, true), monitor)?
        } else {
            model.rate_as(rating, part, monitor)?
        };
        let names: Vec<_> = strengths.ratings.players.iter().map(|it| it.name.clone()).collect();
        Ok(Trained::new(
            Strengths::List(strengths.into(), self.families.clone()),
            &names,
            encounters,
        ))
    }
}

/// A reading of only these `encounters`, and of only their players.
fn part_of(reading: &Reading, encounters: &[Encounter]) -> Reading {
    let names = reading.tally.names();
    let tally: Tally = tally_of(names, encounters);
    let ids: Vec<_> = names.iter().map(|name| tally.find(name).unwrap_or_default()).collect();
    let renumbered =
        |it: &Encounter| Encounter { players: it.players.map(|id| ids[id as usize]), ..*it };
    Reading {
        tally,
        history: encounters.iter().map(renumbered).collect(),
        says_who_moved_first: reading.says_who_moved_first,
        ..Reading::default()
    }
}

impl Trained {
    fn new(strengths: Strengths, names: &[String], encounters: &[Encounter]) -> Self {
        let (forecast, newcomer, drift, version_links) = match &strengths {
            Strengths::Careers(all) => (all.forecast(), all.newcomer, Some(all.drift), None),
            Strengths::List(list, _) => {
                let links = list.versions.as_ref().and_then(|versions| versions.links.clone());
                (list.ratings.forecast(), list.ratings.newcomer(), None, links)
            }
        };
        let training = Training {
            model: match (drift, &version_links) {
                (Some(_), _) => ModelKind::OverTime,
                (_, Some(_)) => ModelKind::LinkVersions,
                _ => ModelKind::Plain,
            },
            games: games_in(encounters),
            advantage: forecast.advantage.elo,
            draw_rate: forecast.draw_rate,
            newcomer_spread: newcomer.deviation,
            drift,
            trust: 1.0,
            version_links,
        };
        let players = names.iter().cloned().zip(0..).collect();
        let likeness =
            if let Strengths::List(list, _) = &strengths { list.ratings.likeness() } else { 0.0 };
        Self { strengths, forecast, newcomer, likeness, players, training }
    }

    /// Whether it has seen a game of this player.
    pub fn knows(&self, name: &str) -> bool {
        self.players.contains_key(name)
    }

    /// The latest version of a player who is not known, if the versions are linked.
    pub fn forerunner(&self, name: &str) -> Option<(usize, &Links)> {
        let Strengths::List(list, families) = &self.strengths else { return None };
        let family = list.versions.as_ref()?.find(&families.key_of(name))?;
        let links = self.training.version_links.as_ref()?;
        // One that is far below the family's best is a side branch, such as a handicapped build.
        let elo = |version: usize| list.ratings.players[version].rating.elo;
        let least = elo(family.best).map(|best| best - SIDE_BRANCH * links.spread);
        Some((family.versions.iter().copied().rfind(|&version| elo(version) >= least)?, links))
    }

    /// The first player's lead and chances.
    pub fn expect(&self, names: [&str; 2], is_sided: bool, day: Day) -> (Normal, Chances) {
        let lead = self.lead(names, is_sided, day);
        let lead = Normal { elo: self.training.trust * lead.elo, ..lead };
        (lead, self.forecast.chances(lead))
    }

    /// By the ratings alone.
    fn lead(&self, names: [&str; 2], is_sided: bool, day: Day) -> Normal {
        let mut beliefs = match names.map(|name| self.belief(name, day)) {
            [Some(first), Some(second)] => [first, second],
            [Some(first), None] => [first.clone(), self.stranger_to(&first)],
            [None, Some(second)] => [self.stranger_to(&second), second],
            [None, None] => {
                let deviation = self.newcomer.deviation * (1.0 - self.likeness).sqrt();
                [(); 2].map(|()| (Normal { deviation, ..self.newcomer }.into(), 1))
            }
        };
        // Nothing tells the level of a pool that has never met the main one.
        if beliefs[0].1 != beliefs[1].1 {
            for (belief, _) in beliefs.iter_mut().filter(|(_, pool)| *pool > 1) {
                belief.variance += self.newcomer.deviation.powi(2);
            }
        }
        self.forecast.lead([&beliefs[0].0, &beliefs[1].0], is_sided)
    }

    /// A player of whom nothing is known but its opponent.
    fn stranger_to(&self, (opponent, pool): &(Belief, usize)) -> (Belief, usize) {
        let Normal { elo, deviation } = self.newcomer;
        let errors = opponent.errors.iter().map(|error| error * self.likeness as f32).collect();
        let variance = deviation * deviation * (1.0 - self.likeness.powi(2));
        (Belief { elo: elo + self.likeness * (opponent.elo - elo), errors, variance }, *pool)
    }

    /// With its pool. None for a player who is new to a list.
    fn belief(&self, name: &str, day: Day) -> Option<(Belief, usize)> {
        let player = self.players.get(name).copied();
        let ratings = match &self.strengths {
            Strengths::Careers(careers) => return Some((careers.belief(player, day), 1)),
            Strengths::List(list, _) => &list.ratings,
        };
        let rated = |player: usize| Some((ratings.belief(player)?, ratings.players[player].pool));
        let next_version = || {
            let (latest, Links { step, spread, .. }) = self.forerunner(name)?;
            let (Belief { elo, errors, .. }, pool) = rated(latest)?;
            Some((Belief { elo: elo + step, errors, variance: spread * spread }, pool))
        };
        player.map_or_else(next_version, rated)
    }
}
