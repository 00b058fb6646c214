//! Bytes that a row is compared with, 16 at a time.

use alloc::boxed::Box;

use super::column::{Column, Span};

pub struct Literal {
    pub bytes: Box<[u8]>,
    /// Its first 16 bytes, padded with zeros.
    pub head: u128,
    /// Its last 16 bytes, if it has more.
    tail: u128,
    /// The bits of the head that are not padding.
    pub bits: u128,
}

/// The bits of a head that hold the bytes of a string of `len`.
#[inline(always)]
pub fn bits_of(len: usize) -> u128 {
    static BITS: [u128; 17] = {
        let (mut bits, mut len) = ([0; 17], 1);
        while len <= 16 {
            bits[len] = bits[len - 1] << 8 | 0xff;
            len += 1;
        }
        bits
    };
    BITS[len.min(16)]
}

impl Literal {
    #[inline]
    pub fn new(bytes: &[u8]) -> Self {
        let head_at = |start| u128::from_le_bytes(Span::whole(bytes).skip(start).head());
        let (head, tail) = (head_at(0), head_at(bytes.len().saturating_sub(16)));
        Self { bytes: bytes.into(), head, tail, bits: bits_of(bytes.len()) }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    #[inline(always)]
    pub fn equals(&self, row: Span<'_>) -> bool {
        self.leads(row, row.len == self.len())
    }

    #[inline(always)]
    pub fn starts(&self, row: Span<'_>) -> bool {
        self.leads(row, row.len >= self.len())
    }

    /// Keeps the rows in which it stands at a `place`, which says too whether the row's length suits.
    #[inline(always)]
    pub fn narrow<'a>(
        &self,
        column: impl Column<'a>,
        words: &mut [u64],
        place: impl Fn(Span<'a>) -> (Span<'a>, bool),
    ) {
        let (head, bits) = (self.head as u64, self.bits as u64);
        if self.len() <= 8 {
            column.retain(words, |row| {
                let (rest, fits) = place(row);
                fits & (u64::from_le_bytes(rest.head()) & bits == head)
            });
        } else {
            column.retain(words, |row| {
                let (rest, fits) = place(row);
                self.leads(rest, fits)
            });
        }
    }

    /// Whether it `fits` in the row and starts it. Up to 16 bytes, no branch depends on the answer.
    #[inline(always)]
    fn leads(&self, row: Span<'_>, fits: bool) -> bool {
        let so_far = fits & (u128::from_le_bytes(row.head()) & self.bits == self.head);
        match self.len() {
            ..=16 => so_far,
            len @ ..=32 => so_far && u128::from_le_bytes(row.skip(len - 16).head()) == self.tail,
            len => so_far && row.bytes()[16..len] == self.bytes[16..],
        }
    }
}
