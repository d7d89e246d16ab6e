//! `--resign` and `--draw`, in fastchess's words.

use std::num::NonZeroU32;

use plymeter_arena::{DrawRule, ResignRule};

use super::settings::{items, split, value};

/// The items of a rule, which may also be parted by spaces.
fn terms(text: &str) -> Vec<String> {
    items(&text.to_lowercase().split_whitespace().collect::<Vec<_>>().join(",").replace(",,", ","))
}

pub fn resign(text: &str) -> Result<ResignRule, String> {
    let (mut movecount, mut score, mut twosided) = (None, None, false);
    for term in terms(text) {
        match split(&term)? {
            (key @ "movecount", count) => movecount = Some(value::<NonZeroU32>(key, count)?.get()),
            (key @ "score", centipawns) => {
                score = Some(value::<NonZeroU32>(key, centipawns)?.get())
            }
            (key @ "twosided", flag) => twosided = value(key, flag)?,
            (key, _) => return Err(format!("'{key}' is not movecount, score or twosided")),
        }
    }
    let (movecount, score) =
        movecount.zip(score).ok_or("give both, as in movecount=3,score=600")?;
    Ok(ResignRule { movecount, score, twosided })
}

pub fn draw(text: &str) -> Result<DrawRule, String> {
    let (mut movenumber, mut movecount, mut score) = (0, None, None);
    for term in terms(text) {
        match split(&term)? {
            (key @ "movenumber", number) => movenumber = value(key, number)?,
            (key @ "movecount", count) => movecount = Some(value::<NonZeroU32>(key, count)?.get()),
            (key @ "score", centipawns) => score = Some(value(key, centipawns)?),
            (key, _) => return Err(format!("'{key}' is not movenumber, movecount or score")),
        }
    }
    let (movecount, score) = movecount.zip(score).ok_or("give both, as in movecount=8,score=10")?;
    Ok(DrawRule { movenumber, movecount, score })
}
