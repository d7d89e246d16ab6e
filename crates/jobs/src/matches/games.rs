//! A run's own games, as the rating takes them.

use plymeter_arena::{Run, Schedule, Totals};
use plymeter_records::Reading;

use crate::input::Input;
use crate::{Result, Silent};

/// The games so far, in the pairs in which they were played.
pub fn so_far(totals: &Totals) -> Reading {
    Reading { tally: totals.tally.clone(), says_who_moved_first: true, ..Reading::default() }
}

/// What `rate` reads from the run's folder.
pub fn saved<S: Schedule>(run: &Run<S>) -> Result<Reading> {
    // `rate` takes memory for each game, to find repeats and to pair the games of reused openings.
    // Where there can be neither, it would only arrive at the run's own tally.
    if run.setup().openings.is_plentiful() {
        return Ok(so_far(run.totals()));
    }
    Input::files([run.folder().journal()]).read(&Silent)
}
