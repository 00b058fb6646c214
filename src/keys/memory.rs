//! Allocation that can fail.

use alloc::vec::Vec;

use crate::Error;
use crate::error::keys::Fault;

/// Makes room for `total` elements. Growing by a half, where `Vec` would double, is what keeps a
/// table within 48 bytes a key.
pub fn reserve<T>(vec: &mut Vec<T>, total: usize) -> Result<(), Error> {
    let old = vec.capacity();
    if total <= old { Ok(()) } else { reserve_exact(vec, total.max(old + old / 2)) }
}

pub fn reserve_exact<T>(vec: &mut Vec<T>, total: usize) -> Result<(), Error> {
    let fault = Fault::Memory { bytes: total.saturating_mul(size_of::<T>()) };
    vec.try_reserve_exact(total - vec.len()).map_err(|_| fault.into())
}

pub fn bytes_of<T>(vec: &Vec<T>) -> usize {
    vec.capacity() * size_of::<T>()
}
