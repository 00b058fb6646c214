//! A dependent library: a shared object, a WebAssembly module, or without `std` a static archive.

#![cfg_attr(panic = "abort", no_std)]

mod tour;

#[unsafe(no_mangle)]
pub extern "C" fn tour() -> i32 {
    tour::run();
    42
}

/// This would clash with `std`'s handler, if opmask brought `std` in.
#[cfg(panic = "abort")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {}
}
