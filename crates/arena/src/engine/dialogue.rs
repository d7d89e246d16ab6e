//! Lines to and from an engine, where every wait has a deadline.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::Program;
use super::process::{Process, Stream};
use super::timer::{GLANCE, Timer};
use crate::limits::LONGEST_LINE;
use crate::{Error, Result};

/// The first and the longest wait between two looks at whether an engine has read its input.
const READING_WAITS: [Duration; 2] = [Duration::from_micros(50), Duration::from_millis(1)];
/// Bytes of an engine's last output that are kept to show when it fails.
const LAST_WORDS: usize = 2048;

/// Why an engine gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoAnswer {
    Exited,
    Deadline,
    Cancelled,
    /// It exited before it had read the first position of a game.
    ExitedBetweenGames,
    /// The runner was paused during a timed search.
    Paused,
}

/// A file that takes the dialogue of any number of engines.
#[derive(Clone, Debug)]
struct Log(Arc<File>);

impl Log {
    fn append_to(path: &Path) -> Result<Self> {
        let file = File::options().create(true).append(true).open(path);
        Ok(Self(Arc::new(file.map_err(Error::at(path))?)))
    }

    fn write(&self, speaker: &str, mark: char, text: &[u8]) {
        let now = jiff::Timestamp::now();
        let entry = |line| format!("{now:.6} {speaker} {mark} {line}\n");
        let entries: String = String::from_utf8_lossy(text).lines().map(entry).collect();
        // A full disk stops the run at its next pair; it should not also cost an engine a game.
        let _ = (&*self.0).write_all(entries.as_bytes());
    }
}

/// What the engines of one worker share. Clones share the switch that cancels them.
#[derive(Clone, Debug, Default)]
pub struct Context {
    cancelled: Arc<AtomicBool>,
    log: Option<Log>,
    /// Environment variables that engines must not inherit.
    hidden_variables: Vec<String>,
    /// See [`ThreadOptions`](crate::ThreadOptions).
    pub(super) literal_options: bool,
}

impl Context {
    pub fn new(hidden_variables: Vec<String>, literal_options: bool) -> Self {
        Self { hidden_variables, literal_options, ..Self::default() }
    }

    /// For a thread that writes its dialogue to this file, if there is one.
    pub fn logging_to(&self, file: Option<PathBuf>) -> Result<Self> {
        Ok(Self { log: file.as_deref().map(Log::append_to).transpose()?, ..self.clone() })
    }

    /// Ends every present and future wait with [`NoAnswer::Cancelled`].
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }
}

pub(super) struct Dialogue {
    pub name: String,
    process: Process,
    context: Context,
    /// Standard output, of which `taken` bytes have been handed out as lines.
    unread: Vec<u8>,
    taken: usize,
    last_words: Vec<u8>,
}

impl Dialogue {
    pub fn start(name: &str, program: &Program, context: &Context) -> io::Result<Self> {
        let mut command = Command::new(&program.path);
        command.args(&program.args).current_dir(&program.dir);
        for variable in &context.hidden_variables {
            command.env_remove(variable);
        }
        let (name, process, context) = (name.into(), Process::spawn(command)?, context.clone());
        Ok(Self { name, process, context, unread: Vec::new(), taken: 0, last_words: Vec::new() })
    }

    /// Sends whole lines.
    pub fn send(&mut self, lines: &str, timer: &mut Timer) -> Result<(), NoAnswer> {
        let mut rest = lines.as_bytes();
        if let Some(log) = &self.context.log {
            log.write(&self.name, '>', rest);
        }
        loop {
            let Ok(written) = self.process.write(rest) else {
                self.receive(Duration::ZERO)?;
                return Err(NoAnswer::Exited);
            };
            rest = &rest[written..];
            if rest.is_empty() {
                return Ok(());
            }
            if timer.left().is_zero() {
                return Err(NoAnswer::Deadline);
            }
            // The engine may be waiting to write before it reads on.
            self.pass_over_output();
            self.receive(Duration::from_millis(1))?;
        }
    }

