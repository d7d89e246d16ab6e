//! Dates as game records and spreadsheets write them.

use std::str::FromStr;

use jiff::civil::Date;
use plymeter_rating::history::Day;
use unicode_normalization::UnicodeNormalization;

const EPOCH: Date = Date::constant(1970, 1, 1);

/// A day as `2026-01-31`.
pub fn day_text(day: Day) -> String {
    EPOCH.saturating_add(jiff::Span::new().days(day)).to_string()
}

/// The day that is written as the number YYYYMMDD.
fn day_of(date: u32) -> Day {
    let date = Date::new((date / 10_000) as i16, (date / 100 % 100) as i8, (date % 100) as i8);
    date.map_or(0, |date| (date.duration_since(EPOCH).as_hours() / 24) as Day)
}

/// A day, a month, a year, or the time from one of those to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    /// The first and last days, as the numbers YYYYMMDD.
    pub(crate) first: u32,
    pub(crate) last: u32,
}

impl Period {
    /// Whether all of this period is later than all of `other`.
    pub fn is_after(self, other: Self) -> bool {
        self.first > other.last
    }

    /// The day on which it begins.
    pub fn first_day(self) -> Day {
        day_of(self.first)
    }

    /// The day on which it ends.
    pub fn last_day(self) -> Day {
        day_of(self.last)
    }

    /// The shortest period that holds both.
    #[inline(always)]
    pub(crate) fn spanning(these: Option<Self>, those: Option<Self>) -> Option<Self> {
        let (Some(one), Some(other)) = (these, those) else { return these.or(those) };
        Some(Self { first: one.first.min(other.first), last: one.last.max(other.last) })
    }

    /// The day that stands for it in a history.
    pub(crate) fn middle_day(self) -> Day {
        day_of(self.first).midpoint(day_of(self.last))
    }

    /// Reads `2026-01-31`, `2026.01.??`, `2026年1月31日`, `20260131`, `31.01.2026` and the like.
    /// A time after the date is ignored. `01/02/2026` is refused, as it has two readings.
    #[inline]
    pub(crate) fn parse(text: &[u8]) -> Option<Self> {
        // Every game with moves has its date read, and nearly all are written like this.
        if let [a, b, c, d, b'-'..=b'/', e, f, b'-'..=b'/', g, h, ref rest @ ..] = *text
            && [a, b, c, d, e, f, g, h].iter().all(u8::is_ascii_digit)
            && matches!(rest, [] | [b' ' | b'T', ..])
        {
            let number = |digits: &[u8]| digits.iter().fold(0, |n, x| 10 * n + u32::from(x - b'0'));
            return Self::new(number(&[a, b, c, d]), number(&[e, f]), number(&[g, h]));
        }
        if text.is_empty() { None } else { Self::parse_any(text) }
    }

    /// Like [`Self::parse`], but a table may also hold a Unix time, which gives its day in UTC.
    /// Its size tells the unit, from seconds to nanoseconds.
    pub(crate) fn parse_cell(text: &[u8]) -> Option<Self> {
        Self::parse(text).or_else(|| Self::of_number(str::from_utf8(text).ok()?.parse().ok()?))
    }

    fn of_number(time: f64) -> Option<Self> {
        let seconds = match time.abs() {
            // A small number is more likely a spreadsheet's count of days, or no date at all.
            ..1e7 => return None,
            // YYYYMMDD, which a spreadsheet has turned into 2.0260131E+07.
            ..1e8 => return Self::parse(time.to_string().as_bytes()),
            ..1e10 => time,
            ..1e13 => time / 1e3,
            ..1e16 => time / 1e6,
            ..1e19 => time / 1e9,
            _ => return None,
        };
        let moment = jiff::Timestamp::from_second(seconds.floor() as i64).ok()?;
        let day = jiff::tz::Offset::UTC.to_datetime(moment);
        Self::new(day.year() as u32, day.month() as u32, day.day() as u32)
    }

    /// YYYYMMDD, with 99 for the month and the day where the period holds several.
    pub(crate) fn with_unknown_parts_last(self) -> u32 {
        match self.last - self.first {
            0 => self.last,
            1..100 => self.last / 100 * 100 + 99,
            _ => self.last / 10_000 * 10_000 + 9999,
        }
    }

