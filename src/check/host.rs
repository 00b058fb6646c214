//! What this build and this CPU can run, for reports.

use std::{format, string::String, vec::Vec};

use crate::Kernels;
use crate::cpu::features::{DISABLE_VARIABLE, Features, parse_disabled};

/// Why this build has no assembly, if it has none.
pub const PORTABLE_REASON: Option<&str> = option_env!("OPMASK_PORTABLE_REASON");

/// Each feature that some kernel needs, and whether it is usable here.
pub fn features() -> impl Iterator<Item = (&'static str, bool)> {
    let found = Features::of_this_cpu();
    Features::NAMED.iter().map(move |&(name, feature)| (name, found.contains(feature)))
}

/// The sets that the CPU, the build or `OPMASK_DISABLE` rules out.
pub fn unavailable_sets() -> Vec<&'static str> {
    Kernels::unavailable().collect()
}

/// Refuses a name in `OPMASK_DISABLE` that the library would ignore.
pub fn check_disabled_names() -> Result<(), String> {
    let list = std::env::var_os(DISABLE_VARIABLE).unwrap_or_default();
    parse_disabled(&list.to_string_lossy()).find_map(Result::err).map_or(Ok(()), |name| {
        Err(format!("unknown name {name:?} in {DISABLE_VARIABLE}; it takes avx2, avx512 and sha"))
    })
}

/// Whether the checker can notice a missing `vzeroupper` on this CPU.
pub fn sees_upper_state() -> bool {
    #[cfg(asm_kernels)]
    return super::sys::trampoline::UpperState::cleared().is_some();
    #[cfg(not(asm_kernels))]
    false
}

/// The assembly routines that this thread's checks have called, without the version prefix.
#[cfg(asm_kernels)]
pub use super::sys::trampoline::called as routines_called;
