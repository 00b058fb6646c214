//! The loops of a plan's operations, over tiles of rows, in shapes that compilers vectorise.

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use super::blocks::pack;
use super::sum::LANE_BYTES;
use crate::mask::ones;
use crate::number::kind::element_of;

/// A tile has a row for each bit of a truth.
pub const ROWS: usize = 64;

/// How many groups one step sums or counts.
pub const GROUPS: usize = 4;

pub const INTEGER_TOTALS_BYTES: usize = 128;

/// The totals of a sum are its lanes, and then a word that is not zero if it has had a row.
pub const SUM_BYTES: usize = LANE_BYTES + 8;

/// What an operation may read. It fills its output with as many tiles, or with a bitmap of them.
/// A value that has only one tile is a constant, and repeats.
pub struct Args<'a> {
    pub tile: &'a [u8],
    pub operands: [&'a [u8]; 2],
    pub imm: [u64; 2],
    /// A word for each tile.
    pub truths: &'a [u64],
}

/// Gives each tile of a value by its number.
#[inline(always)]
pub fn tiles<'a, T: Pod>(bytes: &'a [u8]) -> impl Fn(usize) -> &'a [T; ROWS] {
    let tiles: &[[T; ROWS]] = cast_slice(bytes);
    let last = tiles.len().checked_sub(1).expect("a value has a tile");
    move |nth| &tiles[nth.min(last)]
}

/// Sets each row of `out` to what `row` makes of its tile's `operands`.
#[inline(always)]
fn fill<A: Copy, T: Pod>(
    out: &mut [u8],
    operands: impl Fn(usize) -> A,
    row: impl Fn(A, usize) -> T,
) {
    for (nth, out) in cast_slice_mut::<u8, [T; ROWS]>(out).iter_mut().enumerate() {
        let operands = operands(nth);
        out.iter_mut().enumerate().for_each(|(i, slot)| *slot = row(operands, i));
    }
}

/// Sets each word of a bitmap.
#[inline(always)]
pub fn fill_words(out: &mut [u8], mut word: impl FnMut(usize) -> u64) {
    for (nth, out) in cast_slice_mut::<u8, [u8; 8]>(out).iter_mut().enumerate() {
        *out = word(nth).to_le_bytes();
    }
}

#[inline(always)]
fn decide<A: Copy>(out: &mut [u8], operands: impl Fn(usize) -> A, row: impl Fn(A, usize) -> bool) {
    fill_words(out, |nth| {
        let operands = operands(nth);
        pack(|i| row(operands, i))
    });
}

#[inline(always)]
pub fn unary<T: Pod>(args: &Args<'_>, out: &mut [u8], f: impl Fn(T, u64) -> T) {
    let imm = args.imm[0];
    fill(out, tiles(args.tile), |x, i| f(x[i], imm));
}

/// Without an operand, the first immediate stands for it.
#[inline(always)]
pub fn binary<T: Pod>(args: &Args<'_>, out: &mut [u8], f: impl Fn(T, T) -> T) {
    let a = tiles(args.tile);
    if args.operands[0].is_empty() {
        let b = element_of(args.imm[0].into());
        return fill(out, a, |a, i| f(a[i], b));
    }
    let b = tiles(args.operands[0]);
    fill(out, |nth| (a(nth), b(nth)), |(a, b), i| f(a[i], b[i]));
}

#[inline(always)]
pub fn ternary<T: Pod>(args: &Args<'_>, out: &mut [u8], f: impl Fn(T, T, T) -> T) {
    let (a, [b, c]) = (tiles(args.tile), args.operands.map(tiles));
    fill(out, |nth| (a(nth), b(nth), c(nth)), |(a, b, c), i| f(a[i], b[i], c[i]));
}

#[inline(always)]
pub fn convert<T: Pod, U: Pod>(args: &Args<'_>, out: &mut [u8], f: impl Fn(T) -> U) {
    fill(out, tiles(args.operands[0]), |x, i| f(x[i]));
}

#[inline(always)]
pub fn compare<T: Pod>(args: &Args<'_>, out: &mut [u8], f: impl Fn(T, T) -> bool) {
    let (a, b) = (tiles(args.tile), tiles(args.operands[0]));
    decide(out, |nth| (a(nth), b(nth)), |(a, b), i| f(a[i], b[i]));
}

#[inline(always)]
pub fn test<T: Pod>(args: &Args<'_>, out: &mut [u8], f: impl Fn(T, [u64; 2]) -> bool) {
    let imm = args.imm;
    decide(out, tiles(args.operands[0]), |x, i| f(x[i], imm));
}

#[inline]
pub fn in_set(args: &Args<'_>, out: &mut [u8]) {
    let set = tiles::<u8>(args.operands[1])(0);
    decide(out, tiles::<u8>(args.operands[0]), |x, i| {
        set[usize::from(x[i] / 8)] >> (x[i] % 8) & 1 == 1
    });
}

#[inline(always)]
pub fn select<T: Pod>(args: &Args<'_>, out: &mut [u8]) {
    let (a, b) = (tiles::<T>(args.tile), tiles::<T>(args.operands[0]));
    let out = cast_slice_mut::<u8, [T; ROWS]>(out);
    for (nth, (out, &truth)) in out.iter_mut().zip(args.truths).enumerate() {
        // Starting from the commoner side leaves at most half the rows to visit.
        let (most, rest, bits) = if truth.count_ones() > 32 {
            (a(nth), b(nth), !truth)
        } else {
            (b(nth), a(nth), truth)
        };
        *out = *most;
        for_each_bit(bits, |i| out[i] = rest[i]);
    }
}

