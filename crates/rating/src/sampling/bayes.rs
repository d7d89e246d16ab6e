//! The default samples: a Bayesian bootstrap with a few imagined games.
//!
//! Each kind of result gets a Gamma weight whose shape is its count. Imagined wins and losses keep
//! every sample finite and small samples honest. A contest gets them in step with its leverage, so
//! a pool gets 1.5 for each free rating however many matchups it has. The more drawish the pool,
//! the more they follow the expected score; an even split would pull the ends of the list inwards.

use rand_xoshiro::Xoshiro256PlusPlus;

use super::Batch;
use super::gamma::{Shape, Variates};
use crate::evidence::{Contest, Evidence, Prior};
use crate::groups::{Groups, Standing};
use crate::solver::{Factor, LANES, Lanes, Network, Newton, Position, Problem, Real, Tolerance};
use crate::{ELO_PER_LOGIT, Error, expected_score, fit};

/// Imagined games in a contest of leverage 1.
const IMAGINED_GAMES: f64 = 1.5;
const LEVERAGE_PROJECTIONS: usize = 64;

/// A Gamma weight on one kind of result: a game, or both games of a pair.
struct Weight {
    shape: Shape,
    /// Each game's contest, and the first player's points in it.
    games: [Option<(u32, f32)>; 2],
}

pub(super) struct Sampler<'a> {
    priors: &'a [Prior],
    groups: &'a Groups,
    network: Network,
    weights: Vec<Weight>,
    /// Where each sample's fit starts, and the leads and the Hessian's factor there.
    centre: Position,
    leads: Vec<f64>,
    factor: Factor<f32>,
    tolerance: Tolerance,
    /// For each pool, one over the size of the group whose mean is held; 0 if it is anchored.
    mean_shares: Vec<f64>,
}

pub(super) struct Workspace<'a> {
    newton: Newton<'a, Lanes>,
    points: Vec<[Lanes; 2]>,
}

impl<'a> Sampler<'a> {
    pub fn new(evidence: &'a Evidence, groups: &'a Groups, mean: f64) -> Result<Self, Error> {
        let held = fit::held(evidence, groups, groups.main.iter().copied());
        let mut network = Network::new(evidence, &evidence.contests, &held);
        let (priors, evidence) = (&evidence.priors, &evidence.in_order(&network.sort_edges()));
        let leverages = network.leverages(&network.even_weights, LEVERAGE_PROJECTIONS);
        let decisive = decisive_shares(evidence, groups);

        let imagined = |contest: usize| IMAGINED_GAMES * leverages[contest];
        let padded = |(number, contest): (usize, &Contest)| {
            contest.points().map(|points| points + 0.5 * decisive[number] * imagined(number))
        };
        let points: Vec<_> = evidence.contests.iter().enumerate().map(padded).collect();
        let (start, tolerance) = (fit::start(evidence, groups), tolerance(evidence));
        let mut centre = network.fit(&start, &points, &evidence.priors, tolerance)?;
        fit::centre(&mut centre, groups, mean);
        let leads = network.leads(&centre);

        let mut weights = Vec::with_capacity(3 * points.len() + evidence.pairs.len());
        let game = |(contest, half_points): (usize, usize)| {
            Some((contest as u32, 0.5 * half_points as f32))
        };
        for (contest, [losses, draws, wins]) in evidence.singles().into_iter().enumerate() {
            let expected = expected_score(leads[contest] * ELO_PER_LOGIT);
            let won = 0.5 * decisive[contest] + (1.0 - decisive[contest]) * expected;
            let shapes =
                [losses + imagined(contest) * (1.0 - won), draws, wins + imagined(contest) * won];
            for (half_points, shape) in
                shapes.into_iter().enumerate().filter(|&(_, shape)| shape > 0.0)
            {
                weights.push(Weight {
                    shape: Shape::new(shape),
                    games: [game((contest, half_points)), None],
                });
            }
        }
        for pairs in &evidence.pairs {
            weights.push(Weight { shape: Shape::new(pairs.count), games: pairs.games.map(game) });
        }

        let problem =
            Problem { leads: &leads, points: &points, prior_leads: &leads[points.len()..] };
        let factor = network.factor(&Newton::new(&network, None).curvature(&problem));
        let mean_shares = fit::mean_shares(groups);
        Ok(Self { priors, groups, network, weights, centre, leads, factor, tolerance, mean_shares })
    }

