//! Telling the user what became of the games that are not rated.

use plymeter_records::{Reading, Reason, Skipped, alias_line};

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
    if reading.repeats > 0 {
        let repeats = games(reading.repeats);
        notes.push(format!("dropped {repeats} played before, move for move (see --keep-repeats)"));
    }
    if reading.left_out > 0 {
        notes.push(format!("left out {}, as asked", games(reading.left_out)));
    }
    if !reading.unknown_names.is_empty() {
        let names: Vec<_> = reading.unknown_names.iter().map(|name| format!("'{name}'")).collect();
        notes.push(format!("no game has a player called {}", some(&names, ", ", verbose)));
    }
    if has_games && !reading.empty.is_empty() {
        notes.push(format!("found no games in {}", some(&reading.empty, ", ", verbose)));
    }
    if !reading.similar_names.is_empty() {
        let lines: Vec<_> = reading.similar_names.iter().map(|names| alias_line(names)).collect();
        notes.push(format!(
            "some names differ only in case, spacing or width, and are rated apart. \
             These lines in an --aliases file would merge them:\n  {}",
            some(&lines, "\n  ", verbose)
        ));
    }
    notes
}

fn skipped(reading: &Reading, verbose: bool) -> String {
    let part = |Skipped { reason, games, first, .. }: &Skipped| {
        let at = if *games == 1 { "" } else { "first at " };
        let flag = if *reason == Reason::Handicap { "; see --keep-handicap" } else { "" };
        format!("{games} with {reason} ({at}{first}{flag})")
    };
    let parts: Vec<_> = reading.skipped.iter().map(part).collect();
    let all_shown = verbose || reading.skipped.iter().all(|skipped| skipped.games == 1);
    let more = if all_shown { "" } else { "; --verbose lists them" };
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
    format!("{shown}{separator}and {more} more (--verbose lists them)")
}
