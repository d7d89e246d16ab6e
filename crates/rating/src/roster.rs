//! The players, numbered by name, and their meetings in a fixed order.
//!
//! The order in which games arrived therefore changes no bit of a result.

use std::borrow::Cow;

use rayon::prelude::*;

use crate::tally::Meeting;
use crate::{Error, Matchup, Tally, limits};

/// Players whose meetings lie together in the sorted order.
const BLOCK: u32 = 32;

/// Everyone who played. A player's number is its place among the names.
pub(crate) struct Roster<'a> {
    pub names: Vec<&'a str>,
    /// Each meeting with the numbers of its two players, as the tally has them.
    meetings: Vec<([u32; 2], &'a Meeting)>,
}

impl<'a> Roster<'a> {
    pub fn new(tally: &'a Tally) -> Result<Self, Error> {
        let players = players_by_name(tally)?;
        let mut numbers = vec![0; tally.names().len()];
        for (number, &(_, id)) in players.iter().enumerate() {
            numbers[id] = number as u32;
        }
        let mut meetings = Vec::with_capacity(tally.meetings.len());
        for (&(a, b), meeting) in &tally.meetings {
            meetings.push(([numbers[a as usize], numbers[b as usize]], meeting));
        }
        meetings.par_sort_unstable_by_key(|&(players, _)| sort_key(players));
        Ok(Self { names: players.into_iter().map(|(name, _)| name).collect(), meetings })
    }

    /// The number of the player called `name`.
    pub fn find(&self, name: &str) -> Result<u32, Error> {
        match self.names.binary_search(&name) {
            Ok(player) => Ok(player as u32),
            Err(_) => Err(Error::unknown_player(name, self.names.iter().copied())),
        }
    }

    /// Each two players who met, the lower number first, and their games from that one's side.
    pub fn meetings(&self) -> impl ExactSizeIterator<Item = ([u32; 2], Cow<'a, Meeting>)> {
        self.meetings.iter().map(|&([a, b], meeting)| match a < b {
            true => ([a, b], Cow::Borrowed(meeting)),
            false => ([b, a], Cow::Owned(meeting.reversed())),
        })
    }

    /// The games as they were recorded: by who moved, or was named, first.
    pub fn matchups(&self) -> Vec<Matchup> {
        let mut matchups = Vec::with_capacity(2 * self.meetings.len());
        for (players, meeting) in self.meetings() {
            let [a, b] = players.map(|player| player as usize);
            let a_first = meeting.a_first + meeting.unsided[0];
            let b_first = (meeting.b_first + meeting.unsided[1]).reversed();
            for (first, second, score) in [(a, b, a_first), (b, a, b_first)] {
                if score.games() > 0 {
                    matchups.push(Matchup { first, second, score });
                }
            }
        }
        matchups
    }
}

/// Meetings sort by the block of their lower player, then by the gap to the other one. Neighbours
/// in that order seldom share a player, so the solver's sums do not wait on each other, and yet
/// their players are close in memory.
fn sort_key([a, b]: [u32; 2]) -> u64 {
    let (lower, gap) = (a.min(b), a.abs_diff(b));
    (u64::from(lower / BLOCK) << 37) | (u64::from(gap) << 5) | u64::from(lower % BLOCK)
}

/// The name and tally id of each player who has a game, sorted by name.
fn players_by_name(tally: &Tally) -> Result<Vec<(&str, usize)>, Error> {
    let mut has_played = vec![false; tally.names().len()];
    for &(a, b) in tally.meetings.keys() {
        for id in [a, b] {
            *has_played.get_mut(id as usize).ok_or(Error::UnknownId(id))? = true;
        }
    }
    let mut players = Vec::new();
    for (id, name) in tally.names().iter().enumerate() {
        if has_played[id] {
            players.push((name.as_str(), id));
        }
    }
    if players.is_empty() {
        return Err(Error::NoGames);
    }
    if players.len() > limits::PLAYERS {
        return Err(Error::TooManyPlayers(players.len()));
    }
    players.par_sort_unstable();
    Ok(players)
}
