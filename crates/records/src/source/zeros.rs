//! A crash or a broken download leaves blocks of zero bytes where a file's text was.

use crate::error::Fault;
use crate::game::Chunk;
use crate::lanes::{Lanes, Task, on_widest_lanes};
use crate::limits::ZEROED_BYTES;
use crate::text::count_lines;

/// Fails if `chunk` has a run of zeros. No one can tell how many games stood there.
pub fn refuse_zeros(chunk: &mut Chunk) -> Result<(), Fault> {
    let text = chunk.text;
    let Some(start) = memchr::memmem::find(text, &[0; ZEROED_BYTES]) else { return Ok(()) };
    let length = text[start..].iter().take_while(|&&byte| byte == 0).count();
    let problem = format!(
        "the file is damaged: {length} zero bytes stand here in place of text, so games are \
                 lost. Restore it from a copy, or delete the zeros to rate the games that are left"
    );
    Err(Fault::Line(chunk.place(start).line, problem))
}

/// The line breaks in `text`, and whether it has a zero byte. Every byte of every file passes
/// here, and one pass for both takes no longer than the count alone.
pub fn count_lines_and_find_zeros(text: &[u8]) -> (u64, bool) {
    if cfg!(target_arch = "x86_64") {
        on_widest_lanes(Pass(text))
    } else {
        // Here memchr has vector code, and the lanes have not.
        (count_lines(text), memchr::memchr(0, text).is_some())
    }
}

struct Pass<'a>(&'a [u8]);

impl Task for Pass<'_> {
    type Output = (u64, bool);

    #[inline(always)]
    fn run(self, lanes: impl Lanes) -> Self::Output {
        // Loads that cross no cache line take half the time.
        let (first, aligned) = self.0.split_at(self.0.as_ptr().align_offset(64).min(self.0.len()));
        let (blocks, rest) = aligned.as_chunks();
        let (mut lines, mut zeros) = (count_lines(first) + count_lines(rest), 0);
        for block in blocks {
            lines += u64::from(lanes.equal(block, b'\n').count_ones());
            zeros |= lanes.equal(block, 0);
        }
        (lines, zeros != 0 || first.contains(&0) || rest.contains(&0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_break_and_zero_is_seen() {
        for length in [0, 1, 63, 64, 65, 200, 1000] {
            let mut text = vec![b'\n'; length];
            assert_eq!(count_lines_and_find_zeros(&text), (length as u64, false));
            for at in [0, length / 2, length.saturating_sub(1)].into_iter().filter(|_| length > 0) {
                text[at] = 0;
                assert_eq!(count_lines_and_find_zeros(&text), (length as u64 - 1, true));
                text[at] = b'\n';
            }
        }
    }
}
