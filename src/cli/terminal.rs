//! Progress, notes and errors on standard error.

use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use plymeter_report::{Block, Commentary, Remark, printable};

use crate::{Error, Event, Monitor};

/// A job that ends sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(500);

/// A monitor that writes to standard error, with a bar if that is a terminal.
pub struct Terminal {
    /// None where standard error is no terminal.
    bar_from: Option<Instant>,
    bar: OnceLock<ProgressBar>,
    commentary: Commentary,
    command: Option<String>,
}

impl Terminal {
    /// One that has drawn nothing yet.
    #[expect(clippy::new_without_default, reason = "it looks at standard error")]
    pub fn new() -> Self {
        let bar_from = io::stderr().is_terminal().then(|| Instant::now() + PATIENCE);
        Self { bar_from, bar: OnceLock::new(), commentary: Commentary::default(), command: None }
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
    }

    /// Shows the result so far above the bar.
    pub fn show_standings(&self, blocks: &[Block]) {
        if let Some(bar) = self.bar() {
            bar.set_message(plymeter_report::to_text(blocks) + "\n");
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
        (Instant::now() > self.bar_from?).then(|| self.bar.get_or_init(ProgressBar::no_length))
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
            Some(Remark::Standings(blocks)) => self.show_standings(&blocks),
            None => {}
        }
    }

    fn is_cancelled(&self) -> bool {
        super::signals::exit_status().is_some()
    }
}
