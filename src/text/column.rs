//! The layouts of strings, as patterns read them.

use bytemuck::cast_slice;

use crate::Offset;
use crate::arch::Set;
use crate::arch::text::TextRoutines;
use crate::hint::out_of_line;
use crate::mask::ones;
use crate::reference::text::{ViewTest, narrow_views};
use crate::strings::{Offsets, Storage, Views};

/// A pattern takes up to this many tiles of 64 rows at a time, whose views stay in the first cache.
pub const TILES: usize = 16;

/// A row within its buffer. What follows it there lets a test read a fixed number of bytes.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    pub buffer: &'a [u8],
    pub start: usize,
    pub len: usize,
}

impl<'a> Span<'a> {
    #[inline]
    pub fn whole(buffer: &'a [u8]) -> Self {
        Self { buffer, start: 0, len: buffer.len() }
    }

    #[inline(always)]
    pub fn bytes(self) -> &'a [u8] {
        &self.buffer[self.start..self.start + self.len]
    }

    /// The `N` bytes from its start. Those past its end mean nothing.
    #[inline(always)]
    pub fn head<const N: usize>(self) -> [u8; N] {
        match self.buffer.get(self.start..self.start + N) {
            Some(head) => head.try_into().expect("it has that length"),
            None => {
                out_of_line(move || core::array::from_fn(|i| *self.bytes().get(i).unwrap_or(&0)))
            }
        }
    }

    /// Without its first `bytes`, which it must have.
    #[inline(always)]
    pub fn skip(self, bytes: usize) -> Self {
        Self { start: self.start + bytes, len: self.len - bytes, ..self }
    }
}

/// Rows that are numbered from zero. Only those that are not null may be asked for.
pub trait Column<'a>: Copy {
    fn span(self, row: usize) -> Span<'a>;

    /// Without its first rows.
    fn skip(self, rows: usize) -> Self;

    /// The 64 rows of a tile that has them all. Its length spares each a check.
    fn tile(self, tile: usize) -> Self;

    /// Its views, if it has any and testing all of them is the quickest way to these rows.
    #[inline(always)]
    fn screen(self, _set: Set, _words: &[u64]) -> Option<Screen<'a>> {
        None
    }

    /// Some of the `rows` of a tile, which follow each other in one buffer.
    #[inline(always)]
    fn in_order(self, _set: Set, _tile: usize, _rows: u64) -> u64 {
        0
    }

    /// Where one of those starts.
    #[inline(always)]
    fn start_of(self, row: usize) -> usize {
        self.span(row).start
    }

    /// Clears the bit of each row that fails, and visits no row whose bit is clear.
    #[inline(always)]
    fn retain(self, words: &mut [u64], passes: impl Fn(Span<'a>) -> bool) {
        for (nth, word) in words.iter_mut().enumerate() {
            *word = if *word == !0 {
                let tile = self.tile(nth);
                (0..64).rfold(0, |word, i| 2 * word + u64::from(passes(tile.span(i))))
            } else {
                those(*word, |i| passes(self.span(64 * nth + i)))
            };
        }
    }
}

/// Whether so many rows are wanted that testing every view beats visiting them.
#[inline(always)]
pub fn is_dense(words: &[u64]) -> bool {
    words.iter().any(|&word| ones(word).nth(4).is_some())
}

/// The `rows` of a tile that pass.
#[inline(always)]
pub fn those(rows: u64, passes: impl Fn(usize) -> bool) -> u64 {
    ones(rows).fold(0, |word, i| word | u64::from(passes(i)) << i)
}

impl<'a, O: Offset> Column<'a> for Offsets<'a, O> {
    #[inline(always)]
    fn span(self, row: usize) -> Span<'a> {
        let (end, start) = (self.start(row + 1), self.start(row));
        Span { buffer: self.text, start, len: end - start }
    }

    #[inline(always)]
    fn skip(self, rows: usize) -> Self {
        Self { offsets: &self.offsets[rows..], ..self }
    }

    #[inline(always)]
    fn tile(self, tile: usize) -> Self {
        Self { offsets: &self.offsets[64 * tile..][..65], ..self }
    }

    #[inline(always)]
    fn in_order(self, _: Set, _: usize, rows: u64) -> u64 {
        rows
    }

    #[inline(always)]
    fn start_of(self, row: usize) -> usize {
        self.start(row)
    }
}

