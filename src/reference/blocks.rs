//! Values 64 at a time, beside one word of their mask: the shape that compilers vectorise.
//!
//! Loops over blocks are long, so callers keep them out of line.

use bytemuck::{Pod, cast, cast_slice_mut};

use crate::operand::{Column, Live, Source};

pub const BLOCK: usize = 64;

/// Whether `len` elements of `T` make a block, and fit a vector's lanes.
#[inline(always)]
pub fn suit<T>(len: usize) -> bool {
    matches!(size_of::<T>(), 1 | 2 | 4 | 8) && len >= BLOCK
}

/// Whether a pass over every block beats visiting the live values, to judge by one word.
#[inline(always)]
pub fn repay<T>(Column { values, mask }: Column<'_, T>) -> bool {
    suit::<T>(values.len())
        && mask.is_none_or(|mask| mask.last_word().count_ones() as usize > 2 * size_of::<T>())
}

/// The whole blocks.
#[inline(always)]
pub fn blocks<T>(values: &[T]) -> impl Iterator<Item = &[T; BLOCK]> {
    values.chunks_exact(BLOCK).map(|block| block.try_into().expect("it is exact"))
}

/// Gives each value to lane `position % lanes`, first to last. `lanes` is a constant that divides a
/// block. `dead` stands in for the values that are masked off, and fills up the last block.
#[inline(always)]
pub fn for_each_lane<T: Pod>(
    Column { values, mask }: Column<'_, T>,
    lanes: usize,
    dead: T,
    mut visit: impl FnMut(usize, T),
) {
    let whole = values.len() / BLOCK * BLOCK;
    if let Some(mask) = mask {
        for (index, block) in blocks(values).enumerate() {
            let ones = spread::<T>(mask.whole_word(index));
            for (row, ones) in block.chunks_exact(lanes).zip(ones.chunks_exact(lanes)) {
                (0..lanes).for_each(|lane| visit(lane, blend(ones[lane], row[lane], dead)));
            }
        }
    } else {
        for row in values[..whole].chunks_exact(lanes) {
            (0..lanes).for_each(|lane| visit(lane, row[lane]));
        }
    }
    if whole < values.len() {
        let mut last = [dead; BLOCK];
        Column { values, mask }.slice(whole, BLOCK).for_each_live(|at, value| last[at] = value);
        for row in last.chunks_exact(lanes) {
            (0..lanes).for_each(|lane| visit(lane, row[lane]));
        }
    }
}

/// Combines each lane with the one half way further on, until one is left.
#[inline(always)]
pub fn fold_in_halves<T: Copy>(lanes: &mut [T], combine: impl Fn(T, T) -> T) -> T {
    for half in (0..lanes.len().ilog2()).rev().map(|log| 1 << log) {
        (0..half).for_each(|lane| lanes[lane] = combine(lanes[lane], lanes[lane + half]));
    }
    lanes[0]
}

/// An element for each bit: all ones where it is set, and zero elsewhere.
#[inline(always)]
pub fn spread<T: Pod>(word: u64) -> [T; BLOCK] {
    #[inline(always)]
    fn look_up<const BYTES: usize, const ENTRIES: usize>(out: &mut [u8], word: u64) {
        let (table, bits) = (const { &table::<BYTES, ENTRIES>() }, ENTRIES.ilog2() as usize);
        for (i, to) in out.chunks_exact_mut(BYTES).enumerate() {
            to.copy_from_slice(&table[(word >> (bits * i)) as usize % ENTRIES]);
        }
    }

    let mut ones = [T::zeroed(); BLOCK];
    match size_of::<T>() {
        1 => look_up::<8, 256>(cast_slice_mut(&mut ones), word),
        2 => look_up::<16, 256>(cast_slice_mut(&mut ones), word),
        4 => look_up::<16, 16>(cast_slice_mut(&mut ones), word),
        _ => look_up::<32, 16>(cast_slice_mut(&mut ones), word),
    }
    ones
}

/// Each entry has the bits of its index, widened to fill it.
const fn table<const BYTES: usize, const ENTRIES: usize>() -> [[u8; BYTES]; ENTRIES] {
    let (mut table, mut i) = ([[0; BYTES]; ENTRIES], 0);
    while i < BYTES * ENTRIES {
        let (entry, byte) = (i / BYTES, i % BYTES);
        table[entry][byte] = 0xff * (entry >> (byte * ENTRIES.ilog2() as usize / BYTES) & 1) as u8;
        i += 1;
    }
    table
}

/// `live` if `ones` is all ones, and `dead` if it is zero.
#[inline(always)]
pub fn blend<T: Pod>(ones: T, live: T, dead: T) -> T {
    from_bits(to_bits(live) & to_bits(ones) | to_bits(dead) & !to_bits(ones))
}

/// Of an element of 1, 2, 4 or 8 bytes.
#[inline(always)]
pub fn to_bits<T: Pod>(value: T) -> u64 {
    match size_of::<T>() {
        1 => cast::<T, u8>(value).into(),
        2 => cast::<T, u16>(value).into(),
        4 => cast::<T, u32>(value).into(),
        _ => cast(value),
    }
}

#[inline(always)]
pub fn from_bits<T: Pod>(bits: u64) -> T {
    match size_of::<T>() {
        1 => cast(bits as u8),
        2 => cast(bits as u16),
        4 => cast(bits as u32),
        _ => cast(bits),
    }
}

/// An operand of any form as blocks, so that one loop serves every form.
pub struct Blocks<'a, T> {
    source: Source<'a, T>,
    copy: [T; BLOCK],
}

impl<'a, T: Pod> Blocks<'a, T> {
    #[inline(always)]
    pub fn of(source: Source<'a, T>) -> Self {
        let value = if let Source::Scalar(value) = source { value } else { T::zeroed() };
        Self { source, copy: [value; BLOCK] }
    }

    /// The block at `index`, where the output holds `old`.
    #[inline(always)]
    pub fn get(&mut self, index: usize, old: &[T]) -> &[T] {
        match self.source {
            Source::Slice(values) => return &values[BLOCK * index..][..BLOCK],
            Source::InPlace => self.copy.copy_from_slice(old),
            Source::Scalar(_) => {}
        }
        &self.copy
    }
}

/// A word whose bit `i` is `holds(i)`. Results as bytes first make a loop that compilers vectorise.
#[inline(always)]
pub fn pack(holds: impl Fn(usize) -> bool) -> u64 {
    const GATHER_LOW_BITS: u64 = 0x0102_0408_1020_4080;
    let mut bytes = [[0; 8]; 8];
    bytes.as_flattened_mut().iter_mut().enumerate().for_each(|(i, byte)| *byte = holds(i).into());
    let gather = |eight| (u64::from_le_bytes(eight).wrapping_mul(GATHER_LOW_BITS) >> 56) as u8;
    u64::from_le_bytes(bytes.map(gather))
}
