//! Lines to and from an engine, where every wait has a deadline.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::Program;
use super::process::{Process, Stream};
use crate::limits::LONGEST_LINE;
use crate::{Error, Result};

/// How often a waiting thread looks whether it has been cancelled.
const GLANCE: Duration = Duration::from_millis(100);
/// Bytes of an engine's last output that are kept to show when it fails.
const LAST_WORDS: usize = 2048;

/// Why an engine gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Silence {
    Exited,
    Deadline,
    Cancelled,
}

/// A file that takes the dialogue of any number of engines.
#[derive(Clone, Debug)]
pub struct Log(Arc<File>);

impl Log {
    pub fn append_to(path: &Path) -> Result<Self> {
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
}

impl Context {
    pub fn with_log(&self, log: Log) -> Self {
        Self { cancelled: self.cancelled.clone(), log: Some(log) }
    }

    /// Ends every present and future wait with [`Silence::Cancelled`].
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
        let (name, process, context) = (name.into(), Process::spawn(command)?, context.clone());
        Ok(Self { name, process, context, unread: Vec::new(), taken: 0, last_words: Vec::new() })
    }

    /// Sends whole lines.
    pub fn send(&mut self, lines: &str, deadline: Instant) -> Result<(), Silence> {
        let mut rest = lines.as_bytes();
        if let Some(log) = &self.context.log {
            log.write(&self.name, '>', rest);
        }
        loop {
            let Ok(written) = self.process.write(rest) else {
                self.receive(Duration::ZERO)?;
                return Err(Silence::Exited);
            };
            rest = &rest[written..];
            if rest.is_empty() {
                return Ok(());
            }
            if Instant::now() > deadline {
                return Err(Silence::Deadline);
            }
            // The engine may be waiting to write before it reads on. Nothing that it says now
            // can answer a command that it has not had.
            self.taken = self.unread.len();
            self.receive(Duration::from_millis(1))?;
        }
    }

    /// Passes lines to `read` until it returns something. Output does not extend the deadline.
    pub fn until<T>(
        &mut self,
        deadline: Instant,
        mut read: impl FnMut(&[u8]) -> Option<T>,
    ) -> Result<T, Silence> {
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
                return Err(Silence::Deadline);
            }
            // The last look comes after the deadline, in case it was this thread that was slow.
            let left = deadline.saturating_duration_since(Instant::now());
            overdue = left.is_zero();
            self.unread.truncate(self.taken + LONGEST_LINE);
            self.receive(left.min(GLANCE))?;
        }
    }

    fn receive(&mut self, wait: Duration) -> Result<(), Silence> {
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
            _ if self.context.is_cancelled() => Err(Silence::Cancelled),
            true => Ok(()),
            false => Err(Silence::Exited),
        }
    }

    /// Lets the engine finish by itself for up to `patience`, even after a cancellation.
    pub fn quit(&mut self, patience: Duration) {
        let deadline = Instant::now() + patience;
        self.context.cancelled = Arc::default();
        let _ = self.send("quit\n", deadline).and_then(|()| self.until(deadline, |_| None::<()>));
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
