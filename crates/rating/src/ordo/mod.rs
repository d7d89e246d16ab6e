//! Ratings as Ordo 1.2.6 defines them.
//!
//! They are maximum likelihood, with three conventions of Ordo's own. A player with a perfect score
//! is left out of the fit, and then put where that score has an even chance. The mean is that of the
//! others. And with priors, the likelihood is that of wins, draws and losses, not of points.
//!
//! Everything here is in Elo. Ordo's scale is the caller's business.

use crate::draws::DrawRate;
use crate::evidence::{Contest, Evidence};
use crate::fit::Fit;
use crate::groups::Groups;
use crate::roster::Roster;
use crate::solver::Tolerance;
use crate::{Advantage, ELO_PER_LOGIT, Error, Settings, Tally};

/// The fit with draws has settled once no rating moves by more logits than this.
const SETTLED: f64 = 1e-8;
const MOST_ROUNDS: usize = 2000;

/// The advantage of moving first, in Elo, or the draw rate of equal players.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Parameter {
    /// It has this value.
    Given(f64),
    /// It is fitted.
    Free,
    /// It is fitted under a normal prior, with this mean and standard deviation.
    Roughly(f64, f64),
}

/// What Ordo is told, besides the anchors, the relations and the mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Model {
    /// Of moving first.
    pub advantage: Parameter,
    /// From 0 to 1.
    pub draw_rate: Parameter,
    /// Whether the likelihood is that of wins, draws and losses.
    pub weighs_draws: bool,
}

/// Ordo's estimates.
#[derive(Clone, Debug, PartialEq)]
pub struct Estimates {
    /// Each player's name and rating, in the order of the names. That of a perfect score is a limit.
    pub ratings: Vec<(String, f64)>,
    /// Of moving first.
    pub advantage: f64,
    /// Of equal players.
    pub draw_rate: f64,
    /// Its standard error, or 0 if it was given.
    pub draw_rate_error: f64,
}

/// The ratings under the anchors, relations and mean of `settings`. None where Ordo has none: if
/// some group of players, perfect scores aside, took no point from the rest or gave none away.
pub fn estimate(
    tally: &Tally,
    settings: &Settings,
    model: Model,
) -> Result<Option<Estimates>, Error> {
    settings.check()?;
    let roster = Roster::new(tally)?;
    let advantage = match model.advantage {
        Parameter::Given(elo) | Parameter::Roughly(elo, _) => Advantage::Fixed(elo),
        Parameter::Free => Advantage::Fit,
    };
    let evidence = Evidence::new(&roster, settings, advantage)?;
    let (groups, perfect) = (Groups::new(&evidence), perfect_scores(&evidence));
    let ordinary: Vec<_> =
        (0..roster.names.len()).filter(|&player| perfect[player].is_none()).collect();
    if ordinary.is_empty()
        || !ordinary.iter().all(|&it| groups.together(it as u32, ordinary[0] as u32))
    {
        return Ok(None);
    }
    let mut fit = match Fit::likeliest(&evidence, &groups) {
        Err(Error::AdvantageUnknown | Error::AdvantageInfinite { .. }) => return Ok(None),
        fit => fit?,
    };
    let contests = fit.contests(&evidence, &groups).into_owned();
    let draw_rate = match model.draw_rate {
        _ if model.weighs_draws => fit_with_draws(&mut fit, &contests, &evidence, model)?,
        Parameter::Given(rate) => DrawRate(rate),
        _ => {
            let leads = fit.network.leads(&fit.position);
            let seen: f64 = contests.iter().map(|contest| contest.games[1]).sum();
            DrawRate(root(0.0, 1.0, |rate| {
                expected_draws(&contests, &leads, DrawRate(rate)) - seen
            }))
        }
    };
    let draw_rate_error = match model.draw_rate {
        Parameter::Given(_) => 0.0,
        _ => error_of(draw_rate, &contests, &fit.network.leads(&fit.position)),
    };

    let (ratings, advantage) = (&mut fit.position.ratings, fit.position.advantage);
    let mean = ordinary.iter().map(|&player| ratings[player]).sum::<f64>() / ordinary.len() as f64;
    let level = if settings.anchors.is_empty() { settings.mean / ELO_PER_LOGIT } else { mean };
    for (rating, perfect) in ratings.iter_mut().zip(&perfect) {
        *rating = if perfect.is_some() { level } else { *rating - mean + level };
    }
    place_perfect_scores(ratings, &perfect, &evidence.contests, advantage, draw_rate);
    let named = roster.names.iter().zip(ratings.iter());
    Ok(Some(Estimates {
        ratings: named.map(|(&name, rating)| (name.to_owned(), rating * ELO_PER_LOGIT)).collect(),
        advantage: advantage * ELO_PER_LOGIT,
        draw_rate: draw_rate.0,
        draw_rate_error,
    }))
}

