//! [`Probe`]: a batch's matches in a join, a buffer at a time.

use core::fmt;
use core::ops::Range;

use super::batch::{Batch, List};
use super::code::{self, Coded};
use super::join::Join;
use super::table::Scratch;
use crate::arch::ArrayRoutines;
use crate::error::keys::Fault;
use crate::operand::{self, same_len};
use crate::reference::bitmap::compare_by;
use crate::reference::keys::{ABSENT, BLOCK};
use crate::{Cmp, Error, Kernels, Mask, Number, Source};

/// How many blocks go round the filter, after one of which it passed too much to pay.
const UNSIFTED_BLOCKS: u8 = 31;

/// The pairs of rows whose keys are equal, in the order of the probing rows, then of the built ones. It
/// allocates nothing, however many there are.
///
/// ```
/// use opmask::{Join, Kernels, Source};
///
/// let (mut builder, keys) = (Join::builder(Kernels::detect()), [Source::column(&[1u8; 3])]);
/// builder.add(&keys)?;
/// let join = builder.build();
/// let (mut probe, mut probing, mut built) = (join.probe(&keys)?, [0; 4], [0; 4]);
/// assert_eq!([(); 4].map(|()| probe.fill(&mut probing, &mut built)), [4, 4, 1, 0]);
/// # Ok::<(), opmask::Error>(())
/// ```
pub struct Probe<'a> {
    join: &'a Join,
    /// The rows that have not been looked up.
    rest: Batch<'a>,
    unsifted: u8,
    /// The first row of the latest block, and those of its hits that have pairs left.
    start: u32,
    hits: Range<usize>,
    /// For each hit: its row in the block, and the part of the join's `rows` that it has yet to be
    /// paired with. Until a key repeats, that is just its id.
    rows: List,
    from: List,
    to: List,
    scratch: Scratch,
}

impl Join {
    /// Starts to look for a batch's keys.
    ///
    /// # Errors
    ///
    /// Unless `keys` are of one length, which is at most 2^32 - 1, and of the built side's types.
    #[inline]
    pub fn probe<'a>(&'a self, keys: &'a [Source<'a>]) -> Result<Probe<'a>, Error> {
        let (batch, limit) = (Batch::new(keys)?, self.table.most);
        self.table.check_types(batch)?;
        if batch.len > limit {
            return Err(Fault::TooMany { things: "rows in a probe", limit }.into());
        }
        Ok(Probe::new(self, batch))
    }

    /// Sets a bit for each row that has a match, for semi, anti and outer joins. It returns them as a
    /// mask. The last byte's spare bits are cleared, and later bytes are left alone.
    ///
    /// # Errors
    ///
    /// Unless `keys` are of one length and of the built side's types, and `bits` has a bit for each row.
    #[inline]
    pub fn contains<'a>(&self, bits: &'a mut [u8], keys: &[Source<'_>]) -> Result<Mask<'a>, Error> {
        let batch = Batch::new(keys)?;
        self.table.check_types(batch)?;
        let (len, wanted) = (bits.len(), batch.len.div_ceil(8));
        let bits = bits.get_mut(..wanted).ok_or(Fault::Output { name: "bits", len, wanted })?;
        let mut probe = Probe::new(self, batch);
        for (block, bits) in batch.blocks().zip(bits.chunks_mut(BLOCK / 8)) {
            let (hits, mut found) = (probe.look_up(block), [false; BLOCK]);
            probe.rows[..hits].iter().for_each(|&row| found[row as usize % BLOCK] = true);
            other_than(self.table.k, bits, bytemuck::cast_slice(&found[..block.len]), 0u8);
        }
        Ok(Mask::new(bits, 0, batch.len))
    }
}

impl<'a> Probe<'a> {
    #[inline]
    fn new(join: &'a Join, rest: Batch<'a>) -> Self {
        let (rows, from, to) = ([0; BLOCK], [0; BLOCK], [0; BLOCK]);
        Self {
            join,
            rest,
            unsifted: 0,
            start: 0,
            hits: 0..0,
            rows,
            from,
            to,
            scratch: Scratch::NEW,
        }
    }

    /// Writes the next pairs, as a row of the probing batch and a row of the join, and returns how many.
    /// That is fewer than there is room for only at the end, and the rest of the room then holds noise.
    ///
    /// # Panics
    ///
    /// If the buffers are empty, or differ in length.
    #[track_caller]
    #[inline]
    pub fn fill(&mut self, probing: &mut [u32], built: &mut [u32]) -> usize {
        same_len(("`probing`", probing.len()), ("`built`", built.len()));
        assert!(!built.is_empty(), "the buffers have no room for a pair");
        let mut len = 0;
        while len < built.len() && (!self.hits.is_empty() || self.advance()) {
            let (probing, built) = (&mut probing[len..], &mut built[len..]);
            len += match self.join.starts.is_empty() {
                true => self.pair_singles(probing, built),
                false => self.pair_runs(probing, built),
            };
        }
        len
    }

