//! Ratings that change: with time, or from one version of a player to the next.
//!
//! Both are a random walk. A player's dates, or a family's versions, form a chain of normal
//! relations, so the usual solver fits them. The size of the walk's steps comes from the games.

mod careers;
mod forecast;
mod timeline;
mod versions;
mod walk;

use crate::{PlayerId, Score, Tally};
pub use careers::{Career, CareerSettings, Careers, Normal, careers};
pub use forecast::{Belief, Chances, Forecast};
pub use versions::{Links, link_versions};

/// Days since the start of 1970.
pub type Day = i32;

/// The games of two players on one day.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Encounter {
    /// None if the records do not say.
    pub day: Option<Day>,
    /// As in the tally of the same games.
    pub players: [PlayerId; 2],
    /// Whether the first player moved first or played at home, as far as the records say.
    pub is_sided: bool,
    /// For the first player.
    pub score: Score,
}

/// The tally of some `encounters`, whose players have these `names`.
pub fn tally_of(names: &[String], encounters: &[Encounter]) -> Tally {
    let mut tally = Tally::default();
    for &Encounter { players, is_sided, score, .. } in encounters {
        let [first, second] = players.map(|player| tally.player(&names[player as usize]));
        match is_sided {
            true => tally.add(first, second, score),
            false => tally.add_unsided(first, second, score),
        }
    }
    tally
}

impl Tally {
    /// Its games, with no days and in no particular order.
    pub fn encounters(&self) -> Vec<Encounter> {
        let mut encounters = Vec::new();
        for (&(a, b), meeting) in &self.meetings {
            let [a_named_first, b_named_first] = meeting.unsided;
            for (players, is_sided, score) in [
                ([a, b], true, meeting.a_first),
                ([b, a], true, meeting.b_first.reversed()),
                ([a, b], false, a_named_first + b_named_first),
            ] {
                encounters.extend((score.games() > 0).then_some(Encounter {
                    day: None,
                    players,
                    is_sided,
                    score,
                }));
            }
        }
        encounters
    }
}
