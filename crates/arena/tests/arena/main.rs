//! The referees, the coordinator and the workers.

mod chess;
mod coordinator;
mod openings;
mod shogi;
mod threads;

use plymeter_arena::referee::Referee;
use plymeter_arena::{Game, Termination};
use plymeter_rating::Outcome;

/// The position after `moves`, none of which may end the game but the last.
fn after(game: Game, start: &str, moves: &str) -> Box<dyn Referee> {
    let mut referee = game.referee(Some(start).filter(|start| !start.is_empty())).unwrap();
    for played in moves.split_whitespace() {
        assert_eq!(referee.ending(), None, "before {played}");
        referee.play_from_book(played).unwrap_or_else(|| panic!("{played} is refused"));
    }
    referee
}

fn ending(game: Game, start: &str, moves: &str) -> Option<(Outcome, Termination)> {
    after(game, start, moves).ending().map(|ending| (ending.outcome, ending.termination))
}
