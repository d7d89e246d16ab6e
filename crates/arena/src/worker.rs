//! Turning jobs into results.

use crate::affinity::Cores;
use crate::engine::{Context, Pool, with_retries};
use crate::play::GameInPlay;
use crate::{Account, Done, Error, GameJob, GameSummary, Job, Played, Result, Round};

/// Does one job at a time, and keeps engines alive from one to the next. It checks each binary
/// against the job's hash of it before starting it.
pub(crate) struct Worker {
    pub pool: Pool,
    cores: Cores,
}

impl Worker {
    pub fn new(context: Context) -> Self {
        Self { pool: Pool::new(context), cores: Cores::default() }
    }

    pub fn run(&mut self, job: &Job) -> Result<Done> {
        match self.work(job) {
            // As a result it keeps its evidence on the way to the coordinator.
            Err(Error::Stuck(forfeit)) => Ok(Done::Stuck(forfeit)),
            other => other,
        }
    }

    fn work(&mut self, job: &Job) -> Result<Done> {
        // Enough for most pairs, so that the record is not copied as it grows.
        let mut account = Account { record: String::with_capacity(1 << 14), ..Account::default() };
        Ok(match job {
            Job::Game(games) | Job::Pair(games) => {
                if let Some(tablebases) = &games.tablebases {
                    tablebases.verify()?;
                }
                let first = self.play(games, 0, &mut account)?;
                let is_pair = matches!(job, Job::Pair(_));
                let second = if is_pair { Some(self.play(games, 1, &mut account)?) } else { None };
                let round = Round { pairing: games.pairing, first, second };
                Done::Round(Box::new(Played { round, account }))
            }
            Job::Position(job) => Done::Position(job.examine(&mut self.pool)?),
        })
    }

    /// Takes enough cores for the job's engines, who tell their threads only once they have started.
    fn pin(&mut self, job: &GameJob) -> Result<()> {
        if !self.pool.has_all(&job.engines) {
            self.pool.ready(job.engines.each_ref(), job.rules.game, job.deadlines)?;
        }
        if self.cores.grow_to(self.pool.most_threads())? {
            self.pool.clear();
        }
        Ok(())
    }

    /// Plays the game in which the job's engine with the index `game` is White or sente.
    fn play(&mut self, job: &GameJob, game: usize, account: &mut Account) -> Result<GameSummary> {
        let engines = [&job.engines[game], &job.engines[1 - game]];
        with_retries(|| {
            if job.affinity {
                self.pin(job)?;
            }
            let mut sessions = self.pool.ready(engines, job.rules.game, job.deadlines)?;
            for (engine, session) in [game, 1 - game].into_iter().zip(&mut sessions) {
                account.skipped_options.append(&mut session.take_skipped_options());
                account.id_names[engine] = session.id_name().map(String::from);
            }
            let played = GameInPlay::new(job, game, engines, sessions)?.play(account);
            account.pauses += u32::from(matches!(played, Err(Error::Paused)));
            played
        })
    }
}
