//! Search limits as users write them, for all engines or for one.

use std::fmt;
use std::num::{NonZeroU32, NonZeroU64};
use std::str::FromStr;
use std::time::Duration;

use plymeter_arena::Game;
use plymeter_arena::engine::{Limit, TimeControl};
use plymeter_arena::limits::MOST_SECONDS;
use serde::{Deserialize, Serialize, Serializer};

use crate::settings::{Value, read};
use crate::{Error, Result};

/// A time in seconds, which may also be written `100ms` or `1:30`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seconds(pub Duration);

impl Seconds {
    fn milliseconds(self) -> u64 {
        self.0.as_millis() as u64
    }

    /// Checks a setting that cannot be zero, if it is given.
    pub(crate) fn check(key: &str, time: Option<Self>) -> Result<()> {
        match time {
            Some(time) if time.milliseconds() == 0 => {
                Err(Error::setting(key, "must be at least 1ms"))
            }
            Some(time) if time.0.as_secs_f64() > MOST_SECONDS => {
                Err(Error::setting(key, format!("must be at most {MOST_SECONDS} seconds")))
            }
            _ => Ok(()),
        }
    }
}

impl Value for Seconds {
    fn from_text(text: &str) -> Result<Self, String> {
        let number = |text: &str| text.trim().parse::<f64>().ok().filter(|&number| number >= 0.0);
        let seconds = match (text.strip_suffix("ms"), text.split_once(':')) {
            (Some(milliseconds), _) => number(milliseconds).map(|number| number / 1000.0),
            (_, Some((minutes, seconds))) => {
                number(minutes).zip(number(seconds)).map(|(m, s)| 60.0 * m + s)
            }
            _ => number(text.trim_end_matches('s')),
        };
        match seconds {
            Some(seconds @ ..=MOST_SECONDS) => {
                Ok(Self(Duration::from_millis((1000.0 * seconds).round() as u64)))
            }
            Some(_) => Err(format!("a time is at most {MOST_SECONDS} seconds")),
            None => Err(format!("'{text}' is no time; write seconds, as in 0.5, or 500ms or 1:30")),
        }
    }
}

impl FromStr for Seconds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::from_text(text)
    }
}

impl fmt::Display for Seconds {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.as_secs_f64().fmt(out)
    }
}

impl Serialize for Seconds {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.0.as_secs_f64().serialize(out)
    }
}

fn write_clock<S: Serializer>(clock: &Option<TimeControl>, out: S) -> Result<S::Ok, S::Error> {
    clock.map(|clock| clock.to_string()).serialize(out)
}

/// `[MOVES/]BASE[+INCREMENT]`.
impl Value for TimeControl {
    fn from_text(text: &str) -> Result<Self, String> {
        let (moves, time) =
            text.split_once('/').map_or((None, text), |(moves, time)| (Some(moves), time));
        let moves = moves.map(|moves| moves.trim().parse().map(NonZeroU32::get)).transpose();
        let moves = moves.map_err(|_| "write the moves of a period as in 40/60")?;
        let (base, increment) = time.split_once('+').unwrap_or((time, "0"));
        let (base_ms, increment_ms) =
            (base.parse::<Seconds>()?.milliseconds(), increment.parse::<Seconds>()?.milliseconds());
        Ok(TimeControl { moves, base_ms, increment_ms, byoyomi_ms: 0 })
    }
}

/// When a search ends: at the first of these that it meets.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
#[cfg_attr(
    feature = "clap",
    command(next_help_heading = "Limits (an engine's own settings override them)")
)]
pub struct Limits {
    /// Plies to search
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[serde(deserialize_with = "read")]
    pub depth: Option<NonZeroU32>,
    /// Set the depth through this engine option, instead of with `go depth`
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    #[serde(deserialize_with = "read")]
    pub depth_option: Option<String>,
    /// Nodes to search
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[serde(deserialize_with = "read")]
    pub nodes: Option<NonZeroU64>,
    /// Time a move, with no clock to lose on
    #[cfg_attr(feature = "clap", arg(long, value_name = "SECONDS"))]
    #[serde(deserialize_with = "read")]
    pub st: Option<Seconds>,
    /// Clock, in seconds: 10+0.1, or 40/60 for 40 moves a minute
    #[cfg_attr(feature = "clap", arg(long, value_name = "CLOCK", value_parser = TimeControl::from_text))]
    #[serde(deserialize_with = "read", serialize_with = "write_clock")]
    pub tc: Option<TimeControl>,
    /// Shogi: time for each move once the clock, if any, has run out
    #[cfg_attr(feature = "clap", arg(long, value_name = "SECONDS"))]
    #[serde(deserialize_with = "read")]
    pub byoyomi: Option<Seconds>,
}

impl Limits {
    pub(crate) fn check(&self) -> Result<()> {
        Seconds::check("st", self.st)?;
        Seconds::check("byoyomi", self.byoyomi)
    }

    /// These limits, with `shared` filling the gaps. Any time limit here replaces all of its. The
    /// error follows the engine's name.
    pub fn over(&self, shared: &Self, game: Game) -> Result<Limit, &'static str> {
        let has_time = self.st.is_some() || self.tc.is_some() || self.byoyomi.is_some();
        let Self { st, tc, byoyomi, .. } = if has_time { self } else { shared };
        let byoyomi_ms = byoyomi.map_or(0, Seconds::milliseconds);
        let clock = (tc.is_some() || byoyomi.is_some())
            .then(|| TimeControl { byoyomi_ms, ..tc.unwrap_or_default() });
        let limit = Limit {
            depth: self.depth.or(shared.depth).map(NonZeroU32::get),
            depth_option: self.depth_option.clone().or_else(|| shared.depth_option.clone()),
            nodes: self.nodes.or(shared.nodes).map(NonZeroU64::get),
            movetime_ms: st.map(Seconds::milliseconds),
            clock,
        };
        Err(match clock {
            None if !limit.is_repeatable() && st.is_none() => {
                "has no limit: give `tc`, `byoyomi`, `st`, `depth` or `nodes`"
            }
            _ if [st, byoyomi]
                .iter()
                .any(|time| time.is_some_and(|time| time.milliseconds() == 0)) =>
            {
                "needs a time of at least 1ms"
            }
            _ if limit.depth_option.is_some() && limit.depth.is_none() => {
                "has a depth option but no depth"
            }
            Some(_) if st.is_some() => "cannot have both st and a clock",
            Some(_) if byoyomi_ms > 0 && !game.protocol().has_byoyomi() => {
                "cannot have byoyomi, which UCI lacks; use st"
            }
            Some(TimeControl { increment_ms: 1.., byoyomi_ms: 1.., .. }) => {
                "cannot have both byoyomi and an increment"
            }
            Some(TimeControl { moves: Some(_), .. }) if !game.protocol().has_moves_to_go() => {
                "cannot have periods of moves, which USI lacks"
            }
            Some(TimeControl { base_ms: 0, increment_ms: 0, byoyomi_ms: 0, .. }) => {
                "has a clock with no time on it"
            }
            _ => return Ok(limit),
        })
    }
}
