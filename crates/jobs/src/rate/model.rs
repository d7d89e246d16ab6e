//! The settings of the rating model, which every job that rates shares.

use std::path::PathBuf;

use plymeter_rating::{
    Advantage, Anchor, Estimator, Method, Ratings, Reference, Relation, Settings, Tally, limits,
};
use plymeter_records::{Aliases, priors};
use serde::{Deserialize, Serialize};

use super::values::{write_advantage, write_anchors};
use super::{Percent, RatingList};
use crate::input::Reading;
use crate::resume::pin;
#[cfg(feature = "clap")]
use crate::settings::Value;
use crate::settings::read;
use crate::{Error, Monitor, Result};

/// Where the Japanese computer shogi database puts its first engine.
const ENGINE_DATABASE_LEVEL: f64 = 1800.0;

/// How games become ratings.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
#[cfg_attr(feature = "clap", command(next_help_heading = "Rating"))]
pub struct Model {
    /// Fix a rating; with ,SD it is only known roughly
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME=ELO[,SD]", value_parser = Anchor::from_text))]
    #[serde(deserialize_with = "read", serialize_with = "write_anchors")]
    pub anchor: Vec<Anchor>,
    /// File of NAME,ELO or NAME,ELO,SD lines, as for Ordo
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    #[serde(deserialize_with = "read")]
    pub anchors: Vec<PathBuf>,
    /// File of A,B,LEAD,SD lines: A is about LEAD above B
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    #[serde(deserialize_with = "read")]
    pub relations: Vec<PathBuf>,
    /// Mean rating of a pool with no anchor [default: 0]
    #[cfg_attr(feature = "clap", arg(long, value_name = "ELO", allow_negative_numbers = true))]
    #[serde(deserialize_with = "read")]
    pub mean: Option<f64>,
    /// Estimate or set what moving first is worth [default: fitted where it matters]
    #[cfg_attr(feature = "clap", arg(long, value_name = "fit|ELO", value_parser = Advantage::from_text, allow_negative_numbers = true))]
    #[serde(deserialize_with = "read", serialize_with = "write_advantage")]
    pub advantage: Option<Advantage>,
    /// Bias-reduced ratings, or maximum likelihood [default: reduced]
    #[cfg_attr(feature = "clap", arg(long, value_name = "reduced|ml", value_parser = Estimator::from_text))]
    #[serde(deserialize_with = "read")]
    pub estimate: Option<Estimator>,
    /// Level of the intervals
    #[cfg_attr(feature = "clap", arg(long, value_name = "PERCENT", default_value_t = Percent::default()))]
    #[serde(deserialize_with = "read")]
    pub confidence: Percent,
    /// Samples behind the intervals; 0 gives ratings alone [default: 1000]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[serde(deserialize_with = "read")]
    pub samples: Option<usize>,
    /// How samples are drawn; bootstrap implies --estimate ml [default: bayes]
    #[cfg_attr(feature = "clap", arg(long, value_name = "bayes|bootstrap", value_parser = Method::from_text))]
    #[serde(deserialize_with = "read")]
    pub method: Option<Method>,
}

