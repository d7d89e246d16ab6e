//! The chances in a game that is yet to be played.

use serde::Serialize;

use super::Normal;
use crate::draws::DrawRate;
use crate::{ELO_PER_LOGIT, Estimate, Matchup, Ratings};

/// The mean over a normal lead is taken at so many points on each side, this many deviations apart.
const POINTS: i32 = 12;
const SPACING: f64 = 0.4;
/// No chance is given as less, so that one upset cannot make a score infinite.
const LEAST_CHANCE: f64 = 1e-9;

/// What is known of a player's rating.
#[derive(Clone, Debug)]
pub struct Belief {
    /// Its expected value.
    pub elo: f64,
    /// Samples of its error, drawn jointly with those of other players. There may be none.
    pub errors: Vec<f32>,
    /// Of a further error, which is its own.
    pub variance: f64,
}

impl From<Normal> for Belief {
    fn from(Normal { elo, deviation }: Normal) -> Self {
        Self { elo, errors: Vec::new(), variance: deviation * deviation }
    }
}

/// For the first player of a game. They add up to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Chances {
    pub win: f64,
    pub draw: f64,
    pub loss: f64,
}

impl Chances {
    /// The expected score.
    pub fn score(self) -> f64 {
        self.win + self.draw / 2.0
    }
}

/// What turns two ratings into chances.
#[derive(Clone, Copy, Debug)]
pub struct Forecast {
    /// What moving first is worth.
    pub advantage: Normal,
    /// How often two equal players draw.
    pub draw_rate: f64,
}

impl Forecast {
    /// The first player's lead, with its advantage if the game `is_sided`.
    pub fn lead(&self, [first, second]: [&Belief; 2], is_sided: bool) -> Normal {
        let samples = first.errors.len().max(second.errors.len());
        let error =
            |belief: &Belief, sample| f64::from(belief.errors.get(sample).copied().unwrap_or(0.0));
        let squares: f64 =
            (0..samples).map(|it| (error(first, it) - error(second, it)).powi(2)).sum();
        let advantage = if is_sided { self.advantage } else { Normal::default() };
        let variance = squares / samples.max(1) as f64 + first.variance + second.variance;
        Normal {
            elo: first.elo - second.elo + advantage.elo,
            deviation: (variance + advantage.deviation.powi(2)).sqrt(),
        }
    }

    /// Averaged over what the lead may be.
    pub fn chances(&self, lead: Normal) -> Chances {
        let mut sums = [0.0; 3];
        for point in -POINTS..=POINTS {
            let z = SPACING * f64::from(point);
            let chances =
                DrawRate(self.draw_rate).chances((lead.elo + z * lead.deviation) / ELO_PER_LOGIT);
            for (sum, chance) in sums.iter_mut().zip(chances) {
                *sum += (-0.5 * z * z).exp() * chance.max(LEAST_CHANCE);
            }
        }
        let [loss, draw, win] = sums.map(|sum| sum / sums.iter().sum::<f64>());
        Chances { win, draw, loss }
    }
}

/// The likeliest draw rate of equal players, given each contest's lead in logits and its losses,
/// draws and wins. Where none was drawn, half a game is taken to have been.
pub(super) fn draw_rate(contests: &[(f64, [f64; 3])]) -> f64 {
    let games: f64 = contests.iter().flat_map(|(_, games)| games).sum();
    let edge = 0.5 / (games + 1.0);
    if contests.iter().all(|(_, games)| games[1] == 0.0) {
        return edge;
    }
    let likelihood = |rate| -> f64 {
        let mut sum = 0.0;
        for &(lead, games) in contests {
            for (games, chance) in games.into_iter().zip(DrawRate(rate).chances(lead)) {
                sum += if games > 0.0 { games * chance.max(LEAST_CHANCE).ln() } else { 0.0 };
            }
        }
        sum
    };
    let (mut low, mut high) = (edge, 1.0 - edge);
    while high - low > 1e-3 * high {
        let middle = 0.5 * (low + high);
        let rises = likelihood(middle * (1.0 + 1e-6)) > likelihood(middle);
        *(if rises { &mut low } else { &mut high }) = middle;
    }
    0.5 * (low + high)
}

impl Ratings {
    /// What they say of games to come.
    pub fn forecast(&self) -> Forecast {
        let Estimate { elo, .. } = self.advantage.unwrap_or_default();
        let elo = elo.unwrap_or(0.0);
        let errors = self.advantage.map(|_| errors_around(elo, self.model.samples.advantage()));
        let errors = errors.unwrap_or_default();
        let squares: f64 = errors.iter().map(|&error| f64::from(error).powi(2)).sum();
        let advantage = Normal { elo, deviation: (squares / errors.len().max(1) as f64).sqrt() };

        let fit = &self.model.fit;
        let mut contests = Vec::new();
        for contest in &self.model.evidence.contests {
            let lead = fit.ratings[contest.a as usize] - fit.ratings[contest.b as usize];
            contests.push((lead + contest.side * fit.advantage, contest.games));
        }
        Forecast { advantage, draw_rate: draw_rate(&contests) }
    }

    /// A player who is not in the list is taken to be like those of its main pool.
    pub fn newcomer(&self) -> Normal {
        let main = self.players.iter().take_while(|player| player.pool == 1);
        let elos: Vec<_> = main.filter_map(|player| player.rating.elo).collect();
        let count = elos.len().max(1) as f64;
        let elo = elos.iter().sum::<f64>() / count;
        Normal {
            elo,
            deviation: (elos.iter().map(|it| (it - elo).powi(2)).sum::<f64>() / count).sqrt(),
        }
    }

    /// How far players meet their equals: the correlation of the two ratings in a matchup, or 0.
    pub fn likeness(&self) -> f64 {
        let elos = |it: &Matchup| {
            Some([self.players[it.first].rating.elo?, self.players[it.second].rating.elo?])
        };
        let matchups: Vec<_> = self.matchups.iter().filter_map(elos).collect();
        let mean = matchups.iter().flatten().sum::<f64>() / (2 * matchups.len()) as f64;
        let products: f64 = matchups.iter().map(|[a, b]| 2.0 * (a - mean) * (b - mean)).sum();
        let squares: f64 = matchups.iter().flatten().map(|elo| (elo - mean).powi(2)).sum();
        if products > 0.0 { products / squares } else { 0.0 }
    }

    /// What is known of a player, on the scale of its own pool. None if it has no finite rating.
    pub fn belief(&self, player: usize) -> Option<Belief> {
        let elo = self.players[player].rating.elo?;
        Some(Belief { elo, errors: errors_around(elo, self.samples(player)), variance: 0.0 })
    }
}

/// The plain bootstrap has infinite samples, which count as a large error.
fn errors_around(elo: f64, samples: Vec<f32>) -> Vec<f32> {
    samples.into_iter().map(|sample| (sample - elo as f32).clamp(-1000.0, 1000.0)).collect()
}
