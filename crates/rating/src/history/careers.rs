//! Each player's rating through time (Coulom's whole-history rating).

use rayon::prelude::*;

use super::forecast::draw_rate;
use super::timeline::Timeline;
use super::walk::{Fitted, Variance, Walk};
use super::{Belief, Day, Encounter, Forecast};
use crate::evidence::{Evidence, Prior};
use crate::solver::{LANES, Lanes, Noise, Real};
use crate::{
    Advantage, ELO_PER_LOGIT, Error, Estimate, Progress, Score, Settings, normal_quantile, sampling,
};

const YEAR: f64 = 365.25;
/// Before any game, a player is thought to drift by so many Elo in all, with little weight.
const USUAL_DRIFT: (f64, f64) = (50.0, 0.03);
/// Batches of samples that are drawn at once; more would only take more memory.
const BATCHES_AT_ONCE: usize = 4;

/// What ratings over time need beside the usual settings.
#[derive(Clone, Copy, Debug, Default)]
pub struct CareerSettings {
    /// The standard deviation of a year's change, in Elo. None estimates it.
    pub drift: Option<f64>,
    /// That of a new player's rating.
    pub newcomer_spread: Option<f64>,
    /// The start of the period of the changes. None is a year before the last game, or the middle
    /// of the games if that is later.
    pub since: Option<Day>,
    /// Where the estimates of the first two start, as from an earlier fit.
    pub guesses: Option<[f64; 2]>,
}

/// A normal distribution of Elo.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Normal {
    /// Its mean.
    pub elo: f64,
    /// 0 without samples.
    pub deviation: f64,
}

impl Normal {
    /// What gives each the interval that `settings` ask for.
    pub fn estimator(settings: &Settings) -> impl Fn(Self) -> Estimate + use<> {
        let z = (settings.samples > 0).then(|| normal_quantile(0.5 + settings.confidence / 200.0));
        move |Self { elo, deviation }| Estimate {
            elo: Some(elo),
            low: z.map(|z| elo - z * deviation),
            high: z.map(|z| elo + z * deviation),
        }
    }
}

/// One player through time.
#[derive(Clone, Debug)]
pub struct Career {
    /// An index of the names.
    pub player: usize,
    /// Its rating in each step of time in which it has played.
    pub curve: Vec<(Day, Normal)>,
    /// On the day of the last of all games.
    pub now: Normal,
    /// Over the period. None unless it has played both before its start and since.
    pub change: Option<Normal>,
    /// The days of its first and its last game.
    pub days: [Day; 2],
    /// In all its games.
    pub score: Score,
    /// Whether it is an anchor, and so does not change.
    pub is_constant: bool,
    /// Samples of the error of its last rating, drawn jointly with those of the others.
    errors: Vec<f32>,
}

/// All players through time.
#[derive(Clone, Debug)]
pub struct Careers {
    /// Of those who have games, in the order of the names.
    pub careers: Vec<Career>,
    /// As given or estimated.
    pub drift: f64,
    /// A player's rating before its first game.
    pub newcomer: Normal,
    /// What moving first is worth, where the model has that.
    pub advantage: Option<Normal>,
    /// How often two equal players draw.
    pub draw_rate: f64,
    /// The days of the first and the last game.
    pub days: [Day; 2],
    /// The start of the period of the changes.
    pub since: Day,
    /// Within so many days, a player has one rating.
    pub step_days: Day,
}

