//! The games and priors in the form that is fitted.
//!
//! Players have the numbers of the [`Roster`]. All ratings here are in logits.

use crate::roster::Roster;
use crate::tally::{Meeting, without_rounding};
use crate::{Advantage, ELO_PER_LOGIT, Error, Score, Settings};

/// The games of two players that share one expected score.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contest {
    pub a: u32,
    pub b: u32,
    /// 1 where `a` moved first, -1 where `b` did, 0 where that is unknown or not modelled.
    pub side: f64,
    /// Games by `a`'s half points: losses, draws, wins.
    pub games: [f64; 3],
    pub sides: Sides,
}

/// Who moved first in a contest's games, for judging whether that has to be modelled.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sides {
    /// The games whose record says so.
    pub games: f32,
    /// `a`'s games moving first, less its games moving second.
    pub extra_games: f32,
    /// `a`'s points moving first, less its points moving second.
    pub extra_points: f32,
}

impl Sides {
    fn of(meeting: &Meeting) -> Self {
        let (first, second) = (meeting.a_first, meeting.b_first);
        Self {
            games: (first + second).games() as f32,
            extra_games: (first.games() as f64 - second.games() as f64) as f32,
            extra_points: (first.points() - second.points()) as f32,
        }
    }
}

impl Contest {
    pub fn same_players(&self, other: &Self) -> bool {
        (self.a, self.b) == (other.a, other.b)
    }

    pub fn total(&self) -> f64 {
        self.games.iter().sum()
    }

    /// The points of `a` and of `b`.
    pub fn points(&self) -> [f64; 2] {
        let [losses, draws, wins] = self.games;
        [wins + 0.5 * draws, losses + 0.5 * draws]
    }
}

/// Game pairs with one outcome, which is one cell or part of a cell of the pentanomial counts:
/// for each of the two games, its contest and `a`'s half points.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pairs {
    pub games: [(usize, usize); 2],
    pub count: f64,
}

/// A normal prior on `a`'s lead over `b`. For a loose anchor, `b` is [`Evidence::origin`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Prior {
    pub a: u32,
    pub b: u32,
    pub lead: f64,
    pub deviation: f64,
}

impl Prior {
    pub fn in_elo([a, b]: [u32; 2], lead: f64, deviation: f64) -> Self {
        Self { a, b, lead: lead / ELO_PER_LOGIT, deviation: deviation / ELO_PER_LOGIT }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Evidence {
    /// The fixed rating, if any, of each player, and last of the origin.
    pub fixed: Vec<Option<f64>>,
    pub contests: Vec<Contest>,
    /// Their games are counted in `contests` too.
    pub pairs: Vec<Pairs>,
    pub priors: Vec<Prior>,
    /// None, fixed or to be fitted.
    pub advantage: Advantage,
}

impl Evidence {
    /// With an `advantage`, each matchup has a contest for each side that moved first.
    pub fn new(roster: &Roster, settings: &Settings, advantage: Advantage) -> Result<Self, Error> {
        let mut fixed = vec![None; roster.names.len()];
        fixed.push(Some(0.0));
        let contests = Vec::with_capacity(roster.meetings().len());
        let mut evidence =
            Self { fixed, contests, pairs: Vec::new(), priors: Vec::new(), advantage };
        for (players, meeting) in roster.meetings() {
            evidence.add_meeting(players, &meeting);
        }
        evidence.add_anchors(settings, roster)?;
        for relation in &settings.relations {
            let players = [roster.find(&relation.player)?, roster.find(&relation.other)?];
            evidence.priors.push(Prior::in_elo(players, relation.lead, relation.deviation));
        }
        Ok(evidence)
    }

    /// An imagined player, fixed at 0 and numbered after the real ones.
    pub fn origin(&self) -> u32 {
        self.fixed.len() as u32 - 1
    }

    /// The lead that each prior expects.
    pub fn prior_leads(&self) -> Vec<f64> {
        self.priors.iter().map(|prior| prior.lead).collect()
    }

    /// The same evidence, with the contests at these indices first, second and so on.
    pub fn in_order(&self, order: &[usize]) -> Self {
        let (mut sorted, places) = (self.clone(), places(order));
        sorted.contests = order.iter().map(|&contest| self.contests[contest]).collect();
        for (contest, _) in sorted.pairs.iter_mut().flat_map(|pairs| &mut pairs.games) {
            *contest = places[*contest];
        }
        sorted
    }

    pub fn games_by_player(&self) -> Vec<f64> {
        let mut games = vec![0.0; self.fixed.len()];
        for contest in &self.contests {
            games[contest.a as usize] += contest.total();
            games[contest.b as usize] += contest.total();
        }
        games
    }

    /// For each contest, the games that are in no pair.
    pub fn singles(&self) -> Vec<[f64; 3]> {
        let mut singles: Vec<_> = self.contests.iter().map(|contest| contest.games).collect();
        for pairs in &self.pairs {
            for (contest, half_points) in pairs.games {
                let single = &mut singles[contest][half_points];
                *single = without_rounding(*single - pairs.count);
            }
        }
        singles
    }

    fn add_meeting(&mut self, players: [u32; 2], meeting: &Meeting) {
        // The contests of a pair's two games. Whoever has pairs has games on both sides.
        let mut contests = [self.contests.len(); 2];
        if self.advantage == Advantage::None {
            self.add_contest(players, 0.0, meeting.score(), Sides::of(meeting));
        } else {
            let unsided = meeting.unsided[0] + meeting.unsided[1];
            for (side, score) in [(1.0, meeting.a_first), (-1.0, meeting.b_first), (0.0, unsided)] {
                self.add_contest(players, side, score, Sides::default());
            }
            contests[1] += 1;
        }

        let Some(pairs) = &meeting.pairs else { return };
        for (first, row) in pairs.iter().enumerate() {
            for (second, &count) in row.iter().enumerate() {
                if count > 0.0 {
                    let games = [(contests[0], first), (contests[1], second)];
                    self.pairs.push(Pairs { games, count });
                }
            }
        }
    }

    fn add_contest(&mut self, [a, b]: [u32; 2], side: f64, score: Score, sides: Sides) {
        if score.games() > 0 {
            self.contests.push(Contest { a, b, side, games: score.by_half_points(), sides });
        }
    }

    fn add_anchors(&mut self, settings: &Settings, roster: &Roster) -> Result<(), Error> {
        for anchor in &settings.anchors {
            let player = roster.find(&anchor.name)?;
            if anchor.deviation > 0.0 {
                let players = [player, self.origin()];
                self.priors.push(Prior::in_elo(players, anchor.elo, anchor.deviation));
                continue;
            }
            let (fixed, rating) = (&mut self.fixed[player as usize], anchor.elo / ELO_PER_LOGIT);
            if fixed.is_some_and(|earlier| earlier != rating) {
                let name = &anchor.name;
                return Err(Error::Settings(format!("\"{name}\" is anchored at two ratings")));
            }
            *fixed = Some(rating);
        }
        Ok(())
    }
}

/// The place in `order` of each of its indices.
pub(crate) fn places(order: &[usize]) -> Vec<usize> {
    let mut places = vec![0; order.len()];
    for (place, &index) in order.iter().enumerate() {
        places[index] = place;
    }
    places
}
