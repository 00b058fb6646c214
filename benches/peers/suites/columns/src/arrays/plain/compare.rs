//! Comparisons, packed into a bitmap.

use super::Scalar;
use super::bitwise::store_short;
use crate::{Bits, Input};
use harness::worker::{Peer, Race};

pub fn enter<'a, T: Scalar>(
    race: &mut Race<'a>,
    input: Input<'a, T>,
    b: &'a [T],
    holds: impl Fn(T, T) -> bool + Copy + 'a,
) {
    macro_rules! enter {
        ($($name:literal => $pack:ident),*) => {$(
            let masks = input.masks.map(|masks| masks.each(|bits| bits));
            race.peer(Peer::tuned($name), move |out: &mut [u8], turn| {
                let mask = masks.as_ref().map(|all| all[turn]);
                compare(out, input.a, b, mask, holds, |a, b| $pack(a, b, holds));
            });
        )*};
    }
    enter!("loop, shifts" => by_shifts, "loop, multiplies" => by_multiplies);
}

#[inline(always)]
fn compare<T: Copy>(
    out: &mut [u8],
    a: &[T],
    b: &[T],
    mask: Option<Bits>,
    holds: impl Fn(T, T) -> bool,
    pack: impl Fn(&[T; 64], &[T; 64]) -> u64,
) {
    let live = |index| mask.map_or(u64::MAX, |mask| mask.word(index));
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks(), b.as_chunks());
    let (words, rest) = out.split_at_mut(8 * a.len());
    for (index, ((to, a), b)) in words.as_chunks_mut().0.iter_mut().zip(a).zip(b).enumerate() {
        *to = (pack(a, b) & live(index)).to_le_bytes();
    }
    if !rest.is_empty() {
        store_short(rest, by_shifts(a_rest, b_rest, holds) & live(a.len()));
    }
}

#[inline(always)]
pub fn by_shifts<T: Copy>(a: &[T], b: &[T], holds: impl Fn(T, T) -> bool) -> u64 {
    let lanes = a.iter().zip(b).enumerate();
    lanes.fold(0, |word, (lane, (&a, &b))| word | u64::from(holds(a, b)) << lane)
}

/// The comparisons vectorise into bytes, and a multiplication gathers eight of them into bits.
#[inline(always)]
fn by_multiplies<T: Copy>(a: &[T; 64], b: &[T; 64], holds: impl Fn(T, T) -> bool) -> u64 {
    let mut flags = [0; 64];
    for lane in 0..64 {
        flags[lane] = u8::from(holds(a[lane], b[lane]));
    }
    flags.as_chunks().0.iter().enumerate().fold(0, |word, (byte, &eight)| {
        word | (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) << (8 * byte)
    })
}
