//! A rating list with Ordo's ratings, on Ordo's scale, and with our errors.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

pub use plymeter_rating::ordo::Parameter;
use plymeter_rating::ordo::{self, Estimates};
use plymeter_rating::{
    Advantage, Anchor, ELO_PER_LOGIT, Ratings, Score, Settings, Tally, limits, normal_cdf,
    normal_quantile,
};

use crate::input::Input;
use crate::rate::Model;
use crate::settings::{Compute, within};
use crate::{Error, Event, Monitor, Result};

/// Fewer would leave the errors themselves in doubt, and more cost next to nothing.
const FEWEST_SAMPLES: usize = 100;

/// The settings of [`rate`]. Ratings are in points of Ordo's scale.
#[derive(Clone, Debug)]
pub struct OrdoSettings {
    /// The games.
    pub input: Input,
    /// The mean rating, or else the anchor's.
    pub average: f64,
    /// The player whose rating that is.
    pub anchor: Option<String>,
    /// Whether errors are measured from the mean, though there is an anchor.
    pub pool_relative: bool,
    /// A file of fixed ratings.
    pub anchors: Option<PathBuf>,
    /// A file of ratings with their standard deviations.
    pub loose_anchors: Option<PathBuf>,
    /// A file of leads with theirs.
    pub relations: Option<PathBuf>,
    /// What moving first is worth.
    pub advantage: Parameter,
    /// How often equal players draw, from 0 to 1.
    pub draw_rate: Parameter,
    /// Whether the likelihood is that of wins, draws and losses. Any prior implies it.
    pub weighs_draws: bool,
    /// The lead at which a player scores 76%.
    pub scale: f64,
    /// Under 2, there are no errors.
    pub samples: usize,
    /// Of the errors, in percent.
    pub confidence: f64,
    /// The seed and the threads.
    pub compute: Compute,
}

/// One player of an [`OrdoList`].
#[derive(Clone, Debug)]
pub struct OrdoPlayer {
    /// As in the games.
    pub name: String,
    /// With a perfect score, only a limit.
    pub rating: f64,
    /// Half the width of its interval. None with no samples, and for an anchor.
    pub error: Option<f64>,
    /// All its games.
    pub score: Score,
    /// Whether a relation has it in second place, as the older version.
    pub is_older_version: bool,
    /// Whether an anchor or a relation speaks of it.
    pub has_prior: bool,
    /// Counted from 1. Ratings can be compared only within one.
    pub pool: usize,
    /// Its score against each opponent, by that one's place in the list.
    pub opponents: BTreeMap<usize, Score>,
    samples: Vec<f32>,
}

impl OrdoPlayer {
    /// The mean of a figure of its opponents in `list`, by games.
    pub fn opponents_mean(&self, list: &OrdoList, figure: impl Fn(&Self) -> f64) -> f64 {
        let weighted = |(&opponent, score): (&usize, &Score)| {
            score.games() as f64 * figure(&list.players[opponent])
        };
        self.opponents.iter().map(weighted).sum::<f64>() / self.score.games() as f64
    }

    /// How many opponents, if all were met equally often, would give its games their entropy.
    pub fn diversity(&self) -> f64 {
        let shares =
            self.opponents.values().map(|score| score.games() as f64 / self.score.games() as f64);
        shares.map(|share| -share * share.ln()).sum::<f64>().exp()
    }

    /// The standard deviation of its lead over `other`, if there are samples.
    pub fn deviation_from(&self, other: &Self) -> Option<f64> {
        deviation(
            &self
                .samples
                .iter()
                .zip(&other.samples)
                .map(|(ours, theirs)| ours - theirs)
                .collect::<Vec<_>>(),
        )
    }

    /// The chance that it is the stronger, if the lead is normal.
    pub fn superiority(&self, other: &Self) -> Option<f64> {
        let (lead, deviation) = (self.rating - other.rating, self.deviation_from(other)?);
        Some(if lead == 0.0 { 0.5 } else { normal_cdf(lead / deviation) })
    }
}

/// The result of [`rate`].
#[derive(Clone, Debug)]
pub struct OrdoList {
    /// Strongest first.
    pub players: Vec<OrdoPlayer>,
    /// Of moving first, with its standard deviation if there are samples.
    pub advantage: (f64, Option<f64>),
    /// Of equal players, likewise.
    pub draw_rate: (f64, Option<f64>),
    /// The standard deviations in an error.
    pub error_factor: f64,
    /// False if the games have no ratings by Ordo's method, so that these are bias-reduced ones.
    pub is_well_connected: bool,
}