impl<'a> Column<'a> for Views<'a> {
    #[inline(always)]
    fn span(self, row: usize) -> Span<'a> {
        let [len, _, buffer, start] = self.fields(row).map(|field| field as usize);
        if len <= Self::INLINE {
            Span { buffer: cast_slice(self.views), start: 16 * row + 4, len }
        } else {
            Span { buffer: self.buffers[buffer], start, len }
        }
    }

    #[inline(always)]
    fn skip(self, rows: usize) -> Self {
        Self { views: &self.views[rows..], ..self }
    }

    #[inline(always)]
    fn tile(self, tile: usize) -> Self {
        Self { views: &self.views[64 * tile..][..64], ..self }
    }

    #[inline(always)]
    fn screen(self, set: Set, words: &[u64]) -> Option<Screen<'a>> {
        is_dense(words).then_some(Screen { set, views: self.views })
    }

    #[inline(always)]
    fn in_order(self, set: Set, tile: usize, rows: u64) -> u64 {
        let mut long = [rows];
        let Some(screen) = self.screen(set, &long).filter(|_| self.ascend) else { return 0 };
        Screen { views: &self.views[64 * tile..], ..screen }
            .narrow(&mut long, ViewTest::Longer(Self::INLINE as u32));
        let ([long], buffer_of) = (long, |i: u32| self.fields(64 * tile + i as usize)[2]);
        if long != 0 && buffer_of(long.trailing_zeros()) == buffer_of(long.ilog2()) {
            long
        } else {
            0
        }
    }

    #[inline(always)]
    fn start_of(self, row: usize) -> usize {
        self.fields(row)[3] as usize
    }
}

/// The rows that a function picks from any layout, from the `first` that it picks.
#[derive(Clone, Copy)]
pub struct Picked<'a, 'l, F> {
    pub storage: &'l Storage<'a>,
    pub row: F,
    pub first: usize,
}

impl<'a, F: Fn(usize) -> usize + Copy> Column<'a> for Picked<'a, '_, F> {
    #[inline(always)]
    fn span(self, nth: usize) -> Span<'a> {
        let row = (self.row)(self.first + nth);
        match self.storage {
            Storage::Narrow(column) => column.span(row),
            Storage::Wide(column) => column.span(row),
            Storage::Views(column) => column.span(row),
        }
    }

    #[inline(always)]
    fn skip(self, rows: usize) -> Self {
        Self { first: self.first + rows, ..self }
    }

    #[inline(always)]
    fn tile(self, tile: usize) -> Self {
        self.skip(64 * tile)
    }
}

/// Views that are tested in vectors, null or not.
#[derive(Clone, Copy)]
pub struct Screen<'a> {
    pub set: Set,
    pub views: &'a [u128],
}

impl Screen<'_> {
    #[inline(always)]
    pub fn narrow(self, words: &mut [u64], test: ViewTest<'_>) {
        let whole = words.len().min(self.views.len() / 64);
        let done = self.set.narrow_views(&mut words[..whole], &self.views[..64 * whole], test);
        let done = done.map_or(0, |()| whole);
        if done < words.len() {
            narrow_views(&mut words[done..], &self.views[64 * done..], test);
        }
    }

    /// A copy of `words`, narrowed.
    #[inline(always)]
    pub fn narrowed<'w>(
        self,
        copy: &'w mut [u64; TILES],
        words: &[u64],
        test: ViewTest<'_>,
    ) -> &'w mut [u64] {
        let copy = &mut copy[..words.len()];
        copy.copy_from_slice(words);
        self.narrow(copy, test);
        copy
    }
}
