//! What the tuned loops are made of.

/// One rounding, where the build has an instruction for that.
#[inline(always)]
pub fn fused(a: f32, b: f32, c: f32) -> f32 {
    if cfg!(target_feature = "fma") { a.mul_add(b, c) } else { a * b + c }
}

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
        let halves: [__m128; 2] = {
            let all: __m512 = std::mem::transmute(lanes);
            let half = _mm256_add_ps(_mm512_castps512_ps256(all), _mm512_extractf32x8_ps::<1>(all));
            [_mm256_castps256_ps128(half), _mm256_extractf128_ps::<1>(half)]
        };
        #[cfg(all(target_feature = "avx2", not(target_feature = "avx512f")))]
        let halves: [__m128; 2] = {
            let [low, high]: [__m256; 2] = bytemuck::cast(lanes);
            let half = _mm256_add_ps(low, high);
            [_mm256_castps256_ps128(half), _mm256_extractf128_ps::<1>(half)]
        };
        #[cfg(not(target_feature = "avx2"))]
        let halves: [__m128; 2] = {
            let [a, b, c, d]: [__m128; 4] = bytemuck::cast(lanes);
            [_mm_add_ps(a, c), _mm_add_ps(b, d)]
        };
        let four = _mm_add_ps(halves[0], halves[1]);
        let two = _mm_add_ps(four, _mm_movehl_ps(four, four));
        _mm_cvtss_f32(_mm_add_ss(two, _mm_shuffle_ps::<1>(two, two)))
    }
}
