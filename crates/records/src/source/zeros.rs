//! A crash or a broken download leaves blocks of zero bytes where a file's text was.

use crate::error::Fault;
use crate::game::Chunk;
use crate::limits::ZEROED_BYTES;

/// Fails if `chunk` has a run of zeros. No one can tell how many games stood there.
pub fn refuse_zeros(chunk: &mut Chunk) -> Result<(), Fault> {
    let text = chunk.text;
    // Every run that is long enough covers one of these bytes.
    for probe in (0..text.len()).step_by(ZEROED_BYTES).filter(|&at| text[at] == 0) {
        let start = probe - text[..probe].iter().rev().take_while(|&&byte| byte == 0).count();
        let length = text[start..].iter().take_while(|&&byte| byte == 0).count();
        if length >= ZEROED_BYTES {
            let problem = format!(
                "the file is damaged: {length} zero bytes stand here in place of text, so games are \
                 lost. Restore it from a copy, or delete the zeros to rate the games that are left"
            );
            return Err(Fault::Line(chunk.place(start).line, problem));
        }
    }
    Ok(())
}
