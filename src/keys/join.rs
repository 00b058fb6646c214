//! [`Join`]: a table of keys, and the rows that have each.

use alloc::vec::Vec;
use core::fmt;

use super::batch::Batch;
use super::code::Nulls;
use super::filter::Filter;
use super::memory::{bytes_of, reserve};
use super::secrets::Secrets;
use super::table::{Scratch, Table};
use crate::error::keys::Fault;
use crate::reference::keys::{ABSENT, BLOCK};
use crate::{Error, Kernels, Source};

/// The built side of an equi-join. Any number of threads may [`probe`](Self::probe) it at once.
///
/// Keys are as in [`Groups`](crate::Groups), except that one with a null matches nothing. So a mask on
/// either side is also a filter.
///
/// ```
/// use opmask::{Join, Kernels, Source};
///
/// let mut builder = Join::builder(Kernels::detect());
/// builder.add(&[Source::column(&[6i64, 7, 6])])?;
/// let (join, keys) = (builder.build(), [Source::column(&[5i64, 6])]);
/// let (mut probing, mut built) = ([0; 2], [0; 2]);
/// assert_eq!(join.probe(&keys)?.fill(&mut probing, &mut built), 2);
/// assert_eq!((probing, built), ([1, 1], [0, 2]));
/// # Ok::<(), opmask::Error>(())
/// ```
pub struct Join {
    pub(super) table: Table,
    pub(super) filter: Filter,
    /// The rows that have a key, in the order of their ids. Empty if each id is its row.
    pub(super) rows: Vec<u32>,
    /// Where each id's rows start, and the last one's end. Empty if each has one row.
    pub(super) starts: Vec<u32>,
    len: usize,
}

/// Takes the rows of a [`Join`], and numbers them from 0 across all its batches.
///
/// ```
/// use opmask::{Join, Kernels, Source};
///
/// let mut builder = Join::builder(Kernels::detect()).with_capacity(3);
/// builder.add(&[Source::column(&[6i64, 7])])?;
/// builder.add(&[Source::column(&[8i64])])?;
/// assert_eq!(builder.build().len(), 3);
/// # Ok::<(), opmask::Error>(())
/// ```
pub struct JoinBuilder {
    /// Its filter, rows and starts are only reserved.
    join: Join,
    /// Each row's id, or `ABSENT`. Empty while each id is its row.
    ids: Vec<u32>,
    /// How many rows have a key.
    live: usize,
}

impl Join {
    /// It allocates nothing, and takes its types from the first batch.
    #[inline]
    pub fn builder(k: Kernels) -> JoinBuilder {
        let (table, (filter, rows, starts, ids)) =
            (Table::new(k, Nulls::Skipped), Default::default());
        JoinBuilder { join: Self { table, filter, rows, starts, len: 0 }, ids, live: 0 }
    }

    /// The number of rows that were added, null or not.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether no row was added.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The bytes that it has allocated.
    #[inline]
    pub fn memory_usage(&self) -> usize {
        let rows = bytes_of(&self.rows) + bytes_of(&self.starts);
        self.table.memory_usage() + self.filter.memory_usage() + rows
    }
}

impl JoinBuilder {
    /// Expects this many distinct keys, and so allocates for them at once when it next grows.
    #[must_use]
    #[inline]
    pub fn with_capacity(mut self, keys: usize) -> Self {
        self.join.table.capacity = keys;
        self
    }

    /// As [`Groups::with_seed`](crate::Groups::with_seed).
    ///
    /// # Panics
    ///
    /// If there has been a batch.
    #[must_use]
    #[track_caller]
    #[inline]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.join.table.reseed(Secrets::new(seed));
        self
    }

    /// For tests: hashes collide, and there may be only `most` rows.
    #[cfg(feature = "cli")]
    #[doc(hidden)]
    #[inline]
    pub fn weakened(mut self, most: usize) -> Self {
        let table = &mut self.join.table;
        table.reseed(table.secrets.weakened());
        table.most = most.min(table.most);
        self
    }

    /// Adds a batch of rows, and allocates all that [`build`](Self::build) will need.
    ///
    /// # Errors
    ///
    /// Unless `keys` are one or more columns or strings, of one length, and of the first batch's types; if
    /// there would be more than 2^32 - 1 rows; or if an allocation fails. No row is then added.
    #[inline]
    pub fn add(&mut self, keys: &[Source<'_>]) -> Result<(), Error> {
        let (batch, limit) = (Batch::new(keys)?, self.join.table.most);
        if batch.len > limit - self.join.len {
            return Err(Fault::TooMany { things: "rows in a join", limit }.into());
        }
        let (mark, counts) = (self.join.table.admit(batch)?, (self.join.len, self.live));
        let listed = self.ids.len();
        self.add_blocks(batch).inspect_err(|_| {
            self.join.table.go_back(mark);
            self.ids.truncate(listed);
            (self.join.len, self.live) = counts;
        })
    }

    #[inline]
    fn add_blocks(&mut self, batch: Batch<'_>) -> Result<(), Error> {
        let Join { table, filter, rows, starts, len } = &mut self.join;
        let (mut scratch, mut list, mut ids) = (Scratch::NEW, [0; BLOCK], [0; BLOCK]);
        for block in batch.blocks() {
            let live = block.live(table.k, None, &mut list);
            table.intern(block, live, &mut ids[..live.len()], &mut scratch)?;
            let first = *len;
            (*len, self.live) = (first + block.len, self.live + live.len());
            if table.len < *len {
                reserve(&mut self.ids, *len)?;
                self.ids.extend(self.ids.len() as u32..first as u32);
                self.ids.resize(*len, ABSENT);
                let added = &mut self.ids[first..];
                live.iter().zip(&ids).for_each(|(&row, &id)| added[row as usize] = id);
            }
        }
        reserve(rows, if table.len < *len { self.live } else { 0 })?;
        reserve(starts, if table.len < self.live { table.len + 1 } else { 0 })?;
        filter.reserve(&table.index, table.len)
    }

    /// Finishes the join. It allocates nothing, and so cannot fail.
    #[inline]
    pub fn build(self) -> Join {
        let Self { mut join, ids, live } = self;
        let Join { table, filter, rows, starts, .. } = &mut join;
        filter.fill(&table.index, table.len);
        let keyed = ids.iter().enumerate().filter(|&(_, &id)| id != ABSENT);
        if table.len == live {
            rows.extend(keyed.map(|(row, _)| row as u32));
            return join;
        }
        // A counting sort. Each start counts down from its id's end, so the rows go in from the last.
        starts.resize(table.len + 1, 0);
        keyed.clone().for_each(|(_, &id)| starts[id as usize] += 1);
        (1..starts.len()).for_each(|id| starts[id] += starts[id - 1]);
        rows.resize(live, 0);
        for (row, &id) in keyed.rev() {
            starts[id as usize] -= 1;
            rows[starts[id as usize] as usize] = row as u32;
        }
        join
    }

    /// The bytes that it has allocated.
    #[inline]
    pub fn memory_usage(&self) -> usize {
        self.join.memory_usage() + bytes_of(&self.ids)
    }
}

impl fmt::Debug for Join {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Join").field("len", &self.len).finish_non_exhaustive()
    }
}

impl fmt::Debug for JoinBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("JoinBuilder").field("len", &self.join.len).finish_non_exhaustive()
    }
}
