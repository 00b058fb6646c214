//! [`Groups`]: dense ids for keys.

use core::fmt;

use super::batch::{Batch, EVERY_ROW, Type};
use super::code::Nulls;
use super::secrets::Secrets;
use super::store::Stored;
use super::table::{Scratch, Table};
use crate::reference::keys::BLOCK;
use crate::{Element, Error, Kernels, Mask, Source, Strings};

/// Gives each distinct key the next id from 0, for [`sum_by`](crate::PlanBuilder::sum_by) and its like.
///
/// A key is a row of one or more columns, of numbers or strings. As in SQL, a column's nulls are equal,
/// and so are its zeros and its NaNs. No result depends on the CPU or the seed.
///
/// ```
/// use opmask::{Groups, Kernels, Source};
///
/// let (mut groups, mut ids) = (Groups::new(Kernels::detect()), [0; 3]);
/// groups.intern(&mut ids, &[Source::column(&[70i64, 50, 70])])?;
/// assert_eq!((ids, groups.column::<i64>(0).0), ([0, 1, 0], &[70, 50][..]));
/// # Ok::<(), opmask::Error>(())
/// ```
pub struct Groups(Table);

impl Groups {
    /// It allocates nothing, and takes its types from the first batch.
    #[inline]
    pub fn new(k: Kernels) -> Self {
        Self(Table::new(k, Nulls::Grouped))
    }

    /// Expects this many groups, and so allocates for them at once when it next grows.
    #[must_use]
    #[inline]
    pub fn with_capacity(mut self, groups: usize) -> Self {
        self.0.capacity = groups;
        self
    }

    /// Replaces the hash's seed, which is random with `std`, and fixed without. Whoever knows a seed
    /// can choose keys that are slow.
    ///
    /// # Panics
    ///
    /// If there has been a batch.
    #[must_use]
    #[track_caller]
    #[inline]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.0.reseed(Secrets::new(seed));
        self
    }

    /// For tests: hashes collide, and there may be only `most` groups.
    #[cfg(feature = "cli")]
    #[doc(hidden)]
    #[inline]
    pub fn weakened(mut self, most: usize) -> Self {
        self.0.reseed(self.0.secrets.weakened());
        self.0.most = most.min(self.0.most);
        self
    }

    /// Writes the id of each row's key.
    ///
    /// # Errors
    ///
    /// Unless `keys` are one or more columns or strings, as long as `ids`, and of the first batch's
    /// types; if there would be more than 2^32 - 1 groups; or if an allocation fails. The groups are then
    /// as they were, and `ids` holds nothing of use.
    #[inline]
    pub fn intern(&mut self, ids: &mut [u32], keys: &[Source<'_>]) -> Result<(), Error> {
        let batch = Batch::filling(keys, "ids", ids.len())?;
        let (mark, mut scratch) = (self.0.admit(batch)?, Scratch::NEW);
        (batch.blocks().zip(ids.chunks_mut(BLOCK)))
            .try_for_each(|(block, ids)| {
                self.0.intern(block, &EVERY_ROW[..block.len], ids, &mut scratch)
            })
            .inspect_err(|_| self.0.go_back(mark))
    }

    /// The number of groups.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.len
    }

    /// Whether there are no groups.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// A column of the keys, in the order of their ids, and its validity. A null's value is zero, and a
    /// float is the first of its group that was seen. Before the first batch, every column is empty.
    ///
    /// # Panics
    ///
    /// If the keys have no such column, or it is not of `T`.
    #[track_caller]
    pub fn column<T: Element>(&self, column: usize) -> (&[T], Mask<'_>) {
        let stored = self.stored(column, Type::Number(T::KIND));
        stored.map_or((&[], Mask::new(&[], 0, 0)), |stored| (stored.values(), stored.validity()))
    }

    /// The same, of a column of strings.
    ///
    /// # Panics
    ///
    /// If the keys have no such column, or it is not of strings.
    #[track_caller]
    #[inline]
    pub fn strings(&self, column: usize) -> Strings<'_> {
        static NONE: Stored = Stored::new(Type::Strings);
        self.stored(column, Type::Strings).unwrap_or(&NONE).strings()
    }

    /// The bytes that it has allocated.
    #[inline]
    pub fn memory_usage(&self) -> usize {
        self.0.memory_usage()
    }

    #[track_caller]
    #[inline]
    fn stored(&self, column: usize, wanted: Type) -> Option<&Stored> {
        let count = self.0.columns.len();
        assert!(count == 0 || column < count, "there is no column {column} in keys of {count}");
        let stored = self.0.columns.get(column)?;
        let (of, name) = (stored.of.name(), wanted.name());
        assert!(stored.of == wanted, "key column {column} is of {of}, not {name}");
        Some(stored)
    }
}

impl fmt::Debug for Groups {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Groups").field("len", &self.len()).finish_non_exhaustive()
    }
}
