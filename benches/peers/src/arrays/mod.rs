//! The rows for array kernels. Each library has a module that enters its form of a [`Kernel`].

mod answers;
mod bitmaps;
mod element;
mod input;
mod kernel;
mod masks;
mod rows;

#[cfg(feature = "peers")]
mod argminmax;
#[cfg(feature = "peers")]
mod arrow;
#[cfg(feature = "peers")]
mod bound;
#[cfg(feature = "peers")]
mod ndarray;
#[cfg(feature = "ours")]
mod ours;
#[cfg(feature = "peers")]
mod plain;
#[cfg(feature = "peers")]
mod polars;

use element::Element;
use input::{Input, Layout};
use kernel::{Extreme, Kernel, Op, Order, Predicate};
use masks::{Bits, MaskShape, Masks};

pub fn add_rows(rows: &mut crate::worker::Rows) {
    rows::add_rows(rows);
    bitmaps::add_rows(rows);
}
