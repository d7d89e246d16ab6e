//! The lines of a rating list, from the fit and its samples.

use rayon::prelude::*;

use crate::evidence::places;
use crate::groups::Standing;
use crate::ratings::Model;
use crate::roster::Roster;
use crate::sampling::percentile;
use crate::{
    Advantage, ELO_PER_LOGIT, Estimate, Estimator, FirstMove, Method, Player, Pool, Ratings,
    Reference, Score, Settings, advantage,
};

pub(crate) fn list(
    mut model: Model,
    roster: &Roster,
    settings: Settings,
    first_move: FirstMove,
    pairs: u64,
) -> Ratings {
    let (names, mut matchups) = (&roster.names, roster.matchups());
    let standings = match settings.estimate {
        Estimator::Reduced => model.level.standings(&model.groups),
        Estimator::MaximumLikelihood => model.groups.standing.clone(),
    };
    let line = |(number, name): (usize, &&str)| {
        let standing = standings[model.groups.group[number]];
        (number, player(&model, &settings, number, standing, name))
    };
    let mut players: Vec<_> = names.par_iter().with_min_len(16).enumerate().map(line).collect();
    players.sort_by_cached_key(|(number, player)| {
        let Estimate { elo, low, high } = player.rating;
        // Ratings that are equal but for rounding stay in the order of their names.
        let level = (elo.or(low).or(high).unwrap_or(0.0) * 1e4).round() as i64;
        (player.pool, elo.is_none().then(|| model.groups.standing(*number)), -level)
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
    let advantage = advantage(&model, &settings);
    model.numbers = numbers;
    let games = pools.iter().map(|pool| pool.games).sum();
    let mut ratings =
        Ratings { players, pools, matchups, advantage, first_move, games, pairs, settings, model };
    ratings.players = ratings.ranked(|_| true).into_iter().map(|(_, player)| player).collect();
    ratings
}

fn advantage(model: &Model, settings: &Settings) -> Option<Estimate> {
    if let Advantage::Fixed(elo) = settings.advantage {
        return Some(Estimate::exactly(elo, settings.samples > 0));
    }
    (model.evidence.advantage == Advantage::Fit).then(|| {
        let standing = advantage::standing(&model.evidence, &model.groups);
        let samples = &model.samples.advantage();
        Estimate::sampled(model.fit.advantage, samples, settings.confidence)
            .within(standing, settings.estimate)
    })
}

fn player(
    model: &Model,
    settings: &Settings,
    number: usize,
    standing: Standing,
    name: &str,
) -> Player {
    let Model { evidence, groups, fit, level, samples, .. } = model;
    let pool = groups.pool[number];
    let is_the_mean = level.in_mean[number] && level.members[pool] == 1;
    // Rounded, so that an anchor comes back from logits as it was given.
    let fixed = evidence.fixed[number].map(|logits| (logits * ELO_PER_LOGIT * 1e9).round() / 1e9);
    let samples = &samples.rating(number);
    Player {
        name: name.to_owned(),
        pool: pool + 1,
        rank: None,
        rating: match fixed.or(is_the_mean.then_some(settings.mean)) {
            Some(elo) => Estimate::exactly(elo, settings.samples > 0),
            None => Estimate::sampled(fit.ratings[number], samples, settings.confidence)
                .within(standing, settings.estimate),
        },
        median: (settings.method == Method::Bootstrap).then(|| percentile(samples, 0.5)).flatten(),
        fixed: fixed.is_some(),
        in_mean: level.in_mean[number],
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
