//! The games of a series, in their order.

/// Who meets whom, how often, and with which sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Schedule {
    /// Each of the first so many engines meets every later one.
    pub seeds: usize,
    /// How often each two meet.
    pub rounds: u64,
    /// 1 or 2. They have one opening.
    pub games_a_round: u64,
    /// Whether the sides change from game to game.
    pub swaps: bool,
    /// Whether the later engine has the first move first.
    pub reverses: bool,
}

/// One game of a series.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// Counted from 1.
    pub game: u64,
    /// The games of one opening and pairing share it. Counted from 1.
    pub round: u64,
    /// How many rounds this sitting had before it.
    pub opening: u64,
    /// The engines' indexes, the lower first.
    pub pairing: [usize; 2],
    /// The same, with White or sente first.
    pub sides: [usize; 2],
}

impl Schedule {
    fn pairings(&self, engines: usize) -> Vec<[usize; 2]> {
        let firsts = 0..self.seeds.min(engines);
        firsts.flat_map(|first| (first + 1..engines).map(move |second| [first, second])).collect()
    }

    /// All the games of so many engines.
    pub fn games(&self, engines: usize) -> u64 {
        (self.pairings(engines).len() as u64)
            .saturating_mul(self.rounds)
            .saturating_mul(self.games_a_round)
    }

    /// Those after the first `played`.
    pub(super) fn fixtures(self, engines: usize, played: u64) -> impl Iterator<Item = Fixture> {
        let (pairings, rounds_played) = (self.pairings(engines), played / self.games_a_round);
        (played..self.games(engines)).map(move |index| {
            let round = index / self.games_a_round;
            let pairing @ [first, second] = pairings[(round % pairings.len() as u64) as usize];
            let is_swapped = (self.swaps && index % 2 == 1) != self.reverses;
            let sides = if is_swapped { [second, first] } else { pairing };
            Fixture {
                game: index + 1,
                round: round + 1,
                opening: round - rounds_played,
                pairing,
                sides,
            }
        })
    }
}
