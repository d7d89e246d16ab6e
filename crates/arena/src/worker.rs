//! Turning jobs into results.

use crate::engine::{Appetite, Context, Engine, Pool, with_retries};
use crate::play::Table;
use crate::{Deadlines, Error, Failure, Game, GameSummary, Job, Pair, Played, Result};

/// Plays one job at a time, and keeps engines alive from one to the next. It checks each binary
/// against the job's hash of it before starting it.
pub struct Worker {
    pool: Pool,
}

/// What is gathered of a pair while it is played.
#[derive(Default)]
struct Minutes {
    record: String,
    forfeits: [Option<String>; 2],
    id_names: [Option<String>; 2],
    pauses: u32,
}

impl Worker {
    pub fn new(context: Context) -> Self {
        Self { pool: Pool::new(context) }
    }

    pub(crate) fn introduce(
        &mut self,
        engines: &[Engine],
        game: Game,
        deadlines: Deadlines,
    ) -> Result<Appetite> {
        self.pool.introduce(engines, game, deadlines)
    }

    pub fn play(&mut self, job: &Job) -> Result<Played, Failure> {
        let mut minutes = Minutes { record: String::with_capacity(1 << 14), ..Minutes::default() };
        let mut play = |game| {
            with_retries(|| self.play_game(job, game, &mut minutes))
                .map_err(|error| Failure(error.to_string()))
        };
        let pair = Pair { pairing: job.pairing, games: [play(0)?, play(1)?] };
        let Minutes { record, forfeits, id_names, pauses } = minutes;
        Ok(Played { pair, record, forfeits, id_names, pauses })
    }

    fn play_game(&mut self, job: &Job, game: usize, minutes: &mut Minutes) -> Result<GameSummary> {
        let engines = [&job.engines[game], &job.engines[1 - game]];
        let sessions = self.pool.ready(engines, job.rules.game, job.deadlines)?;
        minutes.id_names[game] = sessions[0].id_name().map(String::from);
        let played = Table::new(job, game, engines, sessions)?.play(&mut minutes.record);
        minutes.pauses += u32::from(matches!(played, Err(Error::Paused)));
        let (summary, forfeit) = played?;
        minutes.forfeits[game] = forfeit;
        Ok(summary)
    }
}