    /// Sends a line and waits, for up to `patience`, until the engine has read it. Most engines
    /// have then finished with the line before. The timer that is returned has `allowed` on it,
    /// and runs from the last moment at which the line was known to be unread.
    pub fn hand_over(
        &mut self,
        line: &str,
        patience: Duration,
        allowed: Duration,
    ) -> Result<Timer, NoAnswer> {
        let (mut reading, mut timer) = (Timer::start(patience), Timer::start(allowed));
        self.send(line, &mut reading)?;
        let [mut wait, longest_wait] = READING_WAITS;
        loop {
            let if_unread = Timer::start(allowed);
            if !self.process.has_unread_input() {
                return Ok(timer);
            }
            timer = if_unread;
            if reading.left().is_zero() {
                return Err(NoAnswer::Deadline);
            }
            self.pass_over_output();
            match self.receive(wait) {
                // It read the line first, so the caller will find it gone at the next step.
                Err(NoAnswer::Exited) if !self.process.has_unread_input() => {}
                received => received?,
            }
            wait = longest_wait.min(2 * wait);
        }
    }

    /// For use while a command is unread: nothing that the engine has said can answer it.
    fn pass_over_output(&mut self) {
        if let Some(log) = &self.context.log {
            log.write(&self.name, '<', &self.unread[self.taken..]);
        }
        self.taken = self.unread.len();
    }

    /// Passes lines to `read` until it returns something. Output does not extend the deadline.
    pub fn until<T>(
        &mut self,
        timer: &mut Timer,
        mut read: impl FnMut(&[u8]) -> Option<T>,
    ) -> Result<T, NoAnswer> {
        let mut overdue = false;
        loop {
            while let Some(length) = memchr::memchr(b'\n', &self.unread[self.taken..]) {
                let line = &self.unread[self.taken..][..length];
                self.taken += length + 1;
                if let Some(log) = &self.context.log {
                    log.write(&self.name, '<', line);
                }
                if let Some(found) = read(line) {
                    return Ok(found);
                }
            }
            if overdue {
                return Err(NoAnswer::Deadline);
            }
            // The last look comes after the deadline, in case it was this thread that was slow.
            let left = timer.left();
            overdue = left.is_zero();
            self.unread.truncate(self.taken + LONGEST_LINE);
            self.receive(left.min(GLANCE))?;
        }
    }

    fn receive(&mut self, wait: Duration) -> Result<(), NoAnswer> {
        self.unread.drain(..std::mem::take(&mut self.taken));
        let open = self.process.read(wait, |stream, bytes| {
            match (stream, &self.context.log) {
                (Stream::Output, _) => self.unread.extend_from_slice(bytes),
                (Stream::Errors, Some(log)) => log.write(&self.name, '!', bytes),
                (Stream::Errors, None) => {}
            }
            if self.last_words.len() > 4 * LAST_WORDS {
                self.last_words.drain(..self.last_words.len() - LAST_WORDS);
            }
            self.last_words.extend_from_slice(bytes);
        });
        match open {
            _ if self.context.is_cancelled() => Err(NoAnswer::Cancelled),
            true => Ok(()),
            false => Err(NoAnswer::Exited),
        }
    }

    /// Lets the engine finish by itself for up to `patience`, even after a cancellation.
    pub fn quit(&mut self, patience: Duration) {
        let timer = &mut Timer::start(patience);
        self.context.cancelled = Arc::default();
        let _ = self.send("quit\n", timer).and_then(|()| self.until(timer, |_| None::<()>));
    }

    pub fn kill(&mut self) -> Option<ExitStatus> {
        self.process.kill()
    }

    /// The engine's last few lines, as a paragraph to end a message with.
    pub fn last_output(&self) -> String {
        let text = &self.last_words[self.last_words.len().saturating_sub(LAST_WORDS)..];
        let text = String::from_utf8_lossy(text);
        let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
        let shown =
            lines[lines.len().saturating_sub(6)..].iter().map(|line| format!("\n    {line:.160}"));
        let title = if lines.is_empty() { "It wrote nothing." } else { "Its last output:" };
        [title.to_owned()].into_iter().chain(shown).collect()
    }
}
