//! Equal leverages for matchups in symmetric positions.
//!
//! In a large pool the leverages are estimated, and their noise would part two players whom nothing
//! in the games tells apart. So players get a colour from their results and their opponents'
//! colours (colour refinement), and matchups of the same colours share their mean leverage.

use foldhash::HashMap;

use crate::evidence::{Contest, Evidence};

/// How many opponents away a colour looks. Matchups that are alike so far have nearly the same
/// leverage, so it does no harm to take them for symmetric.
const ROUNDS: usize = 3;

/// `leverages` has one value for each matchup.
pub(super) fn equalize(evidence: &Evidence, leverages: &mut [f64]) {
    let matchups: Vec<_> =
        evidence.contests.chunk_by(Contest::same_players).map(Ends::new).collect();
    let mut colours: Vec<_> =
        evidence.fixed.iter().map(|fixed| u64::from(fixed.is_some())).collect();
    for _ in 0..ROUNDS {
        let mut next: Vec<_> = colours.iter().map(|&colour| mix(colour, 1)).collect();
        for matchup in &matchups {
            let [of_a, of_b] = matchup.colours(&colours);
            let [a, b] = matchup.players.map(|player| player as usize);
            next[a] = next[a].wrapping_add(of_b);
            next[b] = next[b].wrapping_add(of_a);
        }
        colours = next;
    }

    let mut counts = HashMap::<u64, u32>::default();
    colours.iter().for_each(|&colour| *counts.entry(colour).or_default() += 1);
    let has_twin: Vec<_> = colours.iter().map(|colour| counts[colour] > 1).collect();
    let mut alike = Vec::new();
    for (edge, matchup) in matchups.iter().enumerate() {
        if matchup.players.iter().any(|&player| has_twin[player as usize]) {
            let [of_a, of_b] = matchup.colours(&colours);
            alike.push((of_a.wrapping_add(of_b), edge));
        }
    }
    alike.sort_unstable();
    for class in alike.chunk_by(|a, b| a.0 == b.0) {
        let mean = class.iter().map(|&(_, edge)| leverages[edge]).sum::<f64>() / class.len() as f64;
        class.iter().for_each(|&(_, edge)| leverages[edge] = mean);
    }
}

/// A matchup's two players, and a hash of its results as each of them sees them.
struct Ends {
    players: [u32; 2],
    results: [u64; 2],
}

impl Ends {
    fn new(matchup: &[Contest]) -> Self {
        let hash = |side: f64, games: [f64; 3]| {
            games.into_iter().fold((side + 2.0) as u64, |hash, count| mix(hash, count as u64))
        };
        let mut results = [0u64; 2];
        for &Contest { side, games: [losses, draws, wins], .. } in matchup {
            results[0] = results[0].wrapping_add(hash(side, [losses, draws, wins]));
            results[1] = results[1].wrapping_add(hash(-side, [wins, draws, losses]));
        }
        Self { players: [matchup[0].a, matchup[0].b], results }
    }

    /// For each player, a hash of its colour and its results here.
    fn colours(&self, colours: &[u64]) -> [u64; 2] {
        [0, 1].map(|end| mix(colours[self.players[end] as usize], self.results[end]))
    }
}

/// A hash of two words that is the same on every run and machine.
fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xd1b5_4a32_d192_ed03);
    (product >> 64) as u64 ^ product as u64
}
