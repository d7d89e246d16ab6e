//! Checking the principal variation (PV) with which an engine ends a search.

use crate::referee::{LineEnd, Referee};
use crate::{Evaluation, FlawKind};

/// What is wrong with the PV of an `info` line that gave this `score` at the referee's position.
pub(crate) fn check(
    referee: &mut dyn Referee,
    info: &str,
    score: Option<Evaluation>,
) -> Option<FlawKind> {
    let (_, after_pv) = info.split_once(" pv ")?;
    let mut words = after_pv.split_ascii_whitespace().peekable();
    let mut moves = Vec::new();
    while let Some(word) = words.next_if(|word| looks_like_a_move(word)) {
        moves.push(word);
    }
    let end = referee.follow(&moves);
    if let LineEnd::Illegal(index) = end {
        return Some(FlawKind::IllegalMove(moves[index].chars().take(20).collect()));
    }
    let Some(Evaluation::Mate(plies)) = score else { return None };
    // Shogi engines also score a declaration, or a perpetual check, as a mate.
    let is_other_win = words.next().is_some_and(|word| word == "win" || word.starts_with("rep_"));
    let searcher_moves_last = moves.len() % 2 == 1;
    let mates = end == LineEnd::Mate && searcher_moves_last == (plies > 0);
    (!mates && !is_other_win && !moves.is_empty()).then_some(FlawKind::NoMate)
}

/// False for the words that end a PV: the next field's name, `resign`, or a remark such as `(35%)`.
fn looks_like_a_move(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_alphanumeric())
        && word.bytes().any(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Game;

    fn flaw(game: Game, pv: &str, mate: Option<i32>) -> Option<FlawKind> {
        let mut referee = game.referee(None).unwrap();
        let before = referee.position();
        let found = check(&mut *referee, &format!("info pv {pv}"), mate.map(Evaluation::Mate));
        assert_eq!(referee.position(), before);
        found
    }

    #[test]
    fn names_the_first_illegal_move() {
        let illegal = |word: &str| Some(FlawKind::IllegalMove(word.into()));
        assert_eq!(flaw(Game::Chess, "e2e4 e7e5 g1f3 nodes 50", None), None);
        assert_eq!(flaw(Game::Chess, "e2e4 e2e4 a1a1", None), illegal("e2e4"));
        assert_eq!(flaw(Game::Chess, "e2e4 0000", None), illegal("0000"));
        assert_eq!(flaw(Game::Shogi, "7g7f 3c3d 8h2b+ 3a2b B*4e (35%)", None), None);
        assert_eq!(flaw(Game::Shogi, "7g7f 3c3d B*4e", None), illegal("B*4e"));
    }

    #[test]
    fn a_mate_score_needs_the_right_side_mated() {
        let fools_mate = "f2f3 e7e5 g2g4 d8h4";
        assert_eq!(flaw(Game::Chess, fools_mate, Some(-4)), None);
        assert_eq!(flaw(Game::Chess, fools_mate, Some(3)), Some(FlawKind::NoMate));
        assert_eq!(flaw(Game::Chess, "f2f3 e7e5", Some(-4)), Some(FlawKind::NoMate));
        assert_eq!(flaw(Game::Shogi, "7g7f", Some(1)), Some(FlawKind::NoMate));
        assert_eq!(flaw(Game::Shogi, "7g7f 3c3d win", Some(3)), None);
    }
}
