//! The rows for array kernels. Each library has a module that enters its form of a [`Kernel`].

mod answers;
mod bitmaps;
mod element;
mod input;
mod kernel;
mod masks;
mod nullable;
mod records;
mod rows;

#[cfg(all(feature = "peers", target_feature = "avx2"))]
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
#[cfg(all(feature = "peers", target_feature = "avx2"))]
mod polars;

use columns::bits::Bits;
use element::Element;
use input::{Input, Layout};
use kernel::{Extreme, Kernel, Op, Order, Predicate};
use masks::{MaskShape, Masks, Pattern};

fn main() -> std::io::Result<()> {
    harness::worker::serve(|rows| {
        harness::bandwidth::add_rows(rows);
        rows::add_rows(rows);
        bitmaps::add_rows(rows);
        records::add_rows(rows);
        nullable::add_rows(rows);
    })
}
