//! What the ratings expect of the games that were played.

use crate::evidence::{Contest, places};
use crate::{Ratings, Score, expected_score};

/// All the games of two players.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Expectation {
    /// Indices into a list's players.
    pub players: [usize; 2],
    /// From the first one's side.
    pub score: Score,
    /// The share of the points that it should have had. None unless both have a rating.
    pub expected: Option<f64>,
}

impl Ratings {
    /// One for each two players who met. It allows for who moved first, where the ratings do.
    pub fn expectations(&self) -> Vec<Expectation> {
        let places = places(&self.model.numbers);
        let advantage = self.advantage.and_then(|advantage| advantage.elo).unwrap_or(0.0);
        let mut all = Vec::new();
        for contests in self.model.evidence.contests.chunk_by(Contest::same_players) {
            let players = [contests[0].a, contests[0].b].map(|number| places[number as usize]);
            let [first, second] = players.map(|player| self.players[player].rating.elo);
            let lead = first.zip(second).map(|(first, second)| first - second);
            let (mut score, mut points) = (Score::default(), 0.0);
            for contest in contests {
                let [losses, draws, wins] = contest.games.map(|games| games.round() as u64);
                score += Score::new(wins, draws, losses);
                let lead = lead.unwrap_or(0.0) + contest.side * advantage;
                points += contest.total() * expected_score(lead);
            }
            let expected = lead.map(|_| points / score.games() as f64);
            all.push(Expectation { players, score, expected });
        }
        all
    }
}

#[cfg(test)]
mod tests {
    use crate::{Advantage, Estimator, Score, Settings, Tally, UNWATCHED, rate};

    #[test]
    fn the_likeliest_ratings_expect_each_player_s_own_points() {
        let mut tally = Tally::default();
        let [a, b, c] = ["a", "b", "c"].map(|name| tally.player(name));
        tally.add(a, b, Score::new(9, 3, 2));
        tally.add(b, a, Score::new(2, 1, 2));
        tally.add(b, c, Score::new(7, 0, 1));
        tally.add_unsided(c, a, Score::new(3, 2, 5));
        let settings = Settings {
            estimate: Estimator::MaximumLikelihood,
            advantage: Advantage::Fixed(80.0),
            ..Settings::default()
        };
        let ratings = rate(&tally, &settings, UNWATCHED).unwrap();
        let (mut expected, all) = ([0.0; 3], ratings.expectations());
        assert_eq!(all.len(), 3);
        for one in all {
            let (share, games) = (one.expected.unwrap(), one.score.games() as f64);
            expected[one.players[0]] += games * share;
            expected[one.players[1]] += games * (1.0 - share);
        }
        for (player, expected) in ratings.players.iter().zip(expected) {
            assert!((player.score.points() - expected).abs() < 1e-3, "{}", player.name);
        }
    }
}
