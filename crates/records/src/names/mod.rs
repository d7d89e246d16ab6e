//! From a name as a file spells it to the player who is rated.

mod aliases;
mod pattern;
pub mod ratings;
mod roster;
mod spellings;

pub use aliases::{Aliases, alias_line};
pub use pattern::{Names, Pattern};
pub use roster::{Player, Roster};
pub use spellings::{Notation, Spellings};

use crate::text::fold;

/// Another name for a player of one file, where two files use one name for different players.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rename {
    /// The name in the file.
    pub from: String,
    /// The name to use instead. Aliases apply to this one.
    pub to: String,
}

/// The renamed players of each file, by the file's place among those that are read.
pub type Renames = std::collections::BTreeMap<usize, Vec<Rename>>;

/// The groups of `names` that differ only in case, spacing, width or a last point.
pub fn similar(names: &[String]) -> Vec<Vec<String>> {
    let mut folded: Vec<_> =
        names.iter().map(|name| (fold(name.trim_end_matches('.')), name)).collect();
    folded.sort_unstable();
    let groups = folded.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() > 1);
    groups.map(|group| group.iter().map(|&(_, name)| name.clone()).collect()).collect()
}
