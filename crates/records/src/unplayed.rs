//! The words for a game that has a winner but was never played.

/// Longer texts are remarks on a game, not verdicts.
const LONGEST_VERDICT: usize = 40;

/// Whether `text` is a result, a termination or a remark that means a bye or a walkover.
///
/// It must be the whole text, since a "time forfeit" or "6-3 2-1 DEF" ends a real game.
#[inline]
pub fn is_unplayed(text: &[u8]) -> bool {
    // Most of the texts that are asked about are scores, such as 6-3 6-4.
    !matches!(text, [] | [b'2'..=b'9', ..]) && text.len() <= LONGEST_VERDICT && is_verdict(text)
}

fn is_verdict(text: &[u8]) -> bool {
    let mut letters = [0; LONGEST_VERDICT];
    let mut length = 0;
    for byte in text.iter().filter(|byte| !b" \t\r\n_.:/()".contains(byte)) {
        letters[length] = byte.to_ascii_lowercase();
        length += 1;
    }
    let Ok(mut verdict) = str::from_utf8(&letters[..length]) else { return false };
    for lead in ["white", "black", "wins", "win", "won", "loses", "lost", "by", "on"] {
        verdict = verdict.strip_prefix(lead).filter(|rest| *rest != "e").unwrap_or(verdict);
    }
    // The results that pairing programs write: `+/-`, `+ - -`, `1F-0F`, `1-0 ff`.
    matches!(
        verdict,
        "unplayed"
            | "notplayed"
            | "forfeit"
            | "forfeits"
            | "forfeited"
            | "doubleforfeit"
            | "default"
            | "def"
            | "walkover"
            | "wo"
            | "bye"
            | "noshow"
            | "no-show"
            | "kampflos"
            | "+-"
            | "-+"
            | "+--"
            | "--+"
            | "1f-0f"
            | "0f-1f"
            | "0f-0f"
            | "1-0f"
            | "0-1f"
            | "1-0ff"
            | "0-1ff"
            | "1-0forfeit"
            | "0-1forfeit"
            | "不戦勝"
            | "不戦敗"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_verdict_counts() {
        for text in
            ["W/O", " Walkover", "BYE", "+/-", "-:+", "1-0 (forfeit)", "White wins by default"]
        {
            assert!(is_unplayed(text.as_bytes()), "{text}");
        }
        for text in ["time forfeit", "Black forfeits on time", "6-3 2-1 DEF", "1-0", "white", "-"] {
            assert!(!is_unplayed(text.as_bytes()), "{text}");
        }
    }
}
