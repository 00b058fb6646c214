//! The array kernels on every set that this CPU runs. They are one program, because each program
//! costs the emulator a boot.

#[cfg(assembled)]
mod assembly;
mod blocks;
#[cfg(feature = "cli")]
mod cases;
#[path = "../common/counting.rs"]
mod counting;
mod definitions;
#[cfg(feature = "alloc")]
mod indices;
mod known_faults;
mod large;
mod orders;
mod padding;
mod refusals;
mod scheduling;
#[cfg(feature = "alloc")]
mod shapes;
mod soundness;
mod thresholds;

use proptest::test_runner::{Config, RngSeed};

/// Whether this run is under an emulator, and should do less.
fn emulated() -> bool {
    std::env::var_os("OPMASK_EMULATED").is_some()
}

fn seeded(cases: u32) -> Config {
    let cases = if emulated() { cases / 16 } else { cases };
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The bytes of a mask whose bits start at `offset`. Every bit outside it is set.
fn pack(bits: &[bool], offset: usize) -> Vec<u8> {
    let mut bytes = vec![0xff; (offset + bits.len()).div_ceil(8)];
    for (bit, &set) in (offset..).zip(bits) {
        bytes[bit / 8] ^= u8::from(!set) << (bit % 8);
    }
    bytes
}