    /// Looks up the next block, if there is one.
    #[inline]
    fn advance(&mut self) -> bool {
        let Some(block) = self.rest.next_block() else { return false };
        (self.start, self.hits) = (block.start as u32, 0..self.look_up(block));
        if let starts @ [_, ..] = &*self.join.starts {
            for (from, to) in self.from[self.hits.clone()].iter_mut().zip(&mut self.to) {
                (*from, *to) = (starts[*from as usize], starts[*from as usize + 1]);
            }
        }
        true
    }

    /// Lists a block's hits in `rows`, and their ids in `from`. Returns how many there are.
    #[inline]
    fn look_up(&mut self, block: Batch<'_>) -> usize {
        let (Join { table, filter, .. }, Scratch { planes, spare, list }) =
            (self.join, &mut self.scratch);
        let (k, Coded { codes, is_exact }) = (table.k, table.encode(block, planes, spare));
        let passed = if self.unsifted == 0 { filter.sift(k, codes, &mut spare[0]) } else { None };
        let rows = block.live(k, passed, list);
        self.unsifted = match passed {
            Some(_) if 3 * rows.len() > block.len => UNSIFTED_BLOCKS,
            _ => self.unsifted.saturating_sub(1),
        };

        let (ids, mut bits) = (&mut self.to[..rows.len()], [0; BLOCK / 8]);
        table.index.find(k, code::select(codes, rows, spare), ids);
        let found = other_than(k, &mut bits, ids, ABSENT);
        k.filter(&mut self.rows[..], rows, found);
        let hits = k.filter(&mut self.from[..], &*ids, found);
        if table.agrees(block, is_exact, &self.rows[..hits], &self.from[..hits]) {
            return hits;
        }
        // Some key shares its code with another.
        (0..hits).fold(0, |kept, hit| {
            let row = block.row(self.rows[hit]);
            let found = table.search(row, table.encode(row, planes, spare));
            (self.rows[kept], self.from[kept]) = (self.rows[hit], found.unwrap_or(ABSENT));
            kept + usize::from(found.is_ok())
        })
    }

    #[inline]
    fn pair_singles(&mut self, probing: &mut [u32], built: &mut [u32]) -> usize {
        let len = self.hits.len().min(built.len());
        let (rows, ids) =
            (&self.rows[self.hits.start..][..len], &self.from[self.hits.start..][..len]);
        probing.iter_mut().zip(rows).for_each(|(out, row)| *out = self.start + row);
        match &*self.join.rows {
            [] => built[..len].copy_from_slice(ids),
            rows => built.iter_mut().zip(ids).for_each(|(out, &id)| *out = rows[id as usize]),
        }
        self.hits.start += len;
        len
    }

    #[inline]
    fn pair_runs(&mut self, probing: &mut [u32], built: &mut [u32]) -> usize {
        /// A run up to this long is copied whole with what follows it, so its length takes no branch.
        const SHORT: usize = 8;

        let mut len = 0;
        while len < built.len() && !self.hits.is_empty() {
            let (hit, room) = (self.hits.start, built.len() - len);
            let (row, rows) =
                (self.start + self.rows[hit], &self.join.rows[self.from[hit] as usize..]);
            let left = (self.to[hit] - self.from[hit]) as usize;
            let taken = left.min(room);
            let mut write = |count: usize| {
                probing[len..][..count].fill(row);
                built[len..][..count].copy_from_slice(&rows[..count]);
            };
            if left <= SHORT && SHORT <= room.min(rows.len()) {
                write(SHORT)
            } else {
                write(taken)
            }
            self.from[hit] += taken as u32;
            self.hits.start += usize::from(taken == left);
            len += taken;
        }
        len
    }
}

impl fmt::Debug for Probe<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Probe").field("join", self.join).finish_non_exhaustive()
    }
}

/// `compare` with `Ne`, which would bring every predicate's loops into the build.
fn other_than<'a, T: Number>(k: Kernels, bits: &'a mut [u8], values: &[T], none: T) -> Mask<'a> {
    let (bits, none) = (&mut bits[..values.len().div_ceil(8)], operand::Source::Scalar(none));
    if k.set.compare(bits, values, Cmp::Ne, none).is_none() {
        compare_by(bits, values, none, |value, none| value != none);
    }
    Mask::new(bits, 0, values.len())
}
