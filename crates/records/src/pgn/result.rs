//! What a PGN game's tags, comments and closing marker say of its result.

use plymeter_rating::{Outcome, Score};

use super::tags::Tag;
use super::{Record, outcome};
use crate::Reason;
use crate::game::Moves;
use crate::limits::LARGEST_COUNT;
use crate::unplayed::is_unplayed;

#[inline(always)]
pub fn stated(record: &Record<Moves>) -> Result<Outcome, Reason> {
    match (outcome(record.header.get(Tag::Result)), record.body.marker.flatten()) {
        (Some(tag), Some(marker)) if tag != marker => Err(Reason::ResultsDisagree),
        (tag, marker) => tag.or(marker).ok_or(Reason::NoResult),
    }
}

/// Whether a game with next to no moves says that it was a forfeit.
#[inline(always)]
pub fn says_unplayed(record: &Record<Moves>, text: &[u8]) -> bool {
    let Record { header, header_end, body, .. } = record;
    let (termination, movetext) = (header.get(Tag::Termination), &text[*header_end..body.end]);
    // Most such games come from lists of results, which have nothing more to look at.
    if termination.is_empty()
        && body.marker.flatten().is_some()
        && movetext.len() <= "1/2-1/2".len()
    {
        return false;
    }
    let mut comments = movetext.split(|byte| b"{}".contains(byte)).skip(1).step_by(2);
    // With a capital, this is Lichess's word for a player who never moved. In lower case it is
    // cutechess's for an engine that crashed, which is a real loss.
    termination == b"Abandoned"
        || is_unplayed(termination)
        || is_unplayed(header.get(Tag::Result))
        || comments.any(is_unplayed)
}

/// Lc0's `Results` tag: White's wins, Black's wins, and the draws.
pub fn of_many_games(tag: &[u8]) -> Result<Score, Reason> {
    let count = |word: &str| word.parse().ok().filter(|&games| games <= LARGEST_COUNT);
    let counts: Vec<_> = String::from_utf8_lossy(tag).split_whitespace().map(count).collect();
    match counts[..] {
        [Some(wins), Some(losses), Some(draws)] => Ok(Score::new(wins, draws, losses)),
        _ => Err(Reason::NoResult),
    }
}
