//! What this build and this CPU can run, for reports.

use std::{format, string::String, vec::Vec};

use crate::Kernels;
pub use crate::arch::detection::features;
use crate::arch::detection::{DISABLE_VARIABLE, names_in};
use crate::arch::levels::LEVELS;
pub use crate::arch::watch::take_reached;

/// Why this build has no assembly, if it has none.
pub const PORTABLE_REASON: Option<&str> = option_env!("OPMASK_PORTABLE_REASON");

/// The sets that the CPU, the build or `OPMASK_DISABLE` rules out.
pub fn unavailable_sets() -> Vec<&'static str> {
    let all = LEVELS.iter().flat_map(|level| level.names);
    all.filter(|&name| Kernels::available().all(|k| k.set.name() != name)).collect()
}

/// Refuses a name in `OPMASK_DISABLE` that the library would ignore.
pub fn check_disabled_names() -> Result<(), String> {
    let known: Vec<_> = LEVELS[1..].iter().map(|level| level.names[0]).chain(["sha"]).collect();
    let list = std::env::var_os(DISABLE_VARIABLE).unwrap_or_default();
    let list = list.to_string_lossy();
    let is_unknown = |name: &&str| !known.iter().any(|known| known.eq_ignore_ascii_case(name));
    names_in(&list).find(is_unknown).map_or(Ok(()), |name| {
        Err(format!("unknown name {name:?} in {DISABLE_VARIABLE}; it takes {}", known.join(", ")))
    })
}

/// Whether the checker can notice a missing `vzeroupper`, if this build has such a thing to miss.
pub fn sees_upper_state() -> Option<bool> {
    #[cfg(all(asm_kernels, target_arch = "x86_64"))]
    return Some(crate::arch::UpperState::cleared().is_some());
    #[cfg(not(all(asm_kernels, target_arch = "x86_64")))]
    None
}
