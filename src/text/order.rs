//! Comparison with a bound, byte by byte.

use super::column::{Column, Span, TILES};
use super::literal::{Literal, bits_of};
use crate::arch::Set;
use crate::reference::text::ViewTest;

/// The strings that are less than a bound.
pub struct Below(pub Literal);

impl Below {
    #[inline(always)]
    pub fn narrow<'a>(&self, set: Set, column: impl Column<'a>, words: &mut [u64]) {
        let Some(screen) = column.screen(set, words) else { return self.compare(column, words) };
        let (mut copy, prefix) = ([0; TILES], self.0.head as u32);
        let tied = screen.narrowed(&mut copy, words, ViewTest::PrefixEqual(!0, prefix));
        self.compare(column, tied);
        screen.narrow(words, ViewTest::PrefixBelow(prefix.swap_bytes()));
        words.iter_mut().zip(tied).for_each(|(word, tied)| *word |= *tied);
    }

    #[inline(never)]
    fn compare<'a>(&self, column: impl Column<'a>, words: &mut [u64]) {
        let (bound, key) = (&self.0, self.0.head.swap_bytes());
        column.retain(words, |row: Span<'_>| {
            let head = (u128::from_le_bytes(row.head()) & bits_of(row.len)).swap_bytes();
            if bound.len() <= 16 {
                // Where the heads agree, one string starts the other.
                (head < key) | (head == key) & (row.len < bound.len())
            } else if head == key {
                row.bytes() < &bound.bytes
            } else {
                head < key
            }
        });
    }
}
