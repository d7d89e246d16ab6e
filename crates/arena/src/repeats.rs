//! Games that repeat an earlier one move for move, and so say nothing new.

use foldhash::HashSet;

use crate::Round;

/// The players, moves and result of each game so far.
#[derive(Default)]
pub(crate) struct Repeats(HashSet<(u32, u64)>);

impl Repeats {
    /// Sets `is_repeat` on its games. Rounds must come in the order in which they were saved.
    pub fn mark(&mut self, round: &mut Round) {
        let [a, b] = round.pairing.engines.map(|engine| engine as u32);
        for (game, players) in std::iter::once(&mut round.first)
            .chain(&mut round.second)
            .zip([a << 16 | b, b << 16 | a])
        {
            // As in `rate`, a game that never left its opening is no repeat.
            if game.left_opening() {
                game.is_repeat = !self.0.insert((players, game.moves ^ game.outcome as u64));
            }
        }
    }
}
