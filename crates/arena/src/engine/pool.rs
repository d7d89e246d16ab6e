//! Engines kept alive between games, since starting one can take longer than a game.

use std::time::{Duration, Instant};

use super::{Context, Engine, Session};
use crate::limits::MOST_LIVE_ENGINES;
use crate::{Deadlines, Game, Result};

/// An engine gives up its memory once it has been idle for this many times its start-up.
const IDLE_STARTS: u32 = 200;

struct Live {
    engine: Engine,
    session: Session,
    /// None until the handshake.
    startup: Option<Duration>,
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
    /// in name or limit take turns with the same processes.
    pub fn ready<const N: usize>(
        &mut self,
        engines: [&Engine; N],
        game: Game,
        deadlines: Deadlines,
    ) -> Result<[&mut Session; N]> {
        self.live.retain(|live| live.session.is_alive());
        let kept = engines.map(|engine| self.reuse(engine, game, deadlines));
        self.live.retain(|live| {
            live.last_used.elapsed() < live.startup.unwrap_or_default() * IDLE_STARTS
        });
        self.live
            .drain(..(self.live.len() + N).saturating_sub(MOST_LIVE_ENGINES).min(self.live.len()));
        let start = Instant::now();
        let mut chosen = Vec::new();
        for (engine, kept) in engines.into_iter().zip(kept) {
            chosen.push(kept.map_or_else(|| self.launch(engine, game, deadlines), Ok)?);
        }
        for live in chosen.iter_mut().filter(|live| live.startup.is_none()) {
            live.session.greet(&live.engine)?;
            live.session.new_game().map_err(|silence| live.session.failure(silence, "isready"))?;
            live.startup = Some(start.elapsed());
        }
        let idle = self.live.len();
        self.live.extend(chosen);
        let mut sessions = self.live[idle..].iter_mut().map(|live| &mut live.session);
        Ok(std::array::from_fn(|_| sessions.next().expect("one for each engine")))
    }

    /// A running process for `engine`. One that has died or stuck since its last game is dropped,
    /// which costs the engine nothing.
    fn reuse(&mut self, engine: &Engine, game: Game, deadlines: Deadlines) -> Option<Live> {
        let fits = |live: &Live| live.session.game() == game && live.engine.launches_like(engine);
        let mut live = self.live.remove(self.live.iter().rposition(fits)?);
        live.session.reassign(&engine.name, deadlines);
        live.last_used = Instant::now();
        live.session.new_game().is_ok().then_some(live)
    }

    fn launch(&self, engine: &Engine, game: Game, deadlines: Deadlines) -> Result<Live> {
        // Each time, so that an engine rebuilt in mid-run does not slip in at a restart.
        engine.program.verify()?;
        let session = Session::launch(engine, game, deadlines, &self.context)?;
        Ok(Live { engine: engine.clone(), session, startup: None, last_used: Instant::now() })
    }
}
