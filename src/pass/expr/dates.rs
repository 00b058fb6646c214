//! The parts of a date.
//!
//! Days are counted from a 1 March that starts 400 years, so that a leap day ends its year. Adding back
//! the three leap days that those years skip leaves years of 365¼ days.

use super::Expr;

/// In 400 years, and so the quarter days in a century.
const ERA_DAYS: u32 = 146_097;
const YEAR_QUARTERS: u32 = 1461;

/// The least `i32` is this many days into this era before the year 0.
const FIRST_DAY: u32 = 131_235;
const FIRST_ERA: u32 = 14_695;

/// Month lengths from March follow a line, whose high half is the month and whose low half counts the days.
const MONTH_SLOPE: u32 = 2141;
const MARCH: u32 = 197_913;

/// # Dates
///
/// These take days since 1970, as Arrow's `Date32` has them, in the Gregorian calendar carried on both ways.
/// Every `i32` is a date, and the year before 1 is 0.
///
/// ```
/// let mut dates = [0; 2];
/// let pass = opmask::Kernels::detect().pass(2);
/// let day = pass.read(&[-1, 19_782]);
/// pass.write(&mut dates, day.year() * 10_000 + day.month() * 100 + day.day());
/// pass.run()?;
/// assert_eq!(dates, [1969_12_31, 2024_02_29]);
/// # Ok::<(), opmask::Error>(())
/// ```
impl<'p> Expr<'p, i32> {
    /// The year.
    #[inline]
    pub fn year(self) -> Self {
        // This carries January and February into the next year.
        let (era, quarters) = self.era_and_quarters();
        ((quarters + 240).checked_div(YEAR_QUARTERS) + (era - FIRST_ERA) * 400).cast()
    }

    /// The month, from 1 to 12.
    #[inline]
    pub fn month(self) -> Self {
        let month = self.on_month_line() >> 16;
        month.gt(12).select(month - 12, month).cast()
    }

    /// The day of the month, from 1.
    #[inline]
    pub fn day(self) -> Self {
        ((self.on_month_line() & 0xffff).checked_div(MONTH_SLOPE) + 1).cast()
    }

    /// An era, and the quarter days from its start, as if every fourth year were a leap year.
    #[inline]
    fn era_and_quarters(self) -> (Expr<'p, u32>, Expr<'p, u32>) {
        let days = self.cast::<u32>() ^ (1 << 31);
        let era = days.checked_div(ERA_DAYS);
        let quarters = (days - era * ERA_DAYS + FIRST_DAY) << 2;
        let centuries = (quarters + 3).checked_div(ERA_DAYS);
        (era, ((centuries * 3 + 3) & !3) + quarters)
    }

    #[inline]
    fn on_month_line(self) -> Expr<'p, u32> {
        let day_of_year = (self.era_and_quarters().1 + 3).checked_rem(YEAR_QUARTERS) >> 2;
        day_of_year * MONTH_SLOPE + MARCH
    }
}
