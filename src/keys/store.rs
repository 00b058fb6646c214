//! A key column, in the order of the ids. It keeps the value that was seen first.

use alloc::vec::Vec;

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use super::batch::{Batch, Type};
use super::memory::{bytes_of, reserve};
use super::secrets::pieces;
use super::words::{canonical, text_of};
use crate::number::kind::Kind;
use crate::reference::keys::BLOCK;
use crate::strings::{Offsets, Storage};
use crate::{Error, Mask, Source, Strings};

/// So much text is likely to be in the second cache.
const NEAR_BYTES: usize = 256 << 10;

/// Calls `$function` for the unsigned integer of `$kind`'s size.
macro_rules! by_size {
    ($kind:expr, $function:ident $arguments:tt) => {
        match $kind.size() {
            1 => $function::<u8> $arguments,
            2 => $function::<u16> $arguments,
            4 => $function::<u32> $arguments,
            8 => $function::<u64> $arguments,
            _ => $function::<u128> $arguments,
        }
    };
}

pub struct Stored {
    pub of: Type,
    len: usize,
    /// The numbers, or the offsets of the strings as `i64`. A null is zero, or empty.
    cells: Vec<u128>,
    text: Vec<u8>,
    /// Its spare bits are set.
    validity: Vec<u8>,
    may_have_nulls: bool,
}

impl Stored {
    #[inline]
    pub const fn new(of: Type) -> Self {
        let cells = Vec::new();
        Self { of, len: 0, cells, text: Vec::new(), validity: Vec::new(), may_have_nulls: false }
    }

    pub fn values<T: Pod>(&self) -> &[T] {
        &cast_slice(&self.cells)[..self.len]
    }

