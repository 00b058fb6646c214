//! An architecture without stages, where every pass is interpreted.

use crate::arch::routine::Routine;
use crate::arch::set::Set;

#[derive(Clone, Copy)]
pub struct Stage;

impl Stage {
    #[inline(always)]
    pub fn on<Args>(&self, _: Set) -> Routine<Args> {
        unreachable!("no set has stages")
    }
}

#[inline(always)]
pub fn exist_for(_: Set) -> bool {
    false
}

#[inline(always)]
pub fn parks_half(_: Set) -> bool {
    false
}

#[inline]
pub fn fence() {}

macro_rules! stage {
    ($($piece:expr),+) => {
        $crate::arch::pass::stages::Stage
    };
}
pub(super) use stage;
