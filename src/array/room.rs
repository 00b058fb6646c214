//! Outputs that may be longer than their result.

use bytemuck::Pod;

use crate::arch::Writer;
use crate::spare::Slots;

/// The first `needed` elements of an output that may be longer.
#[inline]
#[track_caller]
pub fn room<'a, T>(out: &'a mut [T], needed: usize, unit: &str) -> &'a mut [T] {
    check_room(out.len(), needed, unit);
    &mut out[..needed]
}

/// Has `write` initialise the first `needed` slots, and returns them.
#[inline(always)]
#[track_caller]
pub fn initialise<T: Pod>(
    slots: Slots<'_, T>,
    needed: usize,
    write: impl for<'a> FnOnce(Writer<'a, T>) -> &'a mut [T],
) -> &mut [T] {
    match slots {
        Slots::Slice(slots) => write(Writer::new(room(slots, needed, "values"))),
        #[cfg(feature = "alloc")]
        Slots::Vec(vec) => {
            check_room(vec.capacity() - vec.len(), needed, "values");
            crate::arch::append(vec, |spare| write(Writer::new(&mut spare[..needed])))
        }
    }
}

#[inline]
#[track_caller]
fn check_room(len: usize, needed: usize, unit: &str) {
    #[cold]
    #[track_caller]
    fn too_short(len: usize, needed: usize, unit: &str) -> ! {
        panic!("the output has room for {len} {unit}, but the result has {needed}")
    }

    if len < needed {
        too_short(len, needed, unit);
    }
}