/// Rates the `encounters`, which must all have a day. Without anchors, the players who have played
/// in the period have the mean of `settings` now.
pub fn careers(
    names: &[String],
    encounters: &[Encounter],
    settings: &Settings,
    own: CareerSettings,
    [on_round, on_samples]: [Progress; 2],
) -> Result<Careers, Error> {
    settings.check()?;
    if encounters.is_empty() {
        return Err(Error::NoGames);
    }
    let mut careers = blank_careers(names.len(), encounters);
    let find = |name: &str| {
        let known = careers.iter().map(|career| (career.player, names[career.player].as_str()));
        let found = known.clone().find(|&(_, other)| other == name).map(|(player, _)| player);
        found.ok_or_else(|| Error::unknown_player(name, known.map(|(_, name)| name)))
    };
    let mut is_constant = vec![false; names.len()];
    for anchor in &settings.anchors {
        is_constant[find(&anchor.name)?] = true;
    }
    let timeline = Timeline::new(encounters, &is_constant);
    let last_node = |name: &str| Ok(timeline.nodes_of(find(name)?).end as u32 - 1);
    let mut walk = walk(&timeline, encounters, settings, own, &last_node)?;
    walk.newcomers = careers.iter().map(|it| timeline.nodes_of(it.player).start as u32).collect();
    sampling::check_count(careers.len(), settings.samples)?;
    let fitted = walk.settle(on_round)?;

    let days = [timeline.first_day, timeline.today];
    let usual_since = (days[1] - YEAR as Day).max(days[0] + (days[1] - days[0] + 1) / 2);
    let since = own.since.unwrap_or(usual_since).min(days[1]);
    let active = careers.iter().filter(|it| it.days[1] >= since && settings.anchors.is_empty());
    let in_mean: Vec<_> = active.map(|it| timeline.nodes_of(it.player).end - 1).collect();
    let ratings = &fitted.position.ratings;
    let shift = match in_mean.len() as f64 {
        0.0 => 0.0,
        count => {
            settings.mean / ELO_PER_LOGIT
                - in_mean.iter().map(|&it| ratings[it]).sum::<f64>() / count
        }
    };
    let doubts =
        Doubts::sample(&fitted, &timeline, &mut careers, since, &in_mean, settings, on_samples)?;

    let normal = |logits: f64, variance: f64| Normal {
        elo: logits * ELO_PER_LOGIT,
        deviation: variance.sqrt() * ELO_PER_LOGIT,
    };
    for (career, change_variance) in careers.iter_mut().zip(doubts.changes) {
        career.is_constant = is_constant[career.player];
        let daily = if career.is_constant { 0.0 } else { walk.step.value };
        let nodes = timeline.nodes_of(career.player);
        let last = nodes.end - 1;
        let point =
            |node: usize| (timeline.days[node], normal(ratings[node] + shift, doubts.nodes[node]));
        career.curve = nodes.map(point).collect();
        let idle = f64::from(days[1] - timeline.days[last]);
        career.now = normal(ratings[last] + shift, doubts.nodes[last] + daily * idle);
        if career.days[0] <= since && career.days[1] >= since {
            let ([before, after], share, unseen) = timeline.at(career.player, since);
            let then = ratings[before] + share * (ratings[after] - ratings[before]);
            // Past the last node, the drift up to the period's start is common to both its ends.
            let unseen =
                if before == last && timeline.days[last] <= since { -unseen } else { unseen };
            career.change =
                Some(normal(ratings[last] - then, change_variance + daily * (idle + unseen)));
        }
    }
    let advantage = normal(fitted.position.advantage, fitted.advantage_variance.unwrap_or(0.0));
    let games = walk.evidence.contests.iter().map(|contest| contest.games);
    Ok(Careers {
        careers,
        drift: walk.step.elo() * YEAR.sqrt(),
        newcomer: normal(ratings[walk.entry as usize] + shift, walk.spread.value),
        advantage: (walk.evidence.advantage != Advantage::None).then_some(advantage),
        draw_rate: draw_rate(&fitted.leads.iter().copied().zip(games).collect::<Vec<_>>()),
        days,
        since,
        step_days: timeline.step_days,
    })
}

/// With only what can be counted.
fn blank_careers(players: usize, encounters: &[Encounter]) -> Vec<Career> {
    let blank = |player| Career {
        player,
        curve: Vec::new(),
        now: Normal::default(),
        change: None,
        days: [Day::MAX, Day::MIN],
        score: Score::default(),
        is_constant: false,
        errors: Vec::new(),
    };
    let mut careers: Vec<_> = (0..players).map(blank).collect();
    for &Encounter { day, players, score, .. } in encounters {
        for (player, score) in players.into_iter().zip([score, score.reversed()]) {
            let (career, day) = (&mut careers[player as usize], day.unwrap_or_default());
            career.days = [career.days[0].min(day), career.days[1].max(day)];
            career.score += score;
        }
    }
    careers.retain(|career| career.score.games() > 0);
    careers
}

