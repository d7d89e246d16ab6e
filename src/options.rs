//! What the options of every job share.
//!
//! A flag's name, default and checks are written once, on its field. [`parse`] applies them for
//! callers other than the command line.

use std::fmt::Display;
use std::str::FromStr;

use clap::{Args, Command};

use crate::{Error, Result};

/// The most values that a list such as `2-10` may stand for.
const LONGEST_LIST: i64 = 100_000;

/// Options from command-line words.
///
/// ```
/// use plymeter::options::{Compute, parse};
///
/// assert_eq!(parse::<Compute>(["--seed", "7"])?.seed, 7);
/// # Ok::<(), plymeter::Error>(())
/// ```
pub fn parse<T: Args>(words: impl IntoIterator<Item = impl Into<String>>) -> Result<T> {
    let command = Command::new("plymeter").no_binary_name(true).disable_help_flag(true);
    let matches = T::augment_args(command).try_get_matches_from(words.into_iter().map(Into::into));
    matches.and_then(|matches| T::from_arg_matches(&matches)).map_err(|error| {
        let text = error.to_string();
        let cause = text.split("\nUsage:").next().unwrap_or_default();
        Error::Usage(cause.trim_start_matches("error: ").trim_end().to_owned())
    })
}

/// The seed and the threads. The same seed gives the same result on any number of threads.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Computing")]
pub struct Compute {
    /// Seed of the random numbers
    #[arg(long, default_value_t = 1, value_name = "N")]
    pub seed: u64,
    /// Threads to use [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

impl Compute {
    /// Runs `job` with its parallel parts on the threads asked for.
    pub fn run<T: Send>(&self, job: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        let Some(threads) = self.threads else { return job() };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build();
        pool.map_err(|error| Error::Usage(format!("cannot start {threads} threads: {error}")))?
            .install(job)
    }
}

/// Numbers written as `2-10`, `0,0.5,1` or both.
#[derive(Clone, Debug, PartialEq)]
pub struct List<T>(pub Vec<T>);

impl<T: FromStr<Err: Display>> FromStr for List<T> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |word: &str| word.parse::<T>().map_err(|error| format!("'{word}': {error}"));
        let mut values = Vec::new();
        for item in text.split(',').map(str::trim) {
            let whole = |word: &str| word.trim().parse::<u32>().ok().map(i64::from);
            match item.split_once('-').and_then(|(from, to)| whole(from).zip(whole(to))) {
                Some((from, to)) if from > to => {
                    return Err(format!("write '{item}' as {to}-{from}"));
                }
                Some((from, to)) if values.len() as i64 + to - from >= LONGEST_LIST => {
                    return Err(format!("a list holds at most {LONGEST_LIST} values"));
                }
                Some((from, to)) => {
                    for value in from..=to {
                        values.push(number(&value.to_string())?);
                    }
                }
                None => values.push(number(item)?),
            }
        }
        Ok(Self(values))
    }
}
