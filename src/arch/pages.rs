//! Memory that has a no-access page on each side.

#[cfg(unix)]
pub use guarded::Pages;
#[cfg(not(unix))]
pub use unguarded::Pages;

#[cfg(unix)]
mod guarded {
    use std::{io, ptr, slice};

    /// A multiple of every OS's page size.
    const GUARD: usize = 64 << 10;

    pub struct Pages {
        mapping: *mut u8,
        len: usize,
    }

    impl Pages {
        /// At least `len` zeroed bytes.
        pub fn new(len: usize) -> Self {
            let len = len.max(1).next_multiple_of(GUARD);
            let flags = libc::MAP_PRIVATE | libc::MAP_ANON;
            // SAFETY: a new anonymous mapping touches no existing memory.
            let mapping = unsafe {
                libc::mmap(ptr::null_mut(), len + 2 * GUARD, libc::PROT_NONE, flags, -1, 0)
            };
            assert!(mapping != libc::MAP_FAILED, "mmap: {}", io::Error::last_os_error());
            let access = libc::PROT_READ | libc::PROT_WRITE;
            // SAFETY: the range lies inside that mapping.
            let status = unsafe { libc::mprotect(mapping.byte_add(GUARD), len, access) };
            assert!(status == 0, "mprotect: {}", io::Error::last_os_error());
            Self { mapping: mapping.cast(), len }
        }

        pub fn bytes(&mut self) -> &mut [u8] {
            // SAFETY: `new` made this range accessible, the OS zeroed it, and `self` owns it.
            unsafe { slice::from_raw_parts_mut(self.mapping.add(GUARD), self.len) }
        }
    }

    impl Drop for Pages {
        fn drop(&mut self) {
            // SAFETY: this is the whole mapping, and no borrow of it outlives `self`.
            unsafe { libc::munmap(self.mapping.cast(), self.len + 2 * GUARD) };
        }
    }
}

/// Without `mmap`, only the margins around outputs show a stray access.
#[cfg(not(unix))]
mod unguarded {
    use std::{vec, vec::Vec};

    pub struct Pages(Vec<u128>);

    impl Pages {
        pub fn new(len: usize) -> Self {
            Self(vec![0; len.div_ceil(size_of::<u128>())])
        }

        pub fn bytes(&mut self) -> &mut [u8] {
            bytemuck::cast_slice_mut(&mut self.0)
        }
    }
}
