//! The figures that engine testers quote for games between two players.

use plymeter_rating::sprt::Counts;
use plymeter_rating::{Estimate, HeadToHead, Ratings, Score, Settings, Tally, UNWATCHED};
use serde::Serialize;

/// How one player stands against its only opponent.
#[derive(Clone, Debug, Serialize)]
pub struct Duel {
    /// Its lead in Elo, as `compare` gives it. None if the games cannot be rated.
    pub difference: Option<Estimate>,
    /// nElo: its lead in units of the score's spread. None if all results are alike.
    pub normalized_elo: Option<Estimate>,
    /// LOS: the chance that it is the stronger.
    pub superiority: Option<f64>,
    /// The level of the intervals, in percent.
    pub confidence: f64,
    /// Its wins, draws and losses. None for counts of pairs, which do not tell them.
    pub score: Option<Score>,
    /// The pentanomial counts, or the single games' where there are no pairs.
    #[serde(flatten)]
    pub counts: Counts,
}

impl Duel {
    /// Of the first of these two `names`, whose `record` against the other is in `ratings`.
    pub(crate) fn rated(ratings: &Ratings, names: [&str; 2], record: HeadToHead) -> Self {
        let mut duel =
            Self::unrated(record.into(), Some(record.score), ratings.settings.confidence);
        if let [Ok(player), Ok(opponent)] = names.map(|name| ratings.find(name)) {
            duel.difference = ratings.difference(player, opponent);
            duel.superiority = ratings.superiority(player, opponent);
        }
        duel
    }

    /// Of bare counts, which are rated as the games that they stand for.
    pub(crate) fn of_counts(counts: Counts) -> Self {
        let (mut tally, names) = (Tally::default(), ["candidate", "baseline"]);
        let [candidate, baseline] = names.map(|name| tally.player(name));
        let score = match counts {
            Counts::Games(cells) => {
                let [losses, draws, wins] = cells.map(|count| count as u64);
                tally.add_unsided(candidate, baseline, Score::new(wins, draws, losses));
                Some(Score::new(wins, draws, losses))
            }
            Counts::Pairs(cells) => {
                for (half_points, pairs) in cells.into_iter().enumerate() {
                    // The counts do not say which two results these were, and the rating hardly cares.
                    let moving_first = games_scoring(half_points / 2, pairs);
                    let moving_second = games_scoring(half_points.div_ceil(2), pairs);
                    if pairs > 0.0 {
                        tally.add_opening(
                            candidate,
                            baseline,
                            moving_first,
                            moving_second.reversed(),
                        );
                    }
                }
                None
            }
        };
        let settings =
            Settings { advantage: plymeter_rating::Advantage::None, ..Settings::default() };
        match plymeter_rating::rate(&tally, &settings, UNWATCHED) {
            Ok(ratings) => Self {
                score,
                ..Self::rated(&ratings, names, tally.head_to_head(candidate, baseline))
            },
            // There are no games, or more than a rating takes. The test holds all the same.
            Err(_) => Self::unrated(counts, score, settings.confidence),
        }
    }

    /// With other `counts`, such as those that a test has used.
    pub(crate) fn with_counts(self, counts: Counts) -> Self {
        Self { normalized_elo: counts.normalized_elo(self.confidence), counts, ..self }
    }

    fn unrated(counts: Counts, score: Option<Score>, confidence: f64) -> Self {
        let normalized_elo = counts.normalized_elo(confidence);
        Self { difference: None, normalized_elo, superiority: None, confidence, score, counts }
    }
}

/// So many `games`, in each of which a player scored these `half_points`.
fn games_scoring(half_points: usize, games: f64) -> Score {
    let [losses, draws, wins] =
        [0, 1, 2].map(|each| if each == half_points { games as u64 } else { 0 });
    Score::new(wins, draws, losses)
}
