//! Shogi sites write a player's rating of the moment after the name, as in `Aoi(1510)`. An engine's
//! version can look the same.
//!
//! Where a record names such a site, the number is dropped at once. Other games with such names
//! wait until all input is read, and then [`judge`] decides for all of them.

use std::collections::{BTreeMap, BTreeSet};

/// No site's ratings are higher.
const HIGHEST_RATING: u32 = 3999;
/// Numbers that all stay below this are versions, such as `Gikou(2)`.
const LOWEST_TOP_RATING: u32 = 300;
const YEARS: std::ops::RangeInclusive<u32> = 1990..=2049;

/// What the numbers after some names were taken for, where the records do not say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NumbersInNames {
    /// They were dropped. These are two spellings of one player.
    Ratings([String; 2]),
    /// They were kept. These are two players.
    Versions([String; 2]),
}

/// A quick test on a name in any encoding: [`split`] finds nothing in one that fails it.
#[inline]
pub fn may_end_in_number(name: &[u8]) -> bool {
    // The last bytes of ")", and of "）" in UTF-8, Shift_JIS and EUC-JP.
    matches!(name, [.., b')'] | [.., 0xbc, 0x89] | [.., 0x81, 0x6a] | [.., 0xa1, 0xcb])
}

/// `Aoi` and 1510 from `Aoi(1510)`.
pub fn split(name: &str) -> Option<(&str, u32)> {
    let (stem, digits) = name.strip_suffix([')', '）'])?.rsplit_once(['(', '（'])?;
    let number: u32 = digits.trim_prefix('R').parse().ok()?;
    let is_padded = digits.starts_with('0') && digits.len() > 1;
    let stem = stem.trim_end();
    (number <= HIGHEST_RATING && !is_padded && !stem.is_empty()).then_some((stem, number))
}

/// A name from a site without its rating, or its rank, as in `Aoi 三段` and `Beni 2級`.
pub fn without_rating(name: &str) -> &str {
    if let Some((stem, _)) = split(name) {
        return stem;
    }
    let is_numeral = |c: char| c.is_numeric() || "初一二三四五六七八九十".contains(c);
    match name.strip_suffix(['段', '級']).and_then(|rest| rest.rsplit_once([' ', '　'])) {
        Some((stem, rank)) if !rank.is_empty() && rank.chars().all(is_numeral) => stem,
        _ => name,
    }
}

/// What one name without its number has played.
#[derive(Default)]
struct Career<'a> {
    games: u64,
    spellings: BTreeSet<&'a str>,
}

/// Tells ratings from versions by the names of all `games`. None if it would merge nobody.
///
/// A site numbers both players, and changes both numbers after nearly every game. Versions keep
/// theirs, meet again and again, meet each other, and are often small, round or years.
pub fn judge<'a>(games: impl Iterator<Item = [&'a str; 2]>) -> Option<NumbersInNames> {
    let mut careers: BTreeMap<&str, Career> = BTreeMap::new();
    let (mut meetings, mut numbers) = (BTreeSet::new(), BTreeSet::new());
    let mut numbered_games = 0;
    for names in games {
        let [Some(first), Some(second)] = names.map(split) else { continue };
        if first.0 == second.0 {
            return None;
        }
        numbered_games += 1;
        meetings.insert((names[0].min(names[1]), names[0].max(names[1])));
        for (name, (stem, number)) in names.into_iter().zip([first, second]) {
            let career = careers.entry(stem).or_default();
            career.games += 1;
            career.spellings.insert(name);
            numbers.insert(number);
        }
    }
    let regulars = careers.into_values().filter(|career| career.games > 1);
    let (changing, steady): (Vec<_>, Vec<_>) = regulars.partition(|x| x.spellings.len() > 1);
    let mut spellings = changing.first()?.spellings.iter();
    let example = [spellings.next()?.to_string(), spellings.next()?.to_string()];
    let are_versions = steady.len() >= changing.len()
        || 4 * meetings.len() < 3 * numbered_games
        || numbers.iter().all(|&number| number < LOWEST_TOP_RATING)
        || numbers.iter().all(|number| number.is_multiple_of(10) || YEARS.contains(number));
    Some(match are_versions {
        true => NumbersInNames::Versions(example),
        false => NumbersInNames::Ratings(example),
    })
}
