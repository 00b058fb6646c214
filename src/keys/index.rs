//! From codes to ids. Whenever it must grow, it chooses again between a range and a hash.

use super::direct::{Direct, Window};
use super::hashed::{self, Hashed, Visitor};
use crate::reference::keys::{Codes, Spread};
use crate::{Error, Kernels};

/// Either way it takes at most 32 bytes a code, beyond 32 KiB.
pub enum Index {
    Direct(Direct),
    Hashed(Hashed),
}

impl Default for Index {
    #[inline]
    fn default() -> Self {
        Self::Direct(Direct::default())
    }
}

impl Index {
    #[inline]
    pub fn find(&self, k: Kernels, codes: Codes<'_>, ids: &mut [u32]) {
        match self {
            Self::Direct(direct) => direct.find(codes.low, ids),
            Self::Hashed(index) => hashed::find(k, index.buckets(), &index.spread, codes, ids),
        }
    }

    /// As `reference::keys::intern`, after [`make_room`](Self::make_room).
    #[inline]
    pub fn intern(
        &mut self,
        k: Kernels,
        codes: Codes<'_>,
        ids: &mut [u32],
        fresh: (u32, &mut [u32]),
    ) -> usize {
        match self {
            Self::Direct(direct) => direct.intern(codes.low, ids, fresh),
            Self::Hashed(index) => {
                let spread = index.spread;
                hashed::intern(k, index.buckets_mut(), &spread, codes, ids, fresh)
            }
        }
    }

    /// For `codes`, should they all be new. It has `len` now, and `capacity` are expected.
    #[inline]
    pub fn make_room(
        &mut self,
        spread: &Spread,
        codes: Codes<'_>,
        [len, capacity]: [usize; 2],
    ) -> Result<(), Error> {
        let has_room = match self {
            Self::Direct(direct) => direct.covers(codes.low),
            Self::Hashed(hashed) => len + codes.len() <= hashed.room,
        };
        if has_room { Ok(()) } else { self.grow(spread, codes, [len, capacity]) }
    }

    /// A range grows by a quarter or more, and a hash gives way to a range only when it is full, so
    /// no order of keys makes the copying more than linear.
    #[cold]
    fn grow(
        &mut self,
        spread: &Spread,
        codes: Codes<'_>,
        [len, capacity]: [usize; 2],
    ) -> Result<(), Error> {
        let longest = len.max(capacity).saturating_add(1000).saturating_mul(8);
        let Some(window) = self.window_with(codes, longest / 5 * 4) else {
            // A large table that has reached its capacity is halfway to growing, which spares the TLB.
            let expected = (capacity / 4 * 3).saturating_add(capacity.min(4096));
            let len = expected.max(len + codes.len());
            let mut hashed = Hashed::new(*spread, 1 + usize::from(codes.high.is_some()), len)?;
            self.for_each(&mut |codes, ids| hashed.place(codes, ids));
            *self = Self::Hashed(hashed);
            return Ok(());
        };
        let slack = (window.len / 2).min(longest - window.len);
        if let Self::Direct(direct) = self {
            return direct.widen(window, slack);
        }
        let mut direct = Direct::default();
        direct.widen(window, slack)?;
        self.for_each(&mut |codes, ids| direct.place(codes.low, ids));
        *self = Self::Direct(direct);
        Ok(())
    }

    /// The range of its own codes and these, if that is no longer than `most`.
    #[inline]
    fn window_with(&self, codes: Codes<'_>, most: usize) -> Option<Window> {
        match self {
            _ if codes.high.is_some() => None,
            Self::Direct(direct) => direct.window().including(codes.low, most),
            Self::Hashed(hashed) => {
                let mut window = Some(Window::default().including(codes.low, most)?);
                hashed.for_each(&mut |codes, _| {
                    window = window.and_then(|window| window.including(codes.low, most));
                });
                window
            }
        }
    }

    #[inline]
    pub fn for_each(&self, visit: Visitor<'_>) {
        match self {
            Self::Direct(direct) => direct.for_each(visit),
            Self::Hashed(hashed) => hashed.for_each(visit),
        }
    }

    /// Forgets the ids from `len` up. It sweeps the whole index, and allocates nothing.
    #[inline]
    pub fn truncate(&mut self, len: usize) {
        match self {
            Self::Direct(direct) => direct.truncate(len),
            Self::Hashed(hashed) => hashed.truncate(len),
        }
    }

    #[inline]
    pub fn memory_usage(&self) -> usize {
        match self {
            Self::Direct(direct) => direct.memory_usage(),
            Self::Hashed(hashed) => hashed.memory_usage(),
        }
    }
}
