//! Planning one wave, a pair at a time.
//!
//! Each pair goes where it most lowers the sum of a high power of the variances of interest. That
//! sum is convex in the numbers of games, so the choices converge on its best allocation (Wynn's
//! algorithm), and as the power grows, on the one whose widest interval is narrowest. Looking at
//! the widest interval alone would miss the pairings that narrow several at once.

use std::collections::VecDeque;

use super::Goal;
use super::covariance::{Covariance, lead, value};
use super::focus::Focus;
use crate::{ELO_PER_LOGIT, Tally, expected_score};

/// The power grows by one for so many pairs a player, so that one pair never changes it much.
const PAIRS_PER_POWER: u64 = 3;
const POWERS: [u64; 2] = [2, 48];
/// The information of about one game, which steadies what a few games say of their own scatter.
const ONE_GAME: f64 = 0.25;
/// The deviation, in Elo, that stands for a fixed anchor's.
const FIXED: f64 = 0.1;

/// How many pairs each two players have been dealt.
#[derive(Clone, Debug)]
pub(super) struct Meetings(Vec<Vec<u64>>);

impl Meetings {
    pub fn new(players: usize) -> Self {
        Self(vec![vec![0; players]; players])
    }

    pub fn add(&mut self, [a, b]: [usize; 2]) {
        self.0[a][b] += 1;
        self.0[b][a] += 1;
    }

    pub fn has_idle_player(&self) -> bool {
        self.0.iter().any(|opponents| opponents.iter().all(|&pairs| pairs == 0))
    }

    fn pairs(&self, [a, b]: [usize; 2]) -> u64 {
        self.0[a][b]
    }
}

struct Planner<'a> {
    focus: &'a Focus,
    goal: &'a Goal,
    meetings: Meetings,
    dealt: u64,
    /// Each two players, with the information in one pair of their games.
    pairings: Vec<([usize; 2], f64)>,
    covariance: Covariance,
    /// For each interest, what turns its variance into a measure that all can be compared by.
    scales: Vec<f64>,
}

/// Up to `size` pairings that follow `meetings`, beginning with those already `played`.
pub(super) fn plan(
    tally: &Tally,
    focus: &Focus,
    goal: &Goal,
    meetings: Meetings,
    played: &[[usize; 2]],
    size: usize,
) -> VecDeque<[usize; 2]> {
    let mut planner = Planner::new(tally, focus, goal, meetings);
    let deal = |turn: usize| {
        let pairing = played.get(turn).copied().or_else(|| planner.choose())?;
        planner.add(pairing);
        Some(pairing)
    };
    (0..size).map_while(deal).collect()
}

impl<'a> Planner<'a> {
    fn new(tally: &Tally, focus: &'a Focus, goal: &'a Goal, meetings: Meetings) -> Self {
        let players = focus.elos.len();
        let all = (0..players).flat_map(|a| (0..a).map(move |b| [a, b]));
        let pairings: Vec<_> = all.map(|pairing| (pairing, information(focus, pairing))).collect();
        let mut covariance = known_beforehand(tally, goal);
        let mut dealt = 0;
        for &(pairing, information) in &pairings {
            if let pairs @ 1.. = meetings.pairs(pairing) {
                covariance.observe(&lead(pairing), pairs as f64 * information);
                dealt += pairs;
            }
        }
        // Draws and paired openings make results scatter less than wins and losses would, and by
        // more on some rungs than on others. The intervals show that, so the plan must too.
        let excess_scatter = |&(pairing, information): &([usize; 2], f64)| {
            (dispersion(tally, focus, pairing) - 1.0) * meetings.pairs(pairing) as f64 * information
        };
        let excess: Vec<_> = pairings.iter().map(excess_scatter).collect();
        let scales = focus.interests.iter().map(|interest| {
            let shared = covariance.with(&interest.contrast);
            let terms = pairings.iter().zip(&excess);
            let excess: f64 =
                terms.map(|(&([a, b], _), excess)| excess * (shared[a] - shared[b]).powi(2)).sum();
            (1.0 + excess / value(&interest.contrast, &shared)) / interest.urgency.slack().powi(2)
        });
        let scales = scales.collect();
        Self { focus, goal, meetings, dealt, pairings, covariance, scales }
    }

