//! [`Strings`]: a column of text, in either of Arrow's layouts.

use alloc::vec::Vec;
use core::fmt;

use bytemuck::{Pod, cast_ref, cast_slice};

use crate::error::Cause;
use crate::error::text::{Fault, Flaw};
use crate::operand::same_len;
use crate::{Error, Mask};

/// A column of strings that borrows its text: Arrow's `Utf8`, `LargeUtf8` and `Utf8View`, and their
/// binary twins. The bytes need not be UTF-8.
///
/// ```
/// use opmask::{Mask, Strings};
///
/// let towns = Strings::offsets(&[0i32, 4, 8], b"OsloRiga")?.only(Mask::new(&[0b10], 0, 2));
/// assert_eq!([towns.get(0), towns.get(1)], [None, Some(&b"Riga"[..])]);
/// # Ok::<(), opmask::Error>(())
/// ```
#[derive(Clone)]
pub struct Strings<'a> {
    pub(crate) storage: Storage<'a>,
    validity: Validity<'a>,
}

#[derive(Clone, Copy)]
pub enum Storage<'a> {
    Narrow(Offsets<'a, i32>),
    Wide(Offsets<'a, i64>),
    Views(Views<'a>),
}

/// There is an offset more than there are rows. They never fall, and all lie within the text.
#[derive(Clone, Copy)]
pub struct Offsets<'a, O> {
    pub offsets: &'a [O],
    pub text: &'a [u8],
}

/// The view of a live row is as Arrow specifies, padding and prefix too. Any other may hold anything.
#[derive(Clone, Copy)]
pub struct Views<'a> {
    pub views: &'a [u128],
    pub buffers: &'a [&'a [u8]],
    /// Whether the live rows that are in buffers follow each other there, as a builder leaves them.
    pub ascend: bool,
}

#[derive(Clone)]
enum Validity<'a> {
    Borrowed(Option<Mask<'a>>),
    /// Where several masks are all set.
    Owned(Vec<u8>),
}

/// The type of the [offsets](Strings::offsets) of strings: `i32` or `i64`.
///
/// ```
/// fn rows<O: opmask::Offset>(offsets: &[O], text: &[u8]) -> Result<usize, opmask::Error> {
///     Ok(opmask::Strings::offsets(offsets, text)?.len())
/// }
/// assert_eq!(rows(&[0i64, 1, 2], b"ab"), Ok(2));
/// ```
pub trait Offset: Width {}

impl Offset for i32 {}
impl Offset for i64 {}

/// Other crates cannot name it, which seals [`Offset`].
pub trait Width: Pod + Ord + Into<i64> {
    /// Of an offset that is not negative.
    fn index(offset: Self) -> usize;
}

impl Width for i32 {
    /// The compiler can then see that sums of these do not overflow.
    #[inline(always)]
    fn index(offset: Self) -> usize {
        offset as u32 as usize
    }
}

impl Width for i64 {
    #[inline(always)]
    fn index(offset: Self) -> usize {
        offset as usize
    }
}

impl<'a> Strings<'a> {
    /// Row `i` is `text[offsets[i]..offsets[i + 1]]`. For nulls, add [`only`](Self::only).
    ///
    /// # Errors
    ///
    /// If the offsets are negative, fall, or pass the end of `text`. The error names the first such row.
    pub fn offsets<O: Offset>(offsets: &'a [O], text: &'a [u8]) -> Result<Self, Error> {
        // Arrow lets an empty column do without its one offset.
        let storage = match size_of::<O>() {
            _ if offsets.is_empty() => Storage::Narrow(Offsets { offsets: &[0], text }),
            4 => Storage::Narrow(Offsets { offsets: cast_slice(offsets), text }.checked()?),
            _ => Storage::Wide(Offsets { offsets: cast_slice(offsets), text }.checked()?),
        };
        Ok(Self { storage, validity: Validity::Borrowed(None) })
    }

    /// Each view is four little-endian bytes of length, then up to 12 of text, padded with zeros. That
    /// of a longer string has its first four bytes, the number of its buffer, and its offset there.
    ///
    /// # Errors
    ///
    /// If a view lies outside the buffers, or has the wrong padding or prefix. The error names the
    /// first such row.
    pub fn views(views: &'a [u128], buffers: &'a [&'a [u8]]) -> Result<Self, Error> {
        Self::of_views(views, buffers, None)
    }

    /// The same, null where `valid` is clear. The view of a null is neither checked nor ever followed.
    ///
    /// # Errors
    ///
    /// As for [`views`](Self::views).
    ///
    /// # Panics
    ///
    /// If `valid` has not a bit for each view.
    #[track_caller]
    pub fn nullable_views(
        views: &'a [u128],
        buffers: &'a [&'a [u8]],
        valid: Mask<'a>,
    ) -> Result<Self, Error> {
        same_len(("the mask", valid.len()), ("the views", views.len()));
        Self::of_views(views, buffers, Some(valid))
    }

    /// Of a layout that this crate has made, and so need not check.
    pub(crate) fn trusted(storage: Storage<'a>, valid: Option<Mask<'a>>) -> Self {
        Self { storage, validity: Validity::Borrowed(valid) }
    }

