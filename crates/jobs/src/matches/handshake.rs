//! Telling the game from the protocol that the engines speak.

use plymeter_arena::engine::Program;
use plymeter_arena::{Game, Protocol};

use super::{EngineSpec, Timeouts};
use crate::{Error, Monitor, Result};

/// The game that was `given`, or else the main game of the one protocol that all `engines` speak.
pub(crate) fn game_of<'a>(
    given: Option<Game>,
    engines: impl IntoIterator<Item = &'a EngineSpec>,
    timeouts: &Timeouts,
    monitor: &dyn Monitor,
) -> Result<Game> {
    if let Some(game) = given {
        return Ok(game);
    }
    let (mut shared, mut asked) = (vec![Protocol::Uci, Protocol::Usi], Vec::new());
    for EngineSpec { cmd, dir, args, .. } in engines {
        if asked.contains(&(cmd, dir, args)) {
            continue;
        }
        asked.push((cmd, dir, args));
        let program = Program::find(cmd, dir.as_deref(), args.clone())?;
        let spoken = program.protocols(timeouts.start_timeout.0, &|| monitor.is_cancelled());
        if monitor.is_cancelled() {
            return Err(Error::Input("stopped before the engines had answered".into()));
        }
        if spoken.is_empty() {
            return Err(Error::Input(format!(
                "{cmd} answered neither 'uci' nor 'usi', and plymeter speaks only UCI and USI; give \
                 `game` to see what it says"
            )));
        }
        if !spoken.iter().any(|protocol| shared.contains(protocol)) {
            let (own, others) = (spoken[0], shared[0]);
            return Err(Error::Input(format!("{cmd} speaks {own}, but the others speak {others}")));
        }
        shared.retain(|protocol| spoken.contains(protocol));
    }
    match shared[..] {
        [protocol] => Ok(Game::main_of(protocol)),
        _ => Err(Error::setting(
            "game",
            "must be given, since the engines speak both UCI and USI: chess, chess960 or shogi",
        )),
    }
}
