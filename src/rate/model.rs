//! The flags of the rating model, which every command that rates shares.

use std::path::PathBuf;

use clap::Args;
use plymeter_rating::{
    Advantage, Anchor, Estimator, Method, Ratings, Reference, Relation, Settings, Tally, limits,
};
use plymeter_records::{Aliases, priors};
use plymeter_report::RatingList;

use crate::input::Reading;
use crate::{Error, Monitor, Result};

/// Where the Japanese computer shogi database puts its first engine.
const ENGINE_DATABASE_LEVEL: f64 = 1800.0;

#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Rating")]
pub struct Model {
    /// Fix a rating; with ,SD it is only known roughly
    #[arg(long, value_name = "NAME=ELO[,SD]", value_parser = anchor)]
    pub anchor: Vec<Anchor>,
    /// File of NAME,ELO or NAME,ELO,SD lines, as for Ordo
    #[arg(long, value_name = "FILE")]
    pub anchors: Vec<PathBuf>,
    /// File of A,B,LEAD,SD lines: A is about LEAD above B
    #[arg(long, value_name = "FILE")]
    pub relations: Vec<PathBuf>,
    /// Mean rating of a pool with no anchor [default: 0]
    #[arg(long, value_name = "ELO", allow_negative_numbers = true)]
    pub mean: Option<f64>,
    /// Estimate or set what moving first is worth [default: fitted where it matters]
    #[arg(long, value_name = "fit|ELO", value_parser = advantage, allow_negative_numbers = true)]
    pub advantage: Option<Advantage>,
    /// Bias-reduced ratings, or maximum likelihood [default: reduced]
    #[arg(long, value_name = "reduced|ml", value_parser = estimator)]
    pub estimate: Option<Estimator>,
    /// Level of the intervals
    #[arg(long, value_name = "PERCENT", default_value_t = Settings::CONFIDENCE, value_parser = percentage)]
    pub confidence: f64,
    /// Samples behind the intervals; 0 gives ratings alone
    #[arg(long, value_name = "N", default_value_t = Settings::SAMPLES)]
    pub samples: usize,
    /// How samples are drawn; bootstrap implies --estimate ml
    #[arg(long, value_name = "bayes|bootstrap", default_value = "bayes", value_parser = method)]
    pub method: Method,
}

impl Model {
    /// Reads the files of priors and checks every flag. Call it before work that takes long.
    pub fn settings(&self, aliases: &Aliases, seed: u64) -> Result<Settings> {
        let main = |name: &str| aliases.main(name).to_owned();
        let loose =
            |deviation: f64| if deviation == 0.0 { limits::TIGHTEST_PRIOR } else { deviation };
        let mut anchors: Vec<_> = self
            .anchor
            .iter()
            .map(|anchor| Anchor { name: main(&anchor.name), ..*anchor })
            .collect();
        for path in &self.anchors {
            for (name, elo, deviation) in priors::read_anchors(path)? {
                anchors.push(Anchor {
                    name: main(&name),
                    elo,
                    deviation: deviation.unwrap_or(0.0),
                });
            }
        }
        let mut relations = Vec::new();
        for path in &self.relations {
            for (player, other, lead, deviation) in priors::read_relations(path)? {
                let (player, other, deviation) = (main(&player), main(&other), loose(deviation));
                relations.push(Relation { player, other, lead, deviation });
            }
        }
        let estimate = match (self.method, self.estimate) {
            (Method::Bayes, estimate) => estimate.unwrap_or(Estimator::Reduced),
            (Method::Bootstrap, Some(Estimator::Reduced)) => {
                let reason =
                    "--method bootstrap goes only with --estimate ml: leave one of them out";
                return Err(Error::Usage(reason.into()));
            }
            (Method::Bootstrap, _) => Estimator::MaximumLikelihood,
        };
        let settings = Settings {
            anchors,
            relations,
            mean: self.mean.unwrap_or(0.0),
            usual_anchor: None,
            advantage: self.advantage.unwrap_or(Advantage::FitIfNeeded),
            estimate,
            confidence: self.confidence,
            samples: self.samples,
            method: self.method,
            seed,
        };
        settings.check()?;
        Ok(settings)
    }

    /// Rates the games of a run, whose players have no aliases. They took long to play, so an
    /// advantage that they cannot determine is no error: it counts as 0, and the list says so.
    pub fn rate(&self, reading: Reading, seed: u64, monitor: &dyn Monitor) -> Result<RatingList> {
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
        if settings.anchors.is_empty() && self.mean.is_none() && reading.first_engine.is_some() {
            (settings.mean, settings.usual_anchor) = (ENGINE_DATABASE_LEVEL, reading.first_engine);
        }
        if settings.advantage == Advantage::FitIfNeeded && !reading.says_who_moved_first {
            settings.advantage = Advantage::None;
        }
        let progress = |done, total| monitor.progress("Sampling", done, total);
        let ratings = plymeter_rating::rate(&reading.tally, &settings, &progress)?;
        if let Some(note) = misplaced_anchors(&ratings) {
            monitor.note(&note);
        }
        Ok(RatingList::new(ratings, reading.skipped, reading.repeats))
    }

    /// A list keeper's files name players from all time, so those who have no games here are
    /// passed over with a note. A name in a flag, or a file in which none is known, is a mistake.
    fn drop_absent_priors(&self, settings: &mut Settings, tally: &Tally, monitor: &dyn Monitor) {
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
                "passed over the anchors and relations of players with no games: \"{names}\""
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
             is open on one side. Anchor a player who has both won and lost, or use --mean"
        )
    })
}

fn anchor(text: &str) -> Result<Anchor, String> {
    let wrong = || "write NAME=ELO or NAME=ELO,SD, such as Gikou=1800".to_owned();
    let number = |text: &str| text.trim().parse::<f64>().map_err(|_| wrong());
    let (name, numbers) = text.rsplit_once('=').ok_or_else(wrong)?;
    let (elo, deviation) = numbers.split_once([',', '±']).unwrap_or((numbers, "0"));
    Ok(Anchor { name: name.trim().to_owned(), elo: number(elo)?, deviation: number(deviation)? })
}

fn advantage(text: &str) -> Result<Advantage, &'static str> {
    match text.parse() {
        Ok(elo) => Ok(Advantage::Fixed(elo)),
        Err(_) if text.eq_ignore_ascii_case("fit") => Ok(Advantage::Fit),
        Err(_) => Err("write fit, or a number of Elo"),
    }
}

fn estimator(text: &str) -> Result<Estimator, &'static str> {
    match text.to_lowercase().as_str() {
        "reduced" => Ok(Estimator::Reduced),
        "ml" => Ok(Estimator::MaximumLikelihood),
        _ => Err("write reduced or ml"),
    }
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    text.trim_end_matches('%').parse().map_err(|_| "write a percentage, such as 95")
}

fn method(text: &str) -> Result<Method, &'static str> {
    match text.to_lowercase().as_str() {
        "bayes" => Ok(Method::Bayes),
        "bootstrap" => Ok(Method::Bootstrap),
        _ => Err("write bayes or bootstrap"),
    }
}
