//! Move error by depth on a real engine, as a much deeper search judges it.

mod result;
mod settings;

use plymeter_arena::engine::Engine;
use plymeter_arena::probe::Probe;
pub use plymeter_arena::probe::{AtDepth, Findings, Judged, Ratio, Regression, Standard};
use plymeter_arena::{Executor, Protocol};

use crate::number::counted;
use crate::resume::{Command, to_stored};
use crate::settings::Settings;
use crate::{Error, Event, Monitor, Result, files};
pub use result::EnginePathology;
pub use settings::{EngineSettings, Judging};

/// Examines the positions, or carries on with them. If `monitor` cancels it, the result is that of
/// the positions so far.
pub fn measure(settings: &EngineSettings, monitor: &dyn Monitor) -> Result<EnginePathology> {
    measure_on(settings, None, monitor)
}

/// Like [`measure`], but `executor`, if there is one, does the searches.
pub fn measure_on(
    settings: &EngineSettings,
    executor: Option<&mut dyn Executor>,
    monitor: &dyn Monitor,
) -> Result<EnginePathology> {
    settings.check()?;
    let (running, standard, setup) =
        (&settings.running, settings.judging.standard(), settings.setup(monitor)?);
    let game = setup.game;
    let positions = settings.positions(game, monitor)?;
    let engines = [setup.engine.clone(), setup.judge.clone()];
    let path = running.folder(&engines, &setup.settings(&positions));
    let command = Command::Engine(settings.pinned(&setup).into());
    let sources = positions.sources.clone();
    let mut probe = Probe::open(&path, setup, positions)?;
    probe.remember_command(to_stored(&command))?;
    monitor.observe(Event::Opened(path.clone()));
    let folder = path.display().to_string();
    match probe.examined().len() as u64 {
        0 if running.out.is_some() => {}
        0 => monitor.note(&format!("the searches go to {folder}")),
        saved => monitor.note(&format!("{folder} already holds {}", counted(saved, "position"))),
    }
    let watch = |done, total| monitor.progress("Examining", done, total);
    let finished = match executor {
        _ if probe.is_finished() => true,
        Some(executor) => probe.run(executor, &watch)?,
        None => match running.threads(&path, &engines, game, probe.setup().deadlines, monitor)? {
            Some(mut threads) => probe.run(&mut threads, &watch)?,
            None => false,
        },
    };
    let Some(findings) = Findings::new(probe.examined(), &sources, &probe.setup().depths, standard)
    else {
        return Err(Error::Input("stopped before the first position was finished".into()));
    };
    let [engine, judge] = engines;
    let mut result = EnginePathology {
        game,
        judges_itself: judge.program.binary == engine.program.binary,
        judge: format!("{} at {}", file_name(&judge), judge.limit),
        engine: engine.name,
        findings,
        folder,
        worse_file: String::new(),
        finished,
    };
    let name = match game.protocol() {
        Protocol::Uci => "worse.epd",
        Protocol::Usi => "worse.sfen",
    };
    result.worse_file = files::leave(&path, name, result.worse_positions().as_bytes(), monitor)?;
    Ok(result)
}

fn file_name(engine: &Engine) -> String {
    engine.program.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
