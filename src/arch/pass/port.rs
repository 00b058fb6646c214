//! The memory that a program reads and writes, beside its own slots.

use alloc::vec::Vec;

use bytemuck::Pod;

/// A column, and where in it the next run starts.
pub struct Port<'a> {
    pub memory: Memory<'a>,
    /// The bits in a row.
    pub pace: usize,
    /// In bytes. A run on a `Vec` ignores it, and starts at the end.
    pub offset: usize,
}

pub enum Memory<'a> {
    Read(&'a [u8]),
    Write(&'a mut [u8]),
    /// Each run that does not fail adds its rows.
    Append(&'a mut dyn Growing),
    Own(Lines),
}

impl Port<'_> {
    /// Moves a borrowed column to `row`, which starts a tile.
    #[inline]
    pub fn seek(&mut self, row: usize) {
        if matches!(self.memory, Memory::Read(_) | Memory::Write(_)) {
            self.offset = row / 8 * self.pace;
        }
    }

    /// Its bytes from the offset on.
    #[inline]
    pub fn window(&self) -> &[u8] {
        match &self.memory {
            Memory::Read(bytes) => &bytes[self.offset..],
            Memory::Write(bytes) => &bytes[self.offset..],
            Memory::Own(lines) => &lines.bytes()[self.offset..],
            Memory::Append(_) => &[],
        }
    }
}

/// A `Vec` of any element. Nothing outside this file implements it.
pub trait Growing {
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

impl<T: Pod> Growing for Vec<T> {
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
