//! The one list of cases. A test fails if some assembly routine is reached by none of them.
//!
//! A name is `kernel/type/variant`. Whatever else a kernel varies by, such as the forms of its
//! operands, is drawn anew for each trial.

mod array;
mod keys;
mod math;
mod model;
mod pass;
mod rows;
mod sha1;
mod text;

use std::vec::Vec;

use super::case::Case;

pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    array::add(&mut cases);
    keys::add(&mut cases);
    rows::add(&mut cases);
    model::add(&mut cases);
    pass::add(&mut cases);
    math::add(&mut cases);
    sha1::add(&mut cases);
    text::add(&mut cases);
    cases
}