impl OrdoSettings {
    /// Finds what is wrong without reading a file. The messages use Ordo's flags.
    pub fn check(&self) -> Result<()> {
        let value_and_deviation = |parameter| match parameter {
            Parameter::Given(value) => (value, 0.0),
            Parameter::Free => (0.0, 0.0),
            Parameter::Roughly(value, deviation) => (value, deviation),
        };
        let [advantage, draws] = [self.advantage, self.draw_rate].map(value_and_deviation);
        let ranges = [
            ("-z", self.scale, 1.0..=10_000.0),
            ("-F", self.confidence, 50.001..=99.999),
            ("-d", 100.0 * draws.0, 0.0..=99.9),
            ("-k", 100.0 * draws.1, 0.0..=1000.0),
            ("-u", advantage.1, 0.0..=limits::ELO),
        ];
        for (flag, value, range) in ranges {
            within(flag, value, range)
                .map_err(|error| Error::Usage(error.to_string().replace('`', "")))?;
        }
        self.compute.check()
    }

    /// The Elo in one point of the scale.
    fn elo_a_point(&self) -> f64 {
        ELO_PER_LOGIT * (0.76f64 / 0.24).ln() / self.scale
    }

    /// The anchors and relations of the files, and the mean, in Elo.
    fn priors(&self, tally: &Tally, monitor: &dyn Monitor) -> Result<Settings> {
        let aliases = self.input.all_aliases()?;
        let files = |anchors: &Option<PathBuf>| Model {
            anchors: anchors.iter().cloned().collect(),
            ..Model::default()
        };
        let model = Model {
            relations: self.relations.iter().cloned().collect(),
            ..files(&self.loose_anchors)
        };
        let mut settings = model.settings(&aliases, self.compute.seed)?;
        let fixed = files(&self.anchors).settings(&aliases, 0)?.anchors;
        settings
            .anchors
            .extend(fixed.into_iter().map(|anchor| Anchor { deviation: 0.0, ..anchor }));
        model.drop_absent_priors(&mut settings, tally, monitor);
        let elo = self.elo_a_point();
        for anchor in &mut settings.anchors {
            (anchor.elo, anchor.deviation) = (elo * anchor.elo, elo * anchor.deviation);
        }
        for relation in &mut settings.relations {
            (relation.lead, relation.deviation) =
                (elo * relation.lead, (elo * relation.deviation).max(limits::TIGHTEST_PRIOR));
        }
        Ok(Settings { mean: elo * self.average, ..settings })
    }

    fn model(&self) -> ordo::Model {
        let elo = self.elo_a_point();
        let advantage = match self.advantage {
            Parameter::Given(points) => Parameter::Given(elo * points),
            Parameter::Free => Parameter::Free,
            Parameter::Roughly(points, deviation) => {
                Parameter::Roughly(elo * points, elo * deviation)
            }
        };
        let has_prior = self.loose_anchors.is_some() || self.relations.is_some();
        ordo::Model {
            advantage,
            draw_rate: self.draw_rate,
            weighs_draws: self.weighs_draws || has_prior,
        }
    }
}

/// Rates the games as Ordo does.
pub fn rate(settings: &OrdoSettings, monitor: &dyn Monitor) -> Result<OrdoList> {
    settings.check()?;
    settings.compute.run(|| {
        let tally = settings.input.read(monitor)?.tally;
        let (mut priors, model) = (settings.priors(&tally, monitor)?, settings.model());
        let aliases = settings.input.all_aliases()?;
        let anchor = settings.anchor.as_ref().map(|name| Anchor {
            name: aliases.main(name).into(),
            elo: priors.mean,
            deviation: 0.0,
        });
        if let Some(anchor) = &anchor {
            tally.require(&anchor.name)?;
        }
        // A lone anchor only shifts the list. It may even have a perfect score.
        let is_lone = priors.anchors.is_empty();
        priors.anchors.extend(anchor.clone().filter(|_| !is_lone));
        let estimates = ordo::estimate(&tally, &priors, model)?;

        let mut own = priors.clone();
        own.anchors.extend(anchor.clone().filter(|_| is_lone && !settings.pool_relative));
        own.samples = if settings.samples < 2 { 0 } else { settings.samples.max(FEWEST_SAMPLES) };
        own.advantage = match model.advantage {
            Parameter::Given(elo) => Advantage::Fixed(elo),
            Parameter::Free | Parameter::Roughly(..) => Advantage::FitIfPossible,
        };
        let progress = |done, total| monitor.progress("Sampling", done, total);
        let needs_own = own.samples > 0 || estimates.is_none();
        let own = needs_own.then(|| plymeter_rating::rate(&tally, &own, &progress)).transpose()?;

        let is_well_connected = estimates.is_some();
        let mut estimates = match (estimates, &own) {
            (Some(estimates), _) => estimates,
            (None, own) => instead(own.as_ref().expect("it was needed"), model, monitor),
        };
        if let Some(anchor) = anchor {
            shift_to(&anchor, &mut estimates.ratings);
        }
        Ok(OrdoList {
            is_well_connected,
            ..list(settings, &tally, &priors, estimates, own.as_ref())
        })
    })
}

