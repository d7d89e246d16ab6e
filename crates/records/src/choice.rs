//! Choosing games, and dividing them into lists, by their tags, headers or columns.

use std::collections::BTreeSet;

use crate::names::{Notation, Spellings};
use crate::text::{fold, tidy};
use crate::{Condition, Settings};

/// How many of a tag's values are kept to show to a user who asked for none of them.
const VALUES_SHOWN: usize = 8;
/// How many spellings of a tag's values are remembered with their verdicts.
const VALUES_REMEMBERED: usize = 10_000;

/// A tag that the settings ask about, and what the input has of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TagFound {
    /// As the user spelt it.
    pub tag: String,
    /// The first few of its values, in order. None if no game has the tag.
    pub values: Option<BTreeSet<String>>,
    /// Whether any game met the demands on this tag.
    pub is_met: bool,
}

/// A tag's name without case, spacing, and the `$` of CSA.
pub fn tag_key(name: &str) -> String {
    fold(name.trim_start_matches('$'))
}

/// The tags that `settings` ask about, each once.
pub fn asked_tags(settings: &Settings) -> Vec<&str> {
    let mut tags: Vec<&str> = Vec::new();
    for tag in settings.conditions.iter().map(|each| &each.tag).chain(&settings.split_by) {
        if !tags.iter().any(|known| tag_key(known) == tag_key(tag)) {
            tags.push(tag);
        }
    }
    tags
}

struct AskedTag<'a> {
    key: String,
    conditions: Vec<&'a Condition>,
    found: TagFound,
    verdicts: Spellings<bool>,
    remembered: usize,
}

impl AskedTag<'_> {
    fn admits(&mut self, spelling: &[u8], notation: Notation) -> bool {
        if let Some(verdict) = self.verdicts.get(spelling, notation) {
            return verdict;
        }
        let value = value_text(spelling, notation);
        let lowercase = value.to_lowercase();
        let (mut has_wanted, mut is_wanted, mut is_unwanted) = (false, false, false);
        for condition in &self.conditions {
            let matches = condition.value.matches(&lowercase);
            has_wanted |= condition.is_wanted;
            is_wanted |= matches && condition.is_wanted;
            is_unwanted |= matches && !condition.is_wanted;
        }
        let verdict = (is_wanted || !has_wanted) && !is_unwanted;
        self.found.is_met |= verdict;
        if let Some(values) = self.found.values.as_mut().filter(|_| !value.is_empty()) {
            add_value(values, value);
        }
        if self.remembered < VALUES_REMEMBERED && spelling.len() < 200 {
            self.remembered += 1;
            self.verdicts.insert(spelling, notation, verdict);
        }
        verdict
    }
}

/// One thread's means to test games against the settings' conditions.
pub struct Choice<'a> {
    asked: Vec<AskedTag<'a>>,
    /// The index in `asked` of the tag that divides the games.
    splitter: Option<usize>,
    /// Which of `asked` each spelling of a tag's name is.
    tag_names: Spellings<Option<usize>>,
}

/// What becomes of a game.
pub enum Verdict<'t> {
    LeftOut,
    /// With the value of the tag that divides the games, if one does.
    Kept(Option<&'t [u8]>),
}

impl<'a> Choice<'a> {
    /// None if the settings ask about no tag.
    pub fn new(settings: &'a Settings) -> Option<Self> {
        let mut asked = Vec::new();
        for tag in asked_tags(settings) {
            let key = tag_key(tag);
            let conditions = settings.conditions.iter().filter(|each| tag_key(&each.tag) == key);
            asked.push(AskedTag {
                conditions: conditions.collect(),
                key,
                found: TagFound { tag: tag.to_owned(), values: None, is_met: false },
                verdicts: Spellings::new(),
                remembered: 0,
            });
        }
        let splitter = settings.split_by.as_deref().map(tag_key);
        let splitter = asked.iter().position(|tag| Some(&tag.key) == splitter.as_ref());
        (!asked.is_empty()).then(|| Self { asked, splitter, tag_names: Spellings::new() })
    }

    /// Judges a game by the names and values of its `tags`. One that it lacks counts as empty.
    pub fn judge<'t>(
        &mut self,
        tags: impl Iterator<Item = (&'t [u8], &'t [u8])>,
        notation: Notation,
    ) -> Verdict<'t> {
        let mut values: Vec<Option<&[u8]>> = vec![None; self.asked.len()];
        for (name, value) in tags {
            if let Some(index) = self.index_of(name, notation) {
                values[index].get_or_insert(value.trim_ascii());
                self.asked[index].found.values.get_or_insert_default();
            }
        }
        let mut is_kept = true;
        for (tag, value) in self.asked.iter_mut().zip(&values) {
            is_kept &= tag.admits(value.unwrap_or_default(), notation);
        }
        match is_kept {
            true => Verdict::Kept(self.splitter.map(|index| values[index].unwrap_or_default())),
            false => Verdict::LeftOut,
        }
    }

    #[inline]
    fn index_of(&mut self, name: &[u8], notation: Notation) -> Option<usize> {
        if let Some(index) = self.tag_names.get(name, notation) {
            return index;
        }
        let key = tag_key(&notation.text(name));
        let index = self.asked.iter().position(|tag| tag.key == key);
        self.tag_names.insert(name, notation, index);
        index
    }
}

/// What all threads found of each tag.
pub fn tags_found<'c>(
    settings: &Settings,
    choices: impl Iterator<Item = &'c Choice<'c>>,
) -> Vec<TagFound> {
    let unseen = |tag: &str| TagFound { tag: tag.to_owned(), values: None, is_met: false };
    let mut all: Vec<_> = asked_tags(settings).into_iter().map(unseen).collect();
    for choice in choices {
        for (total, AskedTag { found, .. }) in all.iter_mut().zip(&choice.asked) {
            total.is_met |= found.is_met;
            let Some(values) = &found.values else { continue };
            let total = total.values.get_or_insert_default();
            for value in values {
                add_value(total, value.clone());
            }
        }
    }
    all
}

pub fn value_text(spelling: &[u8], notation: Notation) -> String {
    tidy(&notation.text(spelling)).into_owned()
}

/// Keeps the first in order, which are the same however threads share the games.
fn add_value(values: &mut BTreeSet<String>, value: String) {
    values.insert(value);
    if values.len() > VALUES_SHOWN {
        values.pop_last();
    }
}
