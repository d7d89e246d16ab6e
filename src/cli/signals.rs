//! Signals that ask a run to stop, so that it can end its engines and report what it has.

use std::ffi::c_int;
use std::sync::atomic::{AtomicI32, AtomicU64, Ordering};
use std::time::Instant;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::low_level;

/// Wrappers such as `timeout` pass one signal on twice, within this many milliseconds.
const ECHO_MS: u64 = 1000;

/// The first signal that came, or 0.
static SIGNAL: AtomicI32 = AtomicI32::new(0);
/// When it came, in milliseconds since [`catch`].
static SIGNAL_AT_MS: AtomicU64 = AtomicU64::new(u64::MAX);

/// From now on, Ctrl-C and its kin are only noted. A second one ends the program at once.
pub fn catch() {
    let start = Instant::now();
    for signal in stopping_signals() {
        // SAFETY: the handler only reads the clock, uses atomics and calls `_exit`.
        // Without a handler the signal still ends the program, and a run folder survives that.
        let _ = unsafe { low_level::register(signal, move || handle(signal, start)) };
    }
}

/// The exit status that a shell expects after the signal that came, if one did.
pub fn exit_status() -> Option<u8> {
    match SIGNAL.load(Ordering::SeqCst) {
        0 => None,
        signal => Some(128 + signal as u8),
    }
}

fn handle(signal: c_int, start: Instant) {
    let now_ms = start.elapsed().as_millis() as u64;
    if SIGNAL.compare_exchange(0, signal, Ordering::SeqCst, Ordering::SeqCst).is_ok() {
        SIGNAL_AT_MS.store(now_ms, Ordering::SeqCst);
    } else if now_ms.saturating_sub(SIGNAL_AT_MS.load(Ordering::SeqCst)) > ECHO_MS {
        low_level::exit(128 + signal);
    }
}

#[cfg(not(unix))]
fn stopping_signals() -> Vec<c_int> {
    vec![SIGINT, SIGTERM]
}

/// `nohup` starts a program with SIGHUP ignored, and a handler would undo that.
#[cfg(unix)]
fn stopping_signals() -> Vec<c_int> {
    // SAFETY: with no new action, `sigaction` only fills in the present one, which is plain data.
    let is_hangup_ignored = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    };
    if is_hangup_ignored { vec![SIGINT, SIGTERM] } else { vec![SIGINT, SIGTERM, libc::SIGHUP] }
}
