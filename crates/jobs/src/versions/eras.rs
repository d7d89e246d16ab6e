//! When each version played, where the games have no dates.

use plymeter_rating::history::Encounter;

/// How much a player's own place in its family counts, beside its opponents' eras.
const OWN_WEIGHT: f64 = 0.01;
const ROUNDS: usize = 300;

/// A number for each player, which is higher for later ones. `places` are those in the families by
/// name, from −1 to 1.
///
/// Versions meet their contemporaries. So a player's era is its opponents' mean, with a little of
/// its own place. Names that mislead are outvoted by the many that do not.
pub fn eras(places: &[f64], history: &[Encounter]) -> Vec<f64> {
    let mut meetings: Vec<_> =
        history.iter().map(|it| it.players.map(|player| player as usize)).collect();
    meetings.iter_mut().for_each(|players| players.sort_unstable());
    meetings.sort_unstable();
    meetings.dedup();
    let mut opponents = vec![0.0f64; places.len()];
    meetings.iter().flatten().for_each(|&player| opponents[player] += 1.0);

    let mut eras = places.to_vec();
    for _ in 0..ROUNDS {
        // Its own era counts as one opponent's, or two sides that only meet each other would swap.
        let mut sums = eras.clone();
        for &[a, b] in &meetings {
            sums[a] += eras[b];
            sums[b] += eras[a];
        }
        for (player, era) in eras.iter_mut().enumerate() {
            *era = (1.0 - OWN_WEIGHT) * sums[player] / (1.0 + opponents[player])
                + OWN_WEIGHT * places[player];
        }
    }
    eras
}
