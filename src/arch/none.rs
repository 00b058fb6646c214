//! A build without assembly.

use super::array::ArrayRoutines;
use super::levels::Feature;
use super::rows::RowRoutines;
use super::set::Set;
use super::sha1::Sha1Routines;

pub const FEATURES: &[Feature] = &[];
pub const SHA_NEEDS: Option<&[&str]> = None;

impl ArrayRoutines for Set {}
impl RowRoutines for Set {}
impl Sha1Routines for Set {}