    fn parse_any(text: &[u8]) -> Option<Self> {
        if !text.is_ascii() {
            let narrow: String = String::from_utf8_lossy(text).nfkc().collect();
            return Self::parse(narrow.replace(|c: char| !c.is_ascii(), "/").as_bytes());
        }
        let text = text.trim_ascii();
        let mut fields = text.split(|byte| !byte.is_ascii_digit() && *byte != b'?');
        let [a, b, c] = [(); 3].map(|()| fields.next().unwrap_or_default());
        // The lengths of the first and the third field tell where the year stands.
        match (a.len(), c.len()) {
            (4, _) if text.get(4).is_none_or(|byte| b".-/".contains(byte)) => {
                let has_named_month = b.is_empty() && text.len() > 5;
                Self::new(number(a)?, month_or_day(b)?, month_or_day(c)?)
                    .filter(|_| !has_named_month)
            }
            (8 | 14, _) => {
                Self::new(number(&a[..4])?, month_or_day(&a[4..6])?, month_or_day(&a[6..8])?)
            }
            // Other numbers of this length are Unix times in milliseconds.
            (12, _) if a.starts_with(b"20") => Self::parse_any(&a[..8]),
            (1 | 2, 4) => Self::with_year_last([number(a)?, number(b)?, number(c)?], text[a.len()]),
            _ => None,
        }
    }

    /// The day and the month may come in either order. Only Europeans part them with a point.
    fn with_year_last([first, second, year]: [u32; 3], separator: u8) -> Option<Self> {
        if second > 12 {
            Self::new(year, first, second)
        } else if separator == b'.' || first > 12 || first == second {
            Self::new(year, second, first)
        } else {
            None
        }
    }

    /// A month or day of 0 is not known.
    fn new(year: u32, month: u32, day: u32) -> Option<Self> {
        let leap =
            year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let days = match month {
            2 => 28 + u32::from(leap),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        if year == 0 || month > 12 || day > days {
            return None;
        }
        let (first, last) = match (month, day) {
            (0, _) => (101, 1231),
            (_, 0) => (month * 100 + 1, month * 100 + days),
            _ => (month * 100 + day, month * 100 + day),
        };
        Some(Self { first: year * 10_000 + first, last: year * 10_000 + last })
    }
}

fn number(field: &[u8]) -> Option<u32> {
    str::from_utf8(field).ok()?.parse().ok()
}

/// 0 if the field is missing or `??`.
fn month_or_day(field: &[u8]) -> Option<u32> {
    if field.iter().all(|byte| b"?0".contains(byte)) { Some(0) } else { number(field) }
}

impl FromStr for Period {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(text.as_bytes()).ok_or("write a date as 2026-01-31, 2026-01 or 2026")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn days(text: &str) -> Option<(u32, u32)> {
        Period::parse(text.as_bytes()).map(|period| (period.first, period.last))
    }

    #[test]
    fn a_day_has_many_spellings() {
        let spellings = "2026-01-31|2026.01.31|2026/1/31 9:00|2026-01-31T23:00:00Z|20260131|\
                         31.01.2026|1/31/2026|31/1/2026|2026年1月31日(土)|２０２６／０１／３１";
        for text in spellings.split('|') {
            assert_eq!(days(text), Some((20260131, 20260131)), "{text}");
        }
    }

    #[test]
    fn a_cell_may_be_a_unix_time_in_any_unit() {
        let day = |text: &str| Period::parse_cell(text.as_bytes()).map(|period| period.first);
        let times = "1700000000|1700000000.25|1700000000000|1.7E+12|1700000000000000|\
                     1700000000000000000|202311142213|2.0231114E+07|20231114221320";
        for text in times.split('|') {
            assert_eq!(day(text), Some(20231114), "{text}");
        }
        assert_eq!(day("-3063744000000"), Some(18721130));
        assert_eq!([day("45000"), day("nan"), day("1e30")], [None; 3]);
    }

    #[test]
    fn unknown_parts_widen_the_period() {
        assert_eq!(days("2024.02.??"), Some((20240201, 20240229)));
        assert_eq!(days("2024.??.??"), Some((20240101, 20241231)));
        assert_eq!(days("2024"), days("2024.??.??"));
    }

    #[test]
    fn doubtful_dates_are_refused() {
        for text in ["", "?", "????.??.??", "-1", "01/02/2026", "2026-02-30", "2026-Jan-05"] {
            assert_eq!(days(text), None, "{text}");
        }
    }
}
