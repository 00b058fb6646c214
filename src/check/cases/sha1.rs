//! SHA-1.

use std::vec::Vec;

use crate::check::Case;

pub fn add(_cases: &mut Vec<Case>) {}
