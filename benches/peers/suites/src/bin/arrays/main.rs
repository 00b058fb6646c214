//! The rows for array kernels: each family on `f64`, and a row for each input that could be a cliff.
//! `opmask check --bench` times the other types and forms.

mod bytes;
mod input;
mod masks;
mod nullable;
mod rows;

#[cfg(feature = "peers")]
mod libraries;
#[cfg(feature = "peers")]
mod loops;
#[cfg(feature = "ours")]
mod ours;
#[cfg(all(feature = "polars", target_feature = "avx2"))]
mod polars;

use input::{Case, Input, Kernel};
use masks::{Masks, Pattern};
use suites::bits::Bits;

fn main() -> std::io::Result<()> {
    harness::worker::serve(|rows| {
        rows::add_rows(rows);
        bytes::add_rows(rows);
        nullable::add_rows(rows);
    })
}
