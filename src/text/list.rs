//! Equality with any of a list.

use alloc::vec;
use alloc::vec::Vec;
use core::hash::BuildHasher;
use core::slice;

use foldhash::fast::RandomState;

use super::column::{Column, Screen, Span, TILES, is_dense};
use super::literal::{Literal, bits_of};
use crate::arch::Set;
use crate::mask::ones;
use crate::reference::text::ViewTest;
use crate::strings::Views;

/// Up to this many entries are compared with a row one by one. More are hashed.
const MOST_COMPARED: usize = 4;

pub struct List {
    /// The shortest first.
    entries: Vec<Literal>,
    views: Vec<u128>,
    /// How many lie in their views.
    inline: usize,
    /// A bit for the length of each, modulo 64.
    lengths: u64,
    /// Open addressing, at most a quarter full. A slot has the number of an entry, or of none.
    slots: Vec<usize>,
    hasher: RandomState,
}

impl List {
    #[inline]
    pub fn new(mut entries: Vec<Literal>) -> Self {
        entries.sort_unstable_by(|a, b| (a.len(), &a.bytes).cmp(&(b.len(), &b.bytes)));
        entries.dedup_by(|a, b| a.bytes == b.bytes);
        let mut list = Self {
            views: entries.iter().map(|entry| view_of(Span::whole(&entry.bytes))).collect(),
            inline: entries.partition_point(|entry| entry.len() <= Views::INLINE),
            lengths: entries.iter().fold(0, |lengths, entry| lengths | 1 << (entry.len() % 64)),
            slots: vec![usize::MAX; (4 * entries.len()).next_power_of_two()],
            hasher: RandomState::default(),
            entries,
        };
        for number in 0..list.entries.len() {
            let slot = list.slot_of(&list.entries[number].bytes);
            list.slots[slot] = number;
        }
        list
    }

    #[inline(always)]
    pub fn narrow<'a>(&self, set: Set, column: impl Column<'a>, words: &mut [u64]) {
        // Wider vectors try more entries in the time of one hash.
        let is_short = self.entries.len() <= MOST_COMPARED + set.vector_bytes() / 2;
        match (column.screen(set, words), &*self.entries) {
            (Some(screen), _) if is_short => self.screen(screen, column, words),
            (_, [only]) if only.len() <= 8 => self.compare(column, words),
            (_, [_, _, ..]) if is_short && is_dense(words) => self.make_views(set, column, words),
            _ => {
                column.retain(words, |row| self.lengths >> (row.len % 64) & 1 == 1);
                self.compare(column, words);
            }
        }
    }

    #[inline(always)]
    fn screen<'a>(&self, screen: Screen<'_>, column: impl Column<'a>, words: &mut [u64]) {
        let (inline, long) = self.views.split_at(self.inline);
        let is_inline = match inline.last() {
            Some(&longest) if longest as u32 <= 4 => ViewTest::HeadEqual(inline),
            _ => ViewTest::Equal(inline),
        };
        if long.is_empty() {
            return screen.narrow(words, is_inline);
        }
        let mut copy = [0; TILES];
        let followed = screen.narrowed(&mut copy, words, ViewTest::HeadEqual(long));
        self.compare(column, followed);
        if inline.is_empty() {
            return words.copy_from_slice(followed);
        }
        screen.narrow(words, is_inline);
        words.iter_mut().zip(followed).for_each(|(word, followed)| *word |= *followed);
    }

    /// Gives views to rows that have none, so that vectors try the entries.
    #[inline(never)]
    fn make_views<'a>(&self, set: Set, column: impl Column<'a>, words: &mut [u64]) {
        let mut views = [0; 64];
        for (nth, word) in words.iter_mut().enumerate() {
            let column = column.skip(64 * nth);
            if *word == !0 {
                let tile = column.tile(0);
                views
                    .iter_mut()
                    .enumerate()
                    .for_each(|(i, view)| *view = view_of(tile.span(i)).to_le());
            } else {
                ones(*word).for_each(|i| views[i] = view_of(column.span(i)).to_le());
            }
            self.screen(Screen { set, views: &views }, column, slice::from_mut(word));
        }
    }

    #[inline(never)]
    fn compare<'a>(&self, column: impl Column<'a>, words: &mut [u64]) {
        match &*self.entries {
            [only] => {
                let len = only.len();
                only.narrow(column, words, |row| (row, row.len == len));
            }
            few if few.len() <= MOST_COMPARED => {
                column
                    .retain(words, |row| few.iter().fold(false, |any, one| any | one.equals(row)));
            }
            _ => column.retain(words, |row| self.slots[self.slot_of(row.bytes())] != usize::MAX),
        }
    }

    /// The slot that has these bytes, or else an empty one that could.
    #[inline]
    fn slot_of(&self, bytes: &[u8]) -> usize {
        let last = self.slots.len() - 1;
        let mut slot = self.hasher.hash_one(bytes) as usize & last;
        while self.entries.get(self.slots[slot]).is_some_and(|entry| *entry.bytes != *bytes) {
            slot = (slot + 1) & last;
        }
        slot
    }
}

/// A row's length and its first 12 bytes. That is its view, or the head of that and then noise.
#[inline(always)]
fn view_of(row: Span<'_>) -> u128 {
    (u128::from_le_bytes(row.head()) & bits_of(row.len)) << 32
        | row.len.min(u32::MAX as usize) as u128
}
