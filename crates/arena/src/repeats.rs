//! Games that repeat an earlier one move for move, and so say nothing new.

use foldhash::HashSet;

use crate::Pair;

/// The players, moves and result of each game so far.
#[derive(Default)]
pub(crate) struct Repeats(HashSet<(u32, u64)>);

impl Repeats {
    /// Sets `is_repeat` on both games. Pairs must come in the order in which they were saved.
    pub fn mark(&mut self, pair: &mut Pair) {
        let [a, b] = pair.pairing.engines.map(|engine| engine as u32);
        for (game, players) in pair.games.iter_mut().zip([a << 16 | b, b << 16 | a]) {
            // As in `rate`, a game that never left its opening is no repeat.
            if game.left_opening() {
                game.is_repeat = !self.0.insert((players, game.moves ^ game.outcome as u64));
            }
        }
    }
}
