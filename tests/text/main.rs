//! Strings and patterns.

#![cfg(feature = "alloc")]

mod columns;
#[path = "../common/counting.rs"]
mod counting;
mod layouts;
mod naive;
mod patterns;
mod plans;
mod random;

fn emulated() -> bool {
    std::env::var_os("OPMASK_EMULATED").is_some()
}

/// The sets that differ for strings.
fn sets() -> impl Iterator<Item = opmask::Kernels> {
    opmask::Kernels::available().filter(|k| !k.to_string().contains("sha"))
}
