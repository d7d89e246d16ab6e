//! One side's clock.

use std::time::Duration;

use crate::engine::TimeControl;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    pub control: TimeControl,
    /// Without the coming move's increment.
    pub left: Duration,
    moves: u32,
}

impl Clock {
    pub fn new(control: TimeControl) -> Self {
        Self { control, left: Duration::from_millis(control.base_ms), moves: 0 }
    }

    /// The longest that the next move may take.
    pub fn allowance(&self) -> Duration {
        self.left + Duration::from_millis(self.control.increment_ms + self.control.byoyomi_ms)
    }

    pub fn moves_to_go(&self) -> Option<u32> {
        self.control.moves.map(|period| period - self.moves % period)
    }

    pub fn spend(&mut self, time: Duration) {
        let increment = Duration::from_millis(self.control.increment_ms);
        self.left = (self.left + increment).saturating_sub(time);
        if self.moves_to_go() == Some(1) {
            self.left += Duration::from_millis(self.control.base_ms);
        }
        self.moves += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allowances(control: TimeControl, spent: [u64; 3]) -> [u128; 3] {
        let mut clock = Clock::new(control);
        spent.map(|spent| {
            clock.spend(Duration::from_millis(spent));
            clock.allowance().as_millis()
        })
    }

    #[test]
    fn increments_add_up_byoyomi_does_not_and_periods_refill() {
        let base = TimeControl { base_ms: 1000, ..TimeControl::default() };
        assert_eq!(
            allowances(TimeControl { increment_ms: 100, ..base }, [0, 700, 600]),
            [1200, 600, 100]
        );
        assert_eq!(
            allowances(TimeControl { byoyomi_ms: 100, ..base }, [0, 1050, 10]),
            [1100, 100, 100]
        );
        assert_eq!(
            allowances(TimeControl { moves: Some(2), ..base }, [300, 300, 300]),
            [700, 1400, 1100]
        );
    }
}
