//! How long engines are waited for.

use std::time::Duration;

use plymeter_arena::Deadlines;
use plymeter_arena::engine::Engine;
use serde::{Deserialize, Serialize};

use super::Seconds;
use crate::Result;
use crate::settings::read;

const MOVE_TIMEOUT: Seconds = Seconds(Duration::from_secs(300));
const START_TIMEOUT: Seconds = Seconds(Duration::from_secs(120));

/// How long engines are waited for. These may change when a run resumes.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
#[cfg_attr(feature = "clap", command(next_help_heading = "Deadlines"))]
pub struct Timeouts {
    /// With no clock, stop the run if a move takes this long
    #[cfg_attr(feature = "clap", arg(long, value_name = "SECONDS", default_value_t = MOVE_TIMEOUT))]
    #[serde(deserialize_with = "read")]
    pub move_timeout: Seconds,
    /// Stop the run if an engine takes this long to get ready
    #[cfg_attr(feature = "clap", arg(long, value_name = "SECONDS", default_value_t = START_TIMEOUT))]
    #[serde(deserialize_with = "read")]
    pub start_timeout: Seconds,
    /// How far an engine may overstep its clock in a whole game [default: 100, or 1000 with byoyomi]
    #[cfg_attr(feature = "clap", arg(long, value_name = "MILLISECONDS"))]
    #[serde(deserialize_with = "read")]
    pub timemargin: Option<u32>,
}

impl Default for Timeouts {
    fn default() -> Self {
        Self { move_timeout: MOVE_TIMEOUT, start_timeout: START_TIMEOUT, timemargin: None }
    }
}

impl Timeouts {
    pub(crate) fn check(&self) -> Result<()> {
        Seconds::check("move_timeout", Some(self.move_timeout))?;
        Seconds::check("start_timeout", Some(self.start_timeout))
    }

    pub(crate) fn deadlines_for(&self, engines: &[Engine]) -> Deadlines {
        // Engines use their byoyomi to the end, counting on servers that drop parts of a second.
        let has_byoyomi = engines
            .iter()
            .filter_map(|engine| engine.limit.clock)
            .any(|clock| clock.byoyomi_ms > 0);
        let margin = self.timemargin.unwrap_or(if has_byoyomi { 1000 } else { 100 });
        let margin = Duration::from_millis(margin.into());
        Deadlines { start: self.start_timeout.0, search: self.move_timeout.0, margin }
    }
}
