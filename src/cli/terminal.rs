//! Progress, notes and errors on standard error.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use plymeter::{Error, Monitor};
use plymeter_report::{Block, printable};

/// A job that ends sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(500);

pub struct Terminal {
    /// None where standard error is no terminal.
    bar_from: Option<Instant>,
    bar: OnceLock<ProgressBar>,
}

impl Terminal {
    #[expect(clippy::new_without_default, reason = "it looks at standard error")]
    pub fn new() -> Self {
        let bar_from = io::stderr().is_terminal().then(|| Instant::now() + PATIENCE);
        Self { bar_from, bar: OnceLock::new() }
    }

    pub fn clear(&self) {
        if let Some(bar) = self.bar.get() {
            bar.finish_and_clear();
        }
    }

    pub fn error(&self, error: &Error) {
        self.clear();
        self.say("error", &error.to_string());
    }

    fn say(&self, label: &str, text: &str) {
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
    fn progress(&self, stage: &str, done: u64, total: u64) -> ControlFlow<()> {
        if let Some(bar) = self.bar() {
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
        match super::signals::exit_status() {
            Some(_) => ControlFlow::Break(()),
            None => ControlFlow::Continue(()),
        }
    }

    fn note(&self, text: &str) {
        self.say("note", text);
    }

    fn warn(&self, text: &str) {
        self.say("warning", text);
    }

    fn command(&self) -> Option<String> {
        Some(super::print::command_line())
    }

    fn standings(&self, blocks: &[Block]) {
        if let Some(bar) = self.bar() {
            bar.set_message(plymeter_report::to_text(blocks) + "\n");
        }
    }
}