    #[inline]
    pub fn validity(&self) -> Mask<'_> {
        Mask::new(&self.validity, 0, self.len)
    }

    #[inline]
    pub fn strings(&self) -> Strings<'_> {
        Strings::trusted(
            Storage::Wide(self.offsets()),
            self.may_have_nulls.then(|| self.validity()),
        )
    }

    #[inline]
    fn offsets(&self) -> Offsets<'_, i64> {
        let offsets = cast_slice(&self.cells).get(..=self.len).unwrap_or(&[0]);
        Offsets { offsets, text: &self.text }
    }

    #[inline]
    fn cells_for(&self, len: usize) -> usize {
        match self.of {
            Type::Number(kind) => len.div_ceil(16 / kind.size()),
            Type::Strings => len / 2 + 1,
        }
    }

    /// Adds `rows` of a block. If it must grow, it makes room for `capacity` or more.
    #[inline]
    pub fn append(
        &mut self,
        (block, column): (Batch<'_>, &Source<'_>),
        rows: &[u32],
        capacity: usize,
    ) -> Result<(), Error> {
        fn gather<T: Pod>(
            out: &mut [u128],
            at: usize,
            block: Batch<'_>,
            column: &Source<'_>,
            rows: &[u32],
        ) {
            let (out, values) = (&mut cast_slice_mut::<_, T>(out)[at..], block.values::<T>(column));
            out.iter_mut().zip(rows).for_each(|(out, &row)| *out = values[row as usize]);
        }

        let (old, len, nulls) = (self.len, self.len + rows.len(), block.nulls(column));
        let is_null = |row: u32| nulls.is_some_and(|valid| !valid.get(row as usize));
        let [cells, room] = [len, len.max(capacity)].map(|len| self.cells_for(len));
        reserve(&mut self.cells, room)?;
        reserve(&mut self.validity, len.max(capacity).div_ceil(8))?;
        self.cells.resize(cells, 0);
        self.validity.resize(len.div_ceil(8), !0);

        if let Some(strings) = column.as_strings() {
            for (end, &row) in
                cast_slice_mut::<_, i64>(&mut self.cells)[old + 1..].iter_mut().zip(rows)
            {
                if !is_null(row) {
                    let text = text_of(strings.storage, block.start + row as usize);
                    let total = self.text.len() + text.len();
                    reserve(&mut self.text, total)?;
                    self.text.extend_from_slice(text);
                }
                *end = self.text.len() as i64;
            }
        } else {
            by_size!(column.kind, gather(&mut self.cells, old, block, column, rows));
        }
        if nulls.is_some() {
            for (id, _) in (old..).zip(rows).filter(|&(_, &row)| is_null(row)) {
                self.validity[id / 8] &= !(1 << (id % 8));
                self.may_have_nulls = true;
                if let Type::Number(kind) = self.of {
                    cast_slice_mut(&mut self.cells)[id * kind.size()..][..kind.size()].fill(0u8);
                }
            }
        }
        self.len = len;
        Ok(())
    }

    /// Whether each of `rows` of a block has the value that is stored for its id.
    #[inline]
    pub fn agrees(
        &self,
        (block, column): (Batch<'_>, &Source<'_>),
        rows: &[u32],
        ids: &[u32],
    ) -> bool {
        let nulls = block.nulls(column);
        if nulls.is_none() && !self.may_have_nulls {
            return self.values_agree(block, column, rows, ids);
        }
        let (mut live, mut len, stored) = ([[0; BLOCK]; 2], 0, self.validity());
        for (&row, &id) in rows.iter().zip(ids) {
            let is_live = nulls.is_none_or(|valid| valid.get(row as usize));
            if is_live != stored.get(id as usize) {
                return false;
            }
            (live[0][len], live[1][len]) = (row, id);
            len += usize::from(is_live);
        }
        self.values_agree(block, column, &live[0][..len], &live[1][..len])
    }

    #[inline]
    fn values_agree(
        &self,
        block: Batch<'_>,
        column: &Source<'_>,
        rows: &[u32],
        ids: &[u32],
    ) -> bool {
        fn numbers<T: Pod + Eq + Into<u128>>(
            stored: &Stored,
            (block, column): (Batch<'_>, &Source<'_>),
            rows: &[u32],
            ids: &[u32],
        ) -> bool {
            let (stored, values) = (stored.values::<T>(), block.values::<T>(column));
            rows.iter().zip(ids).all(|(&row, &id)| {
                let (a, b) = (values[row as usize], stored[id as usize]);
                a == b || are_equal_floats(column.kind, a.into() as u64, b.into() as u64)
            })
        }

        let Some(strings) = column.as_strings() else {
            return by_size!(column.kind, numbers(self, (block, column), rows, ids));
        };
        let stored = self.offsets();
        if self.text.len() > NEAR_BYTES {
            // A loop of nothing but loads lets their cache misses overlap.
            let first = |&id: &u32| stored.text.get(stored.start(id as usize)).unwrap_or(&0);
            core::hint::black_box(ids.iter().map(first).fold(0, |any, byte| any | byte));
        }
        let start = block.start;
        match strings.storage {
            Storage::Narrow(column) => {
                texts_agree(stored, move |row| column.row(start + row), rows, ids)
            }
            Storage::Wide(column) => {
                texts_agree(stored, move |row| column.row(start + row), rows, ids)
            }
            Storage::Views(column) => {
                texts_agree(stored, move |row| column.row(start + row), rows, ids)
            }
        }
    }

    /// Also mends what a failed `append` has left.
    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
        self.cells.truncate(self.cells_for(self.len));
        self.validity.truncate(self.len.div_ceil(8));
        if let Some(last) = self.validity.get_mut(self.len / 8) {
            *last |= !0 << (self.len % 8);
        }
        if self.of == Type::Strings {
            self.text.truncate(self.offsets().start(self.len));
        }
    }

    #[inline]
    pub fn memory_usage(&self) -> usize {
        bytes_of(&self.cells) + bytes_of(&self.text) + bytes_of(&self.validity)
    }
}

#[cold]
fn are_equal_floats(kind: Kind, a: u64, b: u64) -> bool {
    kind.is_float() && canonical(kind, a) == canonical(kind, b)
}

/// Overlapping loads settle most lengths without a call, or a branch for each.
#[inline(always)]
fn are_equal(a: &[u8], b: &[u8]) -> bool {
    fn ends_agree<const N: usize>(a: &[u8], b: &[u8]) -> bool {
        a.first_chunk::<N>() == b.first_chunk() && a.last_chunk::<N>() == b.last_chunk()
    }

    match a.len() {
        len if len != b.len() => false,
        16..=48 => {
            let (a, b) = (pieces(a), pieces(b));
            (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) == 0
        }
        8..16 => ends_agree::<8>(a, b),
        4..8 => ends_agree::<4>(a, b),
        _ => a == b,
    }
}

/// Out of line, the loop keeps all that it needs in registers.
#[inline(never)]
fn texts_agree<'a>(
    stored: Offsets<'_, i64>,
    text: impl Fn(usize) -> &'a [u8],
    rows: &[u32],
    ids: &[u32],
) -> bool {
    rows.iter().zip(ids).all(|(&row, &id)| are_equal(text(row as usize), stored.row(id as usize)))
}
