//! Passes, on every set that this CPU runs.

#[path = "../common/counting.rs"]
mod counting;
mod edges;
mod failures;
mod graphs;
mod integers;
mod limits;
mod naive;
mod outputs;
mod plans;
mod selective;
mod shapes;
mod soundness;

use opmask::Kernels;

/// Every level. SHA-NI changes nothing in a pass.
fn levels() -> impl Iterator<Item = Kernels> {
    Kernels::available().filter(|k| !k.to_string().ends_with("+sha"))
}

fn is_emulated() -> bool {
    std::env::var_os("OPMASK_EMULATED").is_some()
}

/// How many seeds to try. An emulator tries fewer.
fn seeds(count: u64) -> std::ops::Range<u64> {
    0..if is_emulated() { count / 20 } else { count }
}

/// The bytes of a mask whose bits start at `offset`. Every bit outside it is set.
fn pack(bits: &[bool], offset: usize) -> Vec<u8> {
    let mut bytes = vec![0xff; (offset + bits.len()).div_ceil(8)];
    for (bit, &set) in (offset..).zip(bits) {
        bytes[bit / 8] ^= u8::from(!set) << (bit % 8);
    }
    bytes
}
