//! A caller's key columns: checked, and cut into blocks.

use bytemuck::Pod;

use crate::error::keys::Fault;
use crate::mask::ones;
use crate::number::kind::Kind;
use crate::reference::keys::BLOCK;
use crate::source::Sort;
use crate::{Error, Kernels, Mask, Source};

/// Rows, counted from the start of their block.
pub type List = [u32; BLOCK];

/// A bit for each row of a block, in Arrow's order.
pub type Bits = [[u8; 8]; BLOCK / 64];

pub static EVERY_ROW: List = {
    let (mut list, mut row) = ([0; BLOCK], 0);
    while row < BLOCK {
        list[row] = row as u32;
        row += 1;
    }
    list
};

/// The type of a key column. Strings are one type, in any layout.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Type {
    Number(Kind),
    Strings,
}

impl Type {
    #[inline]
    pub fn of(column: &Source<'_>) -> Self {
        if column.sort == Sort::Strings { Self::Strings } else { Self::Number(column.kind) }
    }

    #[inline]
    pub fn name(self) -> &'static str {
        if let Self::Number(kind) = self { kind.name() } else { "strings" }
    }
}

/// Some consecutive rows of one or more columns.
#[derive(Clone, Copy)]
pub struct Batch<'a> {
    pub columns: &'a [Source<'a>],
    pub start: usize,
    pub len: usize,
}

impl<'a> Batch<'a> {
    #[inline]
    pub fn new(columns: &'a [Source<'a>]) -> Result<Self, Error> {
        let wanted = columns.first().ok_or(Fault::NoColumns)?.len;
        for (column, &Source { sort, len, .. }) in columns.iter().enumerate() {
            if !matches!(sort, Sort::Column | Sort::Strings) {
                return Err(Fault::NotAColumn { column, sort: sort.name() }.into());
            } else if len != wanted {
                return Err(Fault::Length { column, len, wanted }.into());
            }
        }
        Ok(Self { columns, start: 0, len: wanted })
    }

    /// The same, for an output that has an element for each row.
    #[inline]
    pub fn filling(
        columns: &'a [Source<'a>],
        name: &'static str,
        len: usize,
    ) -> Result<Self, Error> {
        let batch = Self::new(columns)?;
        let wanted = batch.len;
        if len == wanted { Ok(batch) } else { Err(Fault::Output { name, len, wanted }.into()) }
    }

    /// Takes a block off the front.
    #[inline]
    pub fn next_block(&mut self) -> Option<Self> {
        let block = Self { len: self.len.min(BLOCK), ..*self };
        (self.start, self.len) = (self.start + block.len, self.len - block.len);
        (block.len > 0).then_some(block)
    }

    pub fn blocks(mut self) -> impl Iterator<Item = Self> {
        core::iter::from_fn(move || self.next_block())
    }

    #[inline]
    pub fn row(self, row: u32) -> Self {
        Self { start: self.start + row as usize, len: 1, ..self }
    }

    #[inline(always)]
    pub fn values<T: Pod>(self, column: &Source<'a>) -> &'a [T] {
        &column.values()[self.start..][..self.len]
    }

    /// A column's validity, if it has a null in these rows.
    #[inline]
    pub fn nulls(self, column: &Source<'a>) -> Option<Mask<'a>> {
        let mask = column.mask?.clipped(self.start, self.len);
        let all = |first: usize| !0 >> 64usize.saturating_sub(self.len - first);
        mask.words().ne((0..self.len).step_by(64).map(all)).then_some(mask)
    }

    /// The rows of a block that are `wanted`, and have no null.
    #[inline]
    pub fn live(self, k: Kernels, wanted: Option<Bits>, list: &mut List) -> &[u32] {
        let masks = self.columns.iter().filter_map(|column| self.nulls(column));
        let live = masks.fold(wanted, |live, mask| {
            let mut live = live.unwrap_or([[!0; 8]; BLOCK / 64]);
            for (bytes, word) in live.iter_mut().zip(mask.words()) {
                *bytes = (u64::from_le_bytes(*bytes) & word).to_le_bytes();
            }
            Some(live)
        });
        let Some(live) = live else { return &EVERY_ROW[..self.len] };
        let count = k.positions(list, Mask::new(live.as_flattened(), 0, self.len));
        &list[..count]
    }
}

/// Visits the rows whose bit is clear.
#[inline(always)]
pub fn for_each_null(validity: Mask<'_>, mut visit: impl FnMut(usize)) {
    for (first, word) in (0..).step_by(64).zip(validity.words()) {
        let nulls = !word & !0 >> 64usize.saturating_sub(validity.len() - first);
        ones(nulls).for_each(|bit| visit(first + bit));
    }
}
