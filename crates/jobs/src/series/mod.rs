//! A series of games as fastchess plays one: its schedule, its order of openings and its statistics.
//!
//! Unlike a [match](crate::matches), it has no run folder. Each game is handed to the caller as it
//! ends, and what the caller keeps of the [`Scoreboard`] is all that a later series can go on from.

mod book;
mod schedule;
mod scoreboard;

use std::time::Duration;

use plymeter_arena::engine::Engine;
use plymeter_arena::{
    Account, Deadlines, Done, Executor, GameJob, GameSummary, Job, Minutes, Pairing, Rules,
    Tablebases, Termination, ThreadOptions, Threads,
};
use plymeter_rating::sprt::{Sprt, Verdict};

use crate::{Error, Monitor, Result};
pub use book::BookSettings;
use book::Openings;
pub use schedule::{Fixture, Schedule};
pub use scoreboard::{Scoreboard, Stats};

/// How long the series waits for a game before it looks whether it is cancelled.
const GLANCE: Duration = Duration::from_millis(100);

/// The settings of [`play`].
pub struct Series {
    /// With distinct names.
    pub engines: Vec<Engine>,
    /// Who meets whom.
    pub schedule: Schedule,
    /// Without one, every game starts from the standard position.
    pub book: Option<BookSettings>,
    /// What ends a game. Here `max_plies` does not count the opening's moves.
    pub rules: Rules,
    /// They end a game of chess as soon as they know its result.
    pub tablebases: Option<Tablebases>,
    /// How long the engines are waited for.
    pub deadlines: Deadlines,
    /// It ends the series as soon as any two engines' games decide it.
    pub test: Option<Sprt>,
    /// Whether the series goes on after a crash or a hang.
    pub recovers: bool,
    /// Games at once.
    pub concurrency: usize,
    /// Whether each game's engines get cores of their own.
    pub affinity: bool,
    /// The pause after each game.
    pub wait: Duration,
    /// How the engines are run.
    pub threads: ThreadOptions,
    /// How much is written down of each game.
    pub minutes: Minutes,
}

/// Something that has happened in a series.
pub enum SeriesEvent<'a> {
    /// A game is about to begin.
    Started(&'a Fixture),
    /// A game has ended, and has been counted.
    Finished(Finished<'a>),
}

/// A game of a series.
pub struct Finished<'a> {
    /// Its place in the schedule.
    pub fixture: &'a Fixture,
    /// The FEN or SFEN at which its opening starts, unless that is the standard position.
    pub start: Option<&'a str>,
    /// Who won, and how.
    pub summary: &'a GameSummary,
    /// Its transcript, and what went wrong in it.
    pub account: &'a Account,
    /// The results so far.
    pub scoreboard: &'a Scoreboard,
}

/// Why a series has ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    /// Every game has been played.
    Complete,
    /// Its test has this verdict, which is not [`Verdict::Continue`].
    Decided(Verdict),
    /// An engine crashed or hung in the game with this number.
    Breakdown(u64),
    /// The monitor cancelled it.
    Cancelled,
}

/// Plays the games that come after those on the `scoreboard`, and adds them to it. An error from
/// `observe` ends the series.
pub fn play(
    series: &Series,
    scoreboard: &mut Scoreboard,
    observe: &mut dyn FnMut(SeriesEvent) -> Result<()>,
    monitor: &dyn Monitor,
) -> Result<End> {
    let (schedule, before) = (&series.schedule, scoreboard.games());
    let openings = Openings::new(series, before / schedule.games_a_round)?;
    let mut threads = Threads::new(series.threads.clone())?;
    threads.grow_to(series.concurrency)?;
    let mut fixtures = schedule.fixtures(series.engines.len(), before);
    let mut under_way = Vec::new();
    loop {
        // No game is queued, so that each is announced when it really starts.
        while under_way.len() < series.concurrency
            && let Some(fixture) = fixtures.next()
        {
            let job = series.job(&fixture, &openings)?;
            observe(SeriesEvent::Started(&fixture))?;
            under_way.push((fixture, job.opening.start.clone()));
            threads.submit(Job::Game(job));
        }
        if under_way.is_empty() {
            return Ok(End::Complete);
        }
        let received = threads.receive(GLANCE);
        // The signal may have killed an engine too, so a result after it does not count.
        if monitor.is_cancelled() {
            return Ok(End::Cancelled);
        }
        let played = match received {
            Some(Ok(Done::Round(played))) => played,
            Some(Err(failure)) => return Err(Error::Input(failure.0)),
            Some(Ok(_)) | None => continue,
        };
        let (number, summary) = (played.round.pairing.number, &played.round.first);
        let Some(place) = under_way.iter().position(|(fixture, _)| fixture.game == number) else {
            continue;
        };
        let (fixture, start) = &under_way.swap_remove(place);
        scoreboard.add(fixture, summary.outcome);
        let (account, start) = (&played.account, start.as_deref());
        observe(SeriesEvent::Finished(Finished { fixture, start, summary, account, scoreboard }))?;
        if !series.recovers && matches!(summary.termination, Termination::Crash | Termination::Hang)
        {
            return Ok(End::Breakdown(number));
        }
        let counts = scoreboard.counts(scoreboard.between(fixture.pairing));
        match series.test.map(|test| test.verdict(test.llr(&counts))) {
            None | Some(Verdict::Continue) => std::thread::sleep(series.wait),
            Some(verdict) => return Ok(End::Decided(verdict)),
        }
    }
}

impl Series {
    fn job(&self, fixture: &Fixture, openings: &Openings) -> Result<GameJob> {
        let opening = openings.get(fixture.opening)?;
        let max_plies =
            self.rules.max_plies.map(|most| most.saturating_add(opening.moves.len() as u32));
        Ok(GameJob {
            pairing: Pairing {
                number: fixture.game,
                engines: fixture.sides,
                opening: fixture.opening,
            },
            engines: fixture.sides.map(|engine| self.engines[engine].clone()),
            opening,
            rules: Rules { max_plies, ..self.rules },
            tablebases: self.tablebases.clone(),
            deadlines: self.deadlines,
            hangs_lose: true,
            affinity: self.affinity,
            minutes: self.minutes,
        })
    }
}
