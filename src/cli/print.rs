//! Results on standard output, and in the files that were asked for.

use std::ffi::OsString;
use std::io::{self, BufWriter, ErrorKind, Write};

use super::Terminal;
use crate::front::Request;
use crate::output::LeavesFiles;
use crate::pathology::{Several, Varying, each};
use crate::settings::Settings;
use crate::{Error, Monitor, Result};

impl Terminal {
    /// Runs `job`, and shows its result in every way asked for.
    pub(super) fn run<T: Settings + clap::Args, R: LeavesFiles>(
        &self,
        request: &Request<T>,
        job: impl FnOnce(&T, &dyn Monitor) -> Result<R>,
    ) -> Result<()> {
        self.result(request, job).map(drop)
    }

    /// The same, once for each value of the settings that take a run each.
    pub(super) fn run_each<T: Settings + clap::Args + Varying, R: LeavesFiles>(
        &self,
        request: &Request<T>,
        job: impl Fn(&T, &dyn Monitor) -> Result<R>,
    ) -> Result<()>
    where
        Several<R>: LeavesFiles,
    {
        match request.settings.varies() {
            true => self.run(request, |settings, monitor| each(settings, |one| job(one, monitor))),
            false => self.run(request, job),
        }
    }

    /// Like [`Self::run`], for a caller that goes on to look at the result.
    pub(super) fn result<T: Settings + clap::Args, R: LeavesFiles>(
        &self,
        request: &Request<T>,
        job: impl FnOnce(&T, &dyn Monitor) -> Result<R>,
    ) -> Result<R> {
        let show = |result: &R| {
            self.clear();
            to_stdout(|out| plymeter_report::write(result, request.format, out))
        };
        request.run(self.command(), self, job, show)
    }
}

/// Has `write` write to standard output.
pub fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        // A reader such as `head` has all that it wants, and a verdict must still be judged.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.map_err(Error::Output),
    }
}

/// The command with these words, quoted so that it can be pasted into a shell.
pub fn command_line(words: &[OsString]) -> String {
    let mut line = "plymeter".to_owned();
    for word in words.iter().map(|word| word.to_string_lossy()) {
        line += &format!(" {}", plymeter_report::shell_word(&word));
    }
    line
}
