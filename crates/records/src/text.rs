//! Bytes to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use unicode_normalization::UnicodeNormalization;

pub const BOM: &[u8] = "\u{feff}".as_bytes();

/// Bytes that are enough to tell an encoding.
const SAMPLE: usize = 8 << 10;

/// Where a kind of file is usually written, which helps to tell the encoding of a short text.
#[derive(Clone, Copy, Debug)]
pub enum Origin {
    Anywhere,
    Japan,
}

pub fn encoding_of(sample: &[u8], origin: Origin) -> &'static Encoding {
    // The detector says the same of UTF-8, but slowly.
    if str::from_utf8(sample).is_ok() {
        return encoding_rs::UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample[..sample.len().min(SAMPLE)], sample.len() <= SAMPLE);
    let domain = matches!(origin, Origin::Japan).then_some(&b"jp"[..]);
    detector.guess(domain, Utf8Detection::Allow)
}

/// Text from a few bytes, such as a name.
pub fn decode(bytes: &[u8], origin: Origin) -> Cow<'_, str> {
    encoding_of(bytes, origin).decode(bytes).0
}

/// The first cells that can tell an encoding, since the detector is too slow for a whole file.
pub fn sample(text: &[u8]) -> Vec<u8> {
    let mut sample = Vec::new();
    // No encoding in use has these bytes within a character.
    let words = text.split_inclusive(|byte| b"\n\r\t,;\"".contains(byte));
    let mut seen = foldhash::HashSet::default();
    for word in words.filter(|word| !word.is_ascii()) {
        let is_new = seen.insert(word);
        if !is_new {
            continue;
        }
        // The text may end in the middle of a character, so its last word is a last resort.
        let spared = text.len() > SAMPLE || !sample.is_empty();
        if sample.len() > SAMPLE || (spared && word.last() > Some(&0x7f)) {
            break;
        }
        sample.extend_from_slice(word);
    }
    sample
}

/// Without the spaces, visible or not, that surround a name.
pub fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\0' | '\u{feff}' | '\u{200b}'))
}

/// A name without the differences that no one can see, such as macOS's separate accents.
pub fn tidy(name: &str) -> Cow<'_, str> {
    match trim(name) {
        name if name.is_ascii() => name.into(),
        name => name.nfc().map(|c| if c == '\u{a0}' { ' ' } else { c }).collect(),
    }
}

/// What is left of a name without letter case, spacing and character width.
pub fn fold(text: &str) -> String {
    let visible = |c: &char| !c.is_whitespace() && !matches!(c, '_' | '\u{feff}' | '\u{200b}');
    if text.is_ascii() {
        return text.chars().filter(visible).map(|c| c.to_ascii_lowercase()).collect();
    }
    text.nfkc().filter(visible).flat_map(char::to_lowercase).collect()
}

/// Where the line around `at` ends.
pub fn line_end(text: &[u8], at: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &text[at..]).map_or(text.len(), |length| at + length)
}

pub fn count_lines(text: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', text).count() as u64
}
