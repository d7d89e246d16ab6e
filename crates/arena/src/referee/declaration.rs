//! Shogi's win by entering king, under the 27-point rule of computer tournaments.

use rsshogi::board::Position;
use rsshogi::types::{Color, HandPiece, PieceType, Square};

/// One side's pieces are worth this, without the king.
const FULL_SET: u32 = 27;
/// Besides the king, in the enemy's camp.
const LEAST_PIECES: usize = 10;

/// The points that sente and gote each need, in a game from this position.
#[derive(Clone, Copy)]
pub struct Declaration {
    needed: [u32; 2],
}

impl Declaration {
    /// The pieces that a handicap has taken out of the game count for the side that gave them.
    pub fn new(start: &Position) -> Self {
        let [sente, gote] = [Color::BLACK, Color::WHITE].map(|color| {
            board_points(start, color, |_| true).iter().sum::<u32>() + hand_points(start, color)
        });
        let given = (2 * FULL_SET).saturating_sub(sente + gote);
        // By custom the giver is gote. Only an untouched army of gote's shows otherwise.
        let has_hand = Color::iter().any(|color| hand_points(start, color) > 0);
        let giver = if gote == FULL_SET && !has_hand { Color::BLACK } else { Color::WHITE };
        let mut needed = [FULL_SET + 1, FULL_SET];
        needed[giver.to_index()] = needed[giver.to_index()].saturating_sub(given);
        Self { needed }
    }

    /// Whether the side to move may claim the win.
    pub fn is_allowed(&self, position: &Position) -> bool {
        let mover = position.turn();
        let camp = if mover == Color::BLACK { 0..=2 } else { 6..=8 };
        let is_in_camp = |square: Square| camp.contains(&square.rank().raw());
        if !is_in_camp(position.king_square(mover)) || !position.checkers().is_empty() {
            return false;
        }
        let entered = board_points(position, mover, is_in_camp);
        let points = entered.iter().sum::<u32>() + hand_points(position, mover);
        entered.len() >= LEAST_PIECES && points >= self.needed[mover.to_index()]
    }
}

/// The points of each of `color`'s pieces but the king, on the squares that `counts`.
fn board_points(position: &Position, color: Color, counts: impl Fn(Square) -> bool) -> Vec<u32> {
    let mut points = Vec::new();
    for square in position.bitboards().color_pieces(color).iter().filter(|&square| counts(square)) {
        match position.piece_on(square).piece_type() {
            PieceType::KING => {}
            PieceType::ROOK | PieceType::DRAGON | PieceType::BISHOP | PieceType::HORSE => {
                points.push(5)
            }
            _ => points.push(1),
        }
    }
    points
}

fn hand_points(position: &Position, color: Color) -> u32 {
    let hand = position.hand(color);
    let pieces: u32 = HandPiece::iter().map(|piece| hand.count(piece)).sum();
    pieces + 4 * (hand.count(HandPiece::ROOK) + hand.count(HandPiece::BISHOP))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn needed(sfen: &str) -> [u32; 2] {
        rsshogi::board::init();
        Declaration::new(&rsshogi::board::position_from_sfen(sfen).unwrap()).needed
    }

    #[test]
    fn the_side_that_starts_without_its_rook_needs_five_points_less() {
        let even = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";
        assert_eq!(needed(even), [28, 27]);
        assert_eq!(needed(&even.replace("1r5b1", "7b1")), [28, 22]);
        assert_eq!(needed(&even.replace("1B5R1", "1B7")), [23, 27]);
    }
}
