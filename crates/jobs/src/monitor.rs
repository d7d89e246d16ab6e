//! What a job tells while it runs.

use std::ops::ControlFlow;
use std::path::PathBuf;

use plymeter_arena::{Flaw, Forfeit, Round};
use serde::Serialize;

use crate::ladder::LadderResult;
use crate::matches::MatchResult;
use crate::tune::TuneResult;

/// Something that has happened in a job. In JSON, `event` is its kind and `data` its content.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "event", content = "data", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// How far the job has come. It is sent often.
    Progress {
        /// What the job is doing, such as `Reading` or `Playing`.
        stage: String,
        /// The steps of that stage that are finished.
        done: u64,
        /// Its steps in all, or 0 if that is not known.
        total: u64,
    },
    /// Something that the user should know and that is no part of the result.
    Note(String),
    /// Something that may make the result wrong, though the user has asked for it.
    Warning(String),
    /// A run has opened this folder, and holds it until the job ends.
    Opened(PathBuf),
    /// A pair of games, or a single game, has ended. They end in any order.
    Played(Round),
    /// An engine has lost a game by failing.
    Forfeit(Forfeit),
    /// An engine has given a false principal variation. It comes once for each program and kind.
    Flaw(Flaw),
    /// A timed game was played again, because the runner had been paused in it.
    Replayed,
    /// A match's result so far: about once a second, and before an error ends the run.
    MatchStandings(Box<MatchResult>),
    /// Likewise, a ladder's.
    LadderStandings(Box<LadderResult>),
    /// Likewise, a tuning run's after its last whole wave.
    TuneStandings(Box<TuneResult>),
}

/// Watches a job, and can cancel it. Any thread may call it, and often.
///
/// A closure that takes an [`Event`] is a monitor that never cancels.
pub trait Monitor: Sync {
    /// Takes each event as it happens.
    fn observe(&self, event: Event);

    /// Asked several times a second. A match that is cancelled gives
    /// its result so far, and other jobs give an error.
    fn is_cancelled(&self) -> bool {
        false
    }
}

impl<F: Fn(Event) + Sync> Monitor for F {
    fn observe(&self, event: Event) {
        self(event);
    }
}

impl dyn Monitor + '_ {
    /// Sends an [`Event::Progress`], and says whether to go on.
    pub fn progress(&self, stage: &str, done: u64, total: u64) -> ControlFlow<()> {
        self.observe(Event::Progress { stage: stage.into(), done, total });
        if self.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Sends an [`Event::Note`].
    pub fn note(&self, text: &str) {
        self.observe(Event::Note(text.into()));
    }

    /// The same monitor, which sees each event as `edit` changes or drops it.
    pub(crate) fn edited(&self, edit: impl Fn(Event) -> Option<Event> + Sync) -> impl Monitor {
        Edited { monitor: self, edit }
    }
}

struct Edited<'a, F> {
    monitor: &'a dyn Monitor,
    edit: F,
}

impl<F: Fn(Event) -> Option<Event> + Sync> Monitor for Edited<'_, F> {
    fn observe(&self, event: Event) {
        if let Some(event) = (self.edit)(event) {
            self.monitor.observe(event);
        }
    }

    fn is_cancelled(&self) -> bool {
        self.monitor.is_cancelled()
    }
}

/// A monitor that shows nothing and never cancels.
#[derive(Clone, Copy, Debug)]
pub struct Silent;

impl Monitor for Silent {
    fn observe(&self, _event: Event) {}
}
