//! Reading the score, depth and nodes from `info` lines.

use crate::{Evaluation, Protocol, SearchInfo};

/// Stands for USI's `mate +` and `mate -`, which give no distance.
const DISTANT_MATE: i32 = 999;

/// The words of a line in either protocol.
pub fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

fn number<T: std::str::FromStr>(word: Option<&[u8]>) -> Option<T> {
    str::from_utf8(word?).ok()?.parse().ok()
}

/// What a line says of the best move's score.
pub enum Scored {
    Exactly,
    /// It says only on which side of this the score lies.
    Bound(Evaluation),
    Not,
}

/// Adds to `info` what the words after `info` say about the best line.
pub fn update<'a>(
    info: &mut SearchInfo,
    protocol: Protocol,
    mut words: impl Iterator<Item = &'a [u8]>,
) -> Scored {
    let (mut depth, mut score, mut best_line) = (None, None, true);
    let mut is_bound = false;
    while let Some(word) = words.next() {
        match word {
            b"depth" => depth = number(words.next()),
            b"nodes" => info.nodes = number(words.next()).or(info.nodes),
            b"multipv" => best_line = number(words.next()).is_none_or(|line: u32| line <= 1),
            b"cp" => {
                let bounded = |score: i32| score.clamp(-Evaluation::MATE, Evaluation::MATE);
                score = number(words.next()).map(bounded).map(Evaluation::Centipawns);
            }
            b"mate" => score = mate(words.next(), protocol).map(Evaluation::Mate),
            b"lowerbound" | b"upperbound" => is_bound = true,
            b"string" => break,
            // Nearly every engine puts the moves last, and they are most of the line.
            b"pv" if score.is_some() && info.nodes.is_some() => break,
            _ => {}
        }
    }
    let scored = match score.filter(|_| best_line) {
        Some(bound) if is_bound => Scored::Bound(bound),
        Some(_) => Scored::Exactly,
        None => Scored::Not,
    };
    let score = score.filter(|_| !is_bound);
    // Once a line has been scored, a depth with no score is one that has only been begun.
    if best_line && (score.is_some() || info.score.is_none()) {
        info.depth = depth.or(info.depth);
        info.score = score;
    }
    scored
}

/// The distance in plies: UCI counts moves.
fn mate(word: Option<&[u8]>, protocol: Protocol) -> Option<i32> {
    match word? {
        b"+" => Some(DISTANT_MATE),
        b"-" => Some(-DISTANT_MATE),
        _ => number::<i16>(word).map(i32::from).map(|distance| match protocol {
            Protocol::Usi => distance,
            Protocol::Uci => 2 * distance - i32::from(distance > 0),
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(protocol: Protocol, lines: &str) -> (Option<Evaluation>, Option<u32>, Option<u64>) {
        let mut info = SearchInfo::default();
        lines.lines().for_each(|line| _ = update(&mut info, protocol, words(line.as_bytes())));
        (info.score, info.depth, info.nodes)
    }

    #[test]
    fn keeps_the_last_scored_best_line() {
        let lines = "depth 3 multipv 1 score cp -20 nodes 50 pv e2e4\n\
                     depth 3 multipv 2 score cp -90 nodes 60 pv a2a3\n\
                     depth 4 currmove e2e4\n\
                     string depth 9 score cp 1";
        assert_eq!(
            read(Protocol::Uci, lines),
            (Some(Evaluation::Centipawns(-20)), Some(3), Some(60))
        );
    }

    #[test]
    fn a_bound_is_no_score() {
        let exact = "depth 3 score cp 20 nodes 50 pv e2e4";
        for bound in ["lowerbound", "upperbound"] {
            let cut_short = format!("depth 4 score cp 900 {bound} nodes 70 pv e2e4");
            assert_eq!(
                read(Protocol::Uci, &format!("{exact}\n{cut_short}")),
                (Some(Evaluation::Centipawns(20)), Some(3), Some(70))
            );
            assert_eq!(read(Protocol::Usi, &cut_short), (None, Some(4), Some(70)));
        }
    }

    #[test]
    fn counts_mates_in_plies() {
        let plies = |protocol, line| read(protocol, line).0;
        assert_eq!(plies(Protocol::Uci, "score mate 2"), Some(Evaluation::Mate(3)));
        assert_eq!(plies(Protocol::Uci, "score mate -2"), Some(Evaluation::Mate(-4)));
        assert_eq!(plies(Protocol::Usi, "score mate 3"), Some(Evaluation::Mate(3)));
        assert_eq!(plies(Protocol::Usi, "score mate -"), Some(Evaluation::Mate(-DISTANT_MATE)));
    }
}
