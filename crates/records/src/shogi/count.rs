//! From a shogi record to a game that is counted.

use std::mem;

use foldhash::HashSet;
use plymeter_rating::Outcome;

use super::{Record, Side, Sink, english_key};
use crate::collector::Collector;
use crate::game::{Game, NumberedGame, OWN_EVENT, Place};
use crate::names::Notation;
use crate::names::ratings::{self, NumbersInNames};
use crate::{Reason, Settings};

/// Parts of the site or the event in the records of sites that put a rating or rank after a name.
const SITES: [&str; 9] = [
    "81Dojo",
    "将棋倶楽部",
    "R対局",
    "Ｒ対局",
    "対局室",
    "lishogi",
    "Shogi Quest",
    "将棋クエスト",
    "将棋ウォーズ",
];

impl Sink for Collector<'_> {
    const SPELLS_MOVES: bool = false;

    fn needs_facts(&self) -> bool {
        self.needs_tags()
    }

    fn add(&mut self, record: &Record, place: impl FnOnce() -> Place) {
        let is_chosen = !self.needs_tags() || self.choose(tags(record), Notation::Shogi);
        let game = game(record, self.settings.keep_handicap);
        let names = || game.names.map(|name| Notation::Shogi.text(name));
        match ratings_in_names(record, &game, self.settings) {
            None if is_chosen => {}
            None | Some(false) => return self.add_game(&game, place),
            Some(true) => {
                let names = names();
                let names = names.each_ref().map(|name| ratings::without_rating(name).as_bytes());
                return self.add_game(&Game { names, ..game }, place);
            }
        }
        self.records += 1;
        self.numbered_games.push(NumberedGame {
            names: names().map(Into::into),
            outcome: game.outcome,
            event: game.event.into(),
            date: game.date.into(),
            moves: game.moves,
            list: self.list.clone(),
            place: place(),
        });
    }
}

/// Whether this game's names may end in ratings. None if only all the games together can tell.
fn ratings_in_names(record: &Record, game: &Game, settings: &Settings) -> Option<bool> {
    let has_number = game.names.iter().any(|name| ratings::may_end_in_number(name));
    // A rank is written in kanji.
    let may_have_rank = game.names.iter().any(|name| name.last() > Some(&0x7f));
    match settings.ratings_in_names {
        Some(stated) => Some(stated),
        None if game.event == OWN_EVENT => Some(false),
        None if (has_number || may_have_rank) && is_from_a_site(record) => Some(true),
        None => (!has_number).then_some(false),
    }
}

/// Counts the games that waited, and tells what their numbers were taken for.
pub fn add_numbered_games(collectors: &mut [Collector]) -> Option<NumbersInNames> {
    let waiting = collectors.iter_mut().flat_map(|each| mem::take(&mut each.numbered_games));
    let games: Vec<_> = waiting.collect();
    let all_names = || games.iter().map(|game| game.names.each_ref().map(String::as_str));
    let verdict = ratings::judge(all_names());
    // A player who never met another with a number, such as an engine among people, keeps its own.
    let mut rated = HashSet::default();
    if matches!(verdict, Some(NumbersInNames::Ratings(_))) {
        for names in all_names() {
            if let [Some((first, _)), Some((second, _))] = names.map(ratings::split) {
                rated.extend([first, second]);
            }
        }
    }
    let collector = collectors.first_mut()?;
    collector.roster.rename(&[]);
    for waiting in &games {
        let names = waiting.names.each_ref().map(|name| match ratings::split(name) {
            Some((stem, _)) if rated.contains(stem) => stem.as_bytes(),
            _ => name.as_bytes(),
        });
        let NumberedGame { outcome, ref event, ref date, moves, .. } = *waiting;
        collector.choose_list(waiting.list.clone());
        let game = Game { names, notation: Notation::Shogi, outcome, event, date, moves };
        collector.add_game(&game, || waiting.place);
    }
    verdict
}

fn game<'a>(record: &Record<'a>, keep_handicap: bool) -> Game<'a> {
    let mut game = Game {
        names: record.names.map(Option::unwrap_or_default),
        notation: Notation::Shogi,
        outcome: record.outcome.unwrap_or(Err(Reason::NoResult)),
        event: event_of_many_games(record.event),
        date: record.date,
        moves: record.moves.unwrap_or_else(|| record.position.start()),
    };
    // In a run, each engine takes the handicap in turn.
    if record.position.is_handicap() && game.event != OWN_EVENT {
        if !keep_handicap {
            game.outcome = game.outcome.and(Err(Reason::Handicap));
        } else if record.position.mover == Side::Gote {
            // The giver of a handicap sits as gote but is the first player.
            game.names.reverse();
            game.outcome = game.outcome.map(Outcome::reversed);
        }
    }
    game
}

/// Some writers give each game an event of its own: plymeter adds the round, and shogi-server's is
/// `SITE+EVENT+NAME+NAME+TIME`.
fn event_of_many_games(event: &[u8]) -> &[u8] {
    if event.strip_prefix(OWN_EVENT).is_some_and(|round| round.starts_with(b" ")) {
        return OWN_EVENT;
    }
    let mut pluses = memchr::memchr_iter(b'+', event);
    match (pluses.nth(1), pluses.nth(1)) {
        (Some(second), Some(_)) => &event[..second],
        _ => event,
    }
}

/// The header, under the keys of both CSA and KIF.
fn tags<'a, 'r>(record: &'r Record<'a>) -> impl Iterator<Item = (&'a [u8], &'a [u8])> + 'r {
    let facts = record.facts.iter().flatten().flat_map(|&(key, value)| {
        let english = english_key(key);
        let value = if english == b"EVENT" { event_of_many_games(value) } else { value };
        [(key, value), (english, value)]
    });
    let names = record.names.map(Option::unwrap_or_default);
    facts.chain([&b"sente"[..], b"gote"].into_iter().zip(names))
}

fn is_from_a_site(record: &Record) -> bool {
    // A CSA header may be in an old encoding, which is slow to detect. The sites write UTF-8 there.
    let places = [record.site, record.event].map(String::from_utf8_lossy);
    places.iter().any(|place| SITES.iter().any(|site| place.contains(site)))
}