    fn of_views(
        views: &'a [u128],
        buffers: &'a [&'a [u8]],
        valid: Option<Mask<'a>>,
    ) -> Result<Self, Error> {
        let (mut views, mut reached) = (Views { views, buffers, ascend: true }, (0, 0));
        for row in (0..views.views.len()).filter(|&row| valid.is_none_or(|valid| valid.get(row))) {
            views.check(row).map_err(|flaw| refusal(row, flaw))?;
            let [len, _, buffer, offset] = views.fields(row).map(u64::from);
            if len > Views::INLINE as u64 {
                views.ascend &= (buffer, offset) >= reached;
                reached = (buffer, offset + len);
            }
        }
        Ok(Self { storage: Storage::Views(views), validity: Validity::Borrowed(valid) })
    }

    /// The same strings, also null where `mask` is clear. If there was a mask already, this allocates
    /// a bitmap for the two.
    ///
    /// # Panics
    ///
    /// If `mask` has not a bit for each row.
    #[must_use]
    #[track_caller]
    pub fn only(&self, mask: Mask<'a>) -> Self {
        same_len(("the mask", mask.len()), ("the strings", self.len()));
        let validity = self.validity().map_or(Validity::Borrowed(Some(mask)), |old| {
            let words = old.words().zip(mask.words());
            Validity::Owned(words.flat_map(|(old, new)| (old & new).to_le_bytes()).collect())
        });
        Self { storage: self.storage, validity }
    }

    /// The number of rows, null or not.
    #[inline]
    pub fn len(&self) -> usize {
        match self.storage {
            Storage::Narrow(Offsets { offsets, .. }) => offsets.len() - 1,
            Storage::Wide(Offsets { offsets, .. }) => offsets.len() - 1,
            Storage::Views(Views { views, .. }) => views.len(),
        }
    }

    /// Whether there are no rows.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The bytes of a row, unless it is null.
    ///
    /// # Panics
    ///
    /// If there is no such row.
    #[inline]
    #[track_caller]
    pub fn get(&self, row: usize) -> Option<&'a [u8]> {
        let len = self.len();
        assert!(row < len, "row {row} is not in a column of {len} strings");
        self.validity().is_none_or(|valid| valid.get(row)).then(|| match self.storage {
            Storage::Narrow(offsets) => offsets.row(row),
            Storage::Wide(offsets) => offsets.row(row),
            Storage::Views(views) => views.row(row),
        })
    }

    /// The rows that are not null, if there is a mask.
    #[inline]
    pub fn validity(&self) -> Option<Mask<'_>> {
        match &self.validity {
            Validity::Borrowed(mask) => *mask,
            Validity::Owned(bytes) => Some(Mask::new(bytes, 0, self.len())),
        }
    }
}

impl fmt::Debug for Strings<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = (0..self.len()).map(|row| self.get(row));
        f.debug_list()
            .entries(rows.map(|row| row.map(alloc::string::String::from_utf8_lossy)))
            .finish()
    }
}

impl<'a, O: Offset> Offsets<'a, O> {
    /// Where a row starts, and the one before it ends.
    #[inline(always)]
    pub fn start(self, row: usize) -> usize {
        O::index(self.offsets[row])
    }

    #[inline(always)]
    pub fn row(self, row: usize) -> &'a [u8] {
        &self.text[self.start(row)..self.start(row + 1)]
    }

    fn checked(self) -> Result<Self, Error> {
        let (offsets, len) = (self.offsets, self.text.len());
        let (first, last) = (offsets[0].into(), offsets[offsets.len() - 1].into());
        // Without an early exit, this is vectorised.
        let pairs = offsets.iter().zip(&offsets[1..]);
        let rise = pairs.fold(true, |rise, (start, end)| rise & (start <= end));
        if rise && first >= 0 && last as u64 <= len as u64 {
            return Ok(self);
        }
        let flaw_of = |row: usize| {
            let (start, end) =
                (offsets[row].into(), offsets.get(row + 1).map_or(last, |&end| end.into()));
            match () {
                () if start < 0 => Some(Flaw::Negative { start }),
                () if end < start => Some(Flaw::Falls { start, end }),
                () => (end as u64 > len as u64).then_some(Flaw::PastText { end: end as u64, len }),
            }
        };
        (0..offsets.len()).find_map(|row| Some(refusal(row, flaw_of(row)?))).map_or(Ok(self), Err)
    }
}

impl<'a> Views<'a> {
    /// The longest string that lies in its view.
    pub const INLINE: usize = 12;

    /// A view's length, prefix, buffer and offset.
    #[inline(always)]
    pub fn fields(self, row: usize) -> [u32; 4] {
        cast_ref::<u128, [u32; 4]>(&self.views[row]).map(u32::from_le)
    }

    /// Of a live row.
    #[inline(always)]
    pub fn row(self, row: usize) -> &'a [u8] {
        let [len, _, buffer, offset] = self.fields(row).map(|field| field as usize);
        if len <= Self::INLINE {
            &cast_ref::<u128, [u8; 16]>(&self.views[row])[4..][..len]
        } else {
            &self.buffers[buffer][offset..][..len]
        }
    }

    #[inline(always)]
    fn check(self, row: usize) -> Result<(), Flaw> {
        let [len, prefix, buffer, offset] = self.fields(row);
        if len as usize <= Self::INLINE {
            let padding = u128::from_le(self.views[row]) >> 32 >> (8 * len);
            return if padding == 0 { Ok(()) } else { Err(Flaw::Padding) };
        }
        let buffers = self.buffers.len();
        let text = self.buffers.get(buffer as usize).ok_or(Flaw::NoBuffer { buffer, buffers })?;
        let end = u64::from(offset) + u64::from(len);
        if end > text.len() as u64 {
            return Err(Flaw::PastBuffer { end, len: text.len() });
        }
        if text[offset as usize..][..4] == prefix.to_le_bytes() {
            Ok(())
        } else {
            Err(Flaw::Prefix)
        }
    }
}

#[cold]
fn refusal(position: usize, flaw: Flaw) -> Error {
    Error(Cause::Text(Fault { position, flaw }))
}
