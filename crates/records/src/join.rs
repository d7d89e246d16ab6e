//! Joining the threads' counts: dropping repeats, forming pairs, and tallying.

use std::collections::BTreeMap;

use foldhash::HashSet;
use plymeter_rating::history::{Day, Encounter};
use plymeter_rating::{PlayerId, Score, Tally};
use rayon::prelude::*;

use crate::collector::{Collector, Counts, Skips, too_many_lists};
use crate::error::Fault;
use crate::game::Place;
use crate::limits::MOST_LISTS;
use crate::names::Roster;
use crate::repeats::{Played, drop_repeats};
use crate::{Period, Reading, Reason, Repeat, Settings, Skipped, choice, names, shogi};

/// Spells a place for the user.
type Describe<'a> = &'a dyn Fn(Place) -> String;

/// One thread's part of a list, with the names that its numbers stand for.
type Share<'a> = (&'a [String], Counts);

pub fn join(
    mut collectors: Vec<Collector>,
    settings: &Settings,
    describe: Describe,
) -> Result<Reading, Fault> {
    let numbers_in_names = shogi::add_numbered_games(&mut collectors);
    let taken: Vec<_> = collectors.iter_mut().map(Collector::take_lists).collect();
    let mut lists: BTreeMap<String, Vec<Share>> = BTreeMap::new();
    for (collector, own_lists) in collectors.iter().zip(taken) {
        for (list, counts) in own_lists {
            lists.entry(list).or_default().push((&collector.roster.names, counts));
        }
    }
    // Every thread starts with the list of games that lack the tag, and that one is extra.
    if lists.len() > MOST_LISTS + 1 {
        return Err(Fault::File(too_many_lists()));
    }
    let reading = match settings.split_by {
        None => one_list(lists.into_values().flatten().collect(), settings, describe),
        Some(_) => several_lists(lists, settings, describe),
    };
    let rosters: Vec<_> = collectors.iter().map(|collector| &collector.roster).collect();
    Ok(Reading {
        left_out: collectors.iter().map(|collector| collector.left_out).sum(),
        unknown_names: unknown_names(&rosters, settings),
        tags: choice::tags_found(settings, collectors.iter().flat_map(|each| &each.choice)),
        numbers_in_names,
        ..reading
    })
}

fn several_lists(
    lists: BTreeMap<String, Vec<Share>>,
    settings: &Settings,
    describe: Describe,
) -> Reading {
    let skipped = skipped(lists.values().flatten(), settings, describe);
    let mut whole = Reading { skipped, ..Reading::default() };
    for (value, shares) in lists {
        let mut list = one_list(shares, settings, describe);
        whole.repeats += list.repeats;
        whole.listed_repeats.append(&mut list.listed_repeats);
        whole.similar_names.append(&mut list.similar_names);
        if !list.tally.names().is_empty() {
            whole.lists.push((value, list));
        }
    }
    whole.similar_names.sort_unstable();
    whole.similar_names.dedup();
    whole
}

fn one_list(shares: Vec<Share>, settings: &Settings, describe: Describe) -> Reading {
    let mut reading = Reading {
        says_who_moved_first: shares.iter().any(|(_, counts)| counts.says_who_moved_first),
        dates: shares.iter().map(|(_, counts)| counts.dates).fold(None, Period::spanning),
        skipped: skipped(shares.iter(), settings, describe),
        ..Reading::default()
    };
    let tally = &mut reading.tally;
    let ids = number_players(&shares, tally);
    let mut played = Vec::with_capacity(shares.iter().map(|(_, each)| each.played.len()).sum());
    let (mut places, mut days) = (Vec::new(), Vec::new());
    for ((_, counts), ids) in shares.into_iter().zip(ids) {
        let id = |local: u32| ids[local as usize];
        for ((first, second), score) in counts.scores.iter() {
            tally.add(id(first), id(second), score);
        }
        for ((a, b), score) in counts.unsided.iter() {
            tally.add_unsided(id(a), id(b), score);
        }
        for game in counts.played {
            let (first, second) = game.matchup();
            played.push((game.between((id(first), id(second))), ()));
        }
        places.extend(counts.places);
        days.extend(counts.days);
        for ((day, (first, second), is_sided), score) in counts.history {
            reading.history.push(Encounter {
                day,
                players: [id(first), id(second)],
                is_sided,
                score,
            });
        }
    }
    complete_history(&mut reading.history, &played, days);
    reading.listed_repeats = list_repeats(&played, places, describe);
    drop_repeats(&mut played, |(), ()| reading.repeats += 1);
    for meeting in played.chunk_by_mut(|(a, ()), (b, ())| a.meeting == b.meeting) {
        add_by_opening(tally, meeting);
    }
    reading.similar_names = names::similar(tally.names());
    reading
}

