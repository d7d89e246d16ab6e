//! From a tally to a rating list.

use std::ops::ControlFlow;

use rayon::prelude::*;

use crate::evidence::{Evidence, Roster, places};
use crate::groups::{Groups, Standing};
use crate::ratings::Model;
use crate::sampling::{self, percentile};
use crate::{
    Advantage, Anchor, ELO_PER_LOGIT, Error, Estimate, Method, Player, Pool, Ratings, Reference,
    Score, Settings, Tally, fit,
};

/// Told how many steps are done, of how many. `Break` cancels the job.
pub type Progress<'a> = &'a (dyn Fn(u64, u64) -> ControlFlow<()> + Sync);

/// Progress that nobody follows.
pub const UNWATCHED: Progress = &|_, _| ControlFlow::Continue(());

/// The maximum-likelihood ratings of everyone in `tally`, with their intervals.
pub fn rate(tally: &Tally, settings: &Settings, progress: Progress) -> Result<Ratings, Error> {
    settings.check()?;
    let mut settings = settings.clone();
    let (mut evidence, roster) = Evidence::gather(tally, &settings)?;
    let mut groups = Groups::new(&evidence);
    if let Some(name) = settings.usual_anchor.take().filter(|_| settings.anchors.is_empty())
        && let Ok(player) = roster.find(&name)
        && groups.group[player as usize] == groups.largest
    {
        evidence.fixed[player as usize] = Some(settings.mean / ELO_PER_LOGIT);
        settings.anchors.push(Anchor { name, elo: settings.mean, deviation: 0.0 });
        groups = Groups::new(&evidence);
    }
    let fit = fit::fit(&evidence, &groups, settings.mean)?;
    let samples = sampling::draw(&evidence, &groups, &fit, &settings, progress)?;
    let model = Model { evidence, groups, fit, samples, numbers: Vec::new() };
    Ok(list(model, roster, settings, tally.pairs()))
}

fn list(mut model: Model, roster: Roster, settings: Settings, pairs: u64) -> Ratings {
    let Roster { names, mut matchups } = roster;
    let players = names.par_iter().with_min_len(16).enumerate();
    let mut players: Vec<_> =
        players.map(|(number, name)| (number, player(&model, &settings, number, name))).collect();
    players.sort_by_cached_key(|(number, player)| {
        let Estimate { elo, low, high } = player.rating;
        // Ratings that are equal but for rounding stay in the order of their names.
        let level = (elo.or(low).or(high).unwrap_or(0.0) * 1e4).round() as i64;
        (player.pool, model.groups.standing(*number), -level)
    });
    let (numbers, mut players): (Vec<_>, Vec<_>) = players.into_iter().unzip();

    let places = places(&numbers);
    let mut opposition = vec![(0.0, 0.0); players.len()];
    for matchup in &mut matchups {
        (matchup.first, matchup.second) = (places[matchup.first], places[matchup.second]);
        let (first, second, score) = (matchup.first, matchup.second, matchup.score);
        for (player, opponent, score) in [(first, second, score), (second, first, score.reversed())]
        {
            players[player].score += score;
            if let Some(elo) = players[opponent].rating.elo {
                opposition[player].0 += elo * score.games() as f64;
                opposition[player].1 += score.games() as f64;
            }
        }
    }
    for (player, (sum, games)) in players.iter_mut().zip(opposition) {
        player.games = player.score.games();
        player.average_opponent = (games > 0.0).then(|| sum / games);
    }

    let pools: Vec<_> = players
        .chunk_by(|a, b| a.pool == b.pool)
        .map(|players| pool(&model, &settings, players))
        .collect();
    let advantage = match settings.advantage {
        Advantage::None => None,
        Advantage::Fixed(elo) => Some(Estimate::exactly(elo, settings.samples > 0)),
        Advantage::Fit => {
            let samples = &mut model.samples.advantage();
            Some(Estimate::new(Standing::Level, model.fit.advantage, samples, settings.confidence))
        }
    };
    model.numbers = numbers;
    let games = pools.iter().map(|pool| pool.games).sum();
    let mut ratings =
        Ratings { players, pools, matchups, advantage, games, pairs, settings, model };
    ratings.players = ratings.ranked(|_| true).into_iter().map(|(_, player)| player).collect();
    ratings
}

fn player(model: &Model, settings: &Settings, number: usize, name: &str) -> Player {
    let Model { evidence, groups, fit, samples, .. } = model;
    let (pool, standing) = (groups.pool[number], groups.standing(number));
    let alone = standing == Standing::Level
        && !groups.anchored(pool)
        && groups.players[groups.main[pool]] == 1;
    // Rounded, so that an anchor comes back from logits as it was given.
    let fixed = evidence.fixed[number].map(|logits| (logits * ELO_PER_LOGIT * 1e9).round() / 1e9);
    let fixed = fixed.or(alone.then_some(settings.mean));
    let samples = &mut samples.rating(number);
    Player {
        name: name.to_owned(),
        pool: pool + 1,
        rank: None,
        rating: match fixed {
            Some(elo) => Estimate::exactly(elo, settings.samples > 0),
            None => Estimate::new(standing, fit.ratings[number], samples, settings.confidence),
        },
        median: (settings.method == Method::Bootstrap).then(|| percentile(samples, 0.5)).flatten(),
        fixed: fixed.is_some(),
        games: 0,
        score: Score::default(),
        average_opponent: None,
        superiority: None,
    }
}

fn pool(model: &Model, settings: &Settings, players: &[Player]) -> Pool {
    let anchored = model.groups.anchored(players[0].pool - 1);
    Pool {
        players: players.len(),
        games: players.iter().map(|player| player.games).sum::<u64>() / 2,
        reference: if anchored { Reference::Anchors } else { Reference::Mean(settings.mean) },
    }
}
