//! The public array methods, and all their scheduling. Each checks its arguments, and then runs the
//! set's routine or, where that declines or the mask is sparse, the reference.

mod bitmap;
mod broadcast;
mod elementwise;
mod filter;
mod indexed;
mod layout;
mod peel;
mod reduce;
mod repeat;
mod room;
mod shape;
mod sparse;
mod sum;

#[cfg(feature = "alloc")]
pub(crate) use {
    repeat::copies_to_align, room::room, shape::check as check_broadcast, shape::elements,
};
