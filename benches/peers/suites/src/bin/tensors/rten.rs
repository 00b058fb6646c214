//! rten-vecmath, held to the instructions of this build. Left alone, it picks the CPU's widest.

use std::mem::MaybeUninit;

use harness::worker::Peer;
use rten_simd::functional::simd_map;
use rten_simd::{Isa, SimdUnaryOp, isa};

pub fn peer() -> Peer {
    Peer::library("rten-vecmath")
}

pub fn isa() -> impl Isa {
    #[cfg(target_feature = "avx512f")]
    return isa::Avx512Isa::new().expect("this build runs");
    #[cfg(not(target_feature = "avx512f"))]
    isa::Avx2Isa::new().expect("this build runs")
}

/// # Safety
///
/// Only initialised values may be written to the result.
pub unsafe fn uninit(out: &mut [f32]) -> &mut [MaybeUninit<f32>] {
    // SAFETY: the layouts are the same, and the caller keeps the values initialised.
    unsafe { std::slice::from_raw_parts_mut(out.as_mut_ptr().cast(), out.len()) }
}

/// What `SimdUnaryOp::map` does, once it has picked.
#[inline(always)]
pub fn map(isa: impl Isa, op: &impl SimdUnaryOp<f32>, out: &mut [f32], x: &[f32]) {
    simd_map(
        isa.f32(),
        // SAFETY: it writes only results.
        (x, unsafe { uninit(out) }),
        #[inline(always)]
        |x| op.eval(isa, x),
    );
}
