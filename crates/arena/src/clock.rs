//! One side's clock.
//!
//! An engine may overstep its clock by the margin, but only once over: what it takes beyond its
//! time is a debt, which later moves repay from their increment or byoyomi.

use std::time::Duration;

use crate::engine::TimeControl;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    pub control: TimeControl,
    /// Without the coming move's increment.
    pub left: Duration,
    /// Time that was used before it was earned. The flag falls when it passes the margin.
    debt: Duration,
    margin: Duration,
    moves: u32,
}

impl Clock {
    pub fn new(control: TimeControl, margin: Duration) -> Self {
        let left = Duration::from_millis(control.base_ms);
        Self { control, left, debt: Duration::ZERO, margin, moves: 0 }
    }

    /// The main time, with the next move's increment or byoyomi.
    fn credit(&self) -> Duration {
        self.left + Duration::from_millis(self.control.increment_ms + self.control.byoyomi_ms)
    }

    /// The longest that the next move can take and leave no debt.
    pub fn allowance(&self) -> Duration {
        self.credit().saturating_sub(self.debt)
    }

    /// The longest that the next move can take before the flag falls.
    pub fn until_flag(&self) -> Duration {
        (self.credit() + self.margin).saturating_sub(self.debt)
    }

    /// The increment or byoyomi to tell a USI engine, whose main time cannot show a debt.
    ///
    /// Shogi engines use it to the end, so the pipes' small delays add up. Once the debt is half
    /// the margin the engine is told less, and so repays it. Until then it is told the round
    /// figure, since some engines drop parts of a second.
    pub fn less_repayment(&self, milliseconds: u64) -> u64 {
        if 2 * self.debt <= self.margin {
            return milliseconds;
        }
        milliseconds - (self.debt.as_millis() as u64).min(milliseconds / 2)
    }

    pub fn moves_to_go(&self) -> Option<u32> {
        self.control.moves.map(|period| period - self.moves % period)
    }

    pub fn spend(&mut self, time: Duration) {
        let (credit, owed) = (self.credit(), self.debt + time);
        self.debt = owed.saturating_sub(credit);
        // Byoyomi that is not used is lost.
        self.left = credit.saturating_sub(owed + Duration::from_millis(self.control.byoyomi_ms));
        if self.moves_to_go() == Some(1) {
            self.left += Duration::from_millis(self.control.base_ms);
        }
        self.moves += 1;
    }

    /// Grants the whole margin again.
    pub fn forgive(&mut self) {
        self.debt = Duration::ZERO;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MARGIN: Duration = Duration::from_millis(100);

    fn allowances(control: TimeControl, spent: [u64; 3]) -> [u128; 3] {
        let mut clock = Clock::new(control, MARGIN);
        spent.map(|spent| {
            clock.spend(Duration::from_millis(spent));
            clock.allowance().as_millis()
        })
    }

    /// The move on which the flag falls, for an engine that takes `think(told)` milliseconds.
    fn flag_falls(control: TimeControl, think: impl Fn(u64) -> u64) -> Option<u32> {
        let mut clock = Clock::new(control, MARGIN);
        for number in 1..1000 {
            let told = clock.less_repayment(control.increment_ms + control.byoyomi_ms);
            let time = Duration::from_millis(think(told));
            if time > clock.until_flag() {
                return Some(number);
            }
            clock.spend(time);
        }
        None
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

    #[test]
    fn an_overrun_is_a_debt_until_it_is_repaid() {
        let byoyomi = TimeControl { byoyomi_ms: 200, ..TimeControl::default() };
        assert_eq!(allowances(byoyomi, [230, 230, 100]), [170, 140, 200]);
        let period = TimeControl { base_ms: 500, moves: Some(2), ..TimeControl::default() };
        assert_eq!(allowances(period, [520, 30, 0]), [0, 450, 450]);
    }

    #[test]
    fn the_margin_is_granted_once_in_a_game() {
        // 1,000 ms and the margin last for 22 moves that each lose 50 ms.
        let fischer = TimeControl { base_ms: 1000, increment_ms: 10, ..TimeControl::default() };
        assert_eq!(flag_falls(fischer, |_| 60), Some(23));
        let byoyomi = TimeControl { byoyomi_ms: 200, ..TimeControl::default() };
        assert_eq!(flag_falls(byoyomi, |_| 240), Some(3));
    }

    #[test]
    fn an_engine_that_obeys_with_a_small_delay_never_loses() {
        let none = TimeControl::default();
        for control in
            [TimeControl { byoyomi_ms: 200, ..none }, TimeControl { increment_ms: 50, ..none }]
        {
            assert_eq!(flag_falls(control, |told| told + 10), None);
        }
    }
}
