//! Whether a pool's pairings follow its results, as in a Swiss or a knockout event.
//!
//! There, winners meet winners, so a player who was lucky early has opponents who were lucky too.
//! The fit takes their luck for strength, and spreads the ratings far more than it does when the
//! schedule is fixed. The order of the games is not needed to see it: opponents' scores are alike.

use crate::evidence::{Contest, Evidence};
use crate::groups::Groups;

/// The likeness of opponents' scores is about 0.5 in Swiss events and 0.3 in a season of
/// knockouts. On fixed schedules it stays under the first of these, even between near equals.
const SOME_LIKENESS: f64 = 0.12;
const FULL_LIKENESS: f64 = 0.3;
/// A pairing of more games than this is no round of an event.
const ROUND_GAMES: f64 = 4.0;

#[derive(Clone, Copy, Default)]
struct Sums {
    products: f64,
    squares: f64,
    matchups: f64,
}

/// For each pool, from 0 where its schedule looks fixed to 1 where it looks like a Swiss event's.
///
/// Let `z` be a player's wins less its losses against all but this opponent, over the root of its
/// games. The likeness is `2·Σ z·z′ / Σ (z² + z′²)` over the games, less its standard error.
pub(super) fn following(evidence: &Evidence, groups: &Groups) -> Vec<f64> {
    let margin = |contest: &Contest| contest.games[2] - contest.games[0];
    let scales: Vec<_> = evidence.games_by_player().into_iter().map(f64::sqrt).collect();
    let mut margins = vec![0.0; scales.len()];
    for contest in &evidence.contests {
        margins[contest.a as usize] += margin(contest);
        margins[contest.b as usize] -= margin(contest);
    }

    let mut pools = vec![Sums::default(); groups.main.len()];
    for matchup in evidence.contests.chunk_by(Contest::same_players) {
        let (a, b) = (matchup[0].a as usize, matchup[0].b as usize);
        let games: f64 = matchup.iter().map(Contest::total).sum();
        let own: f64 = matchup.iter().map(margin).sum();
        let (ours, theirs) = ((margins[a] - own) / scales[a], (margins[b] + own) / scales[b]);
        let sums = &mut pools[groups.pool[a]];
        sums.squares += games * (ours * ours + theirs * theirs);
        sums.matchups += 1.0;
        if games <= ROUND_GAMES {
            sums.products += games * 2.0 * ours * theirs;
        }
    }

    let following = |sums: Sums| {
        if sums.products <= 0.0 {
            return 0.0;
        }
        let likeness = sums.products / sums.squares - 1.0 / sums.matchups.sqrt();
        ((likeness - SOME_LIKENESS) / (FULL_LIKENESS - SOME_LIKENESS)).clamp(0.0, 1.0)
    };
    pools.into_iter().map(following).collect()
}
