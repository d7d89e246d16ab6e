//! The searches at one position.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::engine::{Answer, Engine, Pool, with_retries};
use crate::{Deadlines, Error, Evaluation, Game, Opening, Result};

/// Who searches, and how deep.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    /// What is played.
    pub game: Game,
    /// Its limit's depth is replaced by each of the depths in turn.
    pub engine: Engine,
    /// Rising.
    pub depths: Vec<u32>,
    /// The engine that scores the moves.
    pub judge: Engine,
    /// How long the engines are waited for.
    pub deadlines: Deadlines,
}

/// One position to examine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PositionJob {
    /// Comes back with the result, to tell it from others.
    pub number: usize,
    /// A FEN or SFEN.
    pub position: String,
    /// Who searches it.
    pub setup: Setup,
}

/// The move that a search to one depth picked, and what it cost.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    /// As the engine said it, so it may be `resign` or `win`.
    #[serde(rename = "move")]
    pub best_move: String,
    /// If the engine reports them.
    pub nodes: Option<u64>,
    /// The search's time.
    pub microseconds: u64,
    /// Whether the search went past its depth.
    pub overrun: bool,
}

/// What the searches at one position said.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Examined {
    /// Counted from 0.
    pub number: usize,
    /// A FEN or SFEN.
    pub position: String,
    /// One for each depth.
    pub choices: Vec<Choice>,
    /// The judge's own move.
    pub judge: String,
    /// In centipawns for the side to move. Empty where every search picked the same move.
    pub scores: BTreeMap<String, i32>,
}

impl PositionJob {
    pub(crate) fn examine(&self, pool: &mut Pool) -> Result<Examined> {
        let examined = self.setup.examine(pool, self.number, &self.position);
        examined.map_err(|error| Error::Engine(format!("{error}\nThe position: {}", self.position)))
    }
}

impl Setup {
    fn examine(&self, pool: &mut Pool, number: usize, position: &str) -> Result<Examined> {
        // With no history, so that the position alone is enough to repeat a search.
        let root = Opening { start: Some(position.into()), moves: Vec::new() };
        let mut engine = self.engine.clone();
        let mut choices = Vec::new();
        for &depth in &self.depths {
            engine.limit.depth = Some(depth);
            let Answer { best, info, .. } = self.choose(pool, &engine, &root)?;
            choices.push(Choice {
                best_move: best,
                nodes: info.nodes,
                microseconds: info.time.as_micros() as u64,
                overrun: engine.limit.is_overrun_by(&info),
            });
        }
        let judge = self.choose(pool, &self.judge, &root)?.best;
        let mut scores = BTreeMap::new();
        // Where all agree, no move loses anything, and the judge's searches can be spared.
        if choices.iter().any(|choice| choice.best_move != judge) {
            for best_move in choices.iter().map(|choice| &choice.best_move).chain([&judge]) {
                if !scores.contains_key(best_move) {
                    scores.insert(best_move.clone(), self.score(pool, &root, best_move)?);
                }
            }
        }
        Ok(Examined { number, position: position.into(), choices, judge, scores })
    }

    /// Searches from a cleared state.
    fn search(&self, pool: &mut Pool, engine: &Engine, line: &Opening) -> Result<Answer> {
        with_retries(|| {
            let [session] = pool.ready([engine], self.game, self.deadlines)?;
            let answer = session.search(&line.command(self.game), &engine.limit);
            answer.map_err(|cause| session.failure(cause, "go"))
        })
    }

    /// The judge's search, with an exact score if it can give one. Some engines print only their
    /// last line, which is a bound if nodes or time ran out within a depth. Such an engine searches
    /// again, to the depth that it finished.
    fn judgement(&self, pool: &mut Pool, line: &Opening) -> Result<Answer> {
        let answer = self.search(pool, &self.judge, line)?;
        let (None, Some(begun)) = (answer.info.score, answer.info.depth) else {
            return Ok(answer);
        };
        let mut judge = self.judge.clone();
        judge.limit.depth = Some(begun.saturating_sub(1).max(1));
        (judge.limit.nodes, judge.limit.movetime_ms) = (None, None);
        self.search(pool, &judge, line)
    }

    /// Like [`Self::search`], for an answer that the rules allow.
    fn choose(&self, pool: &mut Pool, engine: &Engine, root: &Opening) -> Result<Answer> {
        let mut answer = self.search(pool, engine, root)?;
        let mut referee = root.referee(self.game).map_err(Error::Openings)?;
        match answer.best.as_str() {
            "resign" => {}
            "win" if referee.may_declare() => {}
            best => {
                let illegal = || {
                    let Engine { name, limit, .. } = engine;
                    Error::Engine(format!("{name} ({limit}) chose '{best:.20}', which is illegal."))
                };
                answer.best = referee.play(best).ok_or_else(illegal)?.in_protocol;
            }
        }
        Ok(answer)
    }

    /// The judge searches the position after the move, since many engines ignore `searchmoves`.
    fn score(&self, pool: &mut Pool, root: &Opening, best_move: &str) -> Result<i32> {
        match best_move {
            "resign" => return Ok(-Evaluation::MATE),
            "win" => return Ok(Evaluation::MATE),
            _ => {}
        }
        let line = Opening { moves: vec![best_move.into()], ..root.clone() };
        let referee = line.referee(self.game).map_err(Error::Openings)?;
        let opponent = referee.side_to_move();
        match referee.ending().map(|ending| ending.outcome) {
            Some(outcome) if outcome == opponent.loses() => return Ok(Evaluation::MATE),
            Some(outcome) if outcome == opponent.wins() => return Ok(-Evaluation::MATE),
            Some(_) => return Ok(0),
            None if referee.may_declare() => return Ok(-Evaluation::MATE),
            None => {}
        }
        let Answer { best, info, .. } = self.judgement(pool, &line)?;
        match info.score {
            Some(score) => Ok(-score.centipawns()),
            None if best == "resign" && self.game.protocol().has_resign_and_win() => {
                Ok(Evaluation::MATE)
            }
            None => Err(Error::Engine(format!(
                "the judge gave no score after {best_move}. Turn off its opening book, or use another `judge`."
            ))),
        }
    }
}
