//! Fitting chains of ratings, and the size of their steps.

use std::f64::consts::PI;

use super::Encounter;
use crate::evidence::{Contest, Evidence, Prior, Sides};
use crate::solver::{Network, Noise, Position, Tolerance};
use crate::{Advantage, ELO_PER_LOGIT, Error, Progress};

/// The first rounds have no secant to go by, and their small steps do not show that all is settled.
const LEAST_ROUNDS: usize = 3;
const MOST_ROUNDS: usize = 25;
/// The variances are settled once their logarithms change by less than this.
const SETTLED: f64 = 0.03;
/// Before any game, newcomers are thought to spread by 200 Elo, with the weight of one player.
const USUAL_SPREAD: f64 = 200.0 / ELO_PER_LOGIT;
/// However many games are drawn, a game's variance is at least this share of one without draws.
const LEAST_DISPERSION: f64 = 0.1;

/// Below this, the games are too few for the approximation.
const LEAST_DAMPING: f64 = 0.85;

/// A step from one node of a chain to the next. Its variance grows with its length.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub earlier: u32,
    pub later: u32,
    pub length: f64,
}

/// A variance in logits, which is given or is to be estimated from this value on.
#[derive(Clone, Copy, Debug)]
pub struct Variance {
    pub value: f64,
    pub is_given: bool,
}

impl Variance {
    /// From a standard deviation in Elo, if one is given.
    pub fn new(given: Option<f64>, guess: f64) -> Self {
        Self { value: (given.unwrap_or(guess) / ELO_PER_LOGIT).powi(2), is_given: given.is_some() }
    }

    /// The standard deviation in Elo.
    pub fn elo(self) -> f64 {
        self.value.sqrt() * ELO_PER_LOGIT
    }
}

/// Nodes, each of which is a player at some time, and all that is known of them.
pub struct Walk {
    /// Its priors are those that the user gave, and its last node is the origin.
    pub evidence: Evidence,
    pub links: Vec<Link>,
    /// The first node of each chain. All have the same prior, around the node `entry`.
    pub newcomers: Vec<u32>,
    pub entry: u32,
    /// Of a link of length 1.
    pub step: Variance,
    /// What that is thought to be before any game, and with the weight of how many links.
    pub usual_step: (f64, f64),
    /// The mean of a link. None where players are as likely to fall as to rise.
    pub trend: Option<f64>,
    pub spread: Variance,
}

/// A walk's best fit.
pub struct Fitted {
    pub network: Network,
    pub position: Position,
    /// Of each edge, in the Hessian.
    pub weights: Vec<f64>,
    /// Of each term, as they show in the expected scores.
    pub leads: Vec<f64>,
    /// None unless it was fitted.
    pub advantage_variance: Option<f64>,
    /// A game's variance, as a share of what it would be without draws.
    dispersion: f64,
    /// The share of a lead that shows in the expected score, since the lead itself is in doubt.
    damping: f64,
}

impl Fitted {
    /// With few games a player, the mode of the ratings is narrower than their mean, and steps
    /// would seem a fifth too small. Averaging the likelihood over the leads' usual doubt mends that
    /// (the variational mean, by MacKay's approximation). The games have `decided` so many ratings.
    fn next_damping(&self, decided: f64) -> f64 {
        let information: f64 = self.weights[..self.network.matchups()].iter().sum();
        (1.0 + PI / 8.0 * decided / information).powf(-0.5).max(LEAST_DAMPING)
    }
}

impl Walk {
    /// The contests of some `encounters`, in which `nodes_of` says who met.
    pub fn contests(
        encounters: &[Encounter],
        nodes_of: impl Fn(usize) -> [u32; 2],
    ) -> Vec<Contest> {
        let mut contests = Vec::with_capacity(encounters.len());
        for (index, encounter) in encounters.iter().enumerate() {
            let ([a, b], side) = (nodes_of(index), f64::from(encounter.is_sided));
            let (side, score) =
                if a < b { (side, encounter.score) } else { (-side, encounter.score.reversed()) };
            let games = [score.losses, score.draws, score.wins].map(|games| games as f64);
            contests.push(Contest {
                a: a.min(b),
                b: a.max(b),
                side,
                games,
                sides: Sides::default(),
            });
        }
        let key = |contest: &Contest| (contest.a, contest.b, contest.side as i8);
        contests.sort_unstable_by_key(key);
        contests.dedup_by(|next, kept| {
            let is_same = key(next) == key(kept);
            if is_same {
                kept.games = [0, 1, 2].map(|result| kept.games[result] + next.games[result]);
            }
            is_same
        });
        contests
    }

