//! The players whom one thread has met.

use foldhash::HashMap;

use super::{Notation, Rename, Spellings};
use crate::Settings;
use crate::limits::LONGEST_NAME;
use crate::text::tidy;

/// What pairing programs call the opponent of a player who has none.
const BYES: [&str; 3] = ["bye", "spielfrei", "freilos"];

/// What a name in a file stands for, after aliases and filters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// An index into [`Roster::names`].
    Kept(u32),
    /// The same, but in a game that has no moves the name stands for no opponent.
    Bye(u32),
    LeftOut,
    Missing,
}

pub struct Roster<'a> {
    settings: &'a Settings,
    /// Those of the file that is being read.
    renames: &'a [Rename],
    spellings: Spellings<Player>,
    ids: HashMap<String, u32>,
    pub names: Vec<String>,
    pub left_out_names: Vec<String>,
}

impl<'a> Roster<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self {
            settings,
            renames: &[],
            spellings: Spellings::new(),
            ids: HashMap::default(),
            names: Vec::new(),
            left_out_names: Vec::new(),
        }
    }

    /// Sets the other names of the players in the games that follow.
    pub fn rename(&mut self, renames: &'a [Rename]) {
        if self.renames != renames {
            self.renames = renames;
            self.spellings = Spellings::new();
        }
    }

    #[inline(always)]
    pub fn players(&mut self, [first, second]: [&[u8]; 2], notation: Notation) -> [Player; 2] {
        match [self.spellings.get(first, notation), self.spellings.get(second, notation)] {
            [Some(first), Some(second)] => [first, second],
            [a, b] => [
                a.unwrap_or_else(|| self.new_spelling(first, notation)),
                b.unwrap_or_else(|| self.new_spelling(second, notation)),
            ],
        }
    }

    #[cold]
    fn new_spelling(&mut self, spelling: &[u8], notation: Notation) -> Player {
        if spelling.trim_ascii().len() > LONGEST_NAME {
            return Player::Missing;
        }
        let Settings { aliases, only, exclude, .. } = self.settings;
        let text = notation.text(spelling.trim_ascii());
        let text = tidy(&text);
        let renamed = self.renames.iter().find(|rename| tidy(&rename.from) == text);
        let name = aliases.main(renamed.map_or(&text, |rename| &rename.to));
        let player = if text.is_empty() || name == "?" {
            Player::Missing
        } else if exclude.contains(name) || only.as_ref().is_some_and(|only| !only.contains(name)) {
            self.left_out_names.push(name.to_owned());
            Player::LeftOut
        } else {
            let id = *self.ids.entry(name.to_owned()).or_insert_with(|| {
                self.names.push(name.to_owned());
                self.names.len() as u32 - 1
            });
            if is_bye(name) { Player::Bye(id) } else { Player::Kept(id) }
        };
        self.spellings.insert(spelling, notation, player);
        player
    }
}

fn is_bye(name: &str) -> bool {
    let word = name.trim_matches(['(', ')', '-', '*', ' ']);
    BYES.iter().any(|bye| word.eq_ignore_ascii_case(bye))
}