/// Our own ratings, where Ordo would stop.
fn instead(own: &Ratings, model: ordo::Model, monitor: &dyn Monitor) -> Estimates {
    let pools = match own.pools.len() {
        1 => String::new(),
        pools => {
            format!(" They are in {pools} pools that never met, whose ratings cannot be compared.")
        }
    };
    monitor.observe(Event::Warning(format!(
        "these games have no ratings by Ordo's method, since they do not limit every difference on both \
         sides; the list has plymeter's bias-reduced ratings.{pools}"
    )));
    let draws: u64 = own.matchups.iter().map(|matchup| matchup.score.draws).sum();
    Estimates {
        ratings: own
            .players
            .iter()
            .map(|player| (player.name.clone(), player.rating.elo.unwrap_or(0.0)))
            .collect(),
        advantage: own.advantage.and_then(|advantage| advantage.elo).unwrap_or(0.0),
        draw_rate: match model.draw_rate {
            Parameter::Given(rate) => rate,
            _ => draws as f64 / own.games as f64,
        },
        draw_rate_error: 0.0,
    }
}

fn shift_to(anchor: &Anchor, ratings: &mut [(String, f64)]) {
    let Some(&(_, fitted)) = ratings.iter().find(|(name, _)| *name == anchor.name) else { return };
    for (_, rating) in ratings {
        *rating = (*rating - fitted) + anchor.elo;
    }
}

/// The `estimates` on Ordo's scale, with the samples of our `own` ratings.
fn list(
    settings: &OrdoSettings,
    tally: &Tally,
    priors: &Settings,
    mut estimates: Estimates,
    own: Option<&Ratings>,
) -> OrdoList {
    let (elo, error_factor) =
        (settings.elo_a_point(), normal_quantile(0.5 + settings.confidence / 200.0));
    estimates.ratings.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut players = Vec::new();
    let mut places = HashMap::new();
    for (name, rating) in estimates.ratings {
        places.insert(name.clone(), players.len());
        let (error, score, opponents, samples) = Default::default();
        players.push(OrdoPlayer {
            name,
            rating: rating / elo,
            error,
            score,
            is_older_version: false,
            has_prior: false,
            pool: 1,
            opponents,
            samples,
        });
    }
    for (first, second, score) in tally.scores() {
        let [first, second] = [first, second].map(|id| places[&tally.names()[id as usize]]);
        for (player, opponent, score) in [(first, second, score), (second, first, score.reversed())]
        {
            players[player].score += score;
            *players[player].opponents.entry(opponent).or_default() += score;
        }
    }
    for relation in &priors.relations {
        players[places[&relation.other]].is_older_version = true;
    }
    let related = priors.relations.iter().flat_map(|relation| [&relation.player, &relation.other]);
    for name in priors.anchors.iter().map(|anchor| &anchor.name).chain(related) {
        players[places[name]].has_prior = true;
    }
    if let Some(own) = own {
        for (index, rated) in own.players.iter().enumerate() {
            let player = &mut players[places[&rated.name]];
            player.pool = rated.pool;
            player.samples = own.samples(index).iter().map(|sample| sample / elo as f32).collect();
            player.error =
                deviation(&player.samples).filter(|_| !rated.fixed).map(|it| it * error_factor);
        }
    }
    let has_samples = settings.samples >= 2;
    let interval = own.and_then(|own| own.advantage).and_then(|it| Some(it.high? - it.low?));
    let advantage_error =
        interval.map_or(0.0, |width| width / (2.0 * normal_quantile(0.975)) / elo);
    OrdoList {
        players,
        advantage: (estimates.advantage / elo, has_samples.then_some(advantage_error)),
        draw_rate: (estimates.draw_rate, has_samples.then_some(estimates.draw_rate_error)),
        error_factor,
        is_well_connected: true,
    }
}

/// The standard deviation of those `samples` that are finite.
fn deviation(samples: &[f32]) -> Option<f64> {
    let finite =
        || samples.iter().filter(|sample| sample.is_finite()).map(|&sample| f64::from(sample));
    let count = finite().count() as f64;
    let mean = finite().sum::<f64>() / count;
    (count > 1.0).then(|| {
        (finite().map(|sample| (sample - mean).powi(2)).sum::<f64>() / (count - 1.0)).sqrt()
    })
}
