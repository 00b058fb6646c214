//! From keys to dense ids, in the order first seen. `Groups` and `Join` are both this.

use alloc::vec::Vec;

use super::batch::{Batch, List, Type};
use super::code::{self, BLANK, Coded, Nulls, Planes};
use super::index::Index;
use super::memory;
use super::secrets::{GOLDEN, Secrets};
use super::store::Stored;
use crate::error::keys::Fault;
use crate::reference::keys::{ABSENT, BLOCK, Codes};
use crate::{Error, Kernels};

/// The most groups or rows, since one `u32` means none.
pub const MOST: usize = u32::MAX as usize;

pub struct Table {
    pub k: Kernels,
    pub secrets: Secrets,
    pub nulls: Nulls,
    pub capacity: usize,
    /// [`MOST`], but in tests.
    pub most: usize,
    pub len: usize,
    pub index: Index,
    /// There are none before the first batch.
    pub columns: Vec<Stored>,
    /// Whether every code in the index is.
    is_exact: bool,
}

/// What a block needs while it is worked on.
pub struct Scratch {
    pub planes: Planes,
    pub spare: Planes,
    pub list: List,
}

impl Scratch {
    pub const NEW: Self = Self { planes: BLANK, spare: BLANK, list: [0; BLOCK] };
}

/// A table's size at some time, to go back to.
#[derive(Clone, Copy)]
pub struct Mark {
    len: usize,
    has_types: bool,
}

impl Table {
    #[inline]
    pub fn new(k: Kernels, nulls: Nulls) -> Self {
        let (secrets, index, columns) = (Secrets::random(), Index::default(), Vec::new());
        Self { k, secrets, nulls, capacity: 0, most: MOST, len: 0, index, columns, is_exact: true }
    }

    #[track_caller]
    #[inline]
    pub fn reseed(&mut self, secrets: Secrets) {
        assert!(self.columns.is_empty(), "a seed must come before the first batch");
        self.secrets = secrets;
    }

    #[inline]
    pub fn check_types(&self, batch: Batch<'_>) -> Result<(), Error> {
        let (given, wanted) = (batch.columns.len(), self.columns.len());
        if wanted != 0 && given != wanted {
            return Err(Fault::Columns { given, wanted }.into());
        }
        let types =
            batch.columns.iter().map(Type::of).zip(self.columns.iter().map(|column| column.of));
        match types.enumerate().find(|(_, (given, wanted))| given != wanted) {
            Some((column, (given, wanted))) => {
                Err(Fault::Type { column, given: given.name(), wanted: wanted.name() }.into())
            }
            None => Ok(()),
        }
    }

    /// Checks a batch's types, or takes them from the first.
    #[inline]
    pub fn admit(&mut self, batch: Batch<'_>) -> Result<Mark, Error> {
        let mark = Mark { len: self.len, has_types: !self.columns.is_empty() };
        self.check_types(batch)?;
        if !mark.has_types {
            memory::reserve_exact(&mut self.columns, batch.columns.len())?;
            self.columns.extend(batch.columns.iter().map(Type::of).map(Stored::new));
        }
        Ok(mark)
    }

    #[cold]
    pub fn go_back(&mut self, Mark { len, has_types }: Mark) {
        self.len = len;
        if has_types {
            self.index.truncate(len);
            self.columns.iter_mut().for_each(|column| column.truncate(len));
        } else {
            (self.index, self.columns, self.is_exact) = (Index::default(), Vec::new(), true);
        }
    }

