//! The greatest or least of many values.

use super::arithmetic::{Arithmetic, Extreme};
use crate::FloatOrder;

/// The first candidate that no other displaces. Each comes with a label, such as its position.
#[inline]
pub fn winner<Label, T: Arithmetic>(
    candidates: impl Iterator<Item = (Label, T)>,
    which: Extreme,
    order: FloatOrder,
) -> Option<(Label, T)> {
    candidates.reduce(|best, next| if which.prefers(next.1, best.1, order) { next } else { best })
}
