//! The games and priors in the form that is fitted.
//!
//! Players are numbered by name, and contests sorted by player, so that the order in which games
//! arrived changes no bit of the result. All ratings here are in logits.

use rayon::prelude::*;

use crate::tally::{Meeting, without_rounding};
use crate::{Advantage, ELO_PER_LOGIT, Error, Matchup, Score, Settings, Tally, limits};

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

/// Game pairs with one outcome: for each of the two games, its contest and `a`'s half points.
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

/// The players and their matchups, numbered as in the [`Evidence`].
pub(crate) struct Roster<'a> {
    pub names: Vec<&'a str>,
    pub matchups: Vec<Matchup>,
}

impl Roster<'_> {
    pub fn find(&self, name: &str) -> Result<u32, Error> {
        let found = self.names.binary_search(&name).map(|player| player as u32);
        found.map_err(|_| Error::unknown_player(name, self.names.iter().copied()))
    }
}

impl Evidence {
    pub fn gather<'a>(
        tally: &'a Tally,
        settings: &Settings,
        advantage: Advantage,
    ) -> Result<(Self, Roster<'a>), Error> {
        let (names, number) = number_by_name(tally)?;
        let mut meetings: Vec<_> = (tally.meetings.iter())
            .map(|(&(a, b), meeting)| (number[a as usize], number[b as usize], meeting))
            .collect();
        // Neighbours in this order seldom share a player, so the solver's sums do not wait on each
        // other, and yet their players are close in memory.
        meetings.par_sort_unstable_by_key(|&(a, b, _)| {
            let (first, gap) = (u64::from(a.min(b)), u64::from(a.abs_diff(b)));
            ((first / 32) << 37) | (gap << 5) | (first % 32)
        });

        let mut evidence = Self {
            fixed: vec![None; names.len()],
            contests: Vec::with_capacity(meetings.len()),
            pairs: Vec::new(),
            priors: Vec::new(),
            advantage,
        };
        evidence.fixed.push(Some(0.0));
        let mut roster = Roster { names, matchups: Vec::with_capacity(2 * meetings.len()) };
        for (a, b, meeting) in meetings {
            let meeting = if a < b { meeting } else { &meeting.reversed() };
            let (a, b) = (a.min(b), a.max(b));
            evidence.add_meeting(a, b, meeting);
            let sides = [
                (a, b, meeting.a_first + meeting.unsided[0]),
                (b, a, (meeting.b_first + meeting.unsided[1]).reversed()),
            ];
            for (first, second, score) in sides.into_iter().filter(|side| side.2.games() > 0) {
                roster.matchups.push(Matchup {
                    first: first as usize,
                    second: second as usize,
                    score,
                });
            }
        }
        evidence.add_priors(settings, &roster)?;
        Ok((evidence, roster))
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

    fn add_meeting(&mut self, a: u32, b: u32, meeting: &Meeting) {
        let start = self.contests.len();
        let mut add = |side, score: Score, sides| {
            if score.games() > 0 {
                self.contests.push(Contest { a, b, side, games: score.by_half_points(), sides });
            }
        };
        let sided = self.advantage != Advantage::None;
        if sided {
            add(1.0, meeting.a_first, Sides::default());
            add(-1.0, meeting.b_first, Sides::default());
            add(0.0, meeting.unsided[0] + meeting.unsided[1], Sides::default());
        } else {
            let (first, second) = (meeting.a_first, meeting.b_first);
            let sides = Sides {
                games: (first + second).games() as f32,
                extra_games: (first.games() as f64 - second.games() as f64) as f32,
                extra_points: (first.points() - second.points()) as f32,
            };
            add(0.0, meeting.score(), sides);
        }
        for (first, row) in meeting.pairs.iter().flat_map(|pairs| pairs.iter().enumerate()) {
            for (second, &count) in row.iter().enumerate().filter(|(_, count)| **count > 0.0) {
                let games = [(start, first), (start + usize::from(sided), second)];
                self.pairs.push(Pairs { games, count });
            }
        }
    }

    fn add_priors(&mut self, settings: &Settings, roster: &Roster) -> Result<(), Error> {
        let prior = |a, b, lead: f64, deviation: f64| Prior {
            a,
            b,
            lead: lead / ELO_PER_LOGIT,
            deviation: deviation / ELO_PER_LOGIT,
        };
        for anchor in &settings.anchors {
            let (player, rating) = (roster.find(&anchor.name)?, anchor.elo / ELO_PER_LOGIT);
            if anchor.deviation > 0.0 {
                self.priors.push(prior(player, self.origin(), anchor.elo, anchor.deviation));
            } else if self.fixed[player as usize].replace(rating).is_some_and(|old| old != rating) {
                let name = &anchor.name;
                return Err(Error::Settings(format!("\"{name}\" is anchored at two ratings")));
            }
        }
        for relation in &settings.relations {
            let (a, b) = (roster.find(&relation.player)?, roster.find(&relation.other)?);
            self.priors.push(prior(a, b, relation.lead, relation.deviation));
        }
        Ok(())
    }
}

/// The place in `order` of each of its indices.
pub(crate) fn places(order: &[usize]) -> Vec<usize> {
    let mut places = vec![0; order.len()];
    order.iter().enumerate().for_each(|(place, &index)| places[index] = place);
    places
}

/// The sorted names of those who played, and each tally id's place among them.
fn number_by_name(tally: &Tally) -> Result<(Vec<&str>, Vec<u32>), Error> {
    let mut played = vec![false; tally.names().len()];
    for &(a, b) in tally.meetings.keys() {
        (played[a as usize], played[b as usize]) = (true, true);
    }
    let named = tally.names().iter().map(String::as_str).zip(0..);
    let mut players: Vec<(&str, usize)> = named.filter(|&(_, id)| played[id]).collect();
    match players.len() {
        0 => return Err(Error::NoGames),
        count if count > limits::PLAYERS => return Err(Error::TooManyPlayers(count)),
        _ => players.par_sort_unstable(),
    }
    let mut number = vec![0; played.len()];
    for (place, &(_, id)) in players.iter().enumerate() {
        number[id] = place as u32;
    }
    Ok((players.into_iter().map(|(name, _)| name).collect(), number))
}
