//! The rows that contain some bytes.

use memchr::arch::all::packedpair::Pair;
use memchr::memmem::Finder;

use super::column::{Column, Span, those};
use super::literal::Literal;
use crate::arch::Set;
use crate::arch::text::{MOST_MARKS, Probe, TextRoutines};

/// Rows that follow each other are searched as one text, if that has at most this many bytes for each.
const MOST_BYTES_A_ROW: usize = 128;

pub struct Needle {
    literal: Literal,
    probe: Probe,
    finder: Finder<'static>,
}

impl Needle {
    /// Of bytes that are not empty.
    #[inline]
    pub fn new(finder: &Finder<'static>) -> Self {
        let bytes = finder.needle();
        // The two rarest bytes, and the one furthest from both, since neighbours go together.
        let pair = Pair::new(bytes).map_or([0; 2], |pair| [pair.index1(), pair.index2()]);
        let [a, b] = pair.map(usize::from);
        let third = (0..bytes.len()).max_by_key(|at| at.abs_diff(a).min(at.abs_diff(b)));
        let probe = Probe::new(bytes, [a, b, third.unwrap_or(0)]);
        Self { literal: Literal::new(bytes), probe, finder: finder.clone() }
    }

    #[inline(never)]
    pub fn narrow<'a>(&self, set: Set, column: impl Column<'a>, words: &mut [u64]) {
        for (tile, word) in words.iter_mut().enumerate().filter(|(_, word)| **word != 0) {
            let together = column.in_order(set, tile, *word);
            let (found, rest) = match self.in_one_text(set, column, 64 * tile, together) {
                Some(found) => (found, *word & !together),
                None => (0, *word),
            };
            *word = found | if rest == 0 { 0 } else { self.in_each(set, column, 64 * tile, rest) };
        }
    }

    /// Searches from the first of these rows to the last, and finds the row of each mark. Gives up if
    /// the rows are far apart, or marks are many.
    #[inline(always)]
    fn in_one_text<'a>(
        &self,
        set: Set,
        column: impl Column<'a>,
        first: usize,
        rows: u64,
    ) -> Option<u64> {
        let last = rows.checked_ilog2()? as usize;
        let (start, end) =
            (column.start_of(first + rows.trailing_zeros() as usize), column.span(first + last));
        let text = &end.buffer[start..end.start + end.len];
        if text.len() > MOST_BYTES_A_ROW * rows.count_ones() as usize {
            return None;
        }
        let mut marks = [0; MOST_MARKS];
        let count = set.list_marks(&mut marks, text, &self.probe);
        let count = count.unwrap_or_else(|| self.list_matches(&mut marks, text));
        if count == MOST_MARKS {
            return None;
        }
        let marks = marks[..count].iter().map(|&mark| start + mark as usize);
        Some(if rows == !0 {
            self.rows_of(marks, column.tile(first / 64), |i| i)
        } else {
            let next = |i: usize| (i + (rows >> i | 1 << 63).trailing_zeros() as usize).min(last);
            self.rows_of(marks, column, |i| first + next(i))
        })
    }

    /// The rows of a tile in which a mark is a match. `row_from` gives the first from a place in the
    /// tile that was searched, or else the last.
    #[inline(always)]
    fn rows_of<'a>(
        &self,
        marks: impl Iterator<Item = usize>,
        column: impl Column<'a>,
        row_from: impl Fn(usize) -> usize,
    ) -> u64 {
        marks.fold(0, |found, at| {
            // A binary search without a branch, for the last row that starts by then.
            let number = row_from([32, 16, 8, 4, 2, 1].into_iter().fold(0, |i, step| {
                i + step * usize::from(column.start_of(row_from(i + step)) <= at)
            }));
            let row = column.span(number);
            found | u64::from(self.is_at(row.skip(row.len.min(at - row.start)))) << (number % 64)
        })
    }

    /// For a set without a routine. Matches may overlap, since the earlier may span two rows.
    #[inline]
    fn list_matches(&self, list: &mut [u32], text: &[u8]) -> usize {
        let find = |from: usize| Some(from + self.finder.find(&text[from..])?);
        let matches = core::iter::successors(find(0), |at| find(at + 1));
        list.iter_mut().zip(matches).map(|(entry, at)| *entry = at as u32).count()
    }

    #[inline(always)]
    fn in_each<'a>(&self, set: Set, column: impl Column<'a>, first: usize, rows: u64) -> u64 {
        let contains = |row: Span<'_>| self.finder.find(row.bytes()).is_some();
        let text_of = |i| {
            let Span { buffer, start, len } = column.span(first + i);
            (len, &buffer[start..])
        };
        let confirm = |i, mark| {
            let row = column.span(first + i);
            match mark {
                Some(mark) => self.is_at(row.skip(mark)) || contains(row.skip(mark + 1)),
                None => contains(row),
            }
        };
        let confirmed = set.confirm_marks(rows, &self.probe, text_of, confirm);
        confirmed.unwrap_or_else(|| those(rows, |i| confirm(i, None)))
    }

    /// Whether it starts what is left of a row from a mark. A probe has every byte of a short needle.
    #[inline(always)]
    fn is_at(&self, rest: Span<'_>) -> bool {
        match self.literal.len() {
            len @ ..=3 => len <= rest.len,
            _ => self.literal.starts(rest),
        }
    }
}
