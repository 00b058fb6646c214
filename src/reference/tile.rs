//! The loops of a pass's operations, each over one tile of rows, in shapes that compilers vectorise.

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use super::blocks::pack;
use super::kind::element_of;
use super::sum::LANE_BYTES;

/// A tile has a row for each bit of a truth.
pub const ROWS: usize = 64;

/// How many groups one step sums.
pub const GROUPS: usize = 4;

pub const INTEGER_TOTALS_BYTES: usize = 128;

/// What an operation may read. It returns a truth, if it makes one.
pub struct Args<'a> {
    pub tile: &'a [u8],
    pub operands: [&'a [u8]; 2],
    pub imm: [u64; 2],
    pub truth: u64,
}

#[inline(always)]
fn rows<T: Pod>(bytes: &[u8]) -> &[T; ROWS] {
    cast_slice(&bytes[..ROWS * size_of::<T>()]).try_into().expect("it has that length")
}

#[inline(always)]
fn fill<T: Pod>(out: &mut [u8], row: impl Fn(usize) -> T) -> u64 {
    let out: &mut [T] = cast_slice_mut(&mut out[..ROWS * size_of::<T>()]);
    out.iter_mut().enumerate().for_each(|(i, slot)| *slot = row(i));
    0
}

#[inline(always)]
pub fn unary<T: Pod>(args: &Args<'_>, out: &mut [u8], f: impl Fn(T, u64) -> T) -> u64 {
    let (x, imm) = (rows(args.tile), args.imm[0]);
    fill(out, |i| f(x[i], imm))
}

/// Without an operand, the first immediate stands for it.
#[inline(always)]
pub fn binary<T: Pod>(args: &Args<'_>, out: &mut [u8], f: impl Fn(T, T) -> T) -> u64 {
    let a = rows(args.tile);
    if args.operands[0].is_empty() {
        let b = element_of(args.imm[0].into());
        return fill(out, |i| f(a[i], b));
    }
    let b = rows(args.operands[0]);
    fill(out, |i| f(a[i], b[i]))
}

#[inline(always)]
pub fn ternary<T: Pod>(args: &Args<'_>, out: &mut [u8], f: impl Fn(T, T, T) -> T) -> u64 {
    let (a, [b, c]) = (rows(args.tile), args.operands.map(rows));
    fill(out, |i| f(a[i], b[i], c[i]))
}

#[inline(always)]
pub fn convert<T: Pod, U: Pod>(args: &Args<'_>, out: &mut [u8], f: impl Fn(T) -> U) -> u64 {
    let x = rows(args.operands[0]);
    fill(out, |i| f(x[i]))
}

#[inline(always)]
pub fn compare<T: Pod>(args: &Args<'_>, _: &mut [u8], f: impl Fn(T, T) -> bool) -> u64 {
    let (a, b) = (rows(args.tile), rows(args.operands[0]));
    pack(|i| f(a[i], b[i]))
}

#[inline(always)]
pub fn test<T: Pod>(args: &Args<'_>, _: &mut [u8], f: impl Fn(T, [u64; 2]) -> bool) -> u64 {
    let (x, imm) = (rows(args.operands[0]), args.imm);
    pack(|i| f(x[i], imm))
}

/// Whether each row is in the operand, which is sorted.
#[inline(always)]
pub fn search<T: Pod + Ord>(args: &Args<'_>) -> u64 {
    let (x, table) = (rows::<T>(args.tile), cast_slice::<u8, T>(args.operands[0]));
    pack(|i| table.binary_search(&x[i]).is_ok())
}

#[inline(always)]
pub fn select<T: Pod>(args: &Args<'_>, out: &mut [u8]) -> u64 {
    let (a, b) = (rows::<T>(args.tile), rows::<T>(args.operands[0]));
    // Starting from the commoner side leaves at most half the rows to visit.
    let (most, rest, bits) =
        if args.truth.count_ones() > 32 { (a, b, !args.truth) } else { (b, a, args.truth) };
    fill(out, |i| most[i]);
    let out: &mut [T] = cast_slice_mut(out);
    for_each_bit(bits, |i| out[i] = rest[i]);
    0
}

#[inline(always)]
fn for_each_bit(mut bits: u64, mut visit: impl FnMut(usize)) {
    while bits != 0 {
        visit(bits.trailing_zeros() as usize % ROWS);
        bits &= bits - 1;
    }
}

#[inline(always)]
fn for_each_live<T: Pod>(args: &Args<'_>, mut visit: impl FnMut(usize, T)) {
    let x = rows::<T>(args.tile);
    if args.truth == !0 {
        (0..ROWS).for_each(|i| visit(i, x[i]));
    } else {
        for_each_bit(args.truth, |i| visit(i, x[i]));
    }
}

/// Adds the live rows to a block's lanes.
#[inline(always)]
pub fn sum_floats<T: Pod + core::ops::AddAssign>(args: &Args<'_>, lanes: &mut [u8]) -> u64 {
    let lanes: &mut [T] = cast_slice_mut(&mut lanes[..LANE_BYTES]);
    for_each_live(args, |i, x| lanes[i % (LANE_BYTES / size_of::<T>())] += x);
    0
}

/// The totals of 64-bit integers are a line of wrapping sums, and a line whose high halves sum the
/// top 16 bits. Over 65,536 rows or fewer the rest adds up to less than a word, so they are exact.
#[inline(always)]
pub fn sum_integers<T: Pod + Into<i128>>(args: &Args<'_>, totals: &mut [u8]) -> u64 {
    let totals: &mut [u64] = cast_slice_mut(totals);
    let mut both = (totals[0], totals[8]);
    for_each_live(args, |_, x: T| both = add_exactly(both, x.into()));
    (totals[0], totals[8]) = both;
    0
}

/// The same for each of [`GROUPS`]. The operand has a byte for each row: its group, plus the first
/// immediate.
#[inline(always)]
pub fn sum_by<T: Pod + Into<i128>>(args: &Args<'_>, totals: &mut [u8]) -> u64 {
    let groups: &mut [[u64; INTEGER_TOTALS_BYTES / 8]] = cast_slice_mut(totals);
    let keys = rows::<u8>(args.operands[0]);
    for_each_live(args, |i, x: T| {
        if let Some(totals) = groups.get_mut(usize::from(keys[i].wrapping_sub(args.imm[0] as u8))) {
            (totals[0], totals[8]) = add_exactly((totals[0], totals[8]), x.into());
        }
    });
    0
}

#[inline(always)]
fn add_exactly((wrapped, top): (u64, u64), x: i128) -> (u64, u64) {
    (wrapped.wrapping_add(x as u64), top.wrapping_add(((x >> 48) as u64) << 32))
}

/// The sum that those totals stand for.
#[inline]
pub fn integer_total(totals: &[u8]) -> i128 {
    let (wrapped, top) = cast_slice::<u8, u64>(totals)[..16].split_at(8);
    let wrapped = wrapped.iter().fold(0u64, |sum, &lane| sum.wrapping_add(lane));
    let top = i128::from(top.iter().map(|&lane| lane as i64 >> 32).sum::<i64>()) << 48;
    top + i128::from(wrapped.wrapping_sub(top as u64))
}

/// The 64 bits of a bitmap from bit `shift`, which is below 8.
#[inline(always)]
pub fn bits_at(bytes: &[u8], shift: u64) -> u64 {
    let word = |bytes: &[u8]| u64::from_le_bytes(bytes.try_into().expect("it has eight"));
    word(&bytes[..8]) >> shift | if shift > 0 { word(&bytes[1..9]) >> shift << 8 } else { 0 }
}
