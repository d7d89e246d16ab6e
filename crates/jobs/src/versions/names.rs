//! Telling a family and a version from a name.

use std::cmp::Ordering;

const SEPARATORS: [char; 4] = [' ', '_', '-', '/'];
/// Words that stand for a version though they have no digit.
const VERSION_WORDS: [&str; 5] = ["dev", "beta", "alpha", "nightly", "latest"];
/// What comes before the number of a training run's checkpoint.
const CHECKPOINTS: [&str; 7] = ["epoch", "step", "iter", "gen", "ckpt", "checkpoint", "sb"];

/// The family's part of a name, which is all of it if it has no version.
pub fn family_of(name: &str) -> &str {
    let mut words = Vec::new();
    let mut start = 0;
    for word in name.split(SEPARATORS) {
        words.push((start, word.to_ascii_lowercase()));
        start += word.len() + 1;
    }
    let is_checkpoint = |(start, _): &&(usize, String)| {
        let rest = name[*start..].to_ascii_lowercase();
        let number = |label: &&str| {
            rest.strip_prefix(label).map(|it| it.trim_start_matches(['=', ' ', '_', '-']))
        };
        CHECKPOINTS.iter().filter_map(number).any(|it| it.starts_with(|c: char| c.is_ascii_digit()))
    };
    let is_version = |(_, word): &&(usize, String)| {
        word.contains(|c: char| c.is_ascii_digit()) || VERSION_WORDS.contains(&word.as_str())
    };
    let later = &words[1..];
    let end = match later.iter().find(is_checkpoint).or_else(|| later.iter().find(is_version)) {
        Some((start, _)) => *start,
        // As in `Suisho5`.
        None => name.find(|c: char| c.is_ascii_digit()).unwrap_or(name.len()),
    };
    let family = name[..end].trim_end_matches(SEPARATORS);
    if family.is_empty() { name } else { family }
}

/// What spellings of one family have in common.
pub fn key(family: &str) -> String {
    family.replace(SEPARATORS, "").to_lowercase()
}

/// Whether these versions differ in nothing but one number, which counts them and is no date.
pub fn are_numbered<'a>(versions: impl Iterator<Item = &'a str>) -> bool {
    let mut frames = Vec::new();
    for version in versions {
        let runs = runs(version);
        let [number] = runs.iter().filter(|run| is_number(run)).collect::<Vec<_>>()[..] else {
            return false;
        };
        let frame: Vec<u8> =
            runs.iter().filter(|run| !is_number(run)).copied().collect::<Vec<_>>().concat();
        let has_label =
            CHECKPOINTS.iter().any(|label| version.to_ascii_lowercase().contains(label));
        if number.len() > 5 && !has_label {
            return false;
        }
        frames.push(frame);
    }
    frames.windows(2).all(|pair| pair[0] == pair[1])
}

/// Whether these versions are written in one way that sorts, unlike `8`, `231014` and `20221204`.
pub fn are_alike<'a>(versions: impl Iterator<Item = &'a str>) -> bool {
    let digits =
        |version| runs(version).into_iter().find(|run| is_number(run)).map_or(0, <[u8]>::len);
    let digits: Vec<_> = versions.map(digits).collect();
    // Six digits may be a date that begins with the day.
    digits.iter().all(|&it| it <= 4) || digits.iter().all(|&it| it == digits[0] && it != 6)
}

/// The order in which `epoch9` comes before `epoch10`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    let parts = |name| {
        let mut parts = Vec::new();
        for run in runs(name) {
            let zeros = run.iter().take_while(|&&byte| byte == b'0').count();
            parts.push(if is_number(run) {
                (run.len() - zeros, &run[zeros..])
            } else {
                (usize::MAX, run)
            });
        }
        parts
    };
    parts(a).cmp(&parts(b))
}

/// The runs of digits, and those between them.
fn runs(text: &str) -> Vec<&[u8]> {
    text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).collect()
}

fn is_number(run: &[u8]) -> bool {
    run[0].is_ascii_digit()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_family_in_the_names_that_people_use() {
        for (name, family) in [
            ("Stockfish 15.1", "Stockfish"),
            ("Stockfish dev-20220101-abc", "Stockfish"),
            ("stockfish_16_avx2", "stockfish"),
            ("Komodo MCTS 2221.00", "Komodo MCTS"),
            ("Lc0 v0.30", "Lc0"),
            ("net-epoch120", "net"),
            ("nn-run2-step=4000.nnue", "nn-run2"),
            ("Suisho5", "Suisho"),
            ("水匠5", "水匠"),
            ("Fruit", "Fruit"),
            ("4ku 3.1", "4ku"),
            ("4ku", "4ku"),
        ] {
            assert_eq!(family_of(name), family, "{name}");
        }
    }

    #[test]
    fn numbers_order_versions_unless_they_may_be_dates_or_decimals() {
        assert!(natural_order("epoch9", "epoch010").is_lt());
        assert!(are_numbered(["-step9", "-step2500000"].into_iter()));
        assert!(!are_numbered([" 231014", " 030215"].into_iter()));
        assert!(!are_numbered([" 1.5", " 1.41"].into_iter()));
        assert!(!are_numbered([" 8", " dev9"].into_iter()));
    }
}
