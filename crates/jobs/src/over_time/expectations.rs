//! What the curves expect of the games that were played.

use std::collections::{BTreeMap, HashMap};

use plymeter_rating::history::{Day, Encounter};
use plymeter_rating::{Expectation, Score, expected_score};

use super::{PlayerOverTime, RatingsOverTime};

impl RatingsOverTime {
    /// One for each two of [`Self::players`] who met, by their ratings at the time of each game.
    pub fn expectations(&self) -> Vec<Expectation> {
        let (encounters, names) = &self.view.history;
        let places: HashMap<_, _> = self.players.iter().map(|it| &it.name).zip(0..).collect();
        let places: Vec<Option<usize>> = names.iter().map(|it| places.get(it).copied()).collect();
        let advantage = self.advantage.and_then(|advantage| advantage.elo).unwrap_or(0.0);
        let mut totals = BTreeMap::<[usize; 2], (Score, f64)>::new();
        for &Encounter { day, players, is_sided, score } in encounters {
            let (Some(day), [Some(a), Some(b)]) = (day, players.map(|it| places[it as usize]))
            else {
                continue;
            };
            let lead = self.players[a].elo_near(day) - self.players[b].elo_near(day);
            let share = expected_score(lead + if is_sided { advantage } else { 0.0 });
            let (score, share) =
                if a < b { (score, share) } else { (score.reversed(), 1.0 - share) };
            let (total, points) = totals.entry([a.min(b), a.max(b)]).or_default();
            *total += score;
            *points += share * score.games() as f64;
        }
        let mut all = Vec::new();
        for (players, (score, points)) in totals {
            all.push(Expectation { players, score, expected: Some(points / score.games() as f64) });
        }
        all
    }
}

impl PlayerOverTime {
    /// At the point of its curve that is nearest to the `day`.
    fn elo_near(&self, day: Day) -> f64 {
        let next = self.curve.partition_point(|point| point.date.0 < day);
        let around = self.curve[next.saturating_sub(1)..].iter().take(2);
        let nearest = around.min_by_key(|point| point.date.0.abs_diff(day));
        nearest.map_or(self.rating, |point| point.rating).elo.unwrap_or_default()
    }
}
