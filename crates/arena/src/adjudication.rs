//! Ending games early by the engines' own scores.

use plymeter_rating::Outcome;
use serde::{Deserialize, Serialize};

use crate::{Evaluation, Rules, Side};

/// An engine resigns once it has seen itself `score` centipawns behind for `movecount` moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ResignRule {
    pub movecount: u32,
    pub score: u32,
    /// The opponent must have seen itself as far ahead for as long.
    pub twosided: bool,
}

/// From move `movenumber`, a game is drawn once both engines have scored it within `score`
/// centipawns of level for `movecount` moves each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DrawRule {
    pub movenumber: u32,
    pub movecount: u32,
    pub score: u32,
}

/// How many scores in a row have met each rule.
#[derive(Default)]
pub(crate) struct Adjudicator {
    behind: [u32; 2],
    ahead: [u32; 2],
    level: u32,
}

impl Adjudicator {
    /// Takes the score of `side`'s search after `plies` plies, and may end the game there.
    pub fn judge(
        &mut self,
        rules: &Rules,
        side: Side,
        plies: usize,
        score: Option<Evaluation>,
    ) -> Option<Outcome> {
        let score = score.map(|score| i64::from(score.centipawns()));
        let extend = |streak: &mut u32, holds: &dyn Fn(i64) -> bool| {
            *streak = if score.is_some_and(holds) { *streak + 1 } else { 0 };
            *streak
        };
        if let Some(rule) = rules.resign {
            let margin = i64::from(rule.score);
            extend(&mut self.ahead[side as usize], &|score| score >= margin);
            let behind = extend(&mut self.behind[side as usize], &|score| score <= -margin);
            let agreed = !rule.twosided || self.ahead[!side as usize] >= rule.movecount;
            if behind >= rule.movecount && agreed {
                return Some(side.loses());
            }
        }
        let rule = rules.draw?;
        let level = extend(&mut self.level, &|score| score.abs() <= i64::from(rule.score));
        (level / 2 >= rule.movecount && plies / 2 + 1 >= rule.movenumber as usize)
            .then_some(Outcome::Draw)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Game;

    /// The ply at which a game with these scores is ended, and how.
    fn ending(
        resign: Option<ResignRule>,
        draw: Option<DrawRule>,
        scores: &[i32],
    ) -> Option<(usize, Outcome)> {
        let rules = Rules { game: Game::Chess, max_plies: None, resign, draw };
        let mut adjudicator = Adjudicator::default();
        scores.iter().enumerate().find_map(|(ply, &score)| {
            let side = [Side::First, Side::Second][ply % 2];
            Some((ply, adjudicator.judge(&rules, side, ply, Some(Evaluation::Centipawns(score)))?))
        })
    }

    #[test]
    fn resigning_needs_an_unbroken_run_and_may_need_agreement() {
        let rule = |twosided| Some(ResignRule { movecount: 2, score: 500, twosided });
        let scores = [-500, 0, -499, 0, -500, 500, -600, 600, -700];
        assert_eq!(ending(rule(false), None, &scores), Some((6, Outcome::Loss)));
        assert_eq!(ending(rule(true), None, &scores), Some((8, Outcome::Loss)));
        assert_eq!(ending(None, None, &scores), None);
    }

    #[test]
    fn a_draw_needs_both_engines_and_its_move_number() {
        let rule = |movenumber| Some(DrawRule { movenumber, movecount: 2, score: 10 });
        let scores = [0, 11, 0, -10, 10, 0, 0, 0, 0];
        assert_eq!(ending(None, rule(0), &scores), Some((5, Outcome::Draw)));
        assert_eq!(ending(None, rule(5), &scores), Some((8, Outcome::Draw)));
    }
}
