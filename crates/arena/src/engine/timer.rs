//! Timing an engine, without charging it for the runner's own absence.
//!
//! A thread that waits for an engine looks at its timer every [`GLANCE`]. A much longer gap between
//! two looks means that the runner was not running: Ctrl-Z, a sleeping laptop or a stalled machine.

use std::time::{Duration, Instant, SystemTime};

/// The longest that a thread waits before it looks at its timer, and whether it is cancelled.
pub(super) const GLANCE: Duration = Duration::from_millis(50);
/// A longer gap is not charged, since the engine may have answered at its start.
const STALL: Duration = Duration::from_millis(150);
/// A longer gap also spoils a timed search, which may have been frozen for most of its time.
const PAUSE: Duration = Duration::from_secs(1);

pub(super) struct Timer {
    allowed: Duration,
    used: Duration,
    /// The last look, by both clocks: on most systems the steady one stands still during sleep.
    looked: (Instant, SystemTime),
    was_paused: bool,
}

impl Timer {
    pub fn start(allowed: Duration) -> Self {
        let looked = (Instant::now(), SystemTime::now());
        Self { allowed, used: Duration::ZERO, looked, was_paused: false }
    }

    pub fn left(&mut self) -> Duration {
        self.allowed.saturating_sub(self.used())
    }

    pub fn used(&mut self) -> Duration {
        self.look(Instant::now(), SystemTime::now());
        self.used
    }

    /// Whether any look so far has found a pause.
    pub fn was_paused(&self) -> bool {
        self.was_paused
    }

    fn look(&mut self, steady: Instant, calendar: SystemTime) {
        let gap = steady - self.looked.0;
        let calendar_gap = calendar.duration_since(self.looked.1).unwrap_or_default();
        self.looked = (steady, calendar);
        self.was_paused |= gap.max(calendar_gap) > PAUSE;
        if gap <= STALL {
            self.used += gap;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The milliseconds charged for these gaps on the steady and the calendar clock, and whether
    /// they count as a pause.
    fn after(gaps: &[(u64, u64)]) -> (u128, bool) {
        let mut timer = Timer::start(Duration::ZERO);
        for &(steady, calendar) in gaps {
            let [steady, calendar] = [steady, calendar].map(Duration::from_millis);
            timer.look(timer.looked.0 + steady, timer.looked.1 + calendar);
        }
        (timer.used.as_millis(), timer.was_paused())
    }

    #[test]
    fn tells_waiting_from_a_stall_a_stop_and_sleep() {
        assert_eq!(after(&[(50, 50); 40]), (2000, false));
        assert_eq!(after(&[(50, 50), (400, 400)]), (50, false));
        assert_eq!(after(&[(50, 50), (3000, 3000), (5, 5)]), (55, true));
        assert_eq!(after(&[(50, 3_600_000)]), (50, true));
    }
}
