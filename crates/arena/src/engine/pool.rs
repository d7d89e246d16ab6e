//! Engines kept alive between games, since starting one can take longer than a game.

use std::time::{Duration, Instant};

use super::{Context, Engine, Resources, Session};
use crate::limits::{MOST_LIVE_ENGINES, MOST_TRIES};
use crate::{Deadlines, Error, Game, Result};

/// An engine gives up its memory once it has been idle for this many times its start-up.
const IDLE_STARTS: u32 = 200;

struct Live {
    engine: Engine,
    session: Session,
    resources: Resources,
    startup: Duration,
    last_used: Instant,
}

/// The engine processes of one thread. On Linux they end with the thread that started them.
pub struct Pool {
    context: Context,
    /// The most recently used come last.
    live: Vec<Live>,
}

impl Pool {
    pub fn new(context: Context) -> Self {
        Self { context, live: Vec::new() }
    }

    /// A process of its own for each engine, at the start of a new game. Engines that differ only
    /// in name, limit or live options take turns with the same processes.
    pub fn ready<const N: usize>(
        &mut self,
        engines: [&Engine; N],
        game: Game,
        deadlines: Deadlines,
    ) -> Result<[&mut Session; N]> {
        self.live.retain(|live| live.session.is_alive());
        let kept = engines.map(|engine| self.reuse(engine, game, deadlines));
        self.live.retain(|live| live.last_used.elapsed() < live.startup * IDLE_STARTS);
        self.make_room(N);
        let lacking = engines.iter().zip(&kept).filter(|(_, kept)| kept.is_none());
        let lacking: Vec<_> = lacking.map(|(&engine, _)| engine).collect();
        let mut started = self.start(&lacking, game, deadlines)?;
        for (live, engine) in started.iter_mut().zip(lacking) {
            match live.session.new_game(engine, deadlines) {
                // A fresh process has died of its live options. It forfeits at its first move.
                Err(Error::Engine(_))
                    if !engine.live_options.is_empty() && !live.session.is_alive() => {}
                begun => begun?,
            }
        }
        let (idle, mut started) = (self.live.len(), started.into_iter());
        self.live.extend(kept.into_iter().filter_map(|kept| kept.or_else(|| started.next())));
        let mut sessions = self.live[idle..].iter_mut().map(|live| &mut live.session);
        Ok(std::array::from_fn(|_| sessions.next().expect("one for each engine")))
    }

    /// Starts every kind of engine, which finds a wrong option before the first game, and says what
    /// a worker that plays them takes. The processes stay for its games.
    pub(crate) fn introduce(
        &mut self,
        engines: &[Engine],
        game: Game,
        deadlines: Deadlines,
    ) -> Result<Resources> {
        let mut distinct: Vec<&Engine> = Vec::new();
        for engine in engines {
            if !distinct.iter().any(|earlier| earlier.launches_like(engine)) {
                distinct.push(engine);
            }
        }
        let mut kinds = Vec::new();
        for two in distinct.chunks(2) {
            self.make_room(two.len());
            for (&engine, live) in two.iter().zip(self.start(two, game, deadlines)?) {
                for alike in engines.iter().filter(|other| other.launches_like(engine)) {
                    live.session.check(alike)?;
                }
                kinds.push((engine, live.resources));
                self.live.push(live);
            }
        }
        Ok(Resources::of_worker(engines, &kinds))
    }

    /// Whether a process is running of each of these kinds.
    pub(crate) fn has_all(&self, engines: &[Engine]) -> bool {
        engines.iter().all(|engine| self.live.iter().any(|live| live.engine.launches_like(engine)))
    }

    /// The most threads that any of the live processes thinks with.
    pub(crate) fn most_threads(&self) -> usize {
        self.live.iter().map(|live| live.resources.threads as usize).max().unwrap_or(1)
    }

    /// Ends every process.
    pub(crate) fn clear(&mut self) {
        self.live.clear();
    }

    /// Ends the processes that have been idle longest, so that `more` fit.
    fn make_room(&mut self, more: usize) {
        let excess = (self.live.len() + more).saturating_sub(MOST_LIVE_ENGINES);
        self.live.drain(..excess.min(self.live.len()));
    }

    /// A running process for `engine`. One that has died or stuck since its last game is dropped,
    /// which costs the engine nothing.
    fn reuse(&mut self, engine: &Engine, game: Game, deadlines: Deadlines) -> Option<Live> {
        let fits = |live: &Live| live.session.game() == game && live.engine.launches_like(engine);
        let mut live = self.live.remove(self.live.iter().rposition(fits)?);
        live.last_used = Instant::now();
        live.session.new_game(engine, deadlines).is_ok().then_some(live)
    }

    /// New processes, with their options set. All are launched first, so that they load together.
    fn start(&self, engines: &[&Engine], game: Game, deadlines: Deadlines) -> Result<Vec<Live>> {
        let start = Instant::now();
        let mut sessions = Vec::new();
        for engine in engines {
            // Each time, so that an engine rebuilt in mid-run does not slip in at a restart.
            engine.program.verify()?;
            sessions.push(Session::launch(engine, game, deadlines, &self.context)?);
        }
        let mut started = Vec::new();
        for (&engine, mut session) in engines.iter().zip(sessions) {
            let resources = session.greet(engine)?;
            let (startup, last_used) = (start.elapsed(), Instant::now());
            started.push(Live { engine: engine.clone(), session, resources, startup, last_used });
        }
        Ok(started)
    }
}

/// Plays a game or makes a search, and begins it again if it is spoilt through no fault of the
/// engines' play.
pub(crate) fn with_retries<T>(mut attempt: impl FnMut() -> Result<T>) -> Result<T> {
    for _ in 1..MOST_TRIES {
        match attempt() {
            Err(Error::Paused | Error::ExitedBetweenGames(_)) => {}
            result => return result,
        }
    }
    attempt()
}