/// Adds the players who have games in the order of their names, and gives each share's ids.
fn number_players(shares: &[Share], tally: &mut Tally) -> Vec<Vec<PlayerId>> {
    let mut players = Vec::new();
    for (index, (names, counts)) in shares.iter().enumerate() {
        let mut has_games = vec![false; names.len()];
        let scores = counts.scores.iter().chain(counts.unsided.iter());
        let scored = scores.filter(|(_, score)| score.games() > 0).map(|(matchup, _)| matchup);
        for (a, b) in scored.chain(counts.played.iter().map(|game| game.meeting)) {
            has_games[a as usize] = true;
            has_games[b as usize] = true;
        }
        let names = names.iter().enumerate().filter(|&(local, _)| has_games[local]);
        players.extend(names.map(|(local, name)| (name.as_str(), index, local)));
    }
    players.sort_unstable();
    let mut ids: Vec<_> = shares.iter().map(|(names, _)| vec![0; names.len()]).collect();
    for (name, index, local) in players {
        ids[index][local] = tally.player(name);
    }
    ids
}

/// Adds those of the `games` that are no repeats, if their `days` were kept, and puts all in order.
fn complete_history(history: &mut Vec<Encounter>, games: &[(Played, ())], days: Vec<Option<Day>>) {
    let mut games: Vec<_> = games.iter().map(|&(game, ())| game).zip(days).collect();
    drop_repeats(&mut games, |_, _| {});
    for (game, day) in games {
        let players = game.matchup().into();
        history.push(Encounter { day, players, is_sided: true, score: game.outcome().into() });
    }
    let key = |encounter: &Encounter| (encounter.day, encounter.players, encounter.is_sided);
    history.par_sort_unstable_by_key(key);
    history.dedup_by(|next, kept| {
        let is_same = key(next) == key(kept);
        if is_same {
            kept.score += next.score;
        }
        is_same
    });
}

/// Nothing, unless the games' `places` were kept.
fn list_repeats(games: &[(Played, ())], places: Vec<Place>, describe: Describe) -> Vec<Repeat> {
    let mut games: Vec<_> = games.iter().map(|&(game, ())| game).zip(places).collect();
    let mut repeats = Vec::new();
    if !games.is_empty() {
        drop_repeats(&mut games, |place, original| repeats.push((place, original)));
    }
    repeats.sort_unstable();
    let spell = |(place, original)| Repeat { place: describe(place), original: describe(original) };
    repeats.into_iter().map(spell).collect()
}

fn add_by_opening(tally: &mut Tally, meeting: &mut [(Played, ())]) {
    let (a, b) = meeting[0].0.meeting;
    meeting.par_sort_unstable_by_key(|(game, ())| game.opening);
    for games in meeting.chunk_by(|(x, ()), (y, ())| x.opening == y.opening) {
        let mut sides = [Score::default(); 2];
        for (game, ()) in games {
            sides[usize::from(game.matchup().0 == b)] += game.outcome().into();
        }
        let [a_first, b_first] = sides;
        if games[0].0.opening == 0 {
            tally.add(a, b, a_first);
            tally.add(b, a, b_first);
        } else {
            tally.add_opening(a, b, a_first, b_first);
        }
    }
}

fn skipped<'a>(
    shares: impl Iterator<Item = &'a Share<'a>>,
    settings: &Settings,
    describe: Describe,
) -> Vec<Skipped> {
    let mut all: BTreeMap<Reason, Skips> = BTreeMap::new();
    for (&reason, skips) in shares.flat_map(|(_, counts)| &counts.skips) {
        let total = all.entry(reason).or_default();
        total.games += skips.games;
        total.places.extend(&skips.places);
    }
    let account = |(reason, Skips { games, mut places })| {
        places.sort_unstable();
        let first = describe(places[0]);
        places.retain(|_| settings.list_skipped);
        Skipped { reason, games, first, places: places.into_iter().map(describe).collect() }
    };
    all.into_iter().map(account).collect()
}

fn unknown_names(rosters: &[&Roster], settings: &Settings) -> Vec<String> {
    if settings.only.is_none() && settings.exclude.is_empty() {
        return Vec::new();
    }
    let seen: HashSet<_> =
        rosters.iter().flat_map(|each| each.names.iter().chain(&each.left_out_names)).collect();
    let asked = settings.only.iter().chain([&settings.exclude]);
    asked.flat_map(|names| names.unmatched(&seen)).collect()
}