    /// What becomes of the `asked` advantage. It is infinite if one side has every point.
    pub fn advantage(asked: Advantage, encounters: &[Encounter]) -> Result<Advantage, Error> {
        let sided = || encounters.iter().filter(|it| it.is_sided).map(|it| it.score);
        let first_scores = sided().any(|score| score.wins + score.draws > 0);
        let second_scores = sided().any(|score| score.losses + score.draws > 0);
        match asked {
            Advantage::None | Advantage::Fixed(_) => Ok(asked),
            _ if first_scores && second_scores => Ok(Advantage::Fit),
            Advantage::Fit if first_scores == second_scores => Err(Error::AdvantageUnknown),
            Advantage::Fit => Err(Error::AdvantageInfinite { favours_first: first_scores }),
            _ => Ok(Advantage::None),
        }
    }

    /// Fits the ratings and, by the marginal likelihood, the variances that are not given.
    pub fn settle(&mut self, progress: Progress) -> Result<Fitted, Error> {
        let mut fitted = self.fit(None, 1.0)?;
        let mut searches = [Search::default(); 2];
        let mut decided = [1.0f64; 2];
        for round in 0..MOST_ROUNDS {
            if progress(round as u64, 0).is_break() {
                return Err(Error::Cancelled);
            }
            let accuracy = 0.01 * (decided[0] + self.usual_step.1).min(decided[1] + 1.0);
            let (links, newcomers) = self.edges(&fitted.network);
            decided =
                Noise::new(&fitted.network, &fitted.weights).decided([links, newcomers], accuracy);
            let damping = fitted.next_damping(decided[0] + decided[1]);
            let changes = [
                self.dispersion(&fitted.leads) / fitted.dispersion,
                (damping / fitted.damping).powi(4),
            ];
            let change = changes.into_iter().map(|ratio| ratio.ln().abs()).fold(0.0, f64::max);
            let change = change.max(self.revise(&fitted.position, decided, &mut searches));
            fitted = self.fit(Some(fitted), damping)?;
            if change < SETTLED && round >= LEAST_ROUNDS {
                break;
            }
        }
        Ok(fitted)
    }

    /// The edges of the links, and those of the newcomers.
    fn edges(&self, network: &Network) -> (std::ops::Range<usize>, std::ops::Range<usize>) {
        let first = network.matchups() + self.evidence.priors.len();
        let middle = first + self.links.len();
        (first..middle, middle..middle + self.newcomers.len())
    }

    /// MacKay's update: a variance is the sum of the squares that were fitted, over the number of
    /// them that the games have `decided`. Gives the largest change.
    fn revise(&mut self, at: &Position, decided: [f64; 2], searches: &mut [Search; 2]) -> f64 {
        let rise =
            |link: &Link| at.ratings[link.later as usize] - at.ratings[link.earlier as usize];
        let mut change = 0.0;
        if let Some(trend) = &mut self.trend {
            let mean = self.links.iter().map(|link| rise(link) / link.length).sum::<f64>()
                / (1.0 + self.links.iter().map(|link| 1.0 / link.length).sum::<f64>());
            change = 4.0 * (mean - *trend).abs() / self.step.value.sqrt();
            *trend = mean;
            // Now and then a version is far better or worse. Such a link is let out, as under
            // Student's t with four degrees of freedom.
            for link in &mut self.links {
                link.length =
                    ((4.0 + (rise(link) - mean).powi(2) / self.step.value) / 5.0).max(1.0);
            }
        }
        let (trend, (usual, weight)) = (self.trend.unwrap_or(0.0), self.usual_step);
        let steps: f64 = self.links.iter().map(|it| (rise(it) - trend).powi(2) / it.length).sum();
        let lead = |&node: &u32| at.ratings[node as usize] - at.ratings[self.entry as usize];
        let leads: f64 = self.newcomers.iter().map(|node| lead(node).powi(2)).sum();
        let step = (steps + weight * usual) / (decided[0] + weight);
        let spread = (leads + USUAL_SPREAD.powi(2)) / (decided[1] + 1.0);
        change
            .max(searches[0].advance(&mut self.step, step))
            .max(searches[1].advance(&mut self.spread, spread))
    }

