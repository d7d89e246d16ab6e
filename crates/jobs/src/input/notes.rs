//! Telling the user what became of the games that are not rated.

use plymeter_records::{NumbersInNames, Reading, Reason, Repeat, Skipped, TagFound, alias_line};

/// How many files or names a note shows without `--verbose`.
const SHOWN: usize = 3;

pub fn notes(reading: &Reading, verbose: bool, has_games: bool) -> Vec<String> {
    let mut notes = Vec::new();
    for Skipped { reason, places, .. } in &reading.skipped {
        notes.extend(places.iter().map(|place| format!("{place}: skipped for {reason}")));
    }
    if !reading.skipped.is_empty() {
        notes.push(skipped(reading, verbose));
    }
    for Repeat { place, original } in &reading.listed_repeats {
        notes.push(format!("{place}: repeats the game at {original}"));
    }
    if reading.repeats > 0 {
        let repeats = games(reading.repeats);
        let more = if verbose { "" } else { "; `verbose` lists them" };
        notes.push(format!(
            "dropped {repeats} played before, move for move (see `keep_repeats`{more})"
        ));
    }
    if reading.left_out > 0 {
        notes.push(format!("left out {}, as asked", games(reading.left_out)));
    }
    notes.extend(reading.tags.iter().filter_map(unmet));
    if !reading.unknown_names.is_empty() {
        let names: Vec<_> = reading.unknown_names.iter().map(|name| format!("'{name}'")).collect();
        notes.push(format!("no game has a player called {}", some(&names, ", ", verbose)));
    }
    if has_games && !reading.empty.is_empty() {
        notes.push(format!("found no games in {}", some(&reading.empty, ", ", verbose)));
    }
    if !reading.unopened_archives.is_empty() {
        let archives = some(&reading.unopened_archives, ", ", verbose);
        notes.push(format!("skipped {archives}: an archive is read only if it is named itself"));
    }
    notes.extend(reading.numbers_in_names.as_ref().map(numbers_in_names));
    if !reading.similar_names.is_empty() {
        let lines: Vec<_> = reading.similar_names.iter().map(|names| alias_line(names)).collect();
        notes.push(format!(
            "some names differ only in case, spacing, width or a last point, and are rated apart. \
             These lines in an `aliases` file would merge them:\n  {}",
            some(&lines, "\n  ", verbose)
        ));
    }
    notes
}

/// The values that a tag has, if none is one that was asked for.
fn unmet(TagFound { tag, values, is_met }: &TagFound) -> Option<String> {
    let values = values.as_ref().filter(|values| !is_met && !values.is_empty())?;
    let values: Vec<_> = values.iter().map(|value| format!("'{value}'")).collect();
    Some(format!("no game's {tag} is as `where` asks; its values include {}", values.join(", ")))
}

fn numbers_in_names(numbers: &NumbersInNames) -> String {
    match numbers {
        NumbersInNames::Ratings([one, other]) => format!(
            "took the numbers after names for ratings, so '{one}' and '{other}' are one player. \
             If they are versions, add `ratings_in_names` no"
        ),
        NumbersInNames::Versions([one, other]) => format!(
            "took the numbers after names for versions, so '{one}' and '{other}' are two players. \
             If they are ratings, add `ratings_in_names` yes"
        ),
    }
}

fn skipped(reading: &Reading, verbose: bool) -> String {
    let part = |Skipped { reason, games, first, .. }: &Skipped| {
        let at = if *games == 1 { "" } else { "first at " };
        let flag = if *reason == Reason::Handicap { "; see `keep_handicap`" } else { "" };
        format!("{games} with {reason} ({at}{first}{flag})")
    };
    let parts: Vec<_> = reading.skipped.iter().map(part).collect();
    let all_shown = verbose || reading.skipped.iter().all(|skipped| skipped.games == 1);
    let more = if all_shown { "" } else { "; `verbose` lists them" };
    format!("skipped {}: {}{more}", games(reading.skipped_games()), parts.join(", "))
}

fn games(count: u64) -> String {
    format!("{count} game{}", if count == 1 { "" } else { "s" })
}

fn some(items: &[String], separator: &str, verbose: bool) -> String {
    if verbose || items.len() <= SHOWN + 1 {
        return items.join(separator);
    }
    let (shown, more) = (items[..SHOWN].join(separator), items.len() - SHOWN);
    format!("{shown}{separator}and {more} more (`verbose` lists them)")
}
