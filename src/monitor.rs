use std::ops::ControlFlow;

use plymeter_report::Block;

/// Watches a job, and can cancel it. Any thread may call it, and often.
pub trait Monitor: Sync {
    /// `done` of `total` steps of `stage` are finished; `total` is 0 where it is not known.
    /// `Break` cancels the job.
    fn progress(&self, _stage: &str, _done: u64, _total: u64) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// Something that the user should know and that is no part of the result.
    fn note(&self, _text: &str) {}

    /// Something that may make the result wrong, though the user has asked for it.
    fn warn(&self, text: &str) {
        self.note(text);
    }

    /// The result so far, which replaces the last one.
    fn standings(&self, _blocks: &[Block]) {}

    /// The command that started the job, for its report.
    fn command(&self) -> Option<String> {
        None
    }
}

/// A monitor that shows nothing and never cancels.
#[derive(Clone, Copy, Debug)]
pub struct Silent;

impl Monitor for Silent {}
