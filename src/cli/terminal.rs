//! Progress, notes and errors on standard error.

use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use plymeter_report::{Block, Commentary, Remark, printable};

use crate::{Error, Event, Monitor};

/// A job that ends sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(500);

/// With no terminal, a run logs its first line of progress after so many seconds.
const FIRST_LOG: u64 = 30;
/// And the others so far apart.
const LOG_EVERY: u64 = 60;

/// A monitor that writes to standard error, with a bar if that is a terminal.
pub struct Terminal {
    started: Instant,
    is_terminal: bool,
    /// In seconds from the start.
    log_due: AtomicU64,
    bar: OnceLock<ProgressBar>,
    commentary: Commentary,
    command: Option<String>,
}

impl Terminal {
    /// One that has drawn nothing yet.
    #[expect(clippy::new_without_default, reason = "it looks at standard error")]
    pub fn new() -> Self {
        Self {
            started: Instant::now(),
            is_terminal: io::stderr().is_terminal(),
            log_due: AtomicU64::new(FIRST_LOG),
            bar: OnceLock::new(),
            commentary: Commentary::default(),
            command: None,
        }
    }

    pub(super) fn for_command(command: String) -> Self {
        Self { command: Some(command), ..Self::new() }
    }

    pub(super) fn command(&self) -> Option<&str> {
        self.command.as_deref()
    }

    /// Removes the bar and the standings.
    pub fn clear(&self) {
        if let Some(bar) = self.bar.get() {
            bar.finish_and_clear();
        }
    }

    /// Shows that `done` of the `total` steps of `stage` are finished. The total may be 0.
    pub fn show_progress(&self, stage: &str, done: u64, total: u64) {
        let Some(bar) = self.bar() else { return };
        if bar.prefix() != stage {
            let template = match total {
                0 => "{msg}{prefix} {spinner} {elapsed}",
                _ => "{msg}{prefix} {bar:32} {percent}%, {eta} left",
            };
            bar.set_style(ProgressStyle::with_template(template).expect("a valid template"));
            bar.set_prefix(stage.to_owned());
            bar.set_position(done);
            bar.reset_eta();
        }
        bar.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
        park_cursor(bar);
    }

    /// Shows the result so far above the bar.
    pub fn show_standings(&self, blocks: &[Block]) {
        if let Some(bar) = self.bar() {
            bar.set_message(plymeter_report::to_text(blocks) + "\n");
            park_cursor(bar);
        }
    }

    pub(super) fn error(&self, error: &Error) {
        self.clear();
        self.say("error", &error.to_string());
    }

    fn say(&self, label: &str, text: &str) {
        let text = super::with_flags(text);
        let lines: Vec<_> = text.lines().map(printable).collect();
        // There is nowhere left to report that standard error is closed.
        let write = || drop(writeln!(io::stderr(), "{label}: {}", lines.join("\n")));
        match self.bar.get() {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    fn bar(&self) -> Option<&ProgressBar> {
        let is_due = self.is_terminal && self.started.elapsed() > PATIENCE;
        is_due.then(|| self.bar.get_or_init(ProgressBar::no_length))
    }

    fn log_now_and_then(&self, headline: &str) {
        let seconds = self.started.elapsed().as_secs();
        if seconds >= self.log_due.load(Ordering::Relaxed) {
            self.log_due.store(seconds + LOG_EVERY, Ordering::Relaxed);
            self.say("progress", headline);
        }
    }
}

/// A bar leaves the cursor at the right edge. The echo of Ctrl-C would wrap there, and the bar,
/// which is cleared by counting lines upwards, would leave its top line behind.
fn park_cursor(bar: &ProgressBar) {
    if !bar.is_hidden() {
        let _ = io::stderr().write_all(b"\r");
    }
}

impl Monitor for Terminal {
    fn observe(&self, event: Event) {
        if let Event::Progress { stage, done, total } = event {
            return self.show_progress(&stage, done, total);
        }
        match self.commentary.remark(event) {
            Some(Remark::Note(text)) => self.say("note", &text),
            Some(Remark::Warning(text)) => self.say("warning", &text),
            Some(Remark::Standings { blocks, .. }) if self.is_terminal => {
                self.show_standings(&blocks)
            }
            Some(Remark::Standings { headline, .. }) => self.log_now_and_then(&headline),
            None => {}
        }
    }

    fn is_cancelled(&self) -> bool {
        super::signals::exit_status().is_some()
    }
}