impl Model {
    pub(crate) fn check(&self) -> Result<()> {
        Ok(self.without_files(0)?.check()?)
    }

    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        [&self.anchors[..], &self.relations].concat()
    }

    /// Makes its paths hold from any working folder.
    pub(crate) fn pin(&mut self) {
        pin(self.anchors.iter_mut().chain(&mut self.relations));
    }

    fn without_files(&self, seed: u64) -> Result<Settings> {
        let method = self.method.unwrap_or(Method::Bayes);
        let estimate = match (method, self.estimate) {
            (Method::Bayes, estimate) => estimate.unwrap_or(Estimator::Reduced),
            (Method::Bootstrap, Some(Estimator::Reduced)) => {
                let problem = "bootstrap goes only with `estimate` ml: leave one of them out";
                return Err(Error::setting("method", problem));
            }
            (Method::Bootstrap, _) => Estimator::MaximumLikelihood,
        };
        Ok(Settings {
            anchors: self.anchor.clone(),
            relations: Vec::new(),
            mean: self.mean.unwrap_or(0.0),
            usual_anchor: None,
            advantage: self.advantage.unwrap_or(Advantage::FitIfNeeded),
            estimate,
            confidence: self.confidence.0,
            samples: self.samples.unwrap_or(Settings::SAMPLES),
            method,
            seed,
        })
    }

    /// Reads and checks the files of priors too. Call it before work that takes long.
    pub(crate) fn settings(&self, aliases: &Aliases, seed: u64) -> Result<Settings> {
        let mut settings = self.without_files(seed)?;
        for path in &self.anchors {
            for (name, elo, deviation) in priors::read_anchors(path)? {
                settings.anchors.push(Anchor { name, elo, deviation: deviation.unwrap_or(0.0) });
            }
        }
        for anchor in &mut settings.anchors {
            anchor.name = aliases.main(&anchor.name).to_owned();
        }
        for path in &self.relations {
            for (player, other, lead, deviation) in priors::read_relations(path)? {
                let [player, other] = [player, other].map(|name| aliases.main(&name).to_owned());
                // A relation cannot be exact, as an anchor can.
                let deviation = if deviation == 0.0 { limits::TIGHTEST_PRIOR } else { deviation };
                settings.relations.push(Relation { player, other, lead, deviation });
            }
        }
        settings.check()?;
        Ok(settings)
    }

    /// Rates the games of a run, whose players have no aliases. They took long to play, so an
    /// advantage that they cannot determine is no error: it counts as 0, and the list says so.
    pub(crate) fn rate(
        &self,
        reading: Reading,
        seed: u64,
        monitor: &dyn Monitor,
    ) -> Result<RatingList> {
        let mut settings = self.settings(&Aliases::default(), seed)?;
        if settings.advantage == Advantage::Fit {
            settings.advantage = Advantage::FitIfPossible;
        }
        self.rate_as(settings, reading, monitor)
    }

    /// Rates with the result of [`Model::settings`].
    pub(crate) fn rate_as(
        &self,
        mut settings: Settings,
        reading: Reading,
        monitor: &dyn Monitor,
    ) -> Result<RatingList> {
        self.drop_absent_priors(&mut settings, &reading.tally, monitor);
        settings.advantage = Self::advantage_in(settings.advantage, &reading);
        if settings.anchors.is_empty() && self.mean.is_none() && reading.first_engine.is_some() {
            (settings.mean, settings.usual_anchor) = (ENGINE_DATABASE_LEVEL, reading.first_engine);
        }
        let progress = |done, total| monitor.progress("Sampling", done, total);
        let ratings = plymeter_rating::rate(&reading.tally, &settings, &progress)?;
        if let Some(note) = misplaced_anchors(&ratings) {
            monitor.note(&note);
        }
        Ok(RatingList::new(ratings, reading.skipped, reading.repeats))
    }

    /// Unless it is `asked` for, there is no advantage in games that do not say who moved first.
    pub(crate) fn advantage_in(asked: Advantage, reading: &Reading) -> Advantage {
        let is_ignored = asked == Advantage::FitIfNeeded && !reading.says_who_moved_first;
        if is_ignored { Advantage::None } else { asked }
    }

    /// A list keeper's files name players from all time, so those who have no games here are
    /// passed over with a note. A name in a flag, or a file in which none is known, is a mistake.
    pub(crate) fn drop_absent_priors(
        &self,
        settings: &mut Settings,
        tally: &Tally,
        monitor: &dyn Monitor,
    ) {
        let absent = |name: &String| tally.find(name).is_none();
        let mut dropped = Vec::new();
        let from_files = self.anchor.len()..;
        if !settings.anchors.iter().all(|anchor| absent(&anchor.name)) {
            let anchors = settings.anchors.extract_if(from_files, |anchor| absent(&anchor.name));
            dropped.extend(anchors.map(|anchor| anchor.name));
        }
        let broken = |relation: &Relation| absent(&relation.player) || absent(&relation.other);
        if !settings.relations.iter().all(broken) {
            let relations = settings.relations.extract_if(.., |relation| broken(relation));
            dropped.extend(
                relations.flat_map(|relation| [relation.player, relation.other]).filter(absent),
            );
        }
        dropped.sort();
        dropped.dedup();
        if !dropped.is_empty() {
            let names = dropped.join("\", \"");
            monitor.note(&format!(
                "ignored the anchors and relations of players with no games: \"{names}\""
            ));
        }
    }
}

/// Anchors are meant to set the level of the main list, so it is worth a note where they do not.
fn misplaced_anchors(ratings: &Ratings) -> Option<String> {
    let anchored = ratings.pools.iter().position(|pool| pool.reference == Reference::Anchors)?;
    let who = match &ratings.settings.anchors[..] {
        [anchor] => format!("the anchor \"{}\" is", anchor.name),
        _ => "the anchors are".to_owned(),
    };
    let main = &ratings.pools[0];
    if ratings.pools[anchored].players < main.players {
        return Some(format!(
            "{who} in pool {}, which no game links to the main pool of {} players. That has the \
             mean {} instead: to set its level, anchor one of its own players",
            anchored + 1,
            main.players,
            ratings.settings.mean,
        ));
    }
    let tied = (0..main.players).filter(|&player| ratings.is_in_main_group(player)).count();
    let is_cut_off = anchored == 0 && main.players > 2 && tied <= ratings.settings.anchors.len();
    (is_cut_off && 2 * tied < main.players).then(|| {
        format!(
            "{who} linked to the other players only by games that went one way, so every rating \
             is open on one side. Anchor a player who has both won and lost, or use `mean`"
        )
    })
}
