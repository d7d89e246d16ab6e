//! A child process that never blocks its parent and dies with it. All platform code is here.
//!
//! Each platform's `Process` has:
//! - `spawn(Command)`;
//! - `write(bytes)`, which takes as many bytes as fit at once;
//! - `has_unread_input()`, which is false where the system cannot tell;
//! - `read(wait, sink)`, which passes on what both output streams have within `wait`, and says
//!   whether standard output is still open;
//! - `kill()`, which ends the process with its children, and runs on drop too.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

pub use platform::Process;

/// Whether `has_unread_input` can tell.
pub const SEES_READING: bool = cfg!(target_os = "linux");

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Output,
    Errors,
}
