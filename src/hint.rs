//! Ways to keep rare code from slowing a call on a few elements.

/// Has the compiler lay out, and allocate registers for, the other branch first. On a target with
/// no assembly there is no other branch.
#[inline(always)]
#[cfg_attr(asm_kernels, cold)]
pub fn cold_path() {}

/// Keeps code for long inputs out of each caller.
#[inline(never)]
pub fn out_of_line<R>(f: impl FnOnce() -> R) -> R {
    f()
}
