//! Outputs that may be longer than their result.

/// The first `needed` elements of an output that may be longer.
#[inline]
#[track_caller]
pub fn room<'a, T>(out: &'a mut [T], needed: usize, unit: &str) -> &'a mut [T] {
    #[cold]
    #[track_caller]
    fn too_short(len: usize, needed: usize, unit: &str) -> ! {
        panic!("the output has room for {len} {unit}, but the result has {needed}")
    }

    if out.len() < needed {
        too_short(out.len(), needed, unit);
    }
    &mut out[..needed]
}
