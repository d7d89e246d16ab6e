//! Ending games early by the engines' own scores.

use serde::{Deserialize, Serialize};

use crate::{Evaluation, Side};

/// An engine resigns once it has seen itself `score` centipawns behind for `movecount` moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ResignRule {
    /// Its own moves in a row.
    pub movecount: u32,
    /// In centipawns, and positive.
    pub score: u32,
    /// The opponent must have seen itself as far ahead for as long.
    pub twosided: bool,
}

/// After move `movenumber`, a game is drawn once both engines have scored it within `score`
/// centipawns of level for `movecount` moves each. A capture or pawn move restarts the count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DrawRule {
    /// Counted as in the FEN or SFEN.
    pub movenumber: u32,
    /// Moves in a row, by each engine.
    pub movecount: u32,
    /// In centipawns.
    pub score: u32,
}

/// How many scores in a row have met each rule.
#[derive(Default)]
pub(crate) struct Adjudicator {
    behind: [u32; 2],
    ahead: [u32; 2],
    level: u32,
    /// Plies with a large score for either side.
    lopsided: u32,
}

impl Adjudicator {
    /// Takes the score of `side`'s search, and says whether that side resigns.
    pub fn resigns(
        &mut self,
        rule: Option<ResignRule>,
        side: Side,
        score: Option<Evaluation>,
    ) -> bool {
        let Some(rule) = rule else { return false };
        let (score, margin) =
            (score.map(|score| i64::from(score.centipawns())), i64::from(rule.score));
        extend(&mut self.ahead[side as usize], score.is_some_and(|score| score >= margin));
        extend(&mut self.behind[side as usize], score.is_some_and(|score| score <= -margin));
        let is_agreed = !rule.twosided || self.ahead[!side as usize] >= rule.movecount;
        self.behind[side as usize] >= rule.movecount && is_agreed
    }

    /// The same by [fastchess's convention](crate::Convention::Fastchess), where two sides agree if
    /// both scores are large, whatever their signs.
    pub fn resigns_after_move(
        &mut self,
        rule: Option<ResignRule>,
        side: Side,
        score: Option<Evaluation>,
    ) -> bool {
        let centipawns = score.map(Evaluation::centipawns);
        let has_resigned = match rule {
            Some(rule) if rule.twosided => {
                extend(
                    &mut self.lopsided,
                    centipawns.is_some_and(|it| it.unsigned_abs() >= rule.score),
                );
                self.lopsided / 2 >= rule.movecount
            }
            _ => self.resigns(rule, side, score),
        };
        has_resigned && centipawns.is_some_and(|it| it < 0)
    }

    /// Takes the score of a move that has been played, and says whether the game is drawn there.
    /// `full_moves` are those that both sides have completed, by the position's own count.
    pub fn draws(
        &mut self,
        rule: DrawRule,
        score: Option<Evaluation>,
        is_capture_or_pawn_move: bool,
        full_moves: u32,
    ) -> bool {
        if is_capture_or_pawn_move {
            self.level = 0;
        }
        let is_level = matches!(score, Some(Evaluation::Centipawns(score)) if score.unsigned_abs() <= rule.score);
        extend(&mut self.level, is_level);
        self.level / 2 >= rule.movecount && full_moves >= rule.movenumber
    }
}

fn extend(streak: &mut u32, goes_on: bool) {
    *streak = if goes_on { *streak + 1 } else { 0 };
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ply at which an engine resigns in a game with these scores.
    fn resignation(rule: Option<ResignRule>, scores: &[i32]) -> Option<usize> {
        let mut adjudicator = Adjudicator::default();
        (0..scores.len()).find(|&ply| {
            let side = [Side::First, Side::Second][ply % 2];
            adjudicator.resigns(rule, side, Some(Evaluation::Centipawns(scores[ply])))
        })
    }

    /// The ply after which a game with these scores and captures is drawn.
    fn draw(movenumber: u32, scores: &[i32], captures: &[usize]) -> Option<usize> {
        let rule = DrawRule { movenumber, movecount: 2, score: 10 };
        let mut adjudicator = Adjudicator::default();
        (0..scores.len()).find(|&ply| {
            let score = Some(Evaluation::Centipawns(scores[ply]));
            adjudicator.draws(rule, score, captures.contains(&ply), ply.div_ceil(2) as u32)
        })
    }

    #[test]
    fn resigning_needs_an_unbroken_run_and_may_need_agreement() {
        let rule = |twosided| Some(ResignRule { movecount: 2, score: 500, twosided });
        let scores = [-500, 0, -499, 0, -500, 500, -600, 600, -700];
        assert_eq!(resignation(rule(false), &scores), Some(6));
        assert_eq!(resignation(rule(true), &scores), Some(8));
        assert_eq!(resignation(None, &scores), None);
    }

    #[test]
    fn a_draw_needs_both_engines_its_move_number_and_no_recent_capture() {
        let scores = [0, 11, 0, -10, 10, 0, 0, 0, 0, 0];
        assert_eq!(draw(0, &scores, &[]), Some(5));
        assert_eq!(draw(5, &scores, &[]), Some(9));
        // The capture itself is the first move of the new count.
        assert_eq!(draw(0, &scores, &[4]), Some(7));
    }
}
