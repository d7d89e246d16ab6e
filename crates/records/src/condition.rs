//! What `--where` asks of a game.

use std::str::FromStr;

use crate::names::Pattern;
use crate::text::trim;

/// A demand on a game's tag, header or column: `TAG=VALUE` or `TAG!=VALUE`.
///
/// `*` in the value stands for any characters, and letter case does not matter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    pub(crate) tag: String,
    /// In lower case.
    pub(crate) value: Pattern,
    pub(crate) is_wanted: bool,
}

impl FromStr for Condition {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let wrong = "write TAG=VALUE or TAG!=VALUE, such as TimeControl=60+1";
        let (tag, value) = text.split_once('=').ok_or(wrong)?;
        let negated = tag.strip_suffix('!');
        let tag = trim(negated.unwrap_or(tag)).to_owned();
        if tag.is_empty() {
            return Err(wrong);
        }
        Ok(Self { tag, value: Pattern::new(&value.to_lowercase()), is_wanted: negated.is_none() })
    }
}
