//! The index for codes in a narrow range: an id for each, and no hash.

use alloc::vec::Vec;

use super::hashed::Visitor;
use super::memory;
use crate::Error;
use crate::reference::keys::{ABSENT, BLOCK, Codes};

/// The codes from `first` on, modulo 2^64, so that signs do not matter.
#[derive(Clone, Copy, Default)]
pub struct Window {
    pub first: u64,
    pub len: usize,
}

impl Window {
    /// The least that also holds `codes`, if it is no longer than `most`.
    #[inline]
    pub fn including(self, codes: &[u64], most: usize) -> Option<Self> {
        let first = if self.len == 0 { codes.first().copied().unwrap_or(0) } else { self.first };
        let offsets = codes.iter().map(|code| code.wrapping_sub(first) as i64);
        let (low, high) = offsets.fold((0, self.len as i64 - 1), |(low, high), offset| {
            (offset.min(low), offset.max(high))
        });
        let len = usize::try_from(i128::from(high) - i128::from(low) + 1).ok()?;
        (len <= most).then_some(Self { first: first.wrapping_add(low as u64), len })
    }
}

#[derive(Default)]
pub struct Direct {
    first: u64,
    /// One for each code of the window, and then, unless that is empty, `ABSENT` for all others.
    ids: Vec<u32>,
}

impl Direct {
    #[inline]
    pub fn window(&self) -> Window {
        Window { first: self.first, len: self.ids.len().saturating_sub(1) }
    }

    #[inline]
    pub fn covers(&self, codes: &[u64]) -> bool {
        // A code on either side sets the top bit. SSE2 has no comparison of 64 bits.
        let last = (self.window().len as u64).wrapping_sub(1);
        let offsets = codes.iter().map(|code| code.wrapping_sub(self.first));
        offsets.fold(0, |any, offset| any | offset | last.wrapping_sub(offset)) >> 63 == 0
    }

    /// Grows to hold `needed`, which holds the present window, and `slack` more on the sides that grew.
    #[inline]
    pub fn widen(&mut self, needed: Window, slack: usize) -> Result<(), Error> {
        let old = self.window();
        let below = if old.len == 0 { 0 } else { old.first.wrapping_sub(needed.first) as usize };
        let slack_below = match (below > 0, below + old.len < needed.len) {
            (true, false) => slack,
            (false, true) if old.len > 0 => 0,
            _ => slack / 2,
        };
        let (len, shift) = (needed.len + slack + 1, below + slack_below);
        memory::reserve_exact(&mut self.ids, len)?;
        self.ids.resize(len, ABSENT);
        if shift > 0 {
            self.ids.copy_within(..old.len, shift);
            self.ids[..shift].fill(ABSENT);
        }
        self.first = needed.first.wrapping_sub(slack_below as u64);
        Ok(())
    }

    #[inline]
    pub fn find(&self, codes: &[u64], ids: &mut [u32]) {
        let Some(last) = self.ids.len().checked_sub(1) else { return ids.fill(ABSENT) };
        for (id, code) in ids.iter_mut().zip(codes) {
            *id = self.ids[code.wrapping_sub(self.first).min(last as u64) as usize];
        }
    }

    /// As `reference::keys::intern`, for codes that it covers.
    #[inline]
    pub fn intern(
        &mut self,
        codes: &[u64],
        ids: &mut [u32],
        (next, fresh): (u32, &mut [u32]),
    ) -> usize {
        let (first, slots, mut count) = (self.first, &mut *self.ids, 0);
        for (row, (id, code)) in ids.iter_mut().zip(codes).enumerate() {
            let slot = &mut slots[code.wrapping_sub(first) as usize];
            if *slot == ABSENT {
                (*slot, fresh[count]) = (next + count as u32, row as u32);
                count += 1;
            }
            *id = *slot;
        }
        count
    }

    #[inline]
    pub fn place(&mut self, codes: &[u64], ids: &[u32]) {
        for (code, &id) in codes.iter().zip(ids) {
            self.ids[code.wrapping_sub(self.first) as usize] = id;
        }
    }

    #[inline]
    pub fn for_each(&self, visit: Visitor<'_>) {
        let (mut codes, mut ids, mut code) = ([0; BLOCK], [0; BLOCK], self.first);
        for slots in self.ids.chunks(BLOCK) {
            let mut len = 0;
            for &id in slots {
                (codes[len], ids[len]) = (code, id);
                (code, len) = (code.wrapping_add(1), len + usize::from(id != ABSENT));
            }
            visit(Codes { low: &codes[..len], high: None }, &ids[..len]);
        }
    }

    /// Forgets the ids from `len` up.
    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.ids.iter_mut().filter(|id| **id as usize >= len).for_each(|id| *id = ABSENT);
    }

    #[inline]
    pub fn memory_usage(&self) -> usize {
        memory::bytes_of(&self.ids)
    }
}
