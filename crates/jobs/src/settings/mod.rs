//! What the settings of every job share.
//!
//! Settings are plain structs. Each field is written once, with its default in `Default` and its
//! limits in [`Settings::check`], and every front end fills the same field: the command line
//! through clap, and TOML and Python through serde. In serde a job's settings are one flat map, and
//! each value may also be the text that its flag takes.
//!
//! # Keys
//!
//! A setting's key is the name of its field. Errors and notes put it in backticks, as in
//! `` `max_plies` `` or `` `samples=0` ``. A front end that calls it something else uses [`respell`].

mod list;
mod value;

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::{Error, Result};
pub use list::List;
pub use value::{Value, Written, choice, read};
pub(crate) use value::{items, key_and_value, parsed};

/// The seed where none is given.
pub(crate) const SEED: u64 = 1;
const MOST_THREADS: u16 = 1024;

/// All that a job is told.
pub trait Settings: Default + DeserializeOwned {
    /// Finds what is wrong without reading a file or starting an engine. The job does so first.
    fn check(&self) -> Result<()>;

    /// The files that the job will read by name.
    fn inputs(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// The folder that the job is told to make and fill.
    fn out(&self) -> Option<&Path> {
        None
    }
}

/// `text`, with each [key](self#keys) that `spelling` knows in that spelling. A value follows it
/// after a space.
///
/// ```
/// let flag = |key: &str| (key == "samples").then(|| "--samples".to_owned());
/// let text = plymeter_jobs::settings::respell("leave out `samples=0` for `x`", flag);
/// assert_eq!(text, "leave out --samples 0 for `x`");
/// ```
pub fn respell(text: &str, spelling: impl Fn(&str) -> Option<String>) -> String {
    let (mut spelt, mut rest) = (String::new(), text);
    while let Some((before, quoted)) = rest.split_once('`') {
        spelt.push_str(before);
        let mention = quoted.split_once('`').and_then(|(mention, after)| {
            let (key, value) = mention.split_once('=').unwrap_or((mention, ""));
            Some((format!("{} {value}", spelling(key)?), after))
        });
        match mention {
            Some((words, after)) => (spelt, rest) = (spelt + words.trim_end(), after),
            None => (spelt, rest) = (spelt + "`", quoted),
        }
    }
    spelt + rest
}

/// Checks that a setting, if it is given, lies in `range`.
pub(crate) fn within<T: PartialOrd + Display>(
    key: &str,
    value: impl Into<Option<T>>,
    range: RangeInclusive<T>,
) -> Result<()> {
    match value.into() {
        Some(value) if !range.contains(&value) => Err(Error::setting(
            key,
            format!("must be from {} to {}, not {value}", range.start(), range.end()),
        )),
        _ => Ok(()),
    }
}

/// An error for the first of these settings that is given.
pub(crate) fn refuse(settings: &[(&str, bool)], problem: &str) -> Result<()> {
    match settings.iter().find(|(_, is_given)| *is_given) {
        Some((key, _)) => Err(Error::setting(key, problem)),
        None => Ok(()),
    }
}

/// The seed and the threads. The same seed gives the same result on any number of threads.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
#[cfg_attr(feature = "clap", command(next_help_heading = "Computing"))]
pub struct Compute {
    /// Seed of the random numbers
    #[cfg_attr(feature = "clap", arg(long, default_value_t = SEED, value_name = "N"))]
    #[serde(deserialize_with = "read")]
    pub seed: u64,
    /// Threads to use [default: every core]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[serde(deserialize_with = "read")]
    pub threads: Option<u16>,
}

impl Default for Compute {
    fn default() -> Self {
        Self { seed: SEED, threads: None }
    }
}

impl Compute {
    pub(crate) fn check(&self) -> Result<()> {
        within("threads", self.threads, 1..=MOST_THREADS)
    }

    /// Runs `job` with its parallel parts on the threads asked for.
    pub(crate) fn run<T: Send>(&self, job: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        let Some(threads) = self.threads else { return job() };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build();
        pool.map_err(|error| Error::Usage(format!("cannot start {threads} threads: {error}")))?
            .install(job)
    }
}
