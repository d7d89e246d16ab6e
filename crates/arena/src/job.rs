//! Work as plain data: what a worker is given, and what it gives back.
//!
//! A job holds all that is needed to do it, so that it can be sent to another machine.

use serde::{Deserialize, Serialize};

use crate::engine::Engine;
use crate::probe::{Examined, PositionJob};
use crate::{
    Deadlines, Flaw, Forfeit, Minutes, Opening, Pairing, Round, Rules, Tablebases, Transcript,
};

/// One piece of work for an [`Executor`](crate::Executor).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Job {
    /// One game, in which the first engine is White or sente.
    Game(GameJob),
    /// That game, and then another from the same opening with the sides swapped.
    Pair(GameJob),
    /// The searches of a [probe](crate::probe) at one position.
    Position(PositionJob),
}

impl Job {
    /// The engines that it needs.
    pub fn engines(&self) -> [&Engine; 2] {
        match self {
            Self::Game(job) | Self::Pair(job) => job.engines.each_ref(),
            Self::Position(job) => [&job.setup.engine, &job.setup.judge],
        }
    }
}

/// Who plays, from where, and under which conditions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameJob {
    /// Comes back with the result, to tell it from others.
    pub pairing: Pairing,
    /// Each with the [live options](Engine::live_options) of this job.
    pub engines: [Engine; 2],
    /// Where the play starts.
    pub opening: Opening,
    /// What ends a game.
    pub rules: Rules,
    /// They end a game of chess as soon as they know its result.
    pub tablebases: Option<Tablebases>,
    /// How long the engines are waited for.
    pub deadlines: Deadlines,
    /// Whether an engine with no clock loses by missing its deadline. If not, the job is [`Done::Stuck`].
    pub hangs_lose: bool,
    /// Whether the engines get cores of their own.
    pub affinity: bool,
    /// What is written down of the games.
    pub minutes: Minutes,
}

/// The result of a [`Job`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Done {
    /// Its one game, or both.
    Round(Box<Played>),
    /// The moves and their scores.
    Position(Examined),
    /// No result: an engine with no clock missed its deadline, and may only have been slow.
    Stuck(Box<Forfeit>),
}

impl Done {
    /// How engines forfeited its games, if any did.
    pub fn forfeits(&self) -> &[Forfeit] {
        match self {
            Self::Round(played) => &played.account.forfeits,
            Self::Position(_) => &[],
            Self::Stuck(forfeit) => std::slice::from_ref(forfeit),
        }
    }
}

/// A game or a pair that has been played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Played {
    /// Who won, and what it took.
    pub round: Round,
    /// The moves, and what else happened.
    pub account: Account,
}

/// What is written down while a job's games are played.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Account {
    /// The games, as PGN or CSA.
    pub record: String,
    /// Or as transcripts, if the job asks for those.
    pub transcripts: Vec<Transcript>,
    /// The options that an engine did not take, under [`ThreadOptions::literal_options`](crate::ThreadOptions).
    pub skipped_options: Vec<String>,
    /// In the order of the games.
    pub forfeits: Vec<Forfeit>,
    /// The first of each kind for each program.
    pub flaws: Vec<Flaw>,
    /// What each of the job's engines calls itself.
    pub id_names: [Option<String>; 2],
    /// How often a game was begun again, because the runner had been paused in it.
    pub pauses: u32,
}

/// Why a job has no result. It stops the run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{0}")]
pub struct Failure(pub String);
