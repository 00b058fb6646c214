//! opmask's reference beside code that is not ours. Its other sets are tested against the reference.

mod arrow;
mod ndarray;
mod strings;