    pub fn workspace(&self) -> Workspace<'_> {
        let points = vec![[Lanes::ZERO; 2]; self.leads.len() - self.priors.len()];
        Workspace { newton: Newton::new(&self.network, Some(&self.factor)), points }
    }

    pub fn batch(&self, space: &mut Workspace, random: Xoshiro256PlusPlus) -> Result<Batch, Error> {
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || {
                let prior_leads = self.reweigh(&mut space.points, &mut Variates::new(random));
                let problem = Problem {
                    leads: &self.leads,
                    points: &space.points,
                    prior_leads: &prior_leads,
                };
                let moves = match space.newton.maximise(&problem, self.tolerance) {
                    Some(moved) => self.moves(moved),
                    None => self.moves_one_by_one(&problem)?,
                };
                Ok(self.in_elo(moves))
            },
        )
    }

    /// Draws each contest's points, and returns the drawn leads of the priors.
    #[inline(always)]
    fn reweigh(&self, points: &mut [[Lanes; 2]], variates: &mut Variates) -> Vec<Lanes> {
        points.fill([Lanes::ZERO; 2]);
        for weight in &self.weights {
            let drawn = variates.gamma(weight.shape);
            for &(contest, share) in weight.games.iter().flatten() {
                let [won, lost] = &mut points[contest as usize];
                *won += drawn * share.into();
                *lost += drawn * (1.0 - share).into();
            }
        }
        let lead = |prior: &Prior| variates.normal() * prior.deviation.into() + prior.lead.into();
        self.priors.iter().map(lead).collect()
    }

    /// How far each player, and last the advantage, lies from the centre.
    fn moves(&self, moved: &[Lanes]) -> Batch {
        let players =
            (0..self.centre.ratings.len()).map(|player| self.network.player_moved(player, moved));
        players.chain([self.network.advantage_moved(moved)]).collect()
    }

    /// Fits the samples in `f64`, for pools whose weights span more digits than `f32` has.
    #[cold]
    fn moves_one_by_one(&self, problem: &Problem<Lanes>) -> Result<Batch, Error> {
        let mut newton = Newton::new(&self.network, None);
        let mut all_moved = Vec::new();
        for lane in 0..LANES {
            let one = |lanes: Lanes| f64::from(lanes.0[lane]);
            let points: Vec<_> = problem.points.iter().map(|points| points.map(one)).collect();
            let prior_leads: Vec<_> = problem.prior_leads.iter().copied().map(one).collect();
            let problem =
                Problem { leads: problem.leads, points: &points, prior_leads: &prior_leads };
            let moved = newton.maximise(&problem, self.tolerance).ok_or(Error::NotConverged)?;
            all_moved.resize(moved.len(), Lanes::ZERO);
            all_moved.iter_mut().zip(moved).for_each(|(all, &moved)| all.0[lane] = moved as f32);
        }
        Ok(self.moves(&all_moved))
    }

    /// Ratings on each pool's reference, from moves.
    #[inline(always)]
    fn in_elo(&self, mut moves: Batch) -> Batch {
        let mut drifts = vec![Lanes::ZERO; self.mean_shares.len()];
        for (player, &pool) in self.groups.pool.iter().enumerate() {
            if self.groups.standing(player) == Standing::Level {
                drifts[pool] += moves[player] * self.mean_shares[pool].into();
            }
        }
        for (moved, &pool) in moves.iter_mut().zip(&self.groups.pool) {
            *moved -= drifts[pool];
        }
        for (moved, centre) in
            moves.iter_mut().zip(self.centre.ratings.iter().chain([&self.centre.advantage]))
        {
            *moved = *moved * ELO_PER_LOGIT.into() + (centre * ELO_PER_LOGIT).into();
        }
        moves
    }
}

/// For each contest, the share of its pool's games that were not drawn; 1 between groups.
fn decisive_shares(evidence: &Evidence, groups: &Groups) -> Vec<f64> {
    let pool = |contest: &Contest| groups.pool[contest.a as usize];
    let (mut draws, mut games) = (vec![0.0; groups.main.len()], vec![1.0; groups.main.len()]);
    for contest in &evidence.contests {
        draws[pool(contest)] += contest.games[1];
        games[pool(contest)] += contest.total();
    }
    let share = |contest: &Contest| match groups.together(contest.a, contest.b) {
        true => 1.0 - draws[pool(contest)] / games[pool(contest)],
        false => 1.0,
    };
    evidence.contests.iter().map(share).collect()
}

/// A small part of the narrowest interval, and far below the noise of sampling. The solver's last
/// step then takes away most of that.
fn tolerance(evidence: &Evidence) -> Tolerance {
    let least_deviation = 2.0 / evidence.games_by_player().into_iter().fold(1.0, f64::max).sqrt();
    Tolerance { logits: (0.03 * least_deviation).clamp(2e-6, 0.5 / ELO_PER_LOGIT), energy: 1e-5 }
}
