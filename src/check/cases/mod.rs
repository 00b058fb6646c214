//! The one list of cases. A test fails if some assembly routine is reached by none of them.

mod sha1;

use std::vec::Vec;

use super::Case;

pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    sha1::add(&mut cases);
    cases
}
