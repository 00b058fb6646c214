//! [`Pattern`]: a test of strings, prepared once.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use super::column::{Column, Picked, TILES};
use super::like::Sieves;
use super::list::List;
use super::literal::Literal;
use super::order::Below;
use crate::arch::Set;
use crate::array::room;
use crate::error::Cause;
use crate::error::text::{Fault, Flaw};
use crate::reference::text::like::{Like, leading_bytes};
use crate::strings::Storage;
use crate::{Cmp, Error, Kernels, Mask, Strings};

/// A test of [`Strings`], for [`Kernels::matches`] or a [plan](crate::PlanBuilder::matches). It is
/// prepared once, and its clones share that work.
///
/// Strings are compared by their bytes, as under SQL's `COLLATE "C"`.
///
/// ```
/// use opmask::{Cmp, Kernels, Pattern, Strings};
///
/// let modes = Strings::offsets(&[0, 4, 8, 11], b"MAILRAILAIR")?;
/// let rows = |pattern| Kernels::detect().matches(&mut [0], &modes, &pattern).bytes()[0];
/// assert_eq!(rows(Pattern::like("_AI%")?), 0b011);
/// assert_eq!(rows(Pattern::one_of(["AIR", "SHIP"])), 0b100);
/// assert_eq!(rows(Pattern::compare(Cmp::Le, "MAIL")), 0b101);
/// # Ok::<(), opmask::Error>(())
/// ```
#[derive(Clone)]
pub struct Pattern {
    shape: Arc<Shape>,
    is_negated: bool,
}

enum Shape {
    List(List),
    Below(Below),
    Like(Sieves),
}

impl Pattern {
    /// PostgreSQL's `LIKE`, of the whole string. `%` stands for any bytes and `_` for one UTF-8
    /// character, newlines too. `\` makes the next byte stand for itself.
    ///
    /// In text that is not UTF-8, a character is any byte but a continuation byte, with all of those
    /// that follow it. A row takes at most its length times the pattern's, and without `_` their sum.
    ///
    /// # Errors
    ///
    /// If it ends in a `\` that has nothing to escape.
    pub fn like(pattern: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::parse(pattern.as_ref())
    }

    #[inline]
    fn parse(pattern: &[u8]) -> Result<Self, Error> {
        let like = Like::parse(pattern).ok_or_else(|| {
            Error(Cause::Text(Fault { position: pattern.len() - 1, flaw: Flaw::Escape }))
        })?;
        let bytes = Vec::from_iter(leading_bytes(&like.first));
        Ok(if like.last.is_none() && bytes.len() == like.first.len() {
            Self::one_of([bytes])
        } else {
            Self::new(Shape::Like(Sieves::new(like)))
        })
    }

    /// SQL's `IN`, of a list of any length.
    pub fn one_of(list: impl IntoIterator<Item: AsRef<[u8]>>) -> Self {
        let entries = list.into_iter().map(|entry| Literal::new(entry.as_ref()));
        Self::new(Shape::List(List::new(entries.collect())))
    }

    /// Holds where `string cmp bound` does. A string is less than any longer one that it starts.
    pub fn compare(cmp: Cmp, bound: impl AsRef<[u8]>) -> Self {
        let below = |bound: &[u8]| Self::new(Shape::Below(Below(Literal::new(bound))));
        let pattern = match cmp {
            Cmp::Eq | Cmp::Ne => Self::one_of([bound]),
            Cmp::Lt | Cmp::Ge => below(bound.as_ref()),
            // This is the very next string.
            Cmp::Le | Cmp::Gt => below(&[bound.as_ref(), &[0]].concat()),
        };
        Self { is_negated: matches!(cmp, Cmp::Ne | Cmp::Ge | Cmp::Gt), ..pattern }
    }

    #[inline]
    fn new(shape: Shape) -> Self {
        Self { shape: Arc::new(shape), is_negated: false }
    }

    /// Clears the bit of each row that does not match, in up to `TILES` words from the row `start`.
    /// It visits only rows whose bits are set, which must not be null.
    #[inline(always)]
    pub(crate) fn narrow(&self, set: Set, strings: &Strings<'_>, start: usize, words: &mut [u64]) {
        match strings.storage {
            Storage::Narrow(column) => self.narrow_column(set, column.skip(start), words),
            Storage::Wide(column) => self.narrow_column(set, column.skip(start), words),
            Storage::Views(column) => self.narrow_column(set, column.skip(start), words),
        }
    }

    /// The same, where `row` gives the row of each bit.
    #[inline(always)]
    pub(crate) fn narrow_picked(
        &self,
        set: Set,
        strings: &Strings<'_>,
        row: impl Fn(usize) -> usize + Copy,
        words: &mut [u64],
    ) {
        self.narrow_column(set, Picked { storage: &strings.storage, row, first: 0 }, words);
    }

    #[inline(always)]
    fn narrow_column<'a>(&self, set: Set, column: impl Column<'a>, words: &mut [u64]) {
        if self.is_negated {
            let wanted = &mut [0; TILES][..words.len()];
            wanted.copy_from_slice(words);
            self.shape.narrow(set, column, words);
            words.iter_mut().zip(wanted).for_each(|(word, wanted)| *word ^= *wanted);
        } else {
            self.shape.narrow(set, column, words);
        }
    }
}

impl Shape {
    #[inline(never)]
    fn narrow<'a>(&self, set: Set, column: impl Column<'a>, words: &mut [u64]) {
        match self {
            Self::List(list) => list.narrow(set, column, words),
            Self::Below(below) => below.narrow(set, column, words),
            Self::Like(sieves) => sieves.narrow(set, column, words),
        }
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pattern").finish_non_exhaustive()
    }
}

/// # Strings
impl Kernels {
    /// Sets a bit for each string that matches and is not null. It writes `out` as
    /// [`compare`](Self::compare) does. For `NOT LIKE`, which a null fails too, use a [pass](crate::Pass::matches).
    ///
    /// # Panics
    ///
    /// If `out` is too short.
    ///
    /// ```
    /// use opmask::{Kernels, Pattern, Strings};
    ///
    /// let (k, mut bits) = (Kernels::detect(), [0]);
    /// let names = Strings::offsets(&[0, 9, 13], b"sea greenblue")?;
    /// assert_eq!(k.count(k.matches(&mut bits, &names, &Pattern::like("%green%")?)), 1);
    /// # Ok::<(), opmask::Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn matches<'out>(
        self,
        out: &'out mut (impl AsMut<[u8]> + ?Sized),
        strings: &Strings<'_>,
        pattern: &Pattern,
    ) -> Mask<'out> {
        let out = room(out.as_mut(), strings.len().div_ceil(8), "bytes");
        self.match_into(out, strings, pattern);
        Mask::new(out, 0, strings.len())
    }

    #[inline]
    fn match_into(self, out: &mut [u8], strings: &Strings<'_>, pattern: &Pattern) {
        for (start, out) in (0..).step_by(64 * TILES).zip(out.chunks_mut(8 * TILES)) {
            let len = (strings.len() - start).min(64 * TILES);
            let words = &mut [!0; TILES][..len.div_ceil(64)];
            if let Some(valid) = strings.validity() {
                let valid = valid.slice(start, len).words();
                words.iter_mut().zip(valid).for_each(|(word, valid)| *word = valid);
            } else if len % 64 != 0 {
                words[len / 64] = (1 << (len % 64)) - 1;
            }
            pattern.narrow(self.set, strings, start, words);
            words.iter_mut().for_each(|word| *word = word.to_le());
            out.copy_from_slice(&bytemuck::cast_slice(words)[..out.len()]);
        }
    }
}
