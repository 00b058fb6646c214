//! [`Writer`]: an output that is filled from its start, and need not be initialised.

use core::mem::MaybeUninit;
use core::ptr;

use bytemuck::Pod;

/// Every method panics if there is not room for what it writes.
pub struct Writer<'a, T> {
    // The first `written` are initialised, and nothing ever makes a slot uninitialised.
    slots: &'a mut [MaybeUninit<T>],
    written: usize,
    is_all_initialised: bool,
}

impl<'a, T: Pod> Writer<'a, T> {
    #[inline(always)]
    pub fn new(slots: &'a mut [MaybeUninit<T>]) -> Self {
        Self { slots, written: 0, is_all_initialised: false }
    }

    #[inline(always)]
    pub fn over(values: &'a mut [T]) -> Self {
        // SAFETY: the layouts agree, and only values are ever stored through it.
        let slots = unsafe { &mut *(ptr::from_mut(values) as *mut [MaybeUninit<T>]) };
        Self { slots, written: 0, is_all_initialised: true }
    }

    #[inline(always)]
    pub fn written(&self) -> usize {
        self.written
    }

    #[inline(always)]
    pub fn room(&self) -> usize {
        self.slots.len() - self.written
    }

    /// The next `len` elements, with any values, for safe code to overwrite.
    #[inline(always)]
    pub fn take(&mut self, len: usize) -> &mut [T] {
        if !self.is_all_initialised {
            return self.zeros(len);
        }
        // SAFETY: they are all initialised.
        unsafe { assume_init(self.next_slots(len)) }
    }

    /// The next `len` elements, cleared.
    #[inline(always)]
    pub fn zeros(&mut self, len: usize) -> &mut [T] {
        let slots = self.next_slots(len);
        // SAFETY: this initialises them, since zeros make a `Pod`.
        unsafe {
            slots.as_mut_ptr().write_bytes(0, len);
            assume_init(slots)
        }
    }

    #[inline(always)]
    pub fn copy(&mut self, values: &[T]) {
        let slots = self.next_slots(values.len());
        // SAFETY: the lengths are equal, and the slots are borrowed exclusively.
        unsafe { ptr::copy_nonoverlapping(values.as_ptr(), slots.as_mut_ptr().cast(), slots.len()) }
    }

    /// Passes the next `len` slots, and gives their address, which is good for all the room.
    ///
    /// # Safety
    ///
    /// The caller must initialise them before it uses the writer again, and store only values.
    #[inline(always)]
    #[cfg(asm_kernels)]
    pub(super) unsafe fn pass(&mut self, len: usize) -> *mut u8 {
        let rest = &mut self.slots[self.written..];
        assert!(len <= rest.len());
        self.written += len;
        rest.as_mut_ptr().cast()
    }

    /// The last `len` elements that were written.
    #[inline(always)]
    pub fn latest(&mut self, len: usize) -> &mut [T] {
        // SAFETY: the invariant.
        let written = unsafe { assume_init(&mut self.slots[..self.written]) };
        &mut written[self.written - len..]
    }

    /// What has been written.
    #[inline(always)]
    pub fn finish(self) -> &'a mut [T] {
        // SAFETY: the invariant.
        unsafe { assume_init(&mut self.slots[..self.written]) }
    }

    #[inline(always)]
    fn next_slots(&mut self, len: usize) -> &mut [MaybeUninit<T>] {
        let slots = &mut self.slots[self.written..][..len];
        self.written += len;
        slots
    }
}

/// Lengthens `vec` by the start of its spare capacity that `write` has initialised, and returns that.
///
/// # Panics
///
/// If `write` returns some other slice.
#[cfg(feature = "alloc")]
#[inline(always)]
pub fn append<T: Pod>(
    vec: &mut alloc::vec::Vec<T>,
    write: impl FnOnce(&mut [MaybeUninit<T>]) -> &mut [T],
) -> &mut [T] {
    let (old_len, spare) = (vec.len(), vec.spare_capacity_mut());
    let (start, room) = (spare.as_ptr(), spare.len());
    let written = write(spare);
    let len = written.len();
    assert!(ptr::eq(written.as_ptr(), start.cast()) && len <= room);
    // SAFETY: those elements follow the old ones, and safe code has held them as values.
    unsafe { vec.set_len(old_len + len) };
    &mut vec[old_len..]
}

/// # Safety
///
/// They must all be initialised.
#[inline(always)]
unsafe fn assume_init<T>(slots: &mut [MaybeUninit<T>]) -> &mut [T] {
    // SAFETY: the caller's promise.
    unsafe { &mut *(ptr::from_mut(slots) as *mut [T]) }
}
