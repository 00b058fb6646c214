//! Values 64 at a time, beside one word of their mask: the shape that compilers vectorise.
//!
//! Loops over blocks are long, so callers keep them out of line.

use bytemuck::{Pod, cast, cast_slice};

use crate::Mask;
use crate::operand::{Column, Live, Source};

pub const BLOCK: usize = 64;

/// This many elements of any size fill whole vectors.
pub const GROUP: usize = 16;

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

/// Gives each live value to lane `position % LANES`, first to last, and may give it `dead()` for any
/// other: as a closure, that stays a constant out of line. `LANES` is a multiple of 8 that divides a block.
#[inline(always)]
pub fn fold_lanes<T: Pod, Lanes, const LANES: usize>(
    column: Column<'_, T>,
    dead: impl Fn() -> T,
    start: impl Fn() -> Lanes,
    give: impl Fn(&mut Lanes, usize, T) + Copy,
) -> Lanes {
    let (whole, _) = column.values.split_at(column.values.len() / BLOCK * BLOCK);
    let mut lanes = match column.mask {
        None => fold_rows::<T, Lanes, LANES>(whole, start, give),
        Some(mask) => fold_masked_rows::<T, Lanes, LANES>(whole, mask, dead, start, give),
    };
    column.slice(whole.len(), BLOCK).for_each_live(|at, value| give(&mut lanes, at % LANES, value));
    lanes
}

// Beside the scalar code that takes the lanes apart, these two would not keep them in whole vectors.

#[inline(never)]
fn fold_rows<T: Pod, Lanes, const LANES: usize>(
    values: &[T],
    start: impl Fn() -> Lanes,
    give: impl Fn(&mut Lanes, usize, T),
) -> Lanes {
    let mut lanes = start();
    // If there are more lanes than registers, each is then loaded and stored only half as often.
    let mut pairs = values.chunks_exact(2 * LANES);
    for rows in &mut pairs {
        for lane in 0..LANES {
            give(&mut lanes, lane, rows[lane]);
            give(&mut lanes, lane, rows[LANES + lane]);
        }
    }
    for row in pairs.remainder().chunks_exact(LANES) {
        (0..LANES).for_each(|lane| give(&mut lanes, lane, row[lane]));
    }
    lanes
}

#[inline(never)]
fn fold_masked_rows<T: Pod, Lanes, const LANES: usize>(
    values: &[T],
    mask: Mask<'_>,
    dead: impl Fn() -> T,
    start: impl Fn() -> Lanes,
    give: impl Fn(&mut Lanes, usize, T),
) -> Lanes {
    let mut lanes = start();
    for (block, mut word) in blocks(values).zip(mask.whole_words()) {
        for row in block.chunks_exact(LANES) {
            for eight in 0..LANES / 8 {
                let ones = spread_byte(word as u8);
                word >>= 8;
                for (i, lane) in (0..8).map(|i| (i, 8 * eight + i)) {
                    give(&mut lanes, lane, blend(ones[i], row[lane], dead()));
                }
            }
        }
    }
    lanes
}

/// Combines each lane with the one half way further on, until one is left.
#[inline(always)]
pub fn fold_in_halves<T: Copy>(lanes: &mut [T], combine: impl Fn(T, T) -> T) -> T {
    for half in (0..lanes.len().ilog2()).rev().map(|log| 1 << log) {
        (0..half).for_each(|lane| lanes[lane] = combine(lanes[lane], lanes[lane + half]));
    }
    lanes[0]
}

/// An element for each of a word's low bits: all ones where it is set, and zero elsewhere.
#[inline(always)]
pub fn spread<T: Pod>(word: u64) -> [T; GROUP] {
    let mut ones = [T::zeroed(); GROUP];
    ones[..8].copy_from_slice(spread_byte(word as u8));
    ones[8..].copy_from_slice(spread_byte((word >> 8) as u8));
    ones
}

#[inline(always)]
fn spread_byte<T: Pod>(byte: u8) -> &'static [T] {
    /// The oldest x86 vectors take an operand from memory only if it is aligned.
    #[repr(align(16))]
    struct Table<T>([[T; 8]; 256]);

    macro_rules! look_up {
        ($t:ty) => {{
            static ONES: Table<$t> = {
                let (mut ones, mut i) = ([[0; 8]; 256], 0);
                while i < 8 * 256 {
                    ones[i / 8][i % 8] = ((i / 8 >> (i % 8) & 1) as $t).wrapping_neg();
                    i += 1;
                }
                Table(ones)
            };
            cast_slice(&ONES.0[usize::from(byte)])
        }};
    }
    match size_of::<T>() {
        1 => look_up!(u8),
        2 => look_up!(u16),
        4 => look_up!(u32),
        _ => look_up!(u64),
    }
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
    let mut bytes = [[0; 8]; 8];
    bytes.as_flattened_mut().iter_mut().enumerate().for_each(|(i, byte)| *byte = holds(i).into());
    (0..8).fold(0, |word, nth| word | u64::from(pack_byte(bytes[nth])) << (8 * nth))
}

/// A byte of these bits, each of which is 0 or 1.
#[inline(always)]
pub fn pack_byte(bits: [u8; 8]) -> u8 {
    const GATHER_LOW_BITS: u64 = 0x0102_0408_1020_4080;
    (u64::from_le_bytes(bits).wrapping_mul(GATHER_LOW_BITS) >> 56) as u8
}
