//! A run's report while the run plays, and after an error has stopped it.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use plymeter_arena::folder::claim;
use plymeter_jobs::files::save;

use super::folder::REPORT;
use super::{Illustrated, Page, Pictures};
use crate::{Error, Event, Monitor};

/// The least time between two reports. Standings come seldom enough to keep their cost low.
const RENEW_EVERY: Duration = Duration::from_secs(3);

/// A monitor that passes each event on, and keeps the `report.html` of a run folder up to date.
/// It does the same for the report that [`Pictures`] names.
pub struct LiveReport<'a> {
    monitor: &'a dyn Monitor,
    pictures: &'a Pictures,
    command: Option<&'a str>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    folder: Option<PathBuf>,
    standings: Option<Event>,
    renewed: Option<Instant>,
}

impl State {
    fn keep(&mut self, standings: &Event) {
        match (&mut self.standings, standings) {
            // The match that ends a tuning run is a part of it.
            (Some(Event::TuneStandings(tuning)), Event::MatchStandings(test)) => {
                tuning.verification = Some((**test).clone());
            }
            (kept, _) => *kept = Some(standings.clone()),
        }
    }

    fn page(&self) -> Page {
        match &self.standings {
            Some(Event::MatchStandings(result)) => result.page(),
            Some(Event::LadderStandings(result)) => result.page(),
            Some(Event::TuneStandings(result)) => result.page(),
            _ => Page::new("No result"),
        }
    }
}

impl<'a> LiveReport<'a> {
    /// Reports show the `command`.
    pub fn new(monitor: &'a dyn Monitor, pictures: &'a Pictures, command: Option<&'a str>) -> Self {
        Self { monitor, pictures, command, state: Mutex::default() }
    }

    /// Leaves a report that gives the `cause` of the job's failure, if the job had opened a run.
    pub fn stopped(self, cause: &str) {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(folder) = &state.folder {
            self.write(folder, state.page().stopped(cause));
        }
    }

    fn renew(&self, standings: &Event) {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        state.keep(standings);
        let is_due = state.renewed.is_none_or(|last| last.elapsed() >= RENEW_EVERY);
        if let Some(folder) = state.folder.as_ref().filter(|_| is_due) {
            self.write(folder, state.page().running(SystemTime::now()));
            state.renewed = Some(Instant::now());
        }
    }

    /// A failure here is not told: the run goes on, or has a worse one to tell.
    fn write(&self, folder: &Path, page: Page) {
        let html = self.pictures.html(page, self.command);
        // A run with no games takes its folder away.
        if folder.is_dir() {
            let own = claim(folder, REPORT, html.as_bytes()).map_err(Error::from);
            let _ = own.and_then(|path| save(&path, html.as_bytes()));
        }
        if let Some(path) = &self.pictures.report {
            let _ = save(path, html.as_bytes());
        }
    }
}

impl Monitor for LiveReport<'_> {
    fn observe(&self, event: Event) {
        match &event {
            Event::Opened(folder) => {
                let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
                state.folder.get_or_insert_with(|| folder.clone());
            }
            Event::MatchStandings(_) | Event::LadderStandings(_) | Event::TuneStandings(_) => {
                self.renew(&event);
            }
            _ => {}
        }
        self.monitor.observe(event);
    }

    fn is_cancelled(&self) -> bool {
        self.monitor.is_cancelled()
    }
}