    fn add(&mut self, pairing: [usize; 2]) {
        self.meetings.add(pairing);
        self.dealt += 1;
        self.covariance.observe(&lead(pairing), information(self.focus, pairing));
    }

    fn has_opening(&self, pairing: [usize; 2]) -> bool {
        self.meetings.pairs(pairing) < self.goal.openings
    }

    fn choose(&self) -> Option<[usize; 2]> {
        let links = self.focus.links.iter().copied().filter(|&link| self.has_opening(link));
        let thinnest = links.min_by_key(|&link| self.meetings.pairs(link));
        // A link's share fades as the run grows.
        let due = (self.dealt / self.focus.elos.len() as u64).isqrt().max(2);
        match thinnest {
            Some(link) if self.meetings.pairs(link) < due => thinnest,
            _ if self.focus.interests.is_empty() => thinnest,
            _ => self.most_telling(),
        }
    }

    fn most_telling(&self) -> Option<[usize; 2]> {
        let interests = self.focus.interests.iter().zip(&self.scales);
        let interests = interests.map(|(interest, scale)| {
            let shared = self.covariance.with(&interest.contrast);
            (scale * value(&interest.contrast, &shared), scale, shared)
        });
        let interests: Vec<_> = interests.collect();
        let widest = interests.iter().map(|interest| interest.0).fold(0.0, f64::max);
        let power = self.dealt / (PAIRS_PER_POWER * self.focus.elos.len() as u64);
        let power = power.clamp(POWERS[0], POWERS[1]) as i32;

        let mut gains = vec![0.0; self.pairings.len()];
        for (variance, scale, shared) in &interests {
            let urgency = *scale * (variance / widest).powi(power);
            for (gain, &([a, b], _)) in gains.iter_mut().zip(&self.pairings) {
                *gain += urgency * (shared[a] - shared[b]).powi(2);
            }
        }
        let open = self.pairings.iter().zip(gains).filter(|(open, _)| self.has_opening(open.0));
        let gains = open.map(|(&(pairing, information), gain)| {
            (pairing, gain * information / (1.0 + information * self.covariance.of_lead(pairing)))
        });
        gains.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(pairing, _)| pairing)
    }
}

fn known_beforehand(tally: &Tally, goal: &Goal) -> Covariance {
    let mut covariance = Covariance::new(tally.names().len());
    let id = |name: &str| tally.find(name).expect("absent players' priors are dropped") as usize;
    let information = |deviation: f64| (ELO_PER_LOGIT / deviation.max(FIXED)).powi(2);
    for anchor in &goal.settings.anchors {
        covariance.observe(&[(id(&anchor.name), 1.0)], information(anchor.deviation));
    }
    for known in &goal.settings.relations {
        let players = [id(&known.player), id(&known.other)];
        covariance.observe(&lead(players), information(known.deviation));
    }
    covariance
}

fn expected(focus: &Focus, [a, b]: [usize; 2]) -> f64 {
    expected_score(focus.elos[a] - focus.elos[b])
}

/// The Fisher information of one game pair on the lead, in logits.
fn information(focus: &Focus, pairing: [usize; 2]) -> f64 {
    let score = expected(focus, pairing);
    2.0 * score * (1.0 - score)
}

/// The scatter of two players' results, over that of as many independent wins and losses.
fn dispersion(tally: &Tally, focus: &Focus, pairing @ [a, b]: [usize; 2]) -> f64 {
    let (record, score) = (tally.head_to_head(a as u32, b as u32), expected(focus, pairing));
    let squares = |counts: &[f64], mean: f64| {
        let square = |(halves, count): (usize, &f64)| count * (0.5 * halves as f64 - mean).powi(2);
        counts.iter().enumerate().map(square).sum::<f64>()
    };
    let seen = squares(&record.pairs, 2.0 * score) + squares(&record.singles, score);
    (seen + ONE_GAME) / (record.score.games() as f64 * score * (1.0 - score) + ONE_GAME)
}
