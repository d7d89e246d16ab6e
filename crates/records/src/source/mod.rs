//! Finding files, telling their formats, and streaming them.

mod files;
mod format;
mod stream;

pub use files::{Found, find};
pub use format::{Format, is_archive};
pub use stream::{Buffer, CHUNK, Cut, Reader, Stream};
