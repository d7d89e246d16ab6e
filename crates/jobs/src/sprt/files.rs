//! The test of games whose order is not known.

use plymeter_rating::sprt::{Counts, Sprt};
use plymeter_rating::{PlayerId, Score, Tally};

use super::SprtResult;
use crate::input::Reading;
use crate::number::counted;
use crate::{Error, Result};

/// Tests the pairs if there are any, and otherwise the single games.
pub fn test_of_files(
    test: Sprt,
    reading: &Reading,
    [candidate, baseline]: [PlayerId; 2],
) -> Result<SprtResult> {
    let name = |player: PlayerId| reading.tally.names()[player as usize].clone();
    let record = reading.tally.head_to_head(candidate, baseline);
    let sides = reading.tally.by_side(candidate, baseline);
    let counts = Counts::from(record);
    let is_unpaired = matches!(counts, Counts::Games(_));
    let result = if is_unpaired && reading.says_who_moved_first && are_uneven(sides) {
        let counts = with_equal_sides(sides).ok_or_else(|| one_sided(&name(candidate), sides))?;
        let [first, second] = sides.map(Score::games);
        SprtResult {
            games: first + second,
            moved_first: Some(first),
            ..SprtResult::new(test, Counts::Games(counts))
        }
    } else {
        SprtResult::new(test, counts)
    };
    Ok(SprtResult {
        candidate: Some(name(candidate)),
        baseline: Some(name(baseline)),
        unpaired: record.score.games().saturating_sub(result.games),
        repeats: reading.repeats,
        ..result
    })
}

/// Whether the candidate had one side more often than tossing a coin would explain: by over two
/// standard deviations. Less than that moves its score by a small part of the score's own error.
fn are_uneven(sides: [Score; 2]) -> bool {
    let [first, second] = sides.map(|score| score.games() as f64);
    (first - second).abs() > 2.0 * (first + second).sqrt()
}

/// Losses, draws and wins in which each side has half the weight, so that the advantage of moving
/// first cancels out. They add up to 4/(1/n₁ + 1/n₂), which is how many even games would measure
/// the score as exactly. None if one side has no game.
fn with_equal_sides(sides: [Score; 2]) -> Option<[f64; 3]> {
    let [first, second] = sides.map(|score| score.games() as f64);
    if first == 0.0 || second == 0.0 {
        return None;
    }
    let each_side = 2.0 / (1.0 / first + 1.0 / second);
    let mut counts = [0.0; 3];
    for score in sides {
        for (count, games) in counts.iter_mut().zip([score.losses, score.draws, score.wins]) {
            *count += each_side * games as f64 / score.games() as f64;
        }
    }
    Some(counts)
}

fn one_sided(candidate: &str, [first, second]: [Score; 2]) -> Error {
    let (side, Score { wins, draws, losses }) =
        if first.games() > 0 { ("first", first) } else { ("second", second) };
    Error::Input(format!(
        "{candidate} moved {side} in all {}, so a test cannot tell its strength from that side's. Add \
         games with the sides swapped or, if the side does not matter, test `games` {losses},{draws},{wins}",
        counted(wins + draws + losses, "game")
    ))
}

/// The candidate and its only opponent.
pub fn players(tally: &Tally, candidate: Option<&str>) -> Result<[PlayerId; 2]> {
    let names = tally.names();
    let listed = names.iter().take(10).cloned().collect::<Vec<_>>().join(", ")
        + if names.len() > 10 { ", …" } else { "" };
    if names.len() != 2 {
        return Err(Error::Input(format!(
            "a test needs games between two players, and these have {}: {listed}; choose two with `include`",
            names.len()
        )));
    }
    let name =
        candidate.ok_or_else(|| Error::Usage(format!("name the `candidate`, one of {listed}")))?;
    let id = tally
        .find(name)
        .ok_or_else(|| Error::Input(format!("no player is called '{name}'; there are {listed}")))?;
    Ok([id, 1 - id])
}