    #[inline]
    pub fn encode<'a>(
        &self,
        block: Batch<'a>,
        planes: &'a mut Planes,
        spare: &mut Planes,
    ) -> Coded<'a> {
        code::encode(block, (&self.secrets, self.nulls), planes, spare)
    }

    /// Writes an id for each of `rows` of a block. After an error, the caller must go back.
    #[inline]
    pub fn intern(
        &mut self,
        block: Batch<'_>,
        rows: &[u32],
        ids: &mut [u32],
        scratch: &mut Scratch,
    ) -> Result<(), Error> {
        let Scratch { planes, spare, list } = scratch;
        let Coded { codes, is_exact } = self.encode(block, planes, spare);
        let len = self.len;
        self.is_exact &= is_exact;
        if rows.len() <= self.most - len {
            self.insert(block, rows, code::select(codes, rows, spare), ids, list)?;
            if self.agrees(block, is_exact, rows, ids) {
                return Ok(());
            } else if self.len > len {
                self.go_back(Mark { len, has_types: true });
            }
        }
        self.intern_singly(block, rows, ids, scratch)
    }

    /// For a block in which two keys share a code, or the ids may run out.
    #[cold]
    fn intern_singly(
        &mut self,
        block: Batch<'_>,
        rows: &[u32],
        ids: &mut [u32],
        Scratch { planes, spare, list }: &mut Scratch,
    ) -> Result<(), Error> {
        for (&row, id) in rows.iter().zip(ids) {
            let row = block.row(row);
            let coded = self.encode(row, planes, spare);
            match self.search(row, coded) {
                Ok(found) => *id = found,
                Err(_) if self.len == self.most => {
                    return Err(Fault::TooMany { things: "groups", limit: self.most }.into());
                }
                Err(low) => {
                    let codes = Codes { low: &[low], ..coded.codes };
                    self.insert(row, &[0], codes, core::slice::from_mut(id), list)?;
                }
            }
        }
        Ok(())
    }

    /// The id of a block of one row, or else the low word of a code that is free for it. A key whose
    /// code is another's tries the next in a fixed sequence.
    #[cold]
    pub fn search(&self, row: Batch<'_>, Coded { codes, is_exact }: Coded<'_>) -> Result<u32, u64> {
        let (mut low, mut id) = (codes.low[0], [0]);
        loop {
            self.index.find(self.k, Codes { low: &[low], ..codes }, &mut id);
            if id == [ABSENT] {
                return Err(low);
            } else if self.agrees(row, is_exact, &[0], &id) {
                return Ok(id[0]);
            }
            low = low.wrapping_add(GOLDEN);
        }
    }

    /// Interns the codes of `rows`, and stores the keys of those that are new.
    #[inline]
    fn insert(
        &mut self,
        block: Batch<'_>,
        rows: &[u32],
        codes: Codes<'_>,
        ids: &mut [u32],
        fresh: &mut List,
    ) -> Result<(), Error> {
        let capacity = self.capacity.min(self.most);
        self.index.make_room(&self.secrets.spread, codes, [self.len, capacity])?;
        let count = self.index.intern(self.k, codes, ids, (self.len as u32, fresh));
        self.len += count;
        // A join gives no keys back, so it keeps them only to tell hashes apart.
        if count > 0 && (self.nulls == Nulls::Grouped || !code::are_always_exact(block.columns)) {
            let fresh = &mut fresh[..count];
            if rows.len() < block.len {
                fresh.iter_mut().for_each(|row| *row = rows[*row as usize]);
            }
            for (stored, column) in self.columns.iter_mut().zip(block.columns) {
                stored.append((block, column), fresh, capacity)?;
            }
        }
        Ok(())
    }

    /// Whether each of `rows` has the key of the id that its code has led to.
    #[inline]
    pub fn agrees(&self, block: Batch<'_>, is_exact: bool, rows: &[u32], ids: &[u32]) -> bool {
        let mut columns = self.columns.iter().zip(block.columns);
        self.is_exact && is_exact
            || columns.all(|(stored, column)| stored.agrees((block, column), rows, ids))
    }

    #[inline]
    pub fn memory_usage(&self) -> usize {
        let columns: usize = self.columns.iter().map(Stored::memory_usage).sum();
        self.index.memory_usage() + memory::bytes_of(&self.columns) + columns
    }
}