/// For an operation so dear that it visits only the rows of its truth. It leaves the others alone.
#[inline(always)]
pub fn wanted<T: Pod, U: Pod>(args: &Args<'_>, out: &mut [u8], f: impl Fn(T) -> U) {
    let (x, out) = (tiles(args.operands[0]), cast_slice_mut::<u8, [U; ROWS]>(out));
    for (nth, (out, &truth)) in out.iter_mut().zip(args.truths).enumerate() {
        let x = x(nth);
        for_each_row(truth, |i| out[i] = f(x[i]));
    }
}

/// The same, of two operands.
#[inline(always)]
pub fn wanted_pairs<T: Pod>(args: &Args<'_>, out: &mut [u8], f: impl Fn(T, T) -> T) {
    let ([a, b], out) = (args.operands.map(tiles), cast_slice_mut::<u8, [T; ROWS]>(out));
    for (nth, (out, &truth)) in out.iter_mut().zip(args.truths).enumerate() {
        let (a, b) = (a(nth), b(nth));
        for_each_row(truth, |i| out[i] = f(a[i], b[i]));
    }
}

/// The same, into a bitmap, whose other rows are clear.
#[inline(always)]
pub fn wanted_bits<T: Pod>(args: &Args<'_>, out: &mut [u8], f: impl Fn(T) -> bool) {
    let x = tiles(args.operands[0]);
    fill_words(out, |nth| {
        let (x, truth, mut word) = (x(nth), args.truths[nth], 0);
        if truth == !0 {
            return pack(|i| f(x[i]));
        }
        for_each_bit(truth, |i| word |= u64::from(f(x[i])) << i);
        word
    });
}

#[inline(always)]
fn for_each_bit(bits: u64, mut visit: impl FnMut(usize)) {
    ones(bits).for_each(|row| visit(row % ROWS));
}

/// The same, and quicker for a whole tile.
#[inline(always)]
fn for_each_row(truth: u64, visit: impl FnMut(usize)) {
    if truth == !0 { (0..ROWS).for_each(visit) } else { for_each_bit(truth, visit) }
}

/// Calls `visit` with the tile's number, the row and the value, wherever the truth holds.
#[inline(always)]
fn for_each_live<T: Pod>(args: &Args<'_>, mut visit: impl FnMut(usize, usize, T)) {
    let x = tiles::<T>(args.tile);
    for (nth, &truth) in args.truths.iter().enumerate() {
        let x = x(nth);
        for_each_row(truth, |i| visit(nth, i, x[i]));
    }
}

/// A sum's lanes, once it has noted the rows that it sees.
#[inline(always)]
fn lanes<'a, T: Pod>(args: &Args<'_>, totals: &'a mut [u8]) -> &'a mut [T] {
    let (lanes, seen) = totals.split_at_mut(LANE_BYTES);
    cast_slice_mut::<u8, u64>(seen)[0] |= args.truths.iter().fold(0, |any, truth| any | truth);
    cast_slice_mut(lanes)
}

/// Adds the live rows to a block's lanes.
#[inline(always)]
pub fn sum_floats<T: Pod + core::ops::AddAssign>(args: &Args<'_>, totals: &mut [u8]) {
    let lanes: &mut [T] = lanes(args, totals);
    for_each_live(args, |_, i, x| lanes[i % (LANE_BYTES / size_of::<T>())] += x);
}

/// The totals of 64-bit integers are a line of wrapping sums, and a line whose high halves sum the
/// top 16 bits. Over 65,536 rows or fewer the rest adds up to less than a word, so they are exact.
#[inline(always)]
pub fn sum_integers<T: Pod + Into<i128>>(args: &Args<'_>, totals: &mut [u8]) {
    let totals: &mut [u64] = lanes(args, totals);
    let mut both = (totals[0], totals[8]);
    for_each_live(args, |_, _, x: T| both = add_exactly(both, x.into()));
    (totals[0], totals[8]) = both;
}

/// The same for each of [`GROUPS`]. The operand has a byte for each row: its group, plus the first
/// immediate.
#[inline(always)]
pub fn sum_by<T: Pod + Into<i128>>(args: &Args<'_>, totals: &mut [u8]) {
    let groups: &mut [[u64; INTEGER_TOTALS_BYTES / 8]] = cast_slice_mut(totals);
    let (keys, first) = (tiles::<u8>(args.operands[0]), args.imm[0] as u8);
    for_each_live(args, |nth, i, x: T| {
        if let Some(totals) = groups.get_mut(usize::from(keys(nth)[i].wrapping_sub(first))) {
            (totals[0], totals[8]) = add_exactly((totals[0], totals[8]), x.into());
        }
    });
}

/// Adds to a word for each of those groups.
#[inline(always)]
pub fn count_by(args: &Args<'_>, totals: &mut [u8]) {
    let (keys, first) = (tiles::<u8>(args.operands[0]), args.imm[0] as u8);
    for (key, count) in (first..).zip(cast_slice_mut::<u8, u64>(totals)) {
        for (nth, truth) in args.truths.iter().enumerate() {
            let keys = keys(nth);
            *count += u64::from((pack(|i| keys[i] == key) & truth).count_ones());
        }
    }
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