    /// A draw is nearer to the expected score than a win or a loss, so it tells more than half of each.
    fn dispersion(&self, leads: &[f64]) -> f64 {
        let (mut variance, mut draws) = (1.0, 0.0);
        for (contest, lead) in self.evidence.contests.iter().zip(leads) {
            variance += contest.total() / (2.0 + 2.0 * lead.cosh());
            draws += contest.games[1];
        }
        (1.0 - draws / 4.0 / variance).max(LEAST_DISPERSION)
    }

    /// The solver sees every rating times `damping`.
    fn fit(&mut self, before: Option<Fitted>, damping: f64) -> Result<Fitted, Error> {
        let mut evidence = self.evidence.clone();
        let lead = self.trend.unwrap_or(0.0);
        for &Link { earlier, later, length } in &self.links {
            let deviation = (self.step.value * length).sqrt();
            evidence.priors.push(Prior { a: later, b: earlier, lead, deviation });
        }
        let deviation = self.spread.value.sqrt();
        let entering = |&a: &u32| Prior { a, b: self.entry, lead: 0.0, deviation };
        evidence.priors.extend(self.newcomers.iter().map(entering));

        let level = vec![0.0; evidence.contests.len()];
        let dispersion = self.dispersion(before.as_ref().map_or(&level, |it| &it.leads));
        for contest in &mut evidence.contests {
            contest.games = contest.games.map(|games| games / (dispersion * damping));
        }
        for prior in &mut evidence.priors {
            (prior.lead, prior.deviation) = (damping * prior.lead, damping * prior.deviation);
        }
        let (mut network, start) = match before {
            Some(Fitted { mut network, position, .. }) => {
                network.set_precisions(&evidence.priors);
                (network, position)
            }
            None => {
                let held: Vec<_> = evidence.fixed.iter().map(Option::is_some).collect();
                let mut network = Network::new(&evidence, &evidence.contests, &held);
                let order = network.sort_edges();
                for contests in [&mut evidence.contests, &mut self.evidence.contests] {
                    *contests = order.iter().map(|&index| contests[index]).collect();
                }
                (network, self.start())
            }
        };
        let points: Vec<_> = evidence.contests.iter().map(Contest::points).collect();
        let start = start.scaled(damping);
        let position = network.fit(
            &start,
            &points,
            &evidence.prior_leads(),
            Tolerance::absolute(1e-3, 1e-9),
        )?;
        let leads = network.leads(&position);
        let curvatures = network.curvatures(&leads, &points);
        network.adapt(&curvatures);
        let precision: f64 =
            network.slopes().iter().zip(&curvatures).map(|(it, weight)| weight * it * it).sum();
        let advantage_variance = (precision > 0.0).then(|| 1.0 / (precision * damping * damping));
        let weights =
            network.by_edge(&curvatures).iter().map(|it| it * damping * damping).collect();
        let position = position.scaled(1.0 / damping);
        Ok(Fitted { network, position, weights, leads, advantage_variance, dispersion, damping })
    }

    /// Everyone is level with the anchors.
    fn start(&self) -> Position {
        let Evidence { fixed, priors, advantage, .. } = &self.evidence;
        let origin = self.evidence.origin();
        let loose = priors.iter().find(|prior| prior.b == origin).map(|prior| prior.lead);
        let level = fixed[..origin as usize].iter().flatten().copied().next().or(loose);
        Position {
            ratings: fixed.iter().map(|fixed| fixed.or(level).unwrap_or(0.0)).collect(),
            advantage: if let Advantage::Fixed(elo) = advantage {
                elo / ELO_PER_LOGIT
            } else {
                0.0
            },
        }
    }
}

/// The search for the logarithm of a variance. Plain updates creep, so it goes by the secant.
#[derive(Clone, Copy, Default)]
struct Search {
    /// The last logarithm, and how far its update would have moved it.
    last: Option<(f64, f64)>,
}

impl Search {
    /// Moves `variance`, whose plain update is `updated`, and says by how much.
    fn advance(&mut self, variance: &mut Variance, updated: f64) -> f64 {
        if variance.is_given {
            return 0.0;
        }
        let (here, pull) = (variance.value.ln(), (updated / variance.value).ln());
        let secant = self.last.map(|(there, its_pull)| (here - there) / (its_pull - pull));
        let stride = secant.filter(|&stride| stride > 0.0).map_or(3.0, |it| it.clamp(0.5, 15.0));
        let step = (stride * pull).clamp(-2.0, 2.0);
        self.last = Some((here, pull));
        variance.value *= step.exp();
        step.abs()
    }
}