/// For each player who has only losses or only wins, and no prior: 0 or 2, the half points of each game.
fn perfect_scores(evidence: &Evidence) -> Vec<Option<usize>> {
    // The points that each player won, and those that it gave away.
    let mut points = vec![[0.0; 2]; evidence.fixed.len()];
    for contest in &evidence.contests {
        let [of_a, of_b] = contest.points();
        for (player, [won, given]) in [(contest.a, [of_a, of_b]), (contest.b, [of_b, of_a])] {
            points[player as usize][0] += won;
            points[player as usize][1] += given;
        }
    }
    let only = |points: &[f64; 2]| points.iter().position(|&it| it == 0.0).map(|none| 2 * none);
    let mut perfect: Vec<_> = points
        .iter()
        .zip(&evidence.fixed)
        .map(|(points, fixed)| only(points).filter(|_| fixed.is_none()))
        .collect();
    for player in evidence.priors.iter().flat_map(|prior| [prior.a, prior.b]) {
        perfect[player as usize] = None;
    }
    perfect
}

fn place_perfect_scores(
    ratings: &mut [f64],
    perfect: &[Option<usize>],
    contests: &[Contest],
    advantage: f64,
    draw_rate: DrawRate,
) {
    // For each such player: an opponent, what the sides were worth, and the games.
    let mut meetings = vec![Vec::new(); perfect.len()];
    for contest in contests {
        let [a, b] = [contest.a, contest.b].map(|player| player as usize);
        for (player, opponent, side) in [(a, b, contest.side), (b, a, -contest.side)] {
            if perfect[player].is_some() {
                meetings[player].push((opponent, side * advantage, contest.total()));
            }
        }
    }
    for (player, result) in perfect.iter().enumerate() {
        let Some(result) = *result else { continue };
        let log_chance = |rating: f64| -> f64 {
            let of_meeting = |&(opponent, edge, games): &(usize, f64, f64)| {
                games * libm::log(draw_rate.chances(rating - ratings[opponent] + edge)[result])
            };
            meetings[player].iter().map(of_meeting).sum()
        };
        let (rises, near) = (if result == 2 { 1.0 } else { -1.0 }, ratings[meetings[player][0].0]);
        ratings[player] = root(near - 60.0, near + 60.0, |rating| {
            rises * (log_chance(rating) + std::f64::consts::LN_2)
        });
    }
}

