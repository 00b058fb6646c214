//! Memory whose elements' type is known only at run time.

use alloc::vec::Vec;
use core::mem::MaybeUninit;
use core::{ptr, slice};

use bytemuck::Pod;

/// A `Vec` of any element. Nothing outside this file implements it.
pub trait Growing: Send {
    fn len(&self) -> usize;
    fn reserve(&mut self, more: usize);
    fn truncate(&mut self, len: usize);
    fn element_size(&self) -> usize;

    /// The spare room: its start, and its length in bytes.
    fn spare(&mut self) -> (*mut u8, usize);

    /// # Safety
    ///
    /// That many elements at the start of the spare room must have been written.
    unsafe fn grow(&mut self, more: usize);
}

impl<T: Pod + Send> Growing for Vec<T> {
    fn len(&self) -> usize {
        self.len()
    }

    fn reserve(&mut self, more: usize) {
        self.reserve(more);
    }

    fn truncate(&mut self, len: usize) {
        self.truncate(len);
    }

    fn element_size(&self) -> usize {
        size_of::<T>()
    }

    fn spare(&mut self) -> (*mut u8, usize) {
        let spare = self.spare_capacity_mut();
        (spare.as_mut_ptr().cast(), size_of_val(spare))
    }

    unsafe fn grow(&mut self, more: usize) {
        // SAFETY: the caller's promise, and any bytes make a `Pod`.
        unsafe { self.set_len(self.len() + more) };
    }
}

/// Makes room in `vec` for `more` elements, and lengthens it by those that `write` returns, which
/// are the start of that room.
///
/// # Panics
///
/// If the elements have not the size of a `T`, or `write` returns some other slice.
#[inline(always)]
pub fn append_to<T: Pod>(
    vec: &mut dyn Growing,
    more: usize,
    write: impl FnOnce(&mut [MaybeUninit<T>]) -> &mut [T],
) {
    vec.reserve(more);
    let (start, bytes) = vec.spare();
    let start = start.cast::<MaybeUninit<T>>();
    assert!(vec.element_size() == size_of::<T>() && start.is_aligned());
    let room = bytes / size_of::<T>();
    // SAFETY: that is the spare room, which is borrowed exclusively.
    let written = write(unsafe { slice::from_raw_parts_mut(start, room) });
    let len = written.len();
    assert!(ptr::eq(written.as_ptr(), start.cast()) && len <= room);
    // SAFETY: safe code has held those elements as values.
    unsafe { vec.grow(len) };
}

/// Zeroed bytes that start a cache line. An allocator is slow to align them itself.
#[derive(Default)]
pub struct Lines {
    bytes: Vec<u8>,
    start: usize,
}

impl Lines {
    pub const BYTES: usize = 64;

    #[inline]
    pub fn zeroed(len: usize) -> Self {
        let mut bytes = Vec::with_capacity(len + Self::BYTES - 1);
        let start = <*const u8>::addr(bytes.as_ptr()).wrapping_neg() % Self::BYTES;
        bytes.resize(start + len, 0);
        Self { bytes, start }
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[self.start..]
    }

    #[inline]
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[self.start..]
    }
}

impl Clone for Lines {
    fn clone(&self) -> Self {
        let mut copy = Self::zeroed(self.bytes().len());
        copy.bytes_mut().copy_from_slice(self.bytes());
        copy
    }
}
