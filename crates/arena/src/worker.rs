//! Turning jobs into results.

use crate::engine::{Context, Pool};
use crate::play::Table;
use crate::{Failure, Job, Pair, Played, Result};

/// Plays one job at a time, and keeps engines alive from one to the next. It checks each binary
/// against the job's hash of it before starting it.
pub struct Worker {
    pool: Pool,
}

impl Worker {
    pub fn new(context: Context) -> Self {
        Self { pool: Pool::new(context) }
    }

    pub fn play(&mut self, job: &Job) -> Result<Played, Failure> {
        let mut record = String::with_capacity(1 << 14);
        let mut play = |game: usize| {
            let engines = [&job.engines[game], &job.engines[1 - game]];
            let sessions = self.pool.ready(engines, job.rules.game, job.deadlines);
            sessions
                .and_then(|sessions| Table::new(job, game, engines, sessions)?.play(&mut record))
                .map_err(|error| Failure(error.to_string()))
        };
        let (first, second) = (play(0)?, play(1)?);
        let pair = Pair { pairing: job.pairing, games: [first.0, second.0] };
        Ok(Played { pair, record, forfeits: [first.1, second.1] })
    }
}
