//! The sentences under a list, which say what its numbers mean.

use plymeter_jobs::rate::RatingList;
use plymeter_rating::{Anchor, Estimate, Estimator, FirstMove, Method, Player, Reference};

use super::decimals_for;
use crate::number::{count, counted, fixed, margins};

/// More anchors or newcomers than this are counted, not named.
const MOST_NAMED: usize = 4;

/// What was counted, what the ratings are measured from, and how the intervals were found.
pub(crate) fn method(list: &RatingList) -> Vec<String> {
    let lines = [
        Some(account(list)),
        Some(reference(list)),
        advantage(list),
        estimate(list),
        open_intervals(list),
        unranked(list),
    ];
    lines.into_iter().flatten().chain(super::families::sentences(list)).collect()
}

pub(crate) fn account(list: &RatingList) -> String {
    let ratings = &list.ratings;
    let players = counted(ratings.players.len() as u64, "player");
    let mut text = format!("{} of {players}", counted(ratings.games, "game"));
    if ratings.pools.len() > 1 {
        text += &format!(
            " in {} pools that never met, each on its own scale",
            count(ratings.pools.len() as u64)
        );
    }
    let hidden = (ratings.players.len() - list.shown().len()) as u64;
    let extras = [
        (ratings.pairs, "game pair", ""),
        (list.repeats, "repeat", " dropped"),
        (list.skipped_games(), "game", " skipped"),
        (hidden, "player", " not shown"),
    ];
    for (number, noun, fate) in extras.into_iter().filter(|extra| extra.0 > 0) {
        text += &format!("; {}{fate}", counted(number, noun));
    }
    text + "."
}

pub(crate) fn named_anchors(anchors: &[Anchor]) -> String {
    let anchor = |Anchor { name, elo, deviation }: &Anchor| match deviation {
        0.0 => format!("{name} = {elo}"),
        _ => format!("{name} = {elo} ± {deviation}"),
    };
    match anchors {
        few if few.len() <= MOST_NAMED => few.iter().map(anchor).collect::<Vec<_>>().join(", "),
        many => counted(many.len() as u64, "anchor"),
    }
}

pub(crate) fn reference(list: &RatingList) -> String {
    let (settings, pools) = (&list.ratings.settings, &list.ratings.pools);
    let anchors = named_anchors(&settings.anchors);
    let mean = settings.mean;
    let mut text =
        match (pools.iter().position(|pool| pool.reference == Reference::Anchors), pools.len()) {
            (None, 1) => format!("Reference: the mean rating is {mean}"),
            (None, _) => format!("Reference: each pool's mean rating is {mean}"),
            (Some(_), 1) => format!("Reference: {anchors}"),
            (Some(pool), _) => {
                format!("Reference: {anchors} in pool {}; elsewhere the mean is {mean}", pool + 1)
            }
        };
    text += &left_out_of_mean(list).unwrap_or_default();
    if !settings.relations.is_empty() {
        text += &format!(", with {}", counted(settings.relations.len() as u64, "relation"));
    }
    text + "."
}

/// The end of a sentence on the mean, if that does not count every rated player.
fn left_out_of_mean(list: &RatingList) -> Option<String> {
    let is_left_out = |player: &&Player| {
        let has_mean = list.ratings.pools[player.pool - 1].reference != Reference::Anchors;
        has_mean && player.rank.is_some() && !player.in_mean
    };
    let left_out = list.ratings.players.iter().filter(is_left_out);
    let names: Vec<_> = left_out.map(|player| player.name.as_str()).collect();
    let who = match &names[..] {
        [] => return None,
        [only] => format!("{only}, who is"),
        [others @ .., last] if names.len() <= MOST_NAMED => {
            format!("{} and {last}, who are", others.join(", "))
        }
        many => format!("{} players who are", count(many.len() as u64)),
    };
    Some(format!(", not counting {who} barely known"))
}

pub(super) fn advantage(list: &RatingList) -> Option<String> {
    let nothing = |why: &str| Some(format!("Moving first counts as 0: {why}."));
    let why = match list.ratings.first_move {
        FirstMove::Ignored => return None,
        FirstMove::Unclear => return nothing("the games show no clear advantage"),
        FirstMove::Harmless => return nothing("the sides are even enough"),
        FirstMove::Undetermined => return nothing("these games cannot tell what it is worth"),
        FirstMove::Given => {
            let elo = list.ratings.advantage?.elo?;
            return Some(format!("Moving first is worth {elo} Elo, as given."));
        }
        FirstMove::Fitted => "",
        FirstMove::Needed => ", and is fitted because the sides are uneven",
    };
    let estimate @ Estimate { elo, low, high } = list.ratings.advantage?;
    let (elo, decimals) = (elo?, decimals_for([estimate].into_iter()));
    let value = match list.ratings.settings.samples {
        0 => format!("{} Elo", fixed(elo, 1)),
        _ => format!("{} Elo ({})", fixed(elo, decimals), margins(elo, low, high, decimals)),
    };
    Some(format!("Moving first is worth {value}{why}."))
}

/// How the ratings and their intervals were found.
pub(super) fn estimate(list: &RatingList) -> Option<String> {
    let settings = &list.ratings.settings;
    let samples = count(settings.samples as u64);
    let ratings = match (settings.method, settings.estimate) {
        (Method::Bootstrap, _) if settings.samples > 0 => {
            return Some(format!("Intervals are from {samples} plain bootstrap samples."));
        }
        (_, Estimator::Reduced) => "Ratings are bias-reduced",
        (_, Estimator::MaximumLikelihood) => "Ratings are by maximum likelihood",
    };
    Some(match settings.samples {
        0 => format!("{ratings}."),
        _ => format!("{ratings}. Intervals are from {samples} Bayesian bootstrap samples."),
    })
}

/// What the last column of the table means.
pub(crate) fn superiority_meaning(list: &RatingList) -> Option<String> {
    let meaning = "Superiority is the chance of being stronger than the player ranked next.";
    (list.ratings.settings.samples > 0).then(|| meaning.to_owned())
}

fn open_intervals(list: &RatingList) -> Option<String> {
    let settings = &list.ratings.settings;
    let is_open =
        |(_, player): &(usize, Player)| player.rating.low.and(player.rating.high).is_none();
    let applies = settings.samples > 0 && settings.estimate == Estimator::Reduced;
    (applies && list.shown().iter().any(is_open)).then(|| {
        "∞ means no limit: every game that links the player to the rest went one way.".to_owned()
    })
}

fn unranked(list: &RatingList) -> Option<String> {
    let unranked = list.shown().iter().filter(|(_, player)| player.rank.is_none()).count();
    let who = match unranked {
        0 => return None,
        1 => "1 player has".to_owned(),
        _ => format!("{} players have", count(unranked as u64)),
    };
    let limits = if list.ratings.settings.samples > 0 { "; > and < give a limit" } else { "" };
    Some(format!(
        "{who} no finite rating: every game that links them to the rest went one way{limits}."
    ))
}
