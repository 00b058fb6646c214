//! What stands in for the assembly that a build lacks.

use super::array::ArrayRoutines;
use super::rows::RowRoutines;
use super::set::Set;

#[cfg(not(assembled))]
pub const FEATURES: &[super::levels::Feature] = &[];
#[cfg(not(assembled))]
pub const SHA_NEEDS: Option<&[&str]> = None;

#[cfg(not(assembled))]
pub fn has_group_of(_: &str) -> bool {
    false
}

#[cfg(feature = "alloc")]
impl super::keys::KeyRoutines for Set {}
impl ArrayRoutines for Set {}
#[cfg(feature = "alloc")]
impl super::axes::AxisRoutines for Set {}
#[cfg(feature = "alloc")]
impl super::model::ModelRoutines for Set {}
impl RowRoutines for Set {}
#[cfg(feature = "alloc")]
impl super::text::TextRoutines for Set {}
#[cfg(not(assembled))]
impl super::sha1::Sha1Routines for Set {}
