//! Finding files, telling their formats, and streaming them.

mod archive;
mod files;
mod foreign;
mod format;
mod stream;
mod zeros;

pub use archive::{Archive, Member, Members};
pub use files::{Found, find};
pub use foreign::{Purpose, refuse_foreign};
pub use format::Format;
pub use stream::{Buffer, CHUNK, Cut, Reader, Stream};
pub use zeros::refuse_zeros;