/// All but its newcomers. Anchors and relations are about the players' last nodes.
fn walk(
    timeline: &Timeline,
    encounters: &[Encounter],
    settings: &Settings,
    own: CareerSettings,
    last_node: &dyn Fn(&str) -> Result<u32, Error>,
) -> Result<Walk, Error> {
    // With anchors to set the level, the newcomers' mean is a node that is free.
    let entry = timeline.days.len() as u32;
    let origin = entry + u32::from(!settings.anchors.is_empty());
    let mut fixed = vec![None; origin as usize];
    fixed.push(Some(0.0));
    let mut priors = Vec::new();
    for anchor in &settings.anchors {
        let node = last_node(&anchor.name)?;
        match anchor.deviation {
            0.0 => fixed[node as usize] = Some(anchor.elo / ELO_PER_LOGIT),
            deviation => priors.push(Prior::in_elo([node, origin], anchor.elo, deviation)),
        }
    }
    for relation in &settings.relations {
        let nodes = [last_node(&relation.player)?, last_node(&relation.other)?];
        priors.push(Prior::in_elo(nodes, relation.lead, relation.deviation));
    }
    let contests = Walk::contests(encounters, |index| timeline.nodes[index]);
    let advantage = Walk::advantage(settings.advantage, encounters)?;
    let span = f64::from(timeline.today - timeline.first_day).max(1.0);
    let usual_step = Variance::new(None, USUAL_DRIFT.0 / span.sqrt());
    let [drift, spread] =
        own.guesses.unwrap_or([USUAL_DRIFT.0 * (YEAR / span).max(1.0).sqrt(), 150.0]);
    Ok(Walk {
        evidence: Evidence { fixed, contests, pairs: Vec::new(), priors, advantage },
        links: timeline.links(),
        newcomers: Vec::new(),
        entry,
        step: Variance::new(own.drift.map(|drift| drift / YEAR.sqrt()), drift / YEAR.sqrt()),
        usual_step: (usual_step.value, USUAL_DRIFT.1),
        trend: None,
        spread: Variance::new(own.newcomer_spread, spread),
    })
}

/// Variances in logits, from samples of the normal distribution around the fit.
struct Doubts {
    nodes: Vec<f64>,
    /// For each career.
    changes: Vec<f64>,
}

impl Doubts {
    /// The errors are from the mean of the nodes `in_mean`. Each career keeps those of its last.
    fn sample(
        fitted: &Fitted,
        timeline: &Timeline,
        careers: &mut [Career],
        since: Day,
        in_mean: &[usize],
        settings: &Settings,
        progress: Progress,
    ) -> Result<Self, Error> {
        let noise = Noise::new(&fitted.network, &fitted.weights);
        let batches: Vec<_> = (1..=settings.samples.div_ceil(LANES) as u64).collect();
        let each = 1.0 / (LANES * batches.len()) as f64;
        let mut doubts =
            Self { nodes: vec![0.0; timeline.days.len()], changes: vec![0.0; careers.len()] };
        for some in batches.chunks(BATCHES_AT_ONCE) {
            if progress(some[0] - 1, batches.len() as u64).is_break() {
                return Err(Error::Cancelled);
            }
            let errors = some.par_iter().map(|batch| noise.errors(settings.seed << 20 ^ batch));
            for errors in errors.collect::<Vec<_>>() {
                let sum = in_mean.iter().fold(Lanes::ZERO, |sum, &node| sum + errors[node]);
                let mean = sum / (in_mean.len().max(1) as f64).into();
                let square = |error: Lanes| each * (error * error).sum();
                for (variance, &error) in doubts.nodes.iter_mut().zip(&errors) {
                    *variance += square(error - mean);
                }
                for (variance, career) in doubts.changes.iter_mut().zip(&mut *careers) {
                    let ([before, after], share, _) = timeline.at(career.player, since);
                    let now = errors[timeline.nodes_of(career.player).end - 1];
                    *variance += square(
                        now - errors[before] - (errors[after] - errors[before]) * share.into(),
                    );
                    career.errors.extend(((now - mean) * ELO_PER_LOGIT.into()).0);
                }
            }
        }
        Ok(doubts)
    }
}

impl Careers {
    /// What they say of games to come.
    pub fn forecast(&self) -> Forecast {
        Forecast { advantage: self.advantage.unwrap_or_default(), draw_rate: self.draw_rate }
    }

    /// What is known of a player on a `day` after its last game. None stands for a newcomer.
    pub fn belief(&self, player: Option<usize>, day: Day) -> Belief {
        let found = player
            .and_then(|it| self.careers.binary_search_by_key(&it, |career| career.player).ok());
        let Some(career) = found.map(|index| &self.careers[index]) else {
            return self.newcomer.into();
        };
        let (last_day, Normal { elo, .. }) = career.curve[career.curve.len() - 1];
        let years =
            if career.is_constant { 0.0 } else { f64::from((day - last_day).max(0)) / YEAR };
        Belief { elo, errors: career.errors.clone(), variance: self.drift.powi(2) * years }
    }
}
