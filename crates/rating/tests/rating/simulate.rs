//! Games between players whose true ratings are known.

use plymeter_rating::{Score, Tally, expected_score};
use rand::{RngExt, SeedableRng};
use rand_distr::{Binomial, Normal};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Player `i` is called `i`, and has the id `i`.
pub struct League {
    pub elos: Vec<f64>,
    pub tally: Tally,
    /// How often equals draw.
    pub draw_rate: f64,
    pub advantage: f64,
    pub random: Xoshiro256PlusPlus,
}

impl League {
    pub fn new(seed: u64, draw_rate: f64) -> Self {
        let random = Xoshiro256PlusPlus::seed_from_u64(seed);
        Self { elos: Vec::new(), tally: Tally::default(), draw_rate, advantage: 0.0, random }
    }

    pub fn add(&mut self, elo: f64) {
        self.tally.player(&self.elos.len().to_string());
        self.elos.push(elo);
    }

    /// Adds players with ratings spread evenly at random over a range, weakest first.
    pub fn spread(&mut self, players: usize, low: f64, high: f64) {
        let mut elos: Vec<f64> =
            (0..players).map(|_| self.random.random_range(low..high)).collect();
        elos.sort_by(f64::total_cmp);
        elos.into_iter().for_each(|elo| self.add(elo));
    }

    /// Games of a first player who leads by `lead`. Draws follow Davidson's model.
    pub fn games(&mut self, lead: f64, games: u64) -> Score {
        let (score, rate) = (expected_score(lead.clamp(-4000.0, 4000.0)), self.draw_rate);
        let (shape, spread) = (1.0 - 2.0 * rate, score * (1.0 - score));
        let draw = 4.0 * spread * rate / (rate + (rate * rate + 4.0 * shape * spread).sqrt());
        let draws = self.random.sample(Binomial::new(games, draw).unwrap());
        let win = ((score - draw / 2.0) / (1.0 - draw)).clamp(0.0, 1.0);
        let wins = self.random.sample(Binomial::new(games - draws, win).unwrap());
        Score::new(wins, draws, games - draws - wins)
    }

    /// A match in which the players take turns to move first.
    pub fn play(&mut self, a: usize, b: usize, games: u64) {
        for (first, second, games) in [(a, b, games.div_ceil(2)), (b, a, games / 2)] {
            let score = self.games(self.elos[first] - self.elos[second] + self.advantage, games);
            self.tally.add(first as u32, second as u32, score);
        }
    }

    pub fn round_robin(&mut self, games: u64) {
        for a in 0..self.elos.len() {
            (0..a).for_each(|b| self.play(a, b, games));
        }
    }

    /// Each player starts `matches` matches, against players at most `reach` places away.
    pub fn nearby(&mut self, matches: usize, reach: usize, games: u64) {
        let last = self.elos.len() - 1;
        for a in (0..=last).flat_map(|a| std::iter::repeat_n(a, matches)) {
            let b = self.random.random_range(a.saturating_sub(reach)..(a + reach).min(last));
            self.play(a, b + usize::from(b >= a), games);
        }
    }

    /// A Swiss event among new players, whose ratings have this standard deviation. Each round pairs
    /// those with like scores who have not met, from the top down.
    pub fn swiss(&mut self, players: usize, rounds: usize, deviation: f64) {
        for _ in 0..players {
            let elo = self.random.sample(Normal::new(0.0, deviation).unwrap());
            self.add(elo);
        }
        for _ in 0..rounds {
            // Lots decide among equal scores.
            let mut points: Vec<f64> =
                (0..players).map(|_| self.random.random_range(0.0..0.1)).collect();
            for (a, b, score) in self.tally.scores() {
                points[a as usize] += score.points();
                points[b as usize] += score.reversed().points();
            }
            let mut waiting: Vec<_> = (0..players).collect();
            waiting.sort_by(|&a, &b| points[a].total_cmp(&points[b]));
            while let Some(a) = waiting.pop().filter(|_| !waiting.is_empty()) {
                let is_new =
                    |&b: &usize| self.tally.head_to_head(a as u32, b as u32).score.games() == 0;
                let b =
                    waiting.remove(waiting.iter().rposition(is_new).unwrap_or(waiting.len() - 1));
                let (first, second) = if self.random.random() { (a, b) } else { (b, a) };
                self.play(first, second, 1);
            }
        }
    }

    /// New checkpoints, `step` Elo apart. Each plays `games` against the one before it, and every
    /// fifth also plays ten against a random earlier one.
    pub fn training_run(&mut self, checkpoints: usize, step: f64, games: u64) {
        (0..checkpoints).for_each(|number| self.add(step * number as f64));
        for checkpoint in 1..checkpoints {
            self.play(checkpoint, checkpoint - 1, games);
            if checkpoint % 5 == 0 {
                let earlier = self.random.random_range(0..checkpoint - 1);
                self.play(checkpoint, earlier, 10);
            }
        }
    }

    /// Player 1 meets player 0 from openings worth `bias` Elo to the first player, `uses` times
    /// from each side. Their true difference becomes that of the score over such openings.
    pub fn paired(&mut self, openings: usize, uses: u64, bias: f64) {
        let lead = self.elos[1] - self.elos[0];
        for _ in 0..openings {
            let (ours, theirs) = (self.games(bias + lead, uses), self.games(bias - lead, uses));
            self.tally.add_opening(1, 0, ours, theirs);
        }
        let points = |lead: f64| expected_score(lead + bias) + expected_score(lead - bias);
        self.elos[1] = self.elos[0] + 400.0 * (points(lead) / points(-lead)).log10();
    }
}
