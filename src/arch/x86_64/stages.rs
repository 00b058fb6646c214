//! The stages of asm/x86_64/pass.

use core::marker::PhantomData;

use crate::arch::levels::Level;
use crate::arch::routine::Routine;
use crate::arch::set::Set;

/// A stage for `avx2` and for `avx512`. Those hold a tile in different registers, so a level has
/// all the stages or inherits them all.
#[derive(Clone, Copy)]
pub struct Stage(pub [Routine<()>; 2]);

impl Stage {
    /// The routine for a set that [has stages](exist_for).
    #[inline(always)]
    pub fn on<Args>(&self, set: Set) -> Routine<Args> {
        let Routine { entry, name, .. } = self.0[usize::from(set.runs(Level::Avx512))];
        Routine { entry, name, args: PhantomData }
    }
}

#[inline(always)]
pub fn exist_for(set: Set) -> bool {
    set.runs(Level::Avx2)
}

/// Whether a set's registers hold only half a tile of 8-byte elements.
#[inline(always)]
pub fn parks_half(set: Set) -> bool {
    exist_for(set) && !set.runs(Level::Avx512)
}

/// Puts the stores that went past the caches in order with all later ones.
#[inline]
pub fn fence() {
    #[allow(unused_unsafe, reason = "it is safe only in newer Rust")]
    // SAFETY: every x86-64 CPU has SSE.
    unsafe {
        core::arch::x86_64::_mm_sfence();
    }
}

/// Declares the stage whose name is the given pieces joined.
macro_rules! stage {
    ($($piece:expr),+) => {{
        use $crate::arch::routine::routine;
        $crate::arch::pass::stages::Stage([
            routine!("pass_", $($piece),+, "_avx2"),
            routine!("pass_", $($piece),+, "_avx512"),
        ])
    }};
}
pub(super) use stage;