/// Fisher's scoring, by turns for the ratings, the advantage and the draw rate. Each contest is
/// replaced by the points whose plain likelihood has the same slope and information at its lead.
fn fit_with_draws(
    fit: &mut Fit,
    contests: &[Contest],
    evidence: &Evidence,
    model: Model,
) -> Result<DrawRate, Error> {
    let mut draw_rate = match model.draw_rate {
        Parameter::Given(rate) | Parameter::Roughly(rate, _) => DrawRate(rate),
        Parameter::Free => DrawRate(0.5),
    };
    for _ in 0..MOST_ROUNDS {
        let leads = fit.network.leads(&fit.position);
        if !matches!(model.draw_rate, Parameter::Given(_)) {
            draw_rate = likeliest_draw_rate(contests, &leads, model.draw_rate);
        }
        let (mut points, mut advantage_slope, mut advantage_information) = (Vec::new(), 0.0, 0.0);
        for (contest, &lead) in contests.iter().zip(&leads) {
            let (chances, slopes) = (draw_rate.chances(lead), draw_rate.slopes(lead));
            let slope: f64 = (0..3).map(|result| contest.games[result] * slopes[result]).sum();
            let information = contest.total()
                * (0..3).map(|result| chances[result] * slopes[result].powi(2)).sum::<f64>();
            let [theirs, ours] = [chances[0], chances[2]].map(|win| win + chances[1] / 2.0);
            // More games only shorten the step, and they keep the points from being negative.
            let games = (information / (ours * theirs)).max(-slope / ours).max(slope / theirs);
            points.push([(games * ours + slope).max(0.0), (games * theirs - slope).max(0.0)]);
            advantage_slope += contest.side * slope;
            advantage_information += contest.side.abs() * information;
        }
        let mut start = fit.position.clone();
        if let Parameter::Roughly(mean, deviation) = model.advantage {
            let (mean, precision) = (mean / ELO_PER_LOGIT, (ELO_PER_LOGIT / deviation).powi(2));
            start.advantage += (advantage_slope + (mean - start.advantage) * precision)
                / (advantage_information + precision);
        }
        let next = fit.network.fit(&start, &points, &evidence.prior_leads(), Tolerance::EXACT)?;
        let moved = next
            .values()
            .zip(fit.position.values())
            .map(|(new, old)| (new - old).abs())
            .fold(0.0, f64::max);
        fit.position = next;
        if moved < 10.0 * SETTLED {
            return Ok(draw_rate);
        }
    }
    Err(Error::NotConverged)
}

fn likeliest_draw_rate(contests: &[Contest], leads: &[f64], prior: Parameter) -> DrawRate {
    let log_posterior = |rate: f64| {
        let mut sum = match prior {
            Parameter::Roughly(mean, deviation) => -0.5 * ((rate - mean) / deviation).powi(2),
            _ => 0.0,
        };
        for (contest, &lead) in contests.iter().zip(leads) {
            let chances = DrawRate(rate).chances(lead);
            sum += (0..3)
                .map(|result| contest.games[result] * libm::log(chances[result]))
                .sum::<f64>();
        }
        sum
    };
    const STEP: f64 = 1e-5;
    DrawRate(root(STEP, 1.0 - STEP, |rate| log_posterior(rate - STEP) - log_posterior(rate + STEP)))
}

fn expected_draws(contests: &[Contest], leads: &[f64], rate: DrawRate) -> f64 {
    contests.iter().zip(leads).map(|(contest, &lead)| contest.total() * rate.chances(lead)[1]).sum()
}

/// The standard error of the number of draws, over how fast that number grows with the rate.
fn error_of(rate: DrawRate, contests: &[Contest], leads: &[f64]) -> f64 {
    let mut variance = 0.0;
    for (contest, &lead) in contests.iter().zip(leads) {
        let draw = rate.chances(lead)[1];
        variance += contest.total() * draw * (1.0 - draw);
    }
    let [low, high] = [(rate.0 - 1e-4).max(0.0), (rate.0 + 1e-4).min(1.0)];
    let [fewer, more] = [low, high].map(|rate| expected_draws(contests, leads, DrawRate(rate)));
    variance.sqrt() * (high - low) / (more - fewer)
}

/// Where a function that rises from `low` to `high` passes zero, by bisection.
fn root(mut low: f64, mut high: f64, function: impl Fn(f64) -> f64) -> f64 {
    while high - low > SETTLED {
        let middle = (low + high) / 2.0;
        *(if function(middle) < 0.0 { &mut low } else { &mut high }) = middle;
    }
    (low + high) / 2.0
}
