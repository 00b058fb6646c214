//! What the tuned loops are made of.

/// Has `add` add each value to a lane, and adds up the lanes. Their number divides that of the values.
#[inline(always)]
pub fn fold<const LANES: usize>(values: &[f32], add: impl Fn(f32, f32) -> f32) -> f32 {
    let mut lanes = [0.0; LANES];
    for chunk in values.as_chunks::<LANES>().0 {
        lanes = std::array::from_fn(|i| add(lanes[i], chunk[i]));
    }
    if LANES < 16 {
        return lanes.iter().sum();
    }
    let mut vector = [0.0; 16];
    for part in lanes.as_chunks::<16>().0 {
        vector = std::array::from_fn(|i| vector[i] + part[i]);
    }
    horizontal_sum(vector)
}

/// In intrinsics, since LLVM would otherwise narrow the caller's loop to suit the last steps of this.
#[inline(always)]
fn horizontal_sum(lanes: [f32; 16]) -> f32 {
    use std::arch::x86_64::*;

    // SAFETY: the build has the instructions that it picks.
    unsafe {
        #[cfg(target_feature = "avx512f")]
        let [low, high] = {
            let all: __m512 = std::mem::transmute(lanes);
            [_mm512_castps512_ps256(all), _mm512_extractf32x8_ps::<1>(all)]
        };
        #[cfg(not(target_feature = "avx512f"))]
        let [low, high]: [__m256; 2] = bytemuck::cast(lanes);
        let half = _mm256_add_ps(low, high);
        let four = _mm_add_ps(_mm256_castps256_ps128(half), _mm256_extractf128_ps::<1>(half));
        let two = _mm_add_ps(four, _mm_movehl_ps(four, four));
        _mm_cvtss_f32(_mm_add_ss(two, _mm_shuffle_ps::<1>(two, two)))
    }
}
