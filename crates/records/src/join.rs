//! Joining the threads' counts: dropping repeats, forming pairs, and tallying.

use std::collections::BTreeMap;

use foldhash::HashSet;
use plymeter_rating::{PlayerId, Score, Tally};
use rayon::prelude::*;

use crate::collector::{Collector, Played, Skips};
use crate::game::Place;
use crate::{Reading, Reason, Settings, Skipped, names};

pub fn join(
    mut collectors: Vec<Collector>,
    settings: &Settings,
    describe: impl Fn(Place) -> String,
) -> Reading {
    let mut reading = Reading {
        left_out: collectors.iter().map(|collector| collector.left_out).sum(),
        unknown_names: unknown_names(&collectors, settings),
        says_who_moved_first: collectors.iter().any(|collector| collector.says_who_moved_first),
        skipped: skipped(&mut collectors, settings, describe),
        ..Reading::default()
    };
    let tally = &mut reading.tally;
    let ids = number_players(&collectors, tally);
    let mut played = Vec::with_capacity(collectors.iter().map(|each| each.played.len()).sum());
    for (collector, ids) in collectors.into_iter().zip(ids) {
        let id = |local: u32| ids[local as usize];
        for ((first, second), score) in collector.scores {
            tally.add(id(first), id(second), score);
        }
        for ((a, b), score) in collector.unsided {
            tally.add_unsided(id(a), id(b), score);
        }
        let renumber = |mut game: Played| {
            game.matchup = (id(game.matchup.0), id(game.matchup.1));
            game
        };
        played.extend(collector.played.into_iter().map(renumber));
    }
    reading.repeats = drop_repeats(&mut played);
    for meeting in played.chunk_by_mut(|a, b| a.meeting() == b.meeting()) {
        add_by_opening(tally, meeting);
    }
    reading.similar_names = names::similar(tally.names());
    reading
}

/// Adds the players who have games in the order of their names, and gives each collector's ids.
fn number_players(collectors: &[Collector], tally: &mut Tally) -> Vec<Vec<PlayerId>> {
    let mut players = Vec::new();
    for (index, collector) in collectors.iter().enumerate() {
        let mut has_games = vec![false; collector.names.len()];
        let scores = collector.scores.iter().chain(&collector.unsided);
        let scored = scores.filter(|(_, score)| score.games() > 0).map(|(matchup, _)| matchup);
        for &(a, b) in scored.chain(collector.played.iter().map(|game| &game.matchup)) {
            has_games[a as usize] = true;
            has_games[b as usize] = true;
        }
        let names = collector.names.iter().enumerate().filter(|&(local, _)| has_games[local]);
        players.extend(names.map(|(local, name)| (name.as_str(), index, local)));
    }
    players.sort_unstable();
    let mut ids: Vec<_> = collectors.iter().map(|each| vec![0; each.names.len()]).collect();
    for (name, index, local) in players {
        ids[index][local] = tally.player(name);
    }
    ids
}

/// Also brings the games of each two players together.
fn drop_repeats(games: &mut Vec<Played>) -> u64 {
    let all = games.len();
    // Of copies that differ in their book marks, one that has an opening is kept.
    games.par_sort_unstable_by(|a, b| a.meeting().cmp(&b.meeting()).then_with(|| b.cmp(a)));
    games.dedup_by(|later, earlier| later.repeats(*earlier));
    (all - games.len()) as u64
}

fn add_by_opening(tally: &mut Tally, meeting: &mut [Played]) {
    let (a, b) = meeting[0].meeting();
    meeting.par_sort_unstable_by_key(|game| game.opening);
    for games in meeting.chunk_by(|x, y| x.opening == y.opening) {
        let mut sides = [Score::default(); 2];
        for game in games {
            sides[usize::from(game.matchup.0 == b)] += game.outcome().into();
        }
        let [a_first, b_first] = sides;
        if games[0].opening == 0 {
            tally.add(a, b, a_first);
            tally.add(b, a, b_first);
        } else {
            tally.add_opening(a, b, a_first, b_first);
        }
    }
}

fn skipped(
    collectors: &mut [Collector],
    settings: &Settings,
    describe: impl Fn(Place) -> String,
) -> Vec<Skipped> {
    let mut all: BTreeMap<Reason, Skips> = BTreeMap::new();
    for (reason, skips) in collectors.iter_mut().flat_map(|each| std::mem::take(&mut each.skips)) {
        let total = all.entry(reason).or_default();
        total.games += skips.games;
        total.places.extend(skips.places);
    }
    let account = |(reason, Skips { games, mut places })| {
        places.sort_unstable();
        let first = describe(places[0]);
        places.retain(|_| settings.list_skipped);
        Skipped { reason, games, first, places: places.into_iter().map(&describe).collect() }
    };
    all.into_iter().map(account).collect()
}

fn unknown_names(collectors: &[Collector], settings: &Settings) -> Vec<String> {
    let mut asked = settings.only.iter().flatten().chain(&settings.exclude).peekable();
    if asked.peek().is_none() {
        return Vec::new();
    }
    let seen: HashSet<_> =
        collectors.iter().flat_map(|each| each.names.iter().chain(&each.left_out_names)).collect();
    asked.filter(|name| !seen.contains(name)).cloned().collect()
}
