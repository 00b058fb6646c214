//! Loops that move bytes and do nothing else, with the widest vectors that the build allows.

use std::arch::x86_64::*;
use std::array;
use std::hint::black_box;
use std::mem::transmute;

use crate::worker::{Peer, Race};

#[cfg(not(target_feature = "avx2"))]
use {__m128i as Vector, _mm_stream_si128 as stream, _mm_xor_si128 as xor};
#[cfg(all(target_feature = "avx2", not(target_feature = "avx512f")))]
use {__m256i as Vector, _mm256_stream_si256 as stream, _mm256_xor_si256 as xor};
#[cfg(target_feature = "avx512f")]
use {__m512i as Vector, _mm512_stream_si512 as stream, _mm512_xor_si512 as xor};

/// The unit of every loop, so that none is bound by its own overhead.
type Block = [Vector; 4];

/// A shorter loop measures its own overhead.
const SHORTEST: usize = 4096;

/// Smaller outputs stay in a cache, where streaming stores only lose.
const WORTH_STREAMING: usize = 1 << 20;

/// The bound for a kernel that reads these inputs, of one length, and writes little.
pub fn enter_reading<'a, const N: usize>(race: &mut Race<'a>, inputs: [&'a [u8]; N]) {
    if inputs[0].len() < SHORTEST {
        return;
    }
    let inputs = inputs.map(blocks);
    race.peer(Peer::bandwidth("loads"), move |_: &mut [u8], _| read(inputs));
    if let [input] = inputs[..] {
        // One stream may not keep enough cache misses in flight.
        let quarter = input.len() / 4;
        let quarters: [_; 4] = array::from_fn(|i| &input[i * quarter..][..quarter]);
        race.peer(Peer::bandwidth("loads, 4 streams"), move |_: &mut [u8], _| read(quarters));
    }
}

/// The bound for a kernel that reads these inputs and writes as much as one of them.
pub fn enter_writing<'a, const N: usize>(race: &mut Race<'a>, inputs: [&'a [u8]; N]) {
    enter_storing(race, inputs);
    if race.output_bytes() >= WORTH_STREAMING {
        enter_streaming(race, inputs);
    }
}

/// The bound for a kernel that must bring its output into the cache.
pub fn enter_storing<'a, const N: usize>(race: &mut Race<'a>, inputs: [&'a [u8]; N]) {
    if race.output_bytes() < SHORTEST {
        return;
    }
    let inputs = inputs.map(blocks);
    race.peer(Peer::bandwidth("stores"), move |out: &mut [u8], _| {
        write(out, inputs, |to, vector| *to = vector);
    });
}

fn enter_streaming<'a, const N: usize>(race: &mut Race<'a>, inputs: [&'a [u8]; N]) {
    let inputs = inputs.map(blocks);
    race.peer(Peer::bandwidth("streaming stores"), move |out: &mut [u8], _| {
        // SAFETY: `to` is a valid `Vector`, which the build enables, and the fence follows.
        write(out, inputs, |to, vector| unsafe { stream(to, vector) });
        // SAFETY: SSE is part of x86-64.
        unsafe { _mm_sfence() }
    });
}

fn blocks(bytes: &[u8]) -> &[Block] {
    // SAFETY: any bytes make a vector.
    unsafe { bytes.align_to().1 }
}

/// The compiler cannot see the value, or it would turn the loops into `memset` and `memcpy`.
fn splat(byte: u8) -> Block {
    // SAFETY: any bytes make a vector.
    [unsafe { transmute::<[u8; size_of::<Vector>()], Vector>(black_box([byte; _])) }; 4]
}

#[inline(always)]
fn mix(a: Block, b: Block) -> Block {
    // SAFETY: `Vector` is chosen among the types that the build enables.
    array::from_fn(|i| unsafe { xor(a[i], b[i]) })
}

#[inline(always)]
fn read<const N: usize>(inputs: [&[Block]; N]) {
    let len = inputs[0].len();
    let inputs = inputs.map(|input| &input[..len]);
    let add = |sum, i| inputs.iter().fold(sum, |sum, input| mix(sum, input[i]));
    black_box((0..len).fold(splat(0), add));
}

#[inline(always)]
fn write<const N: usize>(
    out: &mut [u8],
    inputs: [&[Block]; N],
    store: impl Fn(&mut Vector, Vector),
) {
    // SAFETY: any bytes make a vector, and any vector makes bytes.
    let out = unsafe { out.align_to_mut::<Block>().1 };
    let len = inputs.iter().fold(out.len(), |len, input| len.min(input.len()));
    let (out, inputs) = (&mut out[..len], inputs.map(|input| &input[..len]));
    let seed = splat(0x3f);
    for (i, to) in out.iter_mut().enumerate() {
        let block = inputs.iter().fold(seed, |block, input| mix(block, input[i]));
        to.iter_mut().zip(block).for_each(|(to, vector)| store(to, vector));
    }
}
